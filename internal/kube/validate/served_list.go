package validate

import "strings"

// ServedAPIs lists what a release serves by default, both as "apps/v1" and as "apps/v1/Deployment".
func ServedAPIs(release Version) (served []string) {
	for _, a := range apis {
		if !a.servedBy(release.orDefault()) {
			continue
		}
		served = append(served, a.version)
		for kind := range strings.FieldsSeq(a.kinds) {
			served = append(served, a.version+"/"+kind)
		}
	}
	return served
}
