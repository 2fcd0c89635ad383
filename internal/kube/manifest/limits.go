package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"gopkg.in/yaml.v3"
)

// What [ReadDocuments] refuses, so that no file exhausts time or memory.
const (
	MaxFileSize  = 64 << 20  // bytes
	MaxEntries   = 1_000_000 // per file, estimated from its punctuation
	MaxDepth     = 200       // maps and lists within each other
	MaxAliasSize = 16 << 20  // bytes that the aliases of a file stand for
)

// nodeSize is what a value costs beyond its text, roughly.
const nodeSize = 32

func overLimit(line int, format string, limit int) error {
	return SyntaxError{line, OverLimit, fmt.Sprintf(format, limit)}
}

func tooDeep(line int) error {
	return overLimit(line, "nested deeper than the limit of %d levels", MaxDepth)
}

func deeperThan(levels int, value Value) bool {
	switch value := value.(type) {
	case map[string]Value:
		for _, field := range value {
			if levels == 0 || deeperThan(levels-1, field) {
				return true
			}
		}
	case []Value:
		for _, item := range value {
			if levels == 0 || deeperThan(levels-1, item) {
				return true
			}
		}
	}
	return false
}

// documentWeight is how many entries a document costs as much as. Nothing costs more.
const documentWeight = 8

// entryWeights says how many entries each piece of punctuation counts for.
var entryWeights = map[string]int{
	",": 1, ":": 1, "? ": 1, "?\n": 1, "- ": 1, "-\n": 1, "[": 2, "{": 2,
	"\n---": documentWeight, "\n...": documentWeight, byteOrderMark: documentWeight,
}

// estimateEntries bounds what the parser would allocate. It is 0 for data that is too short to reach the limit.
func estimateEntries(data []byte) (count int) {
	if len(data)*documentWeight <= MaxEntries {
		return 0
	}
	for mark, weight := range entryWeights {
		count += weight * bytes.Count(data, []byte(mark))
	}
	return count
}

// needsInspection is false for the usual document: a map at the left margin, without aliases or merges.
func needsInspection(data []byte) bool {
	return !hasOnly(data[:1], "") || bytes.Contains(data, []byte("<<")) || mayHaveAliases(data)
}

func mayHaveAliases(data []byte) bool {
	return bytes.IndexByte(data, '&') >= 0 && bytes.IndexByte(data, '*') >= 0
}

// CheckAliases refuses YAML whose first document has aliases that stand for more than limit bytes, or that
// cannot be measured. It guards a reader other than [ReadDocuments]. Its errors are of type [SyntaxError].
func CheckAliases(data []byte, limit int) error {
	if !mayHaveAliases(data) {
		return nil
	}
	aliases := aliasBudget{limit: limit}
	return aliases.inspect(text{data: data, line: 1, lenient: true})
}

// aliasBudget adds up what the aliases of one file stand for, without expanding them.
type aliasBudget struct {
	limit int
	spent int
	sizes map[*yaml.Node]int // of the anchors that are complete
}

// inspect refuses a document that has too much behind its aliases, or repeats a key.
// It also refuses text after the end of the top value, which the Kubernetes reader drops silently.
func (b *aliasBudget) inspect(t text) error {
	var root yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(t.data))
	if err := decoder.Decode(&root); err != nil && !errors.Is(err, io.EOF) {
		return t.explain(err)
	}
	if err := decoder.Decode(new(yaml.Node)); !t.lenient && !errors.Is(err, io.EOF) {
		const message = "more follows the value that starts here; check this line's indentation, or add ---"
		return SyntaxError{t.line, trailingText, message}
	}
	b.sizes = map[*yaml.Node]int{}
	_, err := b.measure(&root, t)
	return err
}

func (b *aliasBudget) measure(node *yaml.Node, t text) (int, error) {
	if node.Alias != nil {
		size, complete := b.sizes[node.Alias]
		if !complete {
			return 0, SyntaxError{t.before + node.Line, badAlias, "an alias stands inside its own anchor"}
		}
		b.spent += size
		if b.spent > b.limit {
			return 0, overLimit(t.before+node.Line, "aliases expand to more than the limit of %d MiB", b.limit>>20)
		}
		return size, nil
	}
	size := nodeSize + len(node.Value)
	keys := map[string]bool{}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && child.Kind == yaml.ScalarNode && child.Tag != "!!merge" {
			if keys[child.Value] && !t.lenient {
				return 0, SyntaxError{t.before + child.Line, RepeatedKey, fmt.Sprintf("key %q already set in map", child.Value)}
			}
			keys[child.Value] = true
		}
		childSize, err := b.measure(child, t)
		if err != nil {
			return 0, err
		}
		size += childSize
	}
	if node.Anchor != "" {
		b.sizes[node] = size
	}
	return size, nil
}
