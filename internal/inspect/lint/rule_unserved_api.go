package lint

import (
	"fleetgen/internal/kube/validate"
	"fleetgen/internal/kube/violation"
)

func unservedAPI(o *object, _ *cluster) []flaw {
	if found := validate.Unserved(o.Object, o.server()); found != nil {
		return flawsOf(o, []violation.Violation{*found})
	}
	return nil
}
