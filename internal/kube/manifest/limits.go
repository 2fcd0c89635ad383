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

func tooDeep(line int) error {
	return SyntaxError{line, fmt.Sprintf("nested deeper than the limit of %d levels", MaxDepth)}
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

// estimateEntries bounds what the parser would allocate. A map or a document costs as much as several entries.
func estimateEntries(data []byte) (count int) {
	const heaviest = 8
	if len(data)*heaviest <= MaxEntries {
		return 0
	}
	for mark, weight := range map[string]int{
		",": 1, ":": 1, "? ": 1, "?\n": 1, "- ": 1, "-\n": 1, "[": 2, "{": 2, "\n---": heaviest, "\n...": heaviest, "\ufeff": heaviest,
	} {
		count += weight * bytes.Count(data, []byte(mark))
	}
	return count
}

// needsInspection is false for the usual document: a map at the left margin, without aliases or merges.
func needsInspection(data []byte) bool {
	return !hasOnly(data[:1], "") || bytes.Contains(data, []byte("<<")) ||
		bytes.IndexByte(data, '&') >= 0 && bytes.IndexByte(data, '*') >= 0
}

// aliasBudget adds up what the aliases of one file stand for, without expanding them.
type aliasBudget struct {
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
		return SyntaxError{t.line, "more follows the value that starts here; check this line's indentation, or add ---"}
	}
	b.sizes = map[*yaml.Node]int{}
	_, err := b.measure(&root, t)
	return err
}

func (b *aliasBudget) measure(node *yaml.Node, t text) (int, error) {
	if node.Alias != nil {
		size, complete := b.sizes[node.Alias]
		if !complete {
			return 0, SyntaxError{t.before + node.Line, "an alias stands inside its own anchor"}
		}
		if b.spent += size; b.spent > MaxAliasSize {
			return 0, SyntaxError{t.before + node.Line, fmt.Sprintf("aliases expand to more than the limit of %d MiB", MaxAliasSize>>20)}
		}
		return size, nil
	}
	size, keys := nodeSize+len(node.Value), map[string]bool{}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && child.Kind == yaml.ScalarNode && child.Tag != "!!merge" {
			if keys[child.Value] && !t.lenient {
				return 0, SyntaxError{t.before + child.Line, fmt.Sprintf("key %q already set in map", child.Value)}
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
