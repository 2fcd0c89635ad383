package set

import (
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/syntax"
)

// member is a property, entry or element that has a value and no braces.
type member struct {
	*syntax.Member
	around []*syntax.Member // outermost first
	source string
}

// membersOf lists the members of a module in order, or none if it cannot be parsed.
func membersOf(source string) (members []member) {
	parsed, _ := syntax.Parse(source)
	syntax.Walk(parsed, func(m *syntax.Member, around []*syntax.Member) {
		if !m.Value.Empty() && m.Bodies == nil && m.Kind != syntax.Spread {
			members = append(members, member{m, slices.Clone(around), source})
		}
	})
	return members
}

func (m member) code() string { return m.Value.In(m.source) }

var (
	plainLiteral = regexp.MustCompile(`^(true|false|-?[0-9][0-9_]*(\.[0-9]+)?)$`)
	sizeLiteral  = regexp.MustCompile(`^[0-9.]+\.[kmgt]i?b$`)
)

// isLiteral is true of a string too if it has interpolations.
func (m member) isLiteral() bool {
	first := syntax.NewLexer(m.code()).Next()
	isString := first.Kind == syntax.String && first.Text == m.code()
	return isString || plainLiteral.MatchString(m.code()) || sizeLiteral.MatchString(m.code())
}

// constant is the text of a string without interpolations.
func (m member) constant() (string, bool) {
	text, isConstant := syntax.NewLexer(m.code()).Next().Constant()
	return text, isConstant && m.isLiteral()
}

// steps are the members that lead to this one, and itself, without any `when`.
func (m member) steps() []*syntax.Member {
	return slices.DeleteFunc(append(slices.Clone(m.around), m.Member), func(step *syntax.Member) bool {
		return step.Kind == syntax.When
	})
}

func (m member) isConditional() bool { return len(m.steps()) <= len(m.around) }

func (m member) isVariable() bool { return len(m.around) == 0 }

// path is how a lower layer would address the member, or nil if it cannot.
func (m member) path() (path edit.Path) {
	for _, step := range m.steps() {
		isClosed := step.Has("local") || step.Has("fixed") || step.Has("const") || step.Inner != nil && step != m.Member
		switch {
		case isClosed, step.Kind == syntax.For, step.Kind == syntax.Property && step.Name == "default":
			return nil
		case step.Kind == syntax.Element:
			name, named := nameOfElement(step, m.source)
			if !named {
				return nil
			}
			path = append(path, edit.Where("name", edit.String(name)))
		default:
			path = append(path, edit.StepOf(*step, m.source))
		}
	}
	return path
}

func nameOfElement(element *syntax.Member, source string) (string, bool) {
	for _, body := range element.Bodies {
		for i, field := range body.Members {
			if field.Kind == syntax.Property && field.Name == "name" {
				return member{Member: &body.Members[i], source: source}.constant()
			}
		}
	}
	return "", false
}

// valuesDepth is the length of the path helm.charts[key].values.
const valuesDepth = 4

func (m member) isHelmValue() bool {
	steps := m.steps()
	return len(steps) > valuesDepth+1 && steps[0].Name == "helm" && steps[valuesDepth-1].Name == "values" &&
		steps[valuesDepth].Kind == syntax.Element
}

// setting is the same for members of different layers that set the same thing. It is empty if that is not known.
func (m member) setting() string {
	if !m.isHelmValue() {
		return m.path().String()
	}
	var keys []string
	for _, step := range m.steps()[valuesDepth+1:] {
		if !step.Named {
			return ""
		}
		keys = append(keys, step.Name)
	}
	return helmSetting(m.steps()[2].Name, keys)
}

func helmSetting(chart string, keys []string) string {
	return strings.Join(append([]string{"values of " + chart}, keys...), "\x00")
}

// isOverride is false of a declaration, and of a part of an object that the layer itself makes.
func (m member) isOverride() bool {
	makes := func(step *syntax.Member) bool { return !step.Value.Empty() && step.Kind != syntax.When }
	return m.setting() != "" && m.Modifiers == nil && m.Type.Empty() &&
		(m.isHelmValue() || !slices.ContainsFunc(m.around, makes))
}

// isTwin reports whether a member of an edited text is this one.
func (m member) isTwin(other member) bool {
	return m.code() == other.code() && m.Key.In(m.source) == other.Key.In(other.source) &&
		slices.EqualFunc(m.around, other.around, func(a, b *syntax.Member) bool {
			return a.Key.In(m.source) == b.Key.In(other.source)
		})
}
