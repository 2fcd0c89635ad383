package scaffold

import (
	"maps"
	"os"
	"strings"
	"testing"

	"fleetgen/internal/author/seal"
)

func oldRelease() contents {
	return contents{"A.pkl": "a\n1\n", "same.pkl": "same\n", "old/B.pkl": "b\n"}
}

func newRelease() contents {
	return contents{"A.pkl": "a\n2\n", "same.pkl": "same\n", "new/C.pkl": "c\n"}
}

// installed returns a project that has the old release, and then the edits.
func installed(t *testing.T, edits contents) string {
	t.Helper()
	dir := project(t, nil)
	_, err := Init(dir, oldRelease().fs())
	must(t, err)
	must(t, os.Mkdir(dir+"/templates/new", 0o755))
	for name, content := range edits {
		must(t, os.WriteFile(dir+"/templates/"+name, []byte(content), 0o644))
	}
	return dir
}

func wantUpgraded(t *testing.T, dir string, force bool, own contents) {
	t.Helper()
	_, err := Upgrade(dir, newRelease().fs(), force)
	must(t, err)
	got, want := snapshot(t, dir+"/templates"), newRelease()
	delete(got, recordName)
	maps.Copy(want, own)
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if again, err := Upgrade(dir, newRelease().fs(), false); err != nil || len(again.Written)+len(again.Removed) > 0 {
		t.Errorf("a second upgrade gave %v, %v", again, err)
	}
}

func TestUpgradeKeepsOwnFiles(t *testing.T) {
	own := contents{"mine.pkl": "mine", "old/mine.pkl": "mine"}
	wantUpgraded(t, installed(t, own), false, own)
}

func TestUpgradeOfACRLFCheckout(t *testing.T) {
	checkout := snapshot(t, installed(t, nil)+"/templates")
	for name, content := range checkout {
		checkout[name] = strings.ReplaceAll(content, "\n", "\r\n")
	}
	wantUpgraded(t, installed(t, checkout), false, contents{"same.pkl": "same\r\n"})
}

func TestUpgradeResumes(t *testing.T) {
	dir := installed(t, contents{"A.pkl": newRelease()["A.pkl"], ".fleetgen.tmp": "torn"})
	must(t, os.Remove(dir+"/templates/old/B.pkl"))
	wantUpgraded(t, dir, false, nil)
	if _, err := os.Stat(dir + "/templates/old"); err == nil {
		t.Error("an emptied directory was left")
	}
}

func TestUpgradeLosesEditsOnlyByForce(t *testing.T) {
	for name, why := range map[string]string{
		"A.pkl":     "has local edits",
		"old/B.pkl": "has local edits",
		"new/C.pkl": "is not listed",
	} {
		dir := installed(t, contents{name: "edited"})
		refused(t, dir, name+": "+why, func() error {
			_, err := Upgrade(dir, newRelease().fs(), false)
			return err
		})
		wantUpgraded(t, dir, true, nil)
	}
}

func TestUpgradeDistrustsTheRecord(t *testing.T) {
	for why, record := range map[string]string{
		"newer fleetgen":    "fleetgen templates, format 2\n",
		"inside templates/": recordHeader + "\n" + seal.Checksum(nil) + "  ../fleet/fleet.pkl\n",
	} {
		dir := installed(t, contents{recordName: record})
		refused(t, dir, why, func() error {
			_, err := Upgrade(dir, newRelease().fs(), true)
			return err
		})
	}
}

func TestAFailedUpgradeChangesNothing(t *testing.T) {
	dir := installed(t, nil)
	must(t, os.Mkdir(dir+"/templates/new/C.pkl", 0o755))
	refused(t, dir, "C.pkl: cannot be written", func() error {
		_, err := Upgrade(dir, newRelease().fs(), true)
		return err
	})
}
