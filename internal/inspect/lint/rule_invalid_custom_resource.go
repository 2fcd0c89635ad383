package lint

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/validate"
	"fleetgen/internal/kube/validate/custom"
	"fleetgen/internal/kube/violation"
)

// invalidCustomResource passes an object that any of its cluster's CRDs accepts, since it cannot tell which one wins.
func invalidCustomResource(o *object, c *cluster) (flaws []flaw) {
	if _, builtIn := kinds.ClusterScoped(o.ID.Group, o.ID.Kind); builtIn {
		return nil
	}
	definitions, unusable := c.definitionsOf(o)
	switch {
	case unusable != nil && unusable.typesOnly:
		const reason = "its types were imported without a schema; run `fleetgen import crd` on its CRD again"
		return []flaw{notChecked(o.kindAndGroup(), reason)}
	case unusable != nil:
		return []flaw{unusableCRD(o, unusable.fault, unusable.remedy)}
	case len(definitions) == 0:
		return withoutCRD(o)
	}
	for _, definition := range definitions {
		if flaws = judgeByCRD(o, definition, c); len(flaws) == 0 {
			break
		}
	}
	return flaws
}

func withoutCRD(o *object) []flaw {
	// The template makes the first from its own settings, and another rule reports the second.
	if o.isLeafApplication() || validate.Unserved(o.Object, validate.Options{}) != nil {
		return nil
	}
	return []flaw{notChecked(o.kindAndGroup(), "its CRD is neither rendered into the cluster nor imported")}
}

func judgeByCRD(o *object, definition *custom.Definition, c *cluster) []flaw {
	schema, err := definition.SchemaFor(o.Object)
	if err == nil && manifest.MapAt(o.Fields, "sops") != nil && !schema.Declares("sops") {
		return []flaw{notChecked(o.kindAndGroup(), "SOPS has encrypted it")}
	}
	if err == nil {
		// CEL's budget of cost bounds the time.
		return flawsOf(o, slices.DeleteFunc(schema.Validate(context.Background(), o.Object), o.isAboutPlaceholder))
	}
	origin := "That CRD is imported. If the cluster has another, run `fleetgen import crd` on that."
	for _, rendered := range c.renderedCRDs(o) {
		if rendered.definition() == definition {
			// The leaf's name would make one cause look different in every cluster.
			origin = fmt.Sprintf("The app %s brings that CRD.", rendered.source.leaf.App)
		}
	}
	version := path.Base(o.text("apiVersion"))
	if !errors.Is(err, custom.ErrUnserved) {
		cause := fmt.Sprintf("version %s of the CRD %s does not compile: %v", version, definition.Name, err)
		return []flaw{unusableCRD(o, cause, origin)}
	}
	message := fmt.Sprintf("%s: the CRD %s does not serve %s", o, definition.Name, version)
	if len(definition.Served) > 0 {
		message += ", only " + strings.Join(definition.Served, ", ")
	}
	return []flaw{{field: below(nil, "apiVersion"), message: message, remedy: origin}}
}

// isAboutPlaceholder is true of a fault in a value that a plugin replaces before the server sees it.
// A field that the CRD lacks is a fault whatever it holds.
func (o *object) isAboutPlaceholder(v violation.Violation) bool {
	value := manifest.Value(o.Fields)
	for _, step := range v.Field {
		value = childOf(value, step)
	}
	return v.Message != custom.Dropped && placeholder.MatchString(manifest.TextAt(value))
}

func unusableCRD(o *object, cause, remedy string) flaw {
	return flaw{rule: rulenames.UnusableCRD, message: fmt.Sprintf("%s cannot be checked: %s", o, cause), remedy: remedy}
}

func (o *object) kindAndGroup() string { return o.ID.Kind + "." + o.ID.Group }
