// Package conformance holds only tests: what the template renders, judged by a real API server.
package conformance
