package fleet

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/pins"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// Rollout is the work tree's stages, and which leaves each has.
type Rollout struct {
	Stages pins.Stages // none if the fleet has no rollout

	stageOf map[tree.ID]int
	members map[pins.Key][]tree.ID
}

// Members returns the leaves that an app has in a stage, sorted. Some may be waiting for their first promotion.
func (r *Rollout) Members(key pins.Key) []tree.ID { return r.members[key] }

// KeyOf returns the app and the stage of a leaf. Without a rollout the stage is empty.
func (r *Rollout) KeyOf(id tree.ID) pins.Key {
	if len(r.Stages) == 0 {
		return pins.Key{App: id.App}
	}
	return pins.Key{App: id.App, Stage: r.Stages[r.stageOf[id]].Name}
}

// IsPinned reports whether a leaf is in a stage after the first.
func (r *Rollout) IsPinned(id tree.ID) bool { return r.stageOf[id] > 0 }

// PinnedKeys lists each app in each stage after the first in which it has leaves: by app, then in the stages' order.
func (r *Rollout) PinnedKeys() []pins.Key {
	keys := slices.DeleteFunc(slices.Collect(maps.Keys(r.members)), func(key pins.Key) bool {
		return key.Stage == r.Stages[0].Name
	})
	slices.SortFunc(keys, func(a, b pins.Key) int {
		if a.App != b.App {
			return a.Compare(b)
		}
		return r.Stages.Index(a.Stage) - r.Stages.Index(b.Stage)
	})
	return keys
}

// once keeps the first result of a call that takes a context.
type once[T any] struct {
	once  sync.Once
	value T
	err   error
}

func (o *once[T]) get(work func() (T, error)) (T, error) {
	o.once.Do(func() { o.value, o.err = work() })
	return o.value, o.err
}

// found is what all views of an open fleet share.
type found struct {
	root     once[render.RootFacts]
	rollout  once[*Rollout]
	origin   once[*origin]
	policies once[[]string]
}

// Rollout evaluates the stages, and places every leaf in one.
func (f *Fleet) Rollout(ctx context.Context) (*Rollout, error) {
	return f.found.rollout.get(func() (*Rollout, error) {
		root, err := f.rootFacts(ctx)
		rollout := &Rollout{stageOf: map[tree.ID]int{}, members: map[pins.Key][]tree.ID{}}
		if err != nil || root.Stages == "" {
			return rollout, err
		}
		if rollout.Stages, err = pins.ParseStages(root.Stages); err != nil {
			return nil, problem.In(f.rootModule(), "%v", err)
		}
		return rollout, f.placeLeaves(ctx, rollout)
	})
}

func (f *Fleet) rootModule() string { return filepath.Join(f.Tree.Dir, f.Tree.Roots[0]) }

// rootFacts is zero, and starts no Pkl, unless a root module names a rollout.
func (f *Fleet) rootFacts(ctx context.Context) (render.RootFacts, error) {
	return f.found.root.get(func() (found render.RootFacts, _ error) {
		for _, name := range f.Tree.Roots {
			module := filepath.Join(f.Tree.Dir, name)
			if !f.Tree.Mentions(module, "rollout") {
				continue
			}
			var facts render.RootFacts
			err := f.Seeing(ctx, func(watched *Fleet) error {
				options, err := watched.RenderOptions()
				if err == nil {
					facts, err = render.Root(ctx, f.Tree, module, options)
				}
				return err
			})
			switch {
			case err != nil:
				return found, err
			case found.Stages == "":
				found = facts
			case facts.Stages != "" && facts.Stages != found.Stages:
				return found, problem.In(module, "the root modules disagree on the stages").
					WithHint("A leaf is in one stage with all its modules. Keep `rollout` in one of them.")
			}
		}
		return found, nil
	})
}

func (f *Fleet) placeLeaves(ctx context.Context, rollout *Rollout) error {
	var tables map[tree.ID]render.ClusterTable
	if rollout.Stages.UseLabels() {
		envs := map[tree.ID]bool{}
		for _, leaf := range f.Tree.Leaves {
			envs[tree.ID{App: leaf.App, Env: leaf.Env}] = true
		}
		err := f.Seeing(ctx, func(watched *Fleet) (err error) {
			if len(envs) > 0 {
				tables, err = watched.ClusterTables(ctx, slices.SortedFunc(maps.Keys(envs), tree.ID.Compare))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	var strays []string
	for _, leaf := range f.Tree.Leaves {
		table := tables[tree.ID{App: leaf.App, Env: leaf.Env}]
		stage := rollout.Stages.Of(leaf.ID, table.Clusters[table.NameOf(leaf.Cluster)].Labels)
		if stage < 0 {
			strays = append(strays, leaf.String())
			continue
		}
		rollout.stageOf[leaf.ID] = stage
		key := rollout.KeyOf(leaf.ID)
		rollout.members[key] = append(rollout.members[key], leaf.ID)
	}
	if len(strays) == 0 {
		return nil
	}
	stray := problem.In(f.rootModule(), "a leaf is in no stage of `rollout`").
		WithHint("The stages are %s. Widen one, or add another.", strings.Join(rollout.Stages.Names(), ", "))
	stray.Leaves = strays
	return stray
}

// checkStages refuses stages that a lower layer sets, since they would be ignored.
func (f *Fleet) checkStages(ctx context.Context, leaves []render.Leaf) error {
	var problems problem.List
	for _, leaf := range leaves {
		if leaf.Stages == "" || leaf.Pin != "" {
			continue
		}
		root, err := f.rootFacts(ctx)
		if err != nil {
			return err
		}
		if leaf.Stages != root.Stages {
			const hint = "Set it in the root module alone, and let it depend on no app, env or cluster."
			differs := problem.Problem{Message: "`rollout` differs from the root module's", Hint: hint}
			problems = append(problems, problem.List{differs}.Charged(leaf.String())...)
		}
	}
	return problems.Merged().Err()
}

// Pins is a fleet's pins.
type Pins map[pins.Key]pins.Pin

// Keys returns the keys in order.
func (p Pins) Keys() []pins.Key { return slices.SortedFunc(maps.Keys(p), pins.Key.Compare) }

// PinFile returns where a pin lies, or would.
func (f *Fleet) PinFile(key pins.Key) string { return filepath.Join(f.Tree.Dir, key.File()) }

// Pins reads the pins. A file with their suffix may be the user's own, unless it is named after a stage.
func (f *Fleet) Pins(rollout *Rollout) (Pins, error) {
	if f.otherPins != nil {
		return maps.Clone(f.otherPins), nil
	}
	read := Pins{}
	var problems problem.List
	for _, name := range f.Tree.AppFiles(pins.Suffix) {
		key, _ := pins.KeyOf(name)
		file := f.PinFile(key)
		if f.Evaluator.OnInput != nil {
			f.Evaluator.OnInput(file)
		}
		data, err := manifest.ReadRegular(file)
		if rollout.Stages.Index(key.Stage) < 1 && !pins.Resembles(data) {
			continue
		}
		if err != nil {
			problems = append(problems, problem.From(err)...)
			continue
		}
		read[key], err = pins.Parse(key.App, file, data)
		problems = append(problems, problem.From(err)...)
	}
	return read, problems.Err()
}

// WithPins returns the fleet as it would be with other pins.
func (f *Fleet) WithPins(other Pins) *Fleet {
	changed := *f
	changed.otherPins = other
	return &changed
}

// WorkTree returns the same fleet with every leaf rendered from the work tree.
func (f *Fleet) WorkTree() *Fleet {
	unpinned := *f
	unpinned.Unpinned = true
	return &unpinned
}

// RefuseBypass stops a command that writes, if settings could change a pinned stage without its pin.
func (f *Fleet) RefuseBypass(ctx context.Context) error {
	options := f.Evaluator
	if !f.Unpinned && len(options.Properties)+len(options.AllowEnv) == 0 && !options.AllowHTTPS {
		return nil
	}
	root, err := f.rootFacts(ctx)
	switch {
	case err != nil || root.Stages == "":
		return err
	case f.Unpinned:
		return problem.In("", "--unpinned would release every stage at once").WithHint("To look at that, add --stdout.")
	}
	return problem.In("", "in a fleet with `rollout`, -p, --allow-env and --allow-https would bypass the pins").
		WithHint("Put the values into the sources. Commands that only read, and `eval --stdout`, take these flags.")
}
