package explain

import (
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"fleetgen/internal/inspect/explain/origin"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// blamer gives the lines of a manifest their origins.
type blamer struct {
	subject
	lines   []origin.Line
	secrets map[int]int // the column at which a line's first secret starts
	starts  map[int]bool
}

// blame annotates the lines of the object's document in a file.
func (s subject) blame(text []byte, id manifest.ID) (lines []origin.Line) {
	b := blamer{subject: s, secrets: map[int]int{}, starts: map[int]bool{}}
	for line := range strings.Lines(string(text)) {
		b.lines = append(b.lines, origin.Line{Number: len(b.lines) + 1, Text: strings.TrimRight(line, "\r\n")})
	}
	document, end := documentOf(manifest.ParseNodes(text), id, len(b.lines))
	if document == nil {
		return nil
	}
	b.visit(document, s.root, 0, 0)
	var current origin.Line
	hidden := false
	for _, line := range b.lines[document.Line-1 : end] {
		if b.starts[line.Number] {
			current = line
			hidden = false
		} else if hidden {
			continue // the rest of a secret
		}
		line.Path, line.Origin = current.Path, current.Origin
		if column, isSecret := b.secrets[line.Number]; isSecret {
			characters := []rune(line.Text)
			line.Text = string(characters[:min(column-1, len(characters))]) + secret.Hidden
			hidden = true
		}
		lines = append(lines, line)
	}
	return lines
}

// documentOf finds an object among a file's documents, and its last line.
func documentOf(documents []*yaml.Node, id manifest.ID, lines int) (document *yaml.Node, end int) {
	for i, document := range documents {
		_, kind := manifest.LookUp(document, "kind")
		_, metadata := manifest.LookUp(document, "metadata")
		_, name := manifest.LookUp(metadata, "name")
		_, namespace := manifest.LookUp(metadata, "namespace")
		if kind == nil || kind.Value != id.Kind || name != nil && name.Value != id.Name {
			continue
		}
		if namespace != nil && namespace.Value != id.Namespace && len(documents) > 1 {
			continue
		}
		if i+1 < len(documents) {
			lines = documents[i+1].Line - 1
		}
		return document, lines
	}
	return nil, 0
}

// visit annotates a value and what is in it.
// For YAML that is a string within the file, down and right are that string's offset in lines and columns.
func (b blamer) visit(syntax *yaml.Node, t *track, down, right int) {
	final := len(b.root.nodes) - 1
	enter := func(start, value *yaml.Node, key string) {
		b.starts[start.Line+down] = true
		child := t.child(final, key)
		if child == nil {
			b.hide(value, down, right) // a key that Kubernetes spells differently: nothing says that it is public
			return
		}
		line := &b.lines[start.Line+down-1]
		line.Path, line.Origin = child.path.String(), b.origin(child)
		b.visit(value, child, down, right)
	}
	switch syntax.Kind {
	case yaml.MappingNode:
		for pair := range slices.Chunk(syntax.Content, 2) {
			enter(pair[0], pair[1], pair[0].Value)
		}
	case yaml.SequenceNode:
		for i, entry := range syntax.Content {
			enter(entry, entry, strconv.Itoa(i))
		}
	default:
		if _, masked := b.mask(t.path, t.rendered().scalar); masked {
			b.hide(syntax, down, right)
			return
		}
		inner := manifest.ParseNodes([]byte(syntax.Value))
		if len(t.children) > 0 && syntax.Style == yaml.LiteralStyle && len(inner) == 1 {
			first := b.lines[syntax.Line].Text
			b.visit(inner[0], t, syntax.Line, len(first)-len(strings.TrimLeft(first, " ")))
		}
	}
}

func (b blamer) hide(value *yaml.Node, down, right int) {
	if _, earlier := b.secrets[value.Line+down]; !earlier && len(b.versions) > 0 {
		b.secrets[value.Line+down] = value.Column + right
	}
}

// origin is the last step of a value, and for a map or list the line that introduced it.
func (b blamer) origin(t *track) *origin.Step {
	if len(t.rendered().children) == 0 {
		steps := b.field(t).Steps
		return &steps[len(steps)-1]
	}
	if len(b.layers) == 0 {
		return nil
	}
	stated := t.nodes[len(b.layers)-1]
	if stated.present() && stated.inherited != nil {
		return &origin.Step{Place: *stated.inherited, State: origin.Set, Upstream: true}
	}
	if pod := t.rendered().mixed; !stated.present() && pod.track != nil {
		stated = pod.last()
	}
	// The settings of an Application are not laid out as it is, so its maps and lists have no line.
	if stated != nil && (b.home != nil || b.upstream != nil) && stated.source().File != "" {
		return &origin.Step{Place: stated.source().Place, State: origin.Set}
	}
	return nil
}
