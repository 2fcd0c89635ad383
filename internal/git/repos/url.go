package repos

import "fleetgen/internal/base/repourl"

// Redact is [repourl.WithoutUser]. New code calls package repourl.
func Redact(text string) string { return repourl.WithoutUser(text) }
