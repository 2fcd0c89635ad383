package cli

import (
	"errors"

	"fleetgen/internal/kube/validate"
)

// kubeVersion is the value of --kube-version.
type kubeVersion string

func (v *kubeVersion) Type() string   { return "VERSION" }
func (v *kubeVersion) String() string { return string(*v) }

func (v *kubeVersion) Set(text string) error {
	if _, err := validate.ParseVersion(text); err != nil || text == "" {
		return errors.New("want a version of Kubernetes such as " + validate.DefaultVersion.String())
	}
	*v = kubeVersion(text)
	return nil
}
