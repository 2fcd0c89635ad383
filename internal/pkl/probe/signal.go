package probe

import (
	"encoding/base64"
	"fmt"
	"strings"
)

// signalPrefix tells signals from the user's own traces. A signal is the prefix, its name and,
// after a colon, any words: each in Base64, with commas between.
const signalPrefix = "fleetgen:"

// Signal is what a probe has sent.
type Signal struct {
	Name  string
	Words []string
}

// Send is a Pkl expression that sends a signal, and is true. The name must have no colon, and need no escapes.
func Send(name string) string {
	return fmt.Sprintf(`(trace("%s%s") != "")`, signalPrefix, name)
}

// SendWords is [Send] with the strings among the elements of list, a Pkl expression.
func SendWords(name, list string) string {
	words := list + `.filterIsInstance("".getClass()).map((it) -> it.base64).join(",")`
	return fmt.Sprintf(`(trace("%s%s:" + %s) != "")`, signalPrefix, name, words)
}

// Signals picks the signals out of traces, in order.
func Signals(traces []string) (signals []Signal) {
	const opening = ` = "` + signalPrefix // a trace is its expression's source, then its value
	for _, trace := range traces {
		start := strings.LastIndex(trace, opening)
		if start < 0 {
			continue
		}
		name, words, hasWords := strings.Cut(strings.TrimSuffix(trace[start+len(opening):], `"`), ":")
		signal := Signal{Name: name}
		if hasWords {
			signal.Words = decodeWords(words)
		}
		signals = append(signals, signal)
	}
	return signals
}

func decodeWords(text string) (words []string) {
	for encoded := range strings.SplitSeq(text, ",") {
		if word, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			words = append(words, string(word))
		}
	}
	return words
}
