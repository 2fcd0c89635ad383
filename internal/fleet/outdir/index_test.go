package outdir

import (
	"strings"
	"testing"
)

const (
	eastIndex = ".fleetgen/east.index"
	hashOf1   = "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b"
	oneFile   = "fleetgen-index 1\n\nowner chat/dev/east\nfolder chat/dev/east\n" +
		"file " + hashOf1 + " chat/dev/east/a.yaml\n\nend\n"
)

func TestIndexText(t *testing.T) {
	out := newOut(t)
	render(t, out, Scope{}, leaf(east, "a.yaml=1"), leaf(shop))
	equal(t, snapshot(t, out)[eastIndex], oneFile)
}

func TestOddNamesSurviveTheIndex(t *testing.T) {
	out, odd := newOut(t), leaf("chat/dev/Öst 1", `a "b".yaml=1`)
	odd.Cluster = "two\nlines"
	render(t, out, Scope{}, odd, leaf(east, "a.yaml=1"))
	d, err := Open(out)
	must(t, err)
	defer d.Close()
	records, err := d.Owners(odd.Index)
	must(t, err)
	equal(
		t,
		records,
		[]Record{{odd.Owner, odd.Index, odd.Folder, odd.Cluster, []Entry{{Path: odd.Files[0].Path, Hash: hashOf1}}}},
	)
}

func TestUnreadableIndexesAreRefused(t *testing.T) {
	for name, test := range map[string]struct{ from, to, words string }{
		"empty":        {oneFile, "", "index:1: the index is damaged"},
		"newer":        {"index 1", "index 2", "format version 2, and this fleetgen reads version 1"},
		"cut short":    {"end\n", "", "cut short"},
		"no owner":     {"owner chat/dev/east\n", "", "index:3: the index is damaged: expected an owner"},
		"unknown line": {"folder", "fodder", "index:4: the index is damaged: cannot read"},
		"bad hash":     {hashOf1, "abc", "no valid hash"},
		"escape":       {"chat/dev/east/a.yaml", "../a.yaml", "is unsafe"},
		"conflict":     {"file ", "<<<<<<< HEAD\n=======\n>>>>>>> topic\nfile ", "index:5: the index holds a merge conflict"},
	} {
		t.Run(name, func(t *testing.T) {
			out := newOut(t)
			render(t, out, Scope{}, leaf(east, "a.yaml=1"))
			put(t, out, eastIndex, strings.Replace(oneFile, test.from, test.to, 1))
			refused(t, out, Scope{}, []Unit{leaf(east, "b.yaml=1")}, test.words)
		})
	}
}

func TestIndexWithCRLF(t *testing.T) {
	out := newOut(t)
	render(t, out, Scope{}, leaf(east, "a.yaml=1"))
	put(t, out, eastIndex, "\ufeff"+strings.ReplaceAll(oneFile, "\n", "\r\n"))
	equal(t, render(t, out, Scope{}, leaf(east, "a.yaml=1")).Clean(), true)
	render(t, out, Scope{}, leaf(east, "/b=1"))
	holds(t, out, "b=1")
}

func TestMergeThatKeptBothSides(t *testing.T) {
	ours, theirs, fresh := newOut(t), newOut(t), newOut(t)
	render(t, ours, Scope{}, leaf(east, "/a=1", "/b=1"))
	render(t, theirs, Scope{}, leaf(east, "/a=2", "/c=1"))
	put(t, ours, eastIndex, snapshot(t, ours)[eastIndex]+snapshot(t, theirs)[eastIndex])
	put(t, ours, "c", "1")

	equal(t, summary(render(t, ours, Scope{}, leaf(east, "/a=3"))), []string{"update a", "remove b", "remove c"})
	render(t, fresh, Scope{}, leaf(east, "/a=3"))
	equal(t, snapshot(t, ours), snapshot(t, fresh))
}

func TestIntentToAddDoesNotClaimAnotherFile(t *testing.T) {
	out := newOut(t)
	put(t, out, eastIndex, strings.Replace(oneFile, "file ", "adding ", 1))
	put(t, out, east+"/a.yaml", "mine")
	equal(t, render(t, out, Scope{}).Foreign, []Foreign{{Path: east + "/a.yaml"}})
	holds(t, out, east+"/a.yaml=mine")
}
