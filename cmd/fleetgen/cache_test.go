package main

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
)

var (
	cacheSeed   = flag.Uint64("cache.seed", 1, "the seed of TestCachedCommandsEqualUncached")
	cacheRounds = flag.Float64("cache.rounds", 0.2, "how often it makes each kind of edit, and runs each command")
	cacheAll    = flag.Bool("cache.all", false, "have it compare every command after every edit")
)

// cachedCommand is a line of shell that runs fleetgen.
type cachedCommand struct {
	line  string
	edits bool // it changes the sources, so it runs in a copy
}

const (
	withCharts  = " --repo https://git.example.com/charts.git=charts"
	commitAll   = "git add -A && git commit -q --allow-empty -m change"
	promoteShop = commitAll + " && fleetgen promote shop --to prod --force && " + commitAll
)

// Each edit is aimed at one of these. Most leave out the pinned stage, which triples the cost of a fresh render.
var (
	cachedEval     = cachedCommand{line: "fleetgen eval --env dev,demo"}
	cachedPins     = cachedCommand{line: "fleetgen eval"}
	cachedLint     = cachedCommand{line: "fleetgen lint"}
	cachedCharts   = cachedCommand{line: "fleetgen images fleet/logs --helm" + withCharts}
	cachedSettings = cachedCommand{line: `fleetgen eval --stdout --env dev -p "tag=$TAG" --allow-env SITE`}
)

var aimedCommands = []cachedCommand{cachedEval, cachedLint, cachedCharts, cachedSettings, cachedPins}

// rotatedCommands take turns.
var rotatedCommands = []cachedCommand{
	{line: "fleetgen appset set.yaml --fleet fleet"},
	{line: "fleetgen check"},
	{line: "fleetgen diff --base start fleet/shop/dev"},
	{line: "fleetgen explain shop/dev/c1 ConfigMap/shop"},
	{line: "fleetgen get 'ConfigMap/*' 'data[*]' --env dev --format csv"},
	{line: "fleetgen lint --env dev --app shop --kube-version 1.30"},
	{line: "fleetgen lint fleet/logs --helm" + withCharts},
	{line: "fleetgen promote shop --to prod --dry-run"},
	{line: "fleetgen report --env dev -o report.html && cat report.html && rm report.html"},
	{line: "fleetgen secret list fleet/shop/prod"},
	// Sealing never gives the same bytes twice.
	{line: "fleetgen secret set db user fleet/shop/dev --generate --dry-run"},
	{line: "fleetgen secret reseal --identity key.txt --all --dry-run fleet/shop/prod"},
	{line: "fleetgen status --format json"},
	{edits: true, line: "fleetgen secret rm db fleet/shop/prod"},
	{edits: true, line: "fleetgen import crd crd.yaml --force"},
	{edits: true, line: "fleetgen new --selector '!retired' 'shop/demo/*'"},
	{edits: true, line: "fleetgen set ConfigMap/shop data.level set fleet/shop/dev"},
	{edits: true, line: `sed -i.old 's/path = /render = true; path = /' fleet/logs/fleet.pkl &&
		fleetgen vendor fleet/logs` + withCharts},
	{edits: true, line: "echo more >>lib/prod.txt && " + promoteShop + " && fleetgen rollback shop --stage prod"},
	{edits: true, line: commitAll + ` && git clone -q --bare . .git/remote &&
		fleetgen publish --remote .git/remote && git -C .git/remote log -1 --format=%T`},
}

// uncomparedCommands says why a command that takes --no-cache is in neither list.
var uncomparedCommands = map[string]string{
	"bootstrap": "it needs a cluster",
	"drift":     "it needs a cluster",
}

// The reference is generated from the commands' flags, and a test keeps it current.
func TestEveryCachedCommandIsCompared(t *testing.T) {
	reference := readFile(t, filepath.Join(testenv.Root(), "docs", "commands.md"))
	var cached []string
	for _, section := range strings.Split(reference, "\n## ") {
		if name, help, _ := strings.Cut(section, "\n"); strings.Contains(help, "  --no-cache  ") {
			cached = append(cached, name)
		}
	}
	for _, name := range cached {
		runs := regexp.MustCompile(`fleetgen ` + name + `( |$)`)
		compared := slices.ContainsFunc(slices.Concat(aimedCommands, rotatedCommands),
			func(command cachedCommand) bool { return runs.MatchString(command.line) })
		if !compared && uncomparedCommands[name] == "" {
			t.Errorf("%s takes --no-cache: add it to rotatedCommands, or to uncomparedCommands with a reason", name)
		}
	}
	for name := range uncomparedCommands {
		if !slices.Contains(cached, name) {
			t.Errorf("the reference has no command %s with --no-cache", name)
		}
	}
}

// TestCachedCommandsEqualUncached makes random edits. Each has a step of its own,
// since a second edit could renew the very result that the first has left stale.
func TestCachedCommandsEqualUncached(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(*cacheSeed, 2))
	f := newCachedFleet(t)
	var edits []cacheEdit
	for _, aim := range aimedCommands { // a step can then start from the result of the one before it
		aimed := slices.DeleteFunc(f.edits(), func(edit cacheEdit) bool { return edit.aim != aim })
		edits = append(edits, deal(random, aimed)...)
	}
	turns := deal(random, rotatedCommands)
	var before outcome
	for step, edit := range edits {
		t.Logf("step %d: %s", step, edit.name)
		if step == 0 || *cacheAll || edit.aim != edits[step-1].aim {
			before = f.run(f.dir, edit.aim.line)
		}
		edit.apply(fmt.Sprintf("v%03d", step%999+1))
		if edit.aim == cachedEval && random.IntN(8) == 0 { // so that the cache is filled piece by piece
			f.run(f.dir, "fleetgen check --cluster c2")
		}
		after := f.compare(edit.aim)
		if !edit.mayDoNothing && after.difference(before) == "" {
			t.Fatalf("the edit has no effect on `%s`, so it tests nothing", edit.aim.line)
		}
		if edit.mend != nil {
			f.awaitWatchError(after)
			edit.mend()
			after = f.compare(edit.aim)
		}
		f.requireSuccess(edit.aim, after)
		before = after
		if edit.aim == cachedEval || edit.aim == cachedPins {
			f.awaitWatch(after)
			before = f.requireIdle(edit.aim, after, random.IntN(4) == 0)
		}
		commands := turns[step*len(turns)/len(edits) : (step+1)*len(turns)/len(edits)]
		if *cacheAll {
			commands = slices.Concat(aimedCommands, rotatedCommands)
		}
		for _, command := range commands {
			f.requireSuccess(command, f.compare(command))
		}
	}
}

// deal draws for -cache.rounds, at least one item, and none again before all have had their turn.
func deal[T any](random *rand.Rand, items []T) []T {
	count := int(math.Ceil(*cacheRounds * float64(len(items))))
	var dealt []T
	for len(dealt) < count {
		for _, i := range random.Perm(len(items)) {
			dealt = append(dealt, items[i])
		}
	}
	return dealt[:count]
}
