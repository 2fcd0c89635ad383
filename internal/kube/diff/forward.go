package diff

import (
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// Hidden is [secret.Hidden].
const Hidden = secret.Hidden

// Mask is [secret.Mask].
func Mask(object manifest.Object, path fieldpath.Path, value manifest.Value) (shown manifest.Value, masked bool) {
	return secret.Mask(object, path, value)
}
