package scaffold

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

var unfitForName = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// Pipeline is a CI service's file that reviews and publishes one fleet.
type Pipeline struct {
	Path    string
	Exists  bool   // with this very content
	Include string // if set, what the repository's own .gitlab-ci.yml must include

	Unfinished bool // it does not say yet where to get fleetgen
	OnBranches bool // it reviews in GitLab's branch pipelines, since the project's own jobs run there

	content []byte
}

// planPipeline places a pipeline at the top of the fleet's work tree, or in dir if there is none. It writes nothing.
func planPipeline(options PipelineOptions, dir, fleet string) (*Pipeline, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	fleet = files.RealPath(fleet)
	top := workTreeTop(fleet, files.RealPath(dir))
	relative, inside := files.Relative(top, fleet)
	if !inside {
		return nil, problem.In(dir, "lies inside the fleet %s", problem.Path(fleet)).
			WithHint("Run the command at the top of the project.")
	}
	if !fitsPipeline(relative) {
		return nil, problem.In(fleet, "a pipeline cannot name a path with a dollar sign or a control character").
			WithHint("Rename the directory.")
	}
	name := pipelineName(filepath.ToSlash(relative))
	places := []string{".github/workflows/" + name + ".yml"}
	if options.Service == "gitlab" {
		places = []string{".gitlab-ci.yml", ".gitlab/" + name + ".yml"}
	}
	values := pipelineValues{PipelineOptions: options, Name: name, Fleet: "./" + filepath.ToSlash(relative)}
	pipeline := &Pipeline{Unfinished: options.URL == "" && options.GitURL == ""}
	var present []byte // of the place before
	for i, place := range places {
		pipeline.Path = filepath.Join(top, place)
		if i > 0 {
			pipeline.Include = place
			pipeline.OnBranches = !hasMergeRequestPipelines(present)
			values.Included, values.OnBranches = true, pipeline.OnBranches
		}
		var err error
		if pipeline.content, err = values.text(); err != nil {
			return nil, err
		}
		present, err = os.ReadFile(pipeline.Path)
		if errors.Is(err, fs.ErrNotExist) {
			return pipeline, nil
		}
		if err != nil {
			return nil, cannotRead(pipeline.Path, err)
		}
		if bytes.Equal(present, pipeline.content) {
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

// fitsPipeline tells whether text can be a variable's value. Both services expand what follows a dollar sign.
func fitsPipeline(text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool { return char == '$' || !unicode.IsPrint(char) })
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
