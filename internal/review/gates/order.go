package gates

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/pins"
	"fleetgen/internal/git"
)

// stay is when a stage rendered an app as some commit does. It is zero if it never did.
// An earlier stage may have moved on since, or a busy branch would outrun every pull request.
type stay struct{ from, until time.Time }

func (k *Keeper) judgeOrder(ctx context.Context, m *Move) error {
	h, commit := k.history, git.Short(m.To.Commit)
	position, onBranch := h.index[m.To.Commit]
	if !onBranch {
		m.block(Order, problem.In("", "%s has never been the tip of %s, so no stage has had it", commit, h.branch.Name))
		return nil
	}
	if m.From.Commit != "" {
		own, err := h.position(ctx, m.From.Commit)
		if err != nil {
			return err
		}
		if own < position {
			m.block(Order, problem.In("", "%s is older than what the stage has, and was never its pin", commit))
			return nil
		}
	}
	soak := k.Stages[k.Stages.Index(m.Stage)].Soak
	earlier := k.Earlier(m.Key)
	for i := len(earlier) - 1; i >= 0; i-- {
		stage, isNearest := earlier[i], i == len(earlier)-1
		if k.isFirst(stage) && (!isNearest || soak == 0) {
			break // it has had every commit of the branch
		}
		had, err := k.stayIn(ctx, stage, position, soak)
		if err != nil {
			return err
		}
		if had.from.IsZero() {
			m.block(Order, problem.In("", "%s has not had this change on %s", stage.Stage, h.branch.Name).
				WithHint("Run `fleetgen promote %s --to %s`, and merge that first.", m.App, stage.Stage))
			return nil
		}
		if isNearest {
			k.judgeSoak(m, stage, had, soak)
		}
		if h.trailTo(stage, pins.Pin{}).indexOf(m.To.Commit) >= 0 {
			break // that promotion has answered for the stages before it
		}
	}
	return nil
}

func (k *Keeper) judgeSoak(m *Move, stage pins.Key, had stay, soak time.Duration) {
	lasted := had.until.Sub(had.from)
	if soak == 0 || lasted >= soak {
		return
	}
	if !had.until.Equal(k.Now) {
		m.block(Soak, problem.In("", "%s had this change for only %s of %s", stage.Stage, Span(lasted), Span(soak)).
			WithHint("Promote again, for what it has now."))
		return
	}
	m.block(Soak, problem.In("", "%s has had this change for %s of %s", stage.Stage, Span(lasted), Span(soak)))
	m.Blocks[len(m.Blocks)-1].Until = had.from.Add(soak)
}

// Span is a duration for people, such as 45s, 1h30m or 3d4h.
func Span(duration time.Duration) string {
	units := []struct {
		size time.Duration
		name string
	}{{24 * time.Hour, "d"}, {time.Hour, "h"}, {time.Minute, "m"}, {time.Second, "s"}}
	var text strings.Builder
	for _, unit := range units {
		begun := text.Len() > 0
		if count := duration / unit.size; count > 0 && (!begun || unit.size != time.Second) {
			text.WriteString(strconv.Itoa(int(count)) + unit.name)
			duration -= count * unit.size
		}
		if begun {
			break
		}
	}
	return cmp.Or(text.String(), "0s")
}

// stayIn may stop looking once the stay is known to last for enough.
func (k *Keeper) stayIn(ctx context.Context, stage pins.Key, position int, enough time.Duration) (stay, error) {
	if k.isFirst(stage) {
		return k.stayInFirst(ctx, stage, position, enough)
	}
	h := k.history
	versions, trail := h.versions[stage], h.trailTo(stage, pins.Pin{})
	matches := func(v version) (bool, error) {
		ids := k.Listed(stage, v.Pin)
		if len(ids) == 0 {
			return false, nil
		}
		return k.alike(ctx, stage, v.Commit, h.commits[position].Hash, ids)
	}
	had := stay{until: k.Now}
	for i := len(versions) - 1; i >= 0; i-- {
		v := versions[i]
		begun := !had.from.IsZero()
		if !begun && trail.indexOf(v.Commit) < 0 { // it was taken back
			had.until = v.since
			continue
		}
		match, err := matches(v)
		if err != nil {
			return stay{}, err
		}
		if match {
			had.from = v.since
			if had.until.Sub(had.from) >= enough {
				break
			}
			continue
		}
		if begun {
			break
		}
		// What the stage had before a pin that is older than the commit says nothing about the commit.
		if own, err := h.position(ctx, v.Commit); err != nil || own >= position {
			return stay{}, err
		}
		had.until = v.since
	}
	return had, nil
}

func (k *Keeper) stayInFirst(ctx context.Context, stage pins.Key, position int, enough time.Duration) (stay, error) {
	h := k.history
	own, ids := h.commits[position], k.Members(stage)
	inputs := map[string]bool{}
	matches := func(commit string) (bool, error) {
		rendered, err := k.Render(ctx, stage, commit, ids)
		if err != nil {
			return false, err
		}
		for _, input := range rendered.Inputs {
			inputs[input] = true
		}
		return k.alike(ctx, stage, commit, own.Hash, ids)
	}
	if _, err := matches(own.Hash); err != nil {
		return stay{}, err
	}
	had := stay{from: own.Time, until: k.Now}
	for i := position - 1; i >= 0 && h.commits[i].Time.Sub(own.Time) < enough; i-- {
		if later, err := h.at(ctx, i); err != nil {
			return stay{}, err
		} else if !h.touches(later, inputs) {
			continue
		}
		if match, err := matches(h.commits[i].Hash); err != nil {
			return stay{}, err
		} else if !match {
			had.until = h.commits[i].Time
			break
		}
	}
	for i := position; i+1 < len(h.commits) && had.until.Sub(had.from) < enough; i++ {
		commit, err := h.at(ctx, i)
		if err != nil {
			return stay{}, err
		}
		parent := h.commits[i+1]
		// The inputs may lack what another app's directory holds, so the oldest commit that counts is always rendered.
		if h.touches(commit, inputs) || had.until.Sub(parent.Time) >= enough {
			if match, err := matches(parent.Hash); err != nil || !match {
				return had, err
			}
		}
		had.from = parent.Time
	}
	return had, nil
}
