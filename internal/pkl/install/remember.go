package install

import (
	"fmt"

	"golang.org/x/sys/unix"

	"fleetgen/internal/base/cache"
)

// versionKey changes when a file of the command does: unlike a modification time, a change time cannot be set back.
func versionKey(command []string) cache.Key {
	parts := []string{"pkl version"}
	for _, word := range command {
		var status unix.Stat_t
		_ = unix.Stat(word, &status) // an argument need not be a file
		parts = append(parts, word, fmt.Sprint(status.Dev, status.Ino, status.Size, status.Mtim, status.Ctim))
	}
	return cache.KeyOf(parts...)
}
