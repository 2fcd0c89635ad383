// Package output turns an expansion into files, and lines them up with earlier ones as each set's policy allows.
package output

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"fleetgen/internal/appset/expand"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

const (
	extension = ".yaml"
	maxStem   = 240
)

// WriteStream writes the Applications as one YAML stream.
func WriteStream(writer io.Writer, applications []expand.Application) error {
	buffered := bufio.NewWriterSize(writer, 64<<10)
	var document []byte
	for _, application := range applications {
		document = manifest.AppendYAML(document, application.Fields)
		if _, err := buffered.Write(document); err != nil {
			return err
		}
		document = append(document[:0], "---\n"...)
	}
	return buffered.Flush()
}

// qualified is how Argo CD names an object: with its namespace, unless that is Argo CD's usual one.
func qualified(namespace, name string) string {
	if namespace == "" || namespace == argocd.DefaultNamespace {
		return name
	}
	return namespace + "_" + name
}

// checkNames refuses what Kubernetes would. The names that remain are safe in any file system.
func checkNames(expansion expand.Expansion) error {
	sets := bySet(expansion.Sets)
	for _, application := range expansion.Applications {
		set := qualified(application.SetNamespace, application.Set)
		switch namespace := application.Namespace; {
		case len(content.IsDNS1123Subdomain(application.Name)) > 0:
			return problem.In(sets[set].File, "the ApplicationSet %s generates %q, which is no valid name for an Application",
				set, application.Name).
				WithHint("Use at most 253 of a-z, 0-9, - and . in it, as `normalize` and the ...Normalized parameters do.")
		case namespace != "" && len(content.IsDNS1123Label(namespace)) > 0:
			return problem.In(sets[set].File, "the ApplicationSet %s is in %q, which is no valid namespace",
				application.Set, namespace).
				WithHint("Use at most 63 of a-z, 0-9 and - in it.")
		}
	}
	return nil
}

func fileName(application expand.Application) string {
	stem := url.PathEscape(qualified(application.Namespace, application.Name))
	if len(stem) > maxStem {
		sum := sha256.Sum256([]byte(stem))
		stem = fmt.Sprintf("%s_%x", stem[:maxStem-17], sum[:8])
	}
	return stem + extension
}

func applicationOf(file string) string { return strings.TrimSuffix(file, extension) }

// file is one Application, and the set that it belongs to.
type file struct {
	set  string
	data []byte
}

func filesOf(expansion expand.Expansion) (map[string]file, error) {
	files := make(map[string]file, len(expansion.Applications))
	for _, application := range expansion.Applications {
		name := fileName(application)
		set := qualified(application.SetNamespace, application.Set)
		if other, taken := files[name]; taken {
			return nil, problem.In("", "the ApplicationSets %s and %s both generate the Application %s",
				other.set, set, application.Name).
				WithHint("A set without a namespace counts as being in argocd. Rename one of the Applications.")
		}
		files[name] = file{set, manifest.AppendYAML(nil, application.Fields)}
	}
	return files, nil
}
