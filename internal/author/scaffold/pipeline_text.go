package scaffold

import (
	"cmp"
	"embed"
	"strconv"
	"strings"
	"text/template"
)

//go:embed pipelines
var pipelines embed.FS

// pipelineValues is what the files in pipelines/ refer to.
type pipelineValues struct {
	PipelineOptions
	Name, Fleet string
	Included    bool // by the project's own .gitlab-ci.yml
	OnBranches  bool
}

// Token is the variable that holds the token for the download.
func (v pipelineValues) Token() string { return cmp.Or(v.TokenName, DefaultTokenName) }

// GitUser is the name that the service wants beside its jobs' tokens. Other tokens work with any.
func (v pipelineValues) GitUser() string {
	if v.Service == "gitlab" {
		return "gitlab-ci-token"
	}
	return "x-access-token"
}

// InstallScript is the script that leaves fleetgen in the directory $tools.
func (v pipelineValues) InstallScript() string {
	if v.GitURL != "" {
		return "build.sh"
	}
	return "download.sh"
}

func (v pipelineValues) text() ([]byte, error) {
	set := template.New("").Delims("<%", "%>") // GitHub's own expressions use braces
	include := func(indent int, name string, values pipelineValues) (string, error) {
		var text strings.Builder
		err := set.ExecuteTemplate(&text, name, values)
		return strings.ReplaceAll(strings.TrimSuffix(text.String(), "\n"), "\n", "\n"+strings.Repeat(" ", indent)), err
	}
	set.Funcs(template.FuncMap{"include": include, "quote": strconv.Quote})
	if _, err := set.ParseFS(pipelines, "pipelines/*"); err != nil {
		return nil, err
	}
	text, err := include(0, v.Service+".yml", v)
	return []byte(text + "\n"), err
}
