package gates

import (
	"context"
	"maps"
	"path"
	"slices"
	"time"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/pins"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/git"
)

// The gates that --force lifts. A pin names them.
const (
	Order  problem.Rule = "order"
	Soak   problem.Rule = "soak"
	Lint   problem.Rule = "lint"
	Hold   problem.Rule = "hold"
	Hotfix problem.Rule = "hotfix"
)

// The gates that nothing lifts.
const (
	Handover problem.Rule = "handover" // an object passes between apps that do not move together
	Unsound  problem.Rule = "pin"      // the pin would not render, could be orphaned, or would add or prune unasked
)

// Forceable lists the gates that --force lifts.
var Forceable = []problem.Rule{Order, Soak, Lint, Hold, Hotfix}

// Block is one reason why a move may not be made.
type Block struct {
	problem.Finding
	Until time.Time // if it ends by itself
}

// Move is a change to one pin.
type Move struct {
	pins.Key
	From, To      pins.Pin
	Before, After []render.Leaf
	Back          bool // a rollback or a revert, to a commit that the stage has had
	Blocks        []Block

	inputs map[string]bool // of both sides
	broken bool            // To does not render
	mends  bool            // From does not, so Before is read from the output directory
}

// Changes reports whether the move changes a manifest, or might.
func (m *Move) Changes() bool { return m.broken || !Same(m.Before, m.After) }

// Needed reports whether the move changes a manifest, or leaves a pin that does not render.
func (m *Move) Needed() bool { return m.Changes() || m.mends }

// Blocked reports whether a gate stands that the new pin does not say was forced.
func (m *Move) Blocked() bool { return len(m.Standing()) > 0 }

// Standing returns the blocks that the new pin does not lift.
func (m *Move) Standing() []Block {
	return slices.DeleteFunc(slices.Clone(m.Blocks), func(block Block) bool {
		return slices.Contains(Forceable, block.Rule) && slices.Contains(m.To.Forced, string(block.Rule))
	})
}

func (m *Move) block(gate problem.Rule, reason problem.Problem) {
	isKnown := func(block Block) bool { return block.Message == reason.Message && block.Hint == reason.Hint }
	if !slices.ContainsFunc(m.Blocks, isKnown) {
		m.Blocks = append(m.Blocks, Block{Finding: problem.Finding{Rule: gate, Problem: reason}})
	}
}

// MoveTo renders both sides of a move. A pin without leaves gets those of the stage that its commit has.
func (k *Keeper) MoveTo(ctx context.Context, key pins.Key, to pins.Pin) (*Move, error) {
	m := &Move{Key: key, From: k.Pins[key], To: to, inputs: map[string]bool{}}
	live, wanted := k.Listed(key, m.From), k.Listed(key, to)
	if to.Leaves == nil {
		wanted = k.Members(key)
	}
	before, err := k.Render(ctx, key, m.From.Commit, live)
	if err != nil {
		return nil, err
	}
	after, err := k.Render(ctx, key, to.Commit, wanted)
	if err != nil {
		return nil, err
	}
	for _, input := range slices.Concat(before.Inputs, after.Inputs) {
		m.inputs[input] = true
	}
	m.Before, m.After = before.Leaves, after.Leaves
	m.mends = before.Err != nil || len(before.Leaves) < len(live)
	if m.mends {
		if m.Before, err = k.Published(live); err != nil {
			return nil, err
		}
	}
	m.broken = after.Err != nil
	if m.broken {
		m.block(Unsound, problem.In("", "%s does not render", git.Short(to.Commit)).WithHint("%v", after.Err))
		return m, nil
	}
	m.To.Leaves = IDs(m.After)
	if lost := slices.DeleteFunc(IDs(m.Before), m.To.Lists); len(lost) > 0 {
		m.block(Unsound, problem.In("", "%s lacks the newer %s", git.Short(to.Commit), Some(lost)).
			WithHint("Its files would be pruned. If that is meant, delete the leaf first."))
	}
	return m, k.addUnpinned(m)
}

// addUnpinned takes in the stage's leaves that have files and no pin. Their first pin must leave them as they are.
func (k *Keeper) addUnpinned(m *Move) error {
	ids := slices.DeleteFunc(slices.Clone(k.Members(m.Key)), m.From.Lists)
	published, err := k.Published(ids)
	if err != nil || len(published) == 0 {
		return err
	}
	m.Before = append(slices.Clip(m.Before), published...)
	slices.SortFunc(m.Before, func(a, b render.Leaf) int { return a.Compare(b.ID) })
	if ids = IDs(published); !Same(published, only(m.After, ids)) {
		m.block(Unsound, problem.In("", "this would change %s, which had no pin in this stage", Some(ids)).
			WithHint("First run `fleetgen promote --init`, which records the stages as they are now."))
	}
	return nil
}

// PrepareNext renders most of what [Keeper.Next] needs for these stages.
func (k *Keeper) PrepareNext(ctx context.Context, keys []pins.Key) error {
	var requests []fleet.Request
	add := func(key pins.Key, commit string, ids []tree.ID) {
		requests = append(requests, fleet.Request{Commit: commit, Leaves: ids, Pin: key})
	}
	for _, key := range keys {
		add(key, k.Pins[key].Commit, k.Listed(key, k.Pins[key]))
		add(key, k.Source(), k.Members(key))
		for _, earlier := range k.Earlier(key) {
			if pin := k.Merged(earlier); !k.isFirst(earlier) {
				add(earlier, pin.Commit, k.Listed(earlier, pin))
				add(earlier, k.Source(), k.Listed(earlier, pin))
				add(key, pin.Commit, k.Members(key))
			}
		}
	}
	return k.Prepare(ctx, requests)
}

// Next returns the move that gives a stage what the one before has. If that would change nothing, it is the move
// to the source commit, which the gates stop unless that changes nothing either.
func (k *Keeper) Next(ctx context.Context, key pins.Key) (*Move, error) {
	commit, err := k.heldBefore(ctx, key)
	if err != nil {
		return nil, err
	}
	if commit != "" {
		if m, err := k.MoveTo(ctx, key, pins.Pin{Commit: commit}); err != nil || m.Needed() {
			return m, err
		}
	}
	return k.MoveTo(ctx, key, pins.Pin{Commit: k.Source()})
}

// heldBefore returns the commit of the nearest earlier stage, if that is to be promoted in place of the source commit.
func (k *Keeper) heldBefore(ctx context.Context, key pins.Key) (string, error) {
	earlier := slices.DeleteFunc(k.Earlier(key), k.isFirst)
	behind := false
	for _, stage := range earlier {
		pin := k.Merged(stage)
		alike, err := k.alike(ctx, stage, pin.Commit, k.Source(), k.Listed(stage, pin))
		if err != nil {
			return "", err
		}
		behind = behind || !alike || pin.Commit == ""
	}
	if !behind {
		return "", nil
	}
	nearest := k.Merged(earlier[len(earlier)-1])
	position, onBranch := k.history.index[nearest.Commit]
	if !onBranch || nearest.Hotfix != "" {
		return "", nil
	}
	if current := k.Pins[key].Commit; current != "" {
		if own, err := k.history.position(ctx, current); err != nil || own <= position {
			return "", err
		}
	}
	return nearest.Commit, nil
}

// Previous returns the move back to the last pin that makes a difference to the stage, or nil if there is none.
func (k *Keeper) Previous(ctx context.Context, key pins.Key) (*Move, error) {
	current := k.Pins[key]
	if current.Commit == "" {
		return nil, nil
	}
	steps := k.history.trailTo(key, current).steps
	for _, pin := range slices.Backward(steps[:len(steps)-1]) {
		to := pins.Pin{Commit: pin.Commit, Hotfix: pin.Hotfix, Leaves: current.Leaves}
		m, err := k.MoveTo(ctx, key, to)
		if err != nil {
			return nil, err
		}
		if m.Needed() {
			m.Back = true
			return m, nil
		}
	}
	return nil, nil
}

// Commits lists the branch's commits between the two sides of a move that touch what the stage reads, newest first.
func (k *Keeper) Commits(ctx context.Context, m *Move) (commits []git.Commit, err error) {
	if !m.Changes() {
		return nil, nil
	}
	to, err := k.history.position(ctx, m.To.Commit)
	if err != nil {
		return nil, err
	}
	from := len(k.history.commits)
	if m.From.Commit != "" {
		if from, err = k.history.position(ctx, m.From.Commit); err != nil {
			return nil, err
		}
	}
	inputs := maps.Clone(m.inputs)
	maps.DeleteFunc(inputs, func(input string, _ bool) bool { return fleet.IsEncryptedFile(input) })
	for i := min(from, to); i < max(from, to); i++ {
		commit, err := k.history.at(ctx, i)
		if err != nil {
			return nil, err
		}
		if m.broken && len(commit.Files) > 0 || k.history.touches(commit, inputs) {
			commits = append(commits, commit)
		}
	}
	if m.To.Hotfix != "" && !m.Back && m.From.Commit != "" {
		return k.history.repo.Changes(ctx, m.From.Commit+".."+m.To.Commit, git.Paths{}, 0)
	}
	if m.From.Commit == "" { // what came before the leaves were made is no news
		commits = k.sinceCreation(commits, m.Key)
	}
	return commits, nil
}

func (k *Keeper) sinceCreation(commits []git.Commit, key pins.Key) []git.Commit {
	directories := map[string]bool{}
	for _, id := range k.Members(key) {
		directories[path.Join(k.history.dir, id.String())] = true
	}
	for len(commits) > 0 && !k.history.touches(commits[len(commits)-1], directories) {
		commits = commits[:len(commits)-1]
	}
	return commits
}
