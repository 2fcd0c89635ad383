package output

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"fleetgen/internal/appset/expand"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/outdir"
)

// Options say where a plan is for, and how much it may remove.
type Options struct {
	Dir        string // absolute
	Prune      bool   // the sets that are not given are gone
	AllowEmpty bool
}

// Plan is what would bring a directory up to date.
type Plan struct {
	*outdir.Plan
	Warnings problem.List
	Refusals problem.List // why it must not be applied
}

// NewPlan compares an expansion with a directory, in which each set owns its Applications' files.
func NewPlan(out *outdir.Dir, expansion expand.Expansion, options Options) (*Plan, error) {
	records, err := out.Owners()
	if err != nil {
		return nil, err
	}
	for _, record := range records {
		if record.Index != outdir.ApplicationSetsIndex {
			return nil, problem.In(options.Dir, "this is a fleet's output directory: it holds the leaf %s", record.Owner).
				WithHint("`fleetgen eval` would remove the Applications. Give -m another directory.")
		}
	}
	if err := refuseFleetAround(options.Dir); err != nil {
		return nil, err
	}
	if err := checkNames(expansion); err != nil {
		return nil, err
	}
	files, err := filesOf(expansion)
	if err != nil {
		return nil, err
	}
	sets := bySet(expansion.Sets)
	earlier, err := readProtected(out, records, sets)
	if err != nil {
		return nil, err
	}
	plan := &Plan{}
	for _, note := range honourPolicies(expansion.Sets, files, earlier) {
		plan.Warnings = append(plan.Warnings, problem.Problem{Message: note})
	}
	var scope outdir.Scope
	if !options.Prune {
		scope.Covers = func(owner string) bool {
			_, given := sets[owner]
			return given
		}
		notGiven, err := leaveAlone(records, scope, files, options.Dir)
		if err != nil {
			return nil, err
		}
		plan.Warnings = append(plan.Warnings, notGiven...)
	}
	plan.Plan, err = out.Plan(unitsOf(sets, files), scope)
	if err != nil {
		return nil, err
	}
	if !options.AllowEmpty {
		plan.Refusals = refuseEmptying(plan.Plan, sets, options.Dir)
	}
	plan.Refusals = append(plan.Refusals, refuseWithoutRegistry(records, sets, files)...)
	return plan, nil
}

// readProtected reads the files of the sets that have a policy.
func readProtected(out *outdir.Dir, records []outdir.Record, sets map[string]expand.SetInfo) (map[string]file, error) {
	files := map[string]file{}
	for _, record := range records {
		if set, given := sets[record.Owner]; !given || set.AllowsUpdate && set.AllowsDelete {
			continue
		}
		for _, entry := range record.Files {
			if data, err := out.ReadFile(entry.Path); err == nil {
				files[entry.Path] = file{record.Owner, data}
			} else if !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
	}
	return files, nil
}

// leaveAlone tells of the sets that have files and were not given.
func leaveAlone(records []outdir.Record, scope outdir.Scope, files map[string]file, dir string) (problem.List, error) {
	const remedy = "To remove the Applications of sets that are gone, give all the others and pass --prune."
	var absent []string
	for _, record := range records {
		if scope.Covers(record.Owner) {
			continue
		}
		absent = append(absent, record.Owner)
		for _, entry := range record.Files {
			if claimed, taken := files[entry.Path]; taken {
				return nil, problem.In(dir, "%s generates %s, which belongs to the ApplicationSet %s",
					claimed.set, applicationOf(entry.Path), record.Owner).
					WithHint("Give that set too. " + remedy)
			}
		}
	}
	if absent == nil {
		return nil, nil
	}
	names := problem.Some(absent, maxNamed)
	warning := problem.In(dir, "left alone the Applications of sets that were not given: %s", names)
	return problem.List{warning.WithHint(remedy)}, nil
}

func unitsOf(sets map[string]expand.SetInfo, files map[string]file) (units []outdir.Unit) {
	owned := map[string][]outdir.File{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		owned[files[name].set] = append(owned[files[name].set], outdir.File{Path: name, Data: files[name].data})
	}
	for _, set := range slices.Sorted(maps.Keys(sets)) {
		units = append(units, outdir.Unit{Owner: set, Index: outdir.ApplicationSetsIndex, Folder: ".", Files: owned[set]})
	}
	return units
}

func refuseEmptying(plan *outdir.Plan, sets map[string]expand.SetInfo, dir string) (refusals problem.List) {
	if plan.Replaced && plan.Count(outdir.Remove) > 0 {
		refusals = append(refusals, problem.In(dir, "none of the sets that have Applications here was given").
			WithHint("Their Applications would be removed. Check the files and -m; if that is meant, pass --allow-empty."))
	}
	for _, owner := range plan.Emptied {
		refusal := problem.In(sets[owner].File, "the ApplicationSet %s had Applications and now generates none", owner).
			WithHint("They would all be removed. Check --clusters and --repo; if that is meant, pass --allow-empty.")
		refusals = append(refusals, refusal)
	}
	return refusals
}

// refuseWithoutRegistry keeps a forgotten --clusters from removing every cluster's Applications but in-cluster's.
func refuseWithoutRegistry(
	records []outdir.Record, sets map[string]expand.SetInfo, files map[string]file,
) (refusals problem.List) {
	for _, record := range records {
		for _, entry := range record.Files {
			if _, kept := files[entry.Path]; !kept && sets[record.Owner].LacksRegistry {
				refusal := problem.In(sets[record.Owner].File,
					"the ApplicationSet %s would lose Applications, and no cluster registry was given", record.Owner)
				refusals = append(refusals, refusal.WithHint("Pass --clusters or --fleet."))
				break
			}
		}
	}
	return refusals
}
