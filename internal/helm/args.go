package helm

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
)

// This file builds the arguments of `helm template` and `helm pull`. It imitates Argo CD's repo server.

// inputs is everything that one `helm template` reads.
type inputs struct {
	chart   *chart
	release string
	args    []string
	files   files    // those that args name
	values  [][]byte // the ones among them that are values

	readsAPIs bool // args hold the cluster's APIs
}

func (in *inputs) addFile(data []byte) string {
	name := fmt.Sprintf("input-%d", len(in.files))
	in.files[name] = data
	return name
}

func (in *inputs) addValues(data []byte) {
	in.args = append(in.args, "--values="+in.addFile(data))
	in.values = append(in.values, data)
}

var (
	bareComma = regexp.MustCompile(`\\?,`)
	// Unescaped, Helm would take the part of a name before a comma for another file to read.
	fileParameterName = strings.NewReplacer(",", `\,`, "=", `\=`)
)

// templateInputs turns a source into the call that Argo CD's repo server makes.
func (r *Renderer) templateInputs(
	ctx context.Context, owner Application, app spec, from source, loaded *chart,
) (*inputs, error) {
	helm := cmp.Or(from.Helm, &settings{})
	in := &inputs{chart: loaded, files: files{}, release: cmp.Or(helm.ReleaseName, owner.ID.Name)}
	in.args = []string{
		"template", "chart",
		"--name-template=" + in.release,
		"--namespace=" + cmp.Or(helm.Namespace, app.Destination.Namespace, "default"),
		fmt.Sprint("--include-crds=", !helm.SkipCrds),
	}
	if helm.SkipSchemaValidation || loaded.skipsSchemas {
		in.args = append(in.args, "--skip-schema-validation")
	}
	variables := r.variablesOf(ctx, owner, app, from)
	finder := fileFinder{r, app, from, loaded, variables}
	contents, err := finder.valueFiles(ctx, helm)
	if err != nil {
		return nil, asFinding(err, "values of "+from.address().String())
	}
	for _, data := range contents {
		in.addValues(data)
	}
	if helm.ValuesObject != nil {
		data, err := valuesText(from.address(), *helm.ValuesObject)
		if err != nil {
			return nil, err
		}
		in.addValues(data)
	} else if helm.Values != "" {
		in.addValues([]byte(helm.Values))
	}
	for _, p := range helm.Parameters {
		p.Value = variables.expand(p.Value)
		in.args = append(in.args, p.arg())
	}
	for _, p := range helm.FileParameters {
		data, err := finder.file(ctx, p.Path)
		if err != nil {
			return nil, asFinding(err, "values of "+from.address().String())
		}
		in.args = append(in.args, "--set-file="+fileParameterName.Replace(p.Name)+"="+in.addFile(data))
	}
	in.addCapabilities(owner.Target, helm)
	return in, nil
}

func (p parameter) arg() string {
	flag := "--set="
	if p.ForceString {
		flag = "--set-string="
	}
	value := p.Value
	if !strings.HasPrefix(value, "{") || !strings.HasSuffix(value, "}") { // braces make a list
		value = bareComma.ReplaceAllString(value, `\,`)
	}
	return flag + p.Name + "=" + value
}

// pullArgs downloads a chart from a repository's alias, from a registry, or from a repository's URL.
func pullArgs(address chartAddress, plainHTTP bool) []string {
	args := []string{"pull"}
	if address.version != "" {
		args = append(args, "--version="+address.version)
	}
	name := address.name
	if alias, isAlias := strings.CutPrefix(strings.Replace(address.url, "alias:", "@", 1), "@"); isAlias {
		name = alias + "/" + name
	} else if strings.HasPrefix(address.url, ociScheme) {
		name = address.url + "/" + name
	} else {
		args = append(args, "--repo="+address.url)
	}
	if plainHTTP {
		args = append(args, "--plain-http")
	}
	return append(args, "--", name)
}
