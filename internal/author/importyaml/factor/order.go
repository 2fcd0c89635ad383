package factor

import (
	"cmp"
	"slices"
	"strings"
)

// sortFields puts what identifies a thing first and what is bulky last, as manifests are usually written.
func sortFields(keys []string, isData bool) {
	if isData {
		slices.Sort(keys)
		return
	}
	slices.SortFunc(keys, func(a, b string) int { return cmp.Or(rank(a)-rank(b), strings.Compare(a, b)) })
}

// fieldOrder has a star in the place of every field that is not listed.
var fieldOrder = strings.Fields(`
	apiVersion apiGroup kind name namespace metadata labels annotations type description
	image imagePullPolicy command args replicas minReplicas maxReplicas selector schedule host key operator
	path containerPort port targetPort ports apiGroups requests limits
	*
	initContainers containers volumes properties backend template spec`)

func rank(field string) int {
	if i := slices.Index(fieldOrder, field); i >= 0 {
		return i
	}
	return slices.Index(fieldOrder, "*")
}
