package argocd

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// drawsPerKind times the number of kinds is the number of changes.
const drawsPerKind = 6

var scenarioClusters = []string{"us-east-1", "eu-west-1"}

// leafPair is the leaf that a change starts from, and the one that receives from it. Either may be nil.
type leafPair struct{ source, target *drawnLeaf }

func (p leafPair) leaves() []*drawnLeaf {
	return slices.DeleteFunc([]*drawnLeaf{p.source, p.target}, func(l *drawnLeaf) bool { return l == nil })
}

// changeKind is one way to change a fleet. apply gets two equal pairs, and may adjust the start too.
type changeKind struct {
	name string
	// racy means that it takes more than one sync, even if no setting changes with it.
	racy  bool
	apply func(before, after *leafPair)
}

const immutableEdit = "edit an immutable field"

var changeKinds = []changeKind{
	{"edit", false, func(_, after *leafPair) { after.source.objects[0].entries["first"] = "edited" }},
	{"remove a key", false, func(_, after *leafPair) { delete(after.source.objects[0].entries, "second") }},
	{immutableEdit, false, editImmutable},
	{"add an object", false, func(before, _ *leafPair) { before.source.objects = before.source.objects[1:] }},
	{"remove an object", false, func(_, after *leafPair) { after.source.objects = after.source.objects[1:] }},
	{"rename an object", false, func(_, after *leafPair) { after.source.objects[0].name = "renamed" }},
	{"remove a leaf", false, func(_, after *leafPair) { after.source = nil }},
	{"rename a leaf", true, func(_, after *leafPair) {
		after.source, after.target = nil, after.source
		after.target.app += "-next"
	}},
	{"move an object", true, moveObject},
	{"retarget the namespace", true, func(_, after *leafPair) { after.source.namespace += "-next" }},
	{"retarget the cluster", false, func(_, after *leafPair) {
		after.source.cluster = scenarioClusters[1-slices.Index(scenarioClusters, after.source.cluster)]
	}},
}

func editImmutable(before, after *leafPair) {
	old, edited := &before.source.objects[0], &after.source.objects[0]
	if old.kind == "Secret" {
		edited.secretType = "example.com/token"
		return
	}
	old.shape, edited.shape = configMapShape, configMapShape
	old.immutable, edited.immutable = true, true
	edited.entries["first"] = "edited"
}

func moveObject(before, after *leafPair) {
	before.target = before.source.clone()
	before.target.app += "-next"
	before.target.rendersNamespace = false
	before.target.objects = []drawnObject{newDrawnObject(configMapShape, "resident", "")}
	after.target = before.target.clone()
	after.target.objects = append(after.target.objects, after.source.objects[0])
	after.source.objects = after.source.objects[1:]
}

// switches are the settings that may be turned over in the same commit as a change.
var switches = map[string]func(*drawnLeaf){
	"prune":    func(l *drawnLeaf) { l.prune = !l.prune },
	"onDelete": func(l *drawnLeaf) { l.uninstall = !l.uninstall },
	"apply":    func(l *drawnLeaf) { l.serverSide = !l.serverSide },
}

// drawnChange is a change to a leaf. It is played once, or once in each order of syncs if there is more than one.
type drawnChange struct {
	kind     string
	switched string
	start    drawnLeaf
	plays    []play
}

// play is a change, made to apps and namespaces of its own. Their names start with its name.
type play struct {
	name string
	kind string
	// sourceFirst lets the source act on the commit before the root changes it, and the target last.
	// Otherwise the target is first, and the source sees the commit only once the root has changed it.
	sourceFirst   bool
	before, after leafPair
}

func (c drawnChange) String() string {
	return fmt.Sprintf("%s (switching %q) from %+v", c.kind, c.switched, c.start)
}

// deck deals its cards in random order, each once before any comes again. So few draws cover much.
func deck[T any](random *rand.Rand, cards ...T) func() T {
	var left []int
	return func() T {
		if len(left) == 0 {
			left = random.Perm(len(cards))
		}
		card := cards[left[0]]
		left = left[1:]
		return card
	}
}

const forcedReplace = "Replace=true,Force=true"

func drawChanges(seed uint64) []drawnChange {
	random := rand.New(rand.NewPCG(seed, 0))
	coin := func() func() bool { return deck(random, false, true) }
	var (
		prune, uninstall, serverSide = coin(), coin(), coin()
		namesNamespace, sourceFirst  = coin(), coin()

		rendersNamespace = deck(random, false, false, true)
		cluster          = deck(random, scenarioClusters...)
		subjectShape     = deck(random, configMapShape, secretShape, textSecretShape, serviceShape)
		subjectOptions   = deck(random, "", "Prune=false", "Delete=false", "Replace=true", "Force=true", forcedReplace)
		otherOptions     = deck(random, "", "", "", "", "Prune=false", forcedReplace)
		switched         = deck(random, "", "", "", "prune", "onDelete", "apply")
	)
	var changes []drawnChange
	for _, kind := range changeKinds {
		for range drawsPerKind {
			change := drawnChange{kind: kind.name, switched: switched(), start: drawnLeaf{
				cluster: cluster(), namesNamespace: namesNamespace(), rendersNamespace: rendersNamespace(),
				prune: prune(), uninstall: uninstall(), serverSide: serverSide(),
				objects: []drawnObject{
					newDrawnObject(subjectShape(), "subject", subjectOptions()),
					newDrawnObject(configMapShape, "bystander", otherOptions()),
				},
			}}
			// The fleet starts out synced, and a server-side apply would never create such an object.
			if change.start.objects[0].syncOptions == "Force=true" {
				change.start.serverSide = false
			}
			orders := []bool{sourceFirst()}
			if kind.racy || change.switched != "" {
				orders = []bool{true, false}
			}
			for i, order := range orders {
				name := fmt.Sprintf("%s%02d%c", scenarioEnv, len(changes), 'a'+i)
				change.plays = append(change.plays, change.stage(kind, name, order))
			}
			changes = append(changes, change)
		}
	}
	return changes
}

func (c drawnChange) stage(kind changeKind, name string, sourceFirst bool) play {
	leaf := c.start
	leaf.app, leaf.namespace, leaf.folder = name, name, leaf.cluster
	p := play{name: name, kind: kind.name, sourceFirst: sourceFirst}
	p.before.source, p.after.source = leaf.clone(), leaf.clone()
	kind.apply(&p.before, &p.after)
	if remaining := p.after.leaves(); c.switched != "" && len(remaining) > 0 {
		switches[c.switched](remaining[0])
	}
	return p
}
