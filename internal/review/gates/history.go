package gates

import (
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/pins"
	"fleetgen/internal/git"
)

// history is the first-parent history of the default branch. A commit's position in it counts from the tip.
type history struct {
	repo     *git.Repo
	branch   git.Revision
	dir, out string // from the top
	source   string // the newest commit that changes more than the output and pins

	commits  []git.Commit // the first `listed` have the files that they change, besides the output and pins
	listed   int
	index    map[string]int
	forks    map[string]int
	versions map[pins.Key][]version     // oldest first
	touched  map[string]map[string]bool // by commit: its files, and the directories above them
	lacking  []string                   // commits of earlier pins that the clone lacks
}

// version is a pin as it was from some time on. It is zero while the file was absent or damaged.
type version struct {
	pins.Pin
	since time.Time
	setBy string // the commit
}

func readHistory(ctx context.Context, f *fleet.Fleet, branch git.Revision) (h *history, err error) {
	h = &history{branch: branch, index: map[string]int{}, forks: map[string]int{}, versions: map[pins.Key][]version{}}
	h.touched = map[string]map[string]bool{}
	if h.repo, h.dir, h.out, err = f.InRepo(ctx); err != nil {
		return nil, err
	}
	if err := h.repo.RefuseShallow(ctx, "judging a promotion"); err != nil {
		return nil, err
	}
	if branch.Commit == "" {
		if h.branch, err = h.repo.DefaultBranch(ctx); err != nil {
			return nil, err
		}
	}
	if h.commits, err = h.repo.FirstParents(ctx, h.branch.Commit); err != nil {
		return nil, err
	}
	for i, commit := range h.commits {
		h.index[commit.Hash] = i
	}
	for i := range h.commits {
		commit, err := h.at(ctx, i)
		if err != nil {
			return nil, err
		}
		if len(commit.Files) > 0 {
			h.source = commit.Hash
			return h, h.readVersions(ctx)
		}
	}
	return nil, problem.In("", "%s has no commit with sources", h.branch.Name).WithHint("Commit the fleet, and push it.")
}

func (h *history) pinGlob() string { return path.Join(git.EscapeGlob(h.dir), "*", "*"+pins.Suffix) }

func (h *history) keyOf(file string) (pins.Key, bool) {
	inFleet, inside := files.Relative(h.dir, file)
	key, isPin := pins.KeyOf(inFleet)
	return key, inside && isPin
}

func (h *history) isGenerated(file string) bool {
	_, isPin := h.keyOf(file)
	return isPin || h.out != "" && files.Within(h.out, file)
}

// at returns the commit at a position, with its files. They are listed as far back as they are asked for.
func (h *history) at(ctx context.Context, position int) (git.Commit, error) {
	const fewest = 64
	if position < h.listed {
		return h.commits[position], nil
	}
	end := min(max(fewest, 2*(position+1)), len(h.commits))
	revisions := h.commits[h.listed].Hash
	if end < len(h.commits) {
		revisions = h.commits[end].Hash + ".." + revisions
	}
	sources := git.Paths{NotGlobs: []string{h.pinGlob()}}
	if h.out != "" {
		sources.Not = []string{h.out}
	}
	changes, err := h.repo.Changes(ctx, revisions, sources, 0)
	for _, change := range changes {
		h.commits[h.index[change.Hash]].Files = change.Files
	}
	h.listed = end
	return h.commits[position], err
}

// position is that of the newest commit of the history that a commit holds: itself, or where a hotfix branched off.
func (h *history) position(ctx context.Context, commit string) (position int, err error) {
	position, known := h.index[commit]
	if !known {
		position, known = h.forks[commit]
	}
	if !known {
		position, err = h.repo.CountSince(ctx, commit, h.branch.Commit)
		h.forks[commit] = position
	}
	return position, err
}

func (h *history) readVersions(ctx context.Context) error {
	changes, err := h.repo.Changes(ctx, h.branch.Commit, git.Paths{OnlyGlobs: []string{h.pinGlob()}}, 0)
	if err != nil {
		return err
	}
	blobs, err := h.repo.Blobs(ctx)
	if err != nil {
		return err
	}
	defer blobs.Close()
	var commits []string
	for _, commit := range slices.Backward(changes) {
		for _, file := range commit.Files {
			key, _ := h.keyOf(file.Path)
			pin, err := readPin(blobs, key, file.Blob)
			if err != nil {
				return err
			}
			h.versions[key] = append(h.versions[key], version{pin, commit.Time, commit.Hash})
			if _, known := h.index[pin.Commit]; !known && pin.Commit != "" {
				commits = append(commits, pin.Commit)
			}
		}
	}
	h.lacking, err = h.repo.Lacking(ctx, commits)
	return err
}

// readPin gives the zero pin for an absent or damaged one: nothing was deployed from that.
func readPin(blobs *git.Blobs, key pins.Key, blob string) (pins.Pin, error) {
	if blob == "" {
		return pins.Pin{}, nil
	}
	data, err := blobs.Read(blob)
	if err != nil {
		return pins.Pin{}, fmt.Errorf("cannot read an earlier %s: %w", key.File(), err)
	}
	pin, _ := pins.Parse(key.App, "", data)
	return pin, nil
}

// merged returns the branch's last sound version of a pin. Nothing was deployed from a lost or damaged one.
func (h *history) merged(key pins.Key) version {
	for _, each := range slices.Backward(h.versions[key]) {
		if each.Commit != "" {
			return each
		}
	}
	return version{}
}

// trail is how a stage came to its pin.
type trail struct {
	steps []pins.Pin // oldest first, without those that were taken back; the last is the current one
	left  []pins.Pin // those that were taken back since the last step forward
}

// trailTo follows the branch's versions of a pin, and then a newer one.
func (h *history) trailTo(key pins.Key, current pins.Pin) (t trail) {
	for _, each := range append(slices.Clip(h.versions[key]), version{Pin: current}) {
		switch step := t.indexOf(each.Commit); {
		case each.Commit == "": // so that deleting a pin, and restoring it, lifts no hold
		case step >= 0:
			t.left = append(t.left, t.steps[step+1:]...)
			t.steps = append(t.steps[:step], each.Pin)
		default:
			t.left = nil
			t.steps = append(t.steps, each.Pin)
		}
	}
	return t
}

func (t trail) indexOf(commit string) int {
	return slices.IndexFunc(t.steps, func(pin pins.Pin) bool { return pin.Commit == commit })
}

// touches reports whether a commit changes one of the inputs, or something in one.
// A commit may change a file of every app, and is asked about for each, so its paths are gathered once.
func (h *history) touches(commit git.Commit, inputs map[string]bool) bool {
	touched, known := h.touched[commit.Hash]
	if !known {
		touched = map[string]bool{}
		for _, file := range commit.Files {
			for name := file.Path; !touched[name]; name = path.Dir(name) { // up to ".", which is its own directory
				touched[name] = true
			}
		}
		h.touched[commit.Hash] = touched
	}
	for input, counts := range inputs {
		if counts && touched[input] {
			return true
		}
	}
	return false
}
