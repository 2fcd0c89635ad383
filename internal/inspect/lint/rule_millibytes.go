package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// resourceLists are the fields, in any kind, that hold amounts by the name of the resource.
var resourceLists = []string{
	"requests", "limits", "overhead", "capacity", "hard", "min", "max", "default", "defaultRequest",
	"minAllowed", "maxAllowed",
}

// maxMillibytes is a mebibyte. More is meant as it stands: the server itself writes 1.2Gi as 1288490188800m.
const maxMillibytes = 1000 << 20

func millibytes(o *object, _ *cluster) (flaws []flaw) {
	var visit func(value manifest.Value, path fieldpath.Path)
	visit = func(value manifest.Value, path fieldpath.Path) {
		switch value := value.(type) {
		case map[string]manifest.Value:
			for key, field := range value {
				visit(field, append(path, fieldpath.Step{Kind: fieldpath.Key, Key: key}))
			}
		case []manifest.Value:
			for i, entry := range value {
				visit(entry, append(path, fieldpath.Step{Kind: fieldpath.Index, Index: i}))
			}
		case string:
			if number, isMilli := strings.CutSuffix(value, "m"); isMilli && isTiny(number) && countsBytes(o, path) {
				flaws = append(flaws, flaw{
					field: slices.Clone(path),
					message: fmt.Sprintf("%s has %s in %s, and `m` means thousandths of a byte",
						o, value, path[len(path)-2:]),
					remedy: fmt.Sprintf("For mebibytes, write \"%sMi\".", number),
				})
			}
		}
	}
	visit(o.Fields["spec"], append(make(fieldpath.Path, 0, usualDepth), below(nil, "spec")...))
	slices.SortFunc(flaws, func(a, b flaw) int { return strings.Compare(a.field.String(), b.field.String()) })
	return flaws
}

func isTiny(number string) bool {
	amount, err := strconv.ParseFloat(number, 64)
	return err == nil && 0 < amount && amount < maxMillibytes
}

// countsBytes reports whether the field at path is an amount of memory or storage.
func countsBytes(o *object, path fieldpath.Path) bool {
	if len(path) < 2 {
		return false
	}
	holder, key := path[len(path)-2].Key, path[len(path)-1].Key
	switch {
	case holder == "emptyDir":
		return key == "sizeLimit"
	case holder == "target" && key == "averageValue": // of an autoscaler's metric, which names its resource
		names, _ := below(path[:len(path)-2], "name").Lookup(o.Fields)
		return len(names) == 1 && names[0].Value == "memory"
	}
	// A quota puts `requests.` or a storage class in front.
	resource := key[strings.LastIndexByte(key, '.')+1:]
	return slices.Contains(resourceLists, holder) &&
		(resource == "memory" || resource == "storage" || resource == "ephemeral-storage" ||
			strings.HasPrefix(resource, "hugepages-"))
}
