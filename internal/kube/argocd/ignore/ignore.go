// Package ignore finds the fields that an Argo CD Application's ignoreDifferences covers.
package ignore

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/itchyny/gojq"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// jqTimeout stops an expression that never ends.
const jqTimeout = 5 * time.Second

// How a JSON pointer writes the two characters that mean something to it.
var (
	escapeToken   = strings.NewReplacer("~", "~0", "/", "~1")
	unescapeToken = strings.NewReplacer("~1", "/", "~0", "~")
)

// Rule is an entry of ignoreDifferences.
type Rule struct {
	Group, Kind, Name, Namespace                           string
	JSONPointers, JQPathExpressions, ManagedFieldsManagers []string
}

// RulesOf reads an Application's ignoreDifferences.
func RulesOf(application manifest.Object) (rules []Rule, err error) {
	data, err := json.Marshal(manifest.At(application.Fields, "spec", "ignoreDifferences"))
	if err == nil {
		err = json.Unmarshal(data, &rules)
	}
	return rules, err
}

// Selects reports whether the rule is about an object.
func (r Rule) Selects(id manifest.ID) bool {
	return (r.Group == id.Group || r.Group == "*") && (r.Kind == id.Kind || r.Kind == "*") &&
		(r.Name == "" || r.Name == id.Name) && (r.Namespace == "" || r.Namespace == id.Namespace)
}

// Paths returns the fields of an object that the rule names, spelt with keys and positions only.
// An expression that cannot be run is an error, and the others still count.
func (r Rule) Paths(object manifest.Value) (paths []fieldpath.Path, err error) {
	var named []fieldpath.Path
	for _, pointer := range r.JSONPointers {
		named = append(named, pathOfPointer(pointer, object))
	}
	for _, expression := range r.JQPathExpressions {
		selected, failure := pathsOfExpression(expression, object)
		named = append(named, selected...)
		if failure != nil {
			err = fmt.Errorf("cannot run `%s` of ignoreDifferences: %w", expression, failure)
		}
	}
	for _, path := range named {
		if found, _ := path.Lookup(object); len(found) > 0 {
			paths = append(paths, path)
		}
	}
	return paths, err
}

func pathOfPointer(pointer string, at manifest.Value) (path fieldpath.Path) {
	for token := range strings.SplitSeq(strings.TrimPrefix(pointer, "/"), "/") {
		key := unescapeToken.Replace(token)
		entries, _ := at.([]manifest.Value)
		if index, err := strconv.Atoi(key); err == nil && index >= 0 && index < len(entries) {
			path = append(path, fieldpath.Step{Kind: fieldpath.Index, Index: index})
			at = entries[index]
		} else {
			path = append(path, fieldpath.Step{Key: key})
			at = manifest.At(at, key)
		}
	}
	return path
}

// pathsOfExpression finds nothing, without an error, if the expression does not fit the object,
// as a loop over an absent list does not.
func pathsOfExpression(expression string, object manifest.Value) (paths []fieldpath.Path, err error) {
	query, err := gojq.Parse("path(" + expression + ")")
	if err != nil {
		return nil, err
	}
	code, err := gojq.Compile(query)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), jqTimeout)
	defer cancel()
	results := code.RunWithContext(ctx, object)
	for {
		result, more := results.Next()
		if !more {
			return paths, nil
		}
		tokens, isPath := result.([]manifest.Value)
		if !isPath {
			return nil, ctx.Err()
		}
		paths = append(paths, pathOfTokens(tokens, object))
	}
}

func pathOfTokens(tokens []manifest.Value, at manifest.Value) fieldpath.Path {
	var pointer strings.Builder
	for _, token := range tokens {
		pointer.WriteString("/" + escapeToken.Replace(fmt.Sprint(token)))
	}
	if len(tokens) == 0 {
		return nil
	}
	return pathOfPointer(pointer.String(), at)
}
