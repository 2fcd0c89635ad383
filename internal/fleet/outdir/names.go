package outdir

import (
	"fmt"

	"fleetgen/internal/base/problem"
)

// spelling is a file or folder that the render needs.
type spelling struct {
	path   string
	owner  string
	folder bool
}

// checkUnits refuses units that cannot be written or indexed.
func (p *planner) checkUnits() error {
	var faults problem.List
	for i := range p.units {
		unit := &p.units[i]
		refuse := func(format string, args ...any) {
			faults = append(faults, problem.Problem{Message: fmt.Sprintf(format, args...), Leaves: []string{unit.Owner}})
		}
		switch {
		case unit.Owner == "" || unit.Index == "":
			refuse("output needs an owner and an index, and has %q and %q", unit.Owner, unit.Index)
		case p.rendered[unit.Owner] != nil:
			refuse("%s is rendered twice", unit.Owner)
		case len(indexFileName(unit.Index)) > maxNameBytes:
			refuse("the name %q is too long for an index file; shorten it", unit.Index)
		case folderFault(unit.Folder) != "":
			refuse("%s cannot write to the folder %q: %s", unit.Owner, unit.Folder, folderFault(unit.Folder))
		}
		p.rendered[unit.Owner] = unit
		for _, file := range unit.Files {
			if reason := pathFault(file.Path); reason != "" {
				refuse("%s cannot write %q: %s", unit.Owner, file.Path, reason)
			}
		}
	}
	return faults.Err()
}

// checkNames fills p.names, and refuses rendered paths that cannot exist together, or beside
// those of unselected owners, on every file system.
func (p *planner) checkNames() error {
	p.names = make(map[string]spelling, p.fileCount()+len(p.units))
	var faults problem.List
	reported := pathSet{}
	// visit checks a file and its folders; a rendered one is recorded too.
	visit := func(path, owner string, rendered bool) {
		for name := (spelling{path: path, owner: owner}); name.path != "."; name.folder = true {
			key := fold(name.path)
			first, taken := p.names[key]
			switch {
			case !taken && rendered:
				p.names[key] = name
			case !taken:
			case first.folder && name.folder && first.path == name.path:
				return
			case !reported[key]:
				reported[key] = true
				faults = append(faults, p.clash(first, name, rendered))
				return
			default:
				return
			}
			name.path, _ = split(name.path)
		}
	}
	for _, unit := range p.units {
		for _, file := range unit.Files {
			visit(file.Path, unit.Owner, true)
		}
	}
	for _, record := range p.unselected {
		for _, entry := range record.Files {
			visit(entry.Path, record.Owner, false)
		}
	}
	return faults.Err()
}

func (p *planner) clash(first, second spelling, bothRendered bool) problem.Problem {
	file := p.dir.abs(first.path)
	var fault problem.Problem
	switch {
	case first.path != second.path:
		fault = problem.In(file, "this path of %s differs only in case from %s of %s",
			first.owner, second.path, second.owner).
			WithHint("On macOS and Windows they are one path. Rename one of them.")
	case first.folder:
		fault = problem.In(file, "%s needs a folder here, and %s a file", first.owner, second.owner).
			WithHint("Rename one of them.")
	case second.folder:
		fault = problem.In(file, "%s needs a file here, and %s a folder", first.owner, second.owner).
			WithHint("Rename one of them.")
	case bothRendered:
		fault = problem.In(file, "both %s and %s render this file", first.owner, second.owner).WithHint("Rename one of them.")
	default:
		fault = problem.In(file, "%s renders this file, but it belongs to %s", first.owner, second.owner).
			WithHint("Rename one of them.")
	}
	if !bothRendered {
		fault.Hint += fmt.Sprintf("\nIf %s no longer renders it, select that too, or render everything.", second.owner)
	}
	fault.Leaves = []string{first.owner}
	return fault
}
