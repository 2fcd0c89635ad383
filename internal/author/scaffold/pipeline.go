package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

//go:embed pipelines
var pipelines embed.FS

var unfitForName = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// Pipeline is a CI service's file that reviews and publishes one fleet.
type Pipeline struct {
	Path    string
	Exists  bool   // with this very content
	Include string // if set, what the repository's own .gitlab-ci.yml must include

	content []byte
}

// planPipeline places a pipeline at the top of the fleet's work tree, or in dir if there is none. It writes nothing.
func planPipeline(service, dir, fleet string) (*Pipeline, error) {
	if service != "github" && service != "gitlab" {
		return nil, problem.In("", "there is no pipeline for %q", service).WithHint("Choose --ci github or --ci gitlab.")
	}
	fleet = files.RealPath(fleet)
	top := workTreeTop(fleet, files.RealPath(dir))
	relative, inside := files.Relative(top, fleet)
	if !inside {
		return nil, problem.In(dir, "lies inside the fleet %s", problem.Path(fleet)).
			WithHint("Run the command at the top of the project.")
	}
	// Both services expand what follows a dollar sign.
	if strings.ContainsFunc(relative, func(char rune) bool { return char == '$' || !unicode.IsPrint(char) }) {
		return nil, problem.In(fleet, "a pipeline cannot name a path with a dollar sign or a control character").
			WithHint("Rename the directory.")
	}
	name := pipelineName(filepath.ToSlash(relative))
	content, err := pipelineText(service, name, "./"+filepath.ToSlash(relative))
	if err != nil {
		return nil, err
	}
	places := []string{".github/workflows/" + name + ".yml"}
	if service == "gitlab" {
		places = []string{".gitlab-ci.yml", ".gitlab/" + name + ".yml"}
	}
	pipeline := &Pipeline{content: content}
	for i, place := range places {
		pipeline.Path = filepath.Join(top, place)
		if i > 0 {
			pipeline.Include = place
		}
		present, err := os.ReadFile(pipeline.Path)
		if errors.Is(err, fs.ErrNotExist) {
			return pipeline, nil
		}
		if err != nil {
			return nil, cannotRead(pipeline.Path, err)
		}
		if bytes.Equal(present, content) {
			pipeline.Exists = true
			return pipeline, nil
		}
		if bytes.Contains(present, []byte("\n."+name+":")) { // an edited copy: a second would define each job twice
			break
		}
	}
	return nil, problem.In(pipeline.Path, "already holds another version of the pipeline").
		WithHint("Nothing was written. To start afresh, move the file away and run the command again.")
}

func workTreeTop(dir, fallback string) string {
	for ; ; dir = filepath.Dir(dir) {
		if files.Exists(filepath.Join(dir, ".git")) {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return fallback
		}
	}
}

// pipelineName keeps apart the files, jobs and comments of several fleets in one repository.
func pipelineName(fleet string) string {
	if path.Base(fleet) == "fleet" {
		fleet = path.Dir(fleet)
	}
	return strings.TrimSuffix(unfitForName.ReplaceAllString("fleetgen-"+fleet, "-"), "-")
}

// pipelineText fills in a service's file, where a line @NAME.sh@ stands for a script that both services run.
func pipelineText(service, name, fleet string) ([]byte, error) {
	skeleton, err := pipelines.ReadFile("pipelines/" + service + ".yml")
	if err != nil {
		return nil, err
	}
	values := strings.NewReplacer("@NAME@", name, "@FLEET@", strconv.Quote(fleet))
	var text bytes.Buffer
	for line := range strings.Lines(string(skeleton)) {
		if !strings.HasSuffix(line, ".sh@\n") {
			text.WriteString(values.Replace(line))
			continue
		}
		indent, scriptName, _ := strings.Cut(strings.TrimSuffix(line, "@\n"), "@")
		script, err := pipelines.ReadFile("pipelines/" + scriptName)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(script)) {
			text.WriteString(indent + line)
		}
	}
	return text.Bytes(), nil
}
