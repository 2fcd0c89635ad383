package factor

import (
	"fmt"

	"fleetgen/internal/kube/manifest"
)

// maxDepth leaves a margin: Pkl's parser overflows its stack at about 100 levels.
const maxDepth = 80

// checkWritable refuses an object that no module could render.
func checkWritable(object manifest.Object) error {
	if object.ID.Name == "" {
		return fmt.Errorf("a %s has no metadata.name; give it one", object.ID.Kind)
	}
	if depth := depthOf(object.Fields); depth > maxDepth {
		return fmt.Errorf("%s is nested %d levels deep, and Pkl source can hold only %d; leave it out of the import",
			object.ID, depth, maxDepth)
	}
	return nil
}

func depthOf(value manifest.Value) (depth int) {
	switch value := value.(type) {
	case map[string]manifest.Value:
		for _, field := range value {
			depth = max(depth, depthOf(field))
		}
	case []manifest.Value:
		for _, item := range value {
			depth = max(depth, depthOf(item))
		}
	default:
		return 0
	}
	return depth + 1
}
