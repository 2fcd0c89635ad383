package helm

import (
	"context"
	"os"
)

// variables are what Argo CD replaces in the values of parameters and in the paths of files.
type variables map[string]string

// expand makes $ of $$, and nothing of a name that it does not know.
func (v variables) expand(text string) string {
	return os.Expand(text, func(name string) string { return v[name] })
}

func (r *Renderer) variablesOf(ctx context.Context, owner Application, app spec, from source) variables {
	known := variables{
		"$":                                 "$",
		"ARGOCD_APP_NAME":                   owner.ID.Name,
		"ARGOCD_APP_NAMESPACE":              app.Destination.Namespace,
		"ARGOCD_APP_PROJECT_NAME":           app.Project,
		"ARGOCD_APP_SOURCE_REPO_URL":        from.RepoURL,
		"ARGOCD_APP_SOURCE_PATH":            from.Path,
		"ARGOCD_APP_SOURCE_TARGET_REVISION": from.TargetRevision,
	}
	revision := r.revisionOf(ctx, from.address())
	lengths := map[string]int{
		"ARGOCD_APP_REVISION":         len(revision),
		"ARGOCD_APP_REVISION_SHORT":   7,
		"ARGOCD_APP_REVISION_SHORT_8": 8,
	}
	for name, length := range lengths {
		known[name] = revision[:min(length, len(revision))]
		if revision == "" {
			known[name] = "$" + name
		}
	}
	return known
}

// revisionOf is what Argo CD resolves a chart's version to, or empty if that is not known here.
func (r *Renderer) revisionOf(ctx context.Context, address chartAddress) string {
	switch {
	case r.copies != nil:
	case address.inGit():
		if tree, err := r.repos.Open(ctx, address.url, address.version); err == nil { // loading has reported an error
			return tree.Commit
		}
	case address.artifact && isDigest(address.version), !address.artifact && isVersion(address.version):
		return address.version
	}
	return ""
}
