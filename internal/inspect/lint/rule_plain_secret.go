package lint

import (
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/fleet"
	"fleetgen/internal/git"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// placeholder matches what SOPS, vals, Vault's injectors and envsubst replace on the way to the cluster.
var placeholder = regexp.MustCompile(
	`^(ENC\[.*\]|ref\+\w+://\S+|vault:\S+#\S+|\$\{\w+\}|<[^<>\n]+>)$|<path:[^<>]+#[^<>]+>`,
)

var userInfo = regexp.MustCompile(`^https?://[^/]*@`)

// argoSettings are the keys of Argo CD's repository and cluster Secrets that hold no credential.
var argoSettings = []string{
	"name", "type", "project", "server", "namespaces", "clusterResources", "enableOCI", "enableLfs", "insecure",
}

func plainValues(o *object, _ *cluster) (flaws []flaw) {
	if !o.is("", secretKind) {
		return nil
	}
	for _, field := range []string{"data", "stringData"} {
		values := manifest.MapAt(o.Fields, field)
		for _, key := range manifest.Keys(values) {
			if values[key] == nil || isPublic(o, key) || isPlaceholder(fmt.Sprint(values[key]), field == "data") {
				continue
			}
			flaws = append(flaws, flaw{
				field:   below(nil, field, key),
				message: fmt.Sprintf("%s has a plain value for %q, which will be committed", o, key),
				remedy:  "Seal it with `fleetgen secret set`, or use an ExternalSecret. If it was ever pushed, change it.",
				// The leaf would not have rendered, had the chart's `allowSecrets` not named the Secret.
				unlessFromChart: true,
			})
		}
	}
	return flaws
}

func isPlaceholder(value string, encoded bool) bool {
	if decoded, err := base64.StdEncoding.DecodeString(value); encoded && err == nil {
		value = string(decoded)
	}
	value = strings.TrimSpace(value)
	return value == "" || placeholder.MatchString(value)
}

// isPublic knows certificates, and the settings that Argo CD keeps in Secrets.
func isPublic(o *object, key string) bool {
	if key == "ca.crt" || key == "tls.crt" {
		return true
	}
	if o.text("metadata", "labels", argocd.SecretTypeLabel) == "" {
		return false
	}
	if key == "url" {
		address := o.text("stringData", key)
		return address != "" && !userInfo.MatchString(address)
	}
	return slices.Contains(argoSettings, key)
}

// excuseIgnoredSecrets asks git about the files that hold plain values. If git cannot answer, none counts as ignored.
func excuseIgnoredSecrets(ctx context.Context, f *fleet.Fleet, results []judged) {
	out := files.RealPath(f.Out) + string(filepath.Separator)
	byPath := map[string][]*flaw{}
	for _, result := range results {
		for i := range result.flaws {
			if result.flaws[i].rule == rulenames.PlainSecret {
				path := out + filepath.FromSlash(result.object.file.Path)
				byPath[path] = append(byPath[path], &result.flaws[i])
			}
		}
	}
	if len(byPath) == 0 {
		return
	}
	repo, err := git.Open(ctx, f.Tree.Dir)
	if err != nil {
		return
	}
	ignored, _ := repo.Ignored(ctx, slices.Sorted(maps.Keys(byPath))...)
	for _, path := range ignored {
		for _, found := range byPath[path] {
			found.onlyIfLiteral = true // ignoring the output does not help a value that stands in the sources
		}
	}
}
