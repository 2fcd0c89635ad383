package diff

import (
	"bytes"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/kube/argocd"
)

// Parsing is most of a comparison's cost, so an unchanged file is read only if a fate may depend on it.

// read adds the objects of the wanted files among the unread ones, and the Applications that may deploy them.
func (o *owner) read(wanted func(File) bool) {
	hasCharts := o.hasChartFiles()
	o.unread = slices.DeleteFunc(slices.Clone(o.unread), func(file File) bool {
		deploys := inRoot(file.Path) || hasCharts && bytes.Contains(file.Old, []byte(argocd.APIVersion))
		if !deploys && !wanted(file) {
			return false
		}
		parsed := &parsedFile{File: file, owner: o, before: parseSide(file.Path, file.Old)}
		before, after := parsed.locate(parsed.before), parsed.locate(parsed.before)
		for i := range before {
			before[i].partner, after[i].partner = after[i], before[i]
		}
		o.before = append(o.before, before...)
		o.after = append(o.after, after...)
		return true
	})
	assignDeployers(o.before)
	assignDeployers(o.after)
}

// reactsToSyncs reports whether a file may hold an object that a sync does more to than leave it as it is.
func reactsToSyncs(file File) bool {
	marks := []string{argocd.HookAnnotation, argocd.HelmHookAnnotation, "Force=true", "kind: Job\n"}
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(file.Old, []byte(mark)) })
}

// isRedeployed reports whether one of the owner's Applications comes, goes or is pointed elsewhere.
func (o *owner) isRedeployed() bool {
	return slices.ContainsFunc(slices.Concat(o.before, o.after), func(object *located) bool {
		other := object.partner
		return object.deploys != nil && (other == nil || other.file.Path != object.file.Path ||
			other.deploys.Destination != object.deploys.Destination)
	})
}

// readNamespaces reads, in all owners, what may lie in a Namespace that may be deleted.
func readNamespaces(owners []*owner) {
	names := map[string]bool{}
	for _, o := range owners {
		redeployed := o.isRedeployed()
		for _, object := range o.before {
			if isNamespace(object.ID) && (object.partner == nil || redeployed) {
				names[object.ID.Name] = true
			}
		}
	}
	if len(names) == 0 {
		return
	}
	parallel.Do(len(owners), func(i int) {
		mentions := func(file File) bool { return mentionsNamespace(file.Old, names) || mentionsNamespace(file.New, names) }
		if slices.ContainsFunc(owners[i].files, mentions) {
			owners[i].read(func(File) bool { return true })
		}
	})
}

// mentionsNamespace reports whether one of the names follows the word "namespace", as it does in YAML and in JSON.
func mentionsNamespace(text []byte, names map[string]bool) bool {
	for {
		_, rest, found := bytes.Cut(text, []byte("namespace"))
		if !found {
			return false
		}
		text = bytes.TrimLeft(rest, `"': `)
		end := bytes.IndexAny(text, "\"', }\r\n")
		if end < 0 {
			end = len(text)
		}
		if names[string(text[:end])] {
			return true
		}
	}
}
