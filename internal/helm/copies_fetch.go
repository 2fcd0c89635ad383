package helm

import (
	"cmp"
	"context"
	"slices"

	"fleetgen/internal/base/problem"
)

// Copy is a chart as it was fetched, and its entry for the lock.
type Copy struct {
	LockedChart
	Archive  []byte
	Intact   bool // the directory has it already, as its lock says
	Warnings problem.List
}

// Fetching returns a renderer that takes each chart from its repository, and renders it as its copy will be rendered.
// It writes nothing: see [Copies.Fetched].
func (r *Renderer) Fetching(copies *Copies) *Renderer {
	copies.source = r
	return r.Reading(copies)
}

// Fetched returns the charts that were asked for since [Renderer.Fetching], in the order of their files.
func (c *Copies) Fetched() (copies []Copy) {
	for _, fetched := range c.fetched.Range {
		copies = append(copies, fetched.(Copy))
	}
	slices.SortFunc(copies, func(a, b Copy) int { return cmp.Compare(a.File, b.File) })
	return copies
}

func (c *Copies) fetch(ctx context.Context, address chartAddress) (files, error) {
	loaded, err := c.source.load(ctx, address)
	if err != nil {
		return nil, err
	}
	fetched, intact := c.equalCopy(address.origin(), loaded)
	if !intact {
		fetched.Archive, err = loaded.pack()
		if err != nil {
			return nil, err
		}
		fetched.Origin = address.origin()
		fetched.File = fetched.fileName(loaded.declared())
		fetched.SHA256 = hashOf(fetched.Archive)
	}
	fetched.Warnings = loaded.warnings(address.String())
	if loaded.linksSchemas(0) {
		warning := problem.In("", "the values of %s will not be checked against its schemas", address).
			WithHint("A values.schema.json in it refers to another document, and a render reads only the copy.")
		fetched.Warnings = append(fetched.Warnings, warning)
	}
	c.fetched.Store(fetched.Origin, fetched)
	return unpack(fetched.Archive)
}

// equalCopy compares contents, since another build of fleetgen may compress the same files differently.
func (c *Copies) equalCopy(origin Origin, loaded *chart) (Copy, bool) {
	lock, _ := c.Lock() // a damaged one has no entries
	entry, locked := lock.Find(origin)
	if !locked {
		return Copy{}, false
	}
	data, err := c.archive(entry)
	if err != nil {
		return Copy{}, false
	}
	if kept, err := unpack(data); err != nil || kept.digest() != loaded.digest {
		return Copy{}, false
	}
	return Copy{LockedChart: entry, Archive: data, Intact: true}, true
}
