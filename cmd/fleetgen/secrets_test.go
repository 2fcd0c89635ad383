package main

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// The markers. The second is the last line of a longer secret.
const (
	textMarker   = "zq7Marker4x"
	lineMarker   = "zq8Second5y"
	numberMarker = "7351906428"
)

// plantedApps fit in one report: further problems are shown without details.
const plantedApps = 18

// Each route gives some declarations, and an expression whose value is a marker.
var markerRoutes = []struct{ declarations, value string }{
	{"", `"` + textMarker + `"`},
	{"", "\"\"\"\n  " + textMarker + "\n  " + lineMarker + "\n  \"\"\""},
	{"", numberMarker + ".toString()"},
	{"", `read("prop:given")`},
	{"", `read("prop:number").toInt().toString()`},
	{"", `read("given.txt").text`},
	{"import \"pkl:yaml\"\nlocal parsed = new yaml.Parser {}.parse(read(\"given.yaml\"))", "parsed.first"},
	{"local inner = \"" + textMarker + "\"\nlocal outside = \"a-\\(inner)\"", "outside"},
	{`import "library.pkl"`, "library.first"},
}

// Each place takes such an expression.
var markerPlaces = []string{
	"secrets {\n  [\"db\"] {\n    stringData { [\"a\"] = %s }\n  }\n}",
	`secrets { ["db"] { data { ["a"] = (%s).base64 } } }`,
	"local function made(it) = new Dynamic {\n" +
		"  apiVersion = \"v1\"; kind = \"Secret\"; metadata { name = \"db\" }; stringData { a = it }\n}\n" +
		`resources { ["db"] = made(%s) }`,
	"helm {\n  namespace = \"web\"\n  charts {\n    [\"web\"] {\n" +
		"      repoURL = \"https://git.example.com/charts.git\"; path = \"web\"\n" +
		"      values { new { auth { dbPassword = %s } } }\n    }\n  }\n}",
}

// Each of these fails, or warns, with the value of an expression in its words.
var misuses = []string{
	"(%s).toInt() + true", "(%s) + 1", "trace(%s)", `throw("no \(%s)")`, "throw((%s).base64)", "Map()[%s]",
	"(%s).nope", "new Listing { %s }", "((%s) as String(isEmpty))", "Regex(\"(\" + %s)", "read(%s)", "List(%s).single.x",
	"(%s).toBoolean()", "(%s).reverse().reverse().substring(0, 99)", "new Dynamic { a = %s }.toMap()",
}

var (
	fragments = regexp.MustCompile(`\w+|\S`)
	slips     = []string{"", "", `"`, "{", "}", "(", "\\", "=", "@", "*", "\n", "x", ": ", "\t", "`"}
)

// slip replaces one word or sign of a text that is no marker.
func slip(random *rand.Rand, text string) string {
	spans := fragments.FindAllStringIndex(text, -1)
	span := spans[random.IntN(len(spans))]
	if old := text[span[0]:span[1]]; leakIn(old) != "" {
		span[1] = span[0]
	} else if len(old) > 3 && random.IntN(2) == 0 {
		span[0] = span[1] - 1
	}
	return text[:span[0]] + slips[random.IntN(len(slips))] + text[span[1]:]
}

// plant writes apps that have markers. Unless random is nil, it makes one mistake in each.
func plant(p *watchedProject, random *rand.Rand, first int) {
	for i := range plantedApps {
		route := markerRoutes[(first+i)%len(markerRoutes)]
		place := markerPlaces[(first+i)%len(markerPlaces)]
		module := func(value string) string { return route.declarations + "\n" + fmt.Sprintf(place, value) + "\n" }
		texts := map[string]string{
			"fleet.pkl":   module(route.value),
			"library.pkl": "first: String = \"" + textMarker + "\"\n",
			"given.yaml":  "first: " + textMarker + "\nsecond: |\n  " + lineMarker + "\n",
			"given.txt":   textMarker + "\n" + lineMarker + "\n",
		}
		if random != nil {
			victim := "fleet.pkl"
			for _, name := range []string{"library.pkl", "given.yaml"} {
				if strings.Contains(route.declarations, name) && random.IntN(2) == 0 {
					victim = name
				}
			}
			if victim == "fleet.pkl" && random.IntN(2) == 0 {
				texts[victim] = module(fmt.Sprintf(misuses[random.IntN(len(misuses))], route.value))
			} else {
				texts[victim] = slip(random, texts[victim])
			}
		}
		texts["fleet.pkl"] = "amends \"...\"\n" + texts["fleet.pkl"]
		texts["dev/eu/fleet.pkl"] = "amends \"...\"\n"
		for name, text := range texts {
			p.write(fmt.Sprintf("fleet/app%d/%s", i, name), text)
		}
	}
}

// leakIn returns a line that holds a marker, as it is or in Base64.
func leakIn(output string) string {
	for line := range strings.Lines(output) {
		for _, marker := range []string{textMarker, lineMarker, numberMarker} {
			// A marker may start at any of the three offsets within a group of Base64.
			for offset := range 3 {
				encoded := base64.StdEncoding.EncodeToString([]byte(marker[offset : offset+6]))
				if strings.Contains(line, marker[offset:offset+6]) || strings.Contains(line, encoded) {
					return line
				}
			}
		}
	}
	return ""
}

var (
	renderingCommands = []string{
		"eval", "check", "check --format json", "check --base HEAD",
		"diff", "diff --format json", "diff --format markdown", "diff --base HEAD~",
		"lint", "lint --format json", "lint --format github", "lint --format gitlab",
		"get */* .", "get */* . --format json", "get */* . --format csv", "get */* . --format markdown",
		"explain app0/dev/eu Secret/db", "explain app0/dev/eu Secret/db --format json",
	}
	otherCommands = []string{
		"eval --stdout", "publish", "drift --kubeconfig kubeconfig", "drift --kubeconfig kubeconfig --format json",
		"bootstrap --cluster eu --kubeconfig kubeconfig --dry-run", "new --selector a=b */dev/*",
		"appset set.yaml --fleet fleet", "import yaml broken.yaml --leaf new/dev/eu",
	}
)

func TestNoCommandPrintsASecret(t *testing.T) {
	t.Parallel()
	p := newPlantedProject(t)
	output := func(line string) string {
		args := append(strings.Fields(line), "-p", "given="+textMarker, "-p", "number="+numberMarker, "-j", "1")
		printed, _ := p.command(args...).CombinedOutput()
		if strings.Contains(string(printed), "for usage") {
			t.Fatalf("%s: %s", line, printed)
		}
		return string(printed)
	}
	keepsSecrets := func(lines ...string) {
		for _, line := range lines {
			if leak := leakIn(output(line)); leak != "" {
				t.Errorf("%s printed %s", line, leak)
			}
		}
	}

	// Each app changes its route between the two commits, and between out/ and the sources.
	plant(p, nil, 0)
	if printed := output("eval"); !strings.Contains(printed, " written") {
		t.Fatal(printed)
	}
	p.commit()
	plant(p, nil, len(markerPlaces))
	p.commit()
	keepsSecrets(renderingCommands[1:]...)

	random := rand.New(rand.NewPCG(1, 2))
	for round := range 12 {
		plant(p, random, round)
		keepsSecrets("check")
	}
	p.commit()
	p.git("push", "-q", "origin", "main")
	keepsSecrets(renderingCommands...)
	keepsSecrets(otherCommands...)
	if leakIn(output("eval --show-secrets")) == "" {
		t.Error("the mistakes quote no marker, so they test nothing")
	}

	plant(p, nil, 0)
	if printed := output("diff --base HEAD"); leakIn(printed) != "" || !strings.Contains(printed, "HEAD does not render") {
		t.Errorf("with a broken base:\n%s", printed)
	}
}

func newPlantedProject(t *testing.T) *watchedProject {
	server := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(server.Close)
	p := newWatchedProject(t)
	p.write(".gitignore", "/.home\n/cache\n/remote\n")
	p.write("fleet/fleet.pkl", "amends \"../templates/AppEnvCluster.pkl\"\nclusters { [\"eu\"] {} }\n")
	p.write("broken.yaml", "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {a: *"+textMarker+"}\n")
	p.write("kubeconfig", "{apiVersion: v1, kind: Config, clusters: [{name: eu, cluster: {server: '"+server.URL+"'}}],"+
		" contexts: [{name: eu, context: {cluster: eu}}]}")
	p.write("set.yaml", `{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: s}, spec: {
  generators: [{clusters: {}}],
  template: {metadata: {name: "{{name}}"}, spec: {project: default, destination: {name: "{{name}}"}}}}}`)
	p.git("init", "-q", "-b", "main")
	p.git("init", "-q", "--bare", "remote")
	p.git("remote", "add", "origin", p.path("remote"))
	p.git("config", "user.name", "test")
	p.git("config", "user.email", "test@example.com")
	return p
}

func (p *watchedProject) git(args ...string) {
	p.t.Helper()
	command := exec.CommandContext(p.t.Context(), "git", args...)
	command.Dir = p.dir
	command.Env = append(os.Environ(), "HOME="+p.path(".home"), "GIT_CONFIG_NOSYSTEM=1")
	if output, err := command.CombinedOutput(); err != nil {
		p.t.Fatalf("git %s: %v\n%s", args[0], err, output)
	}
}

func (p *watchedProject) commit() {
	p.git("add", ".")
	p.git("commit", "-q", "-m", "Plant markers")
}
