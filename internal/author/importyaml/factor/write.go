package factor

import (
	"slices"

	"fleetgen/internal/pkl/edit"
)

// moduleText returns a module that amends its parent with members.
func moduleText(members []*member) ([]byte, error) {
	text := []byte("amends \"...\"\n")
	for _, m := range append(declareTables(members), members...) {
		printable := m.printable()
		// Objects are set apart; the short entries of other blocks and of tables are not.
		printable.Spaced = !slices.Contains([]string{"drop", upstreamBlock, finishBlock, imageTagsBlock}, m.name) && !m.local
		lines, err := edit.Format(printable)
		if err != nil {
			return nil, err
		}
		text = append(text, "\n"+lines...)
	}
	return text, nil
}

func (m *member) printable() edit.Member {
	result := edit.Member{Local: m.local, New: m.isNew, Class: m.class}
	switch m.role {
	case element:
	case property:
		result.Step = edit.Property(m.name)
	case entry:
		result.Step = edit.Entry(m.key.value())
	case match:
		result.Step = edit.Where(m.name, m.key.value())
	}
	if m.value != nil {
		result.Value = m.value.value()
	}
	for _, inner := range m.members {
		result.Members = append(result.Members, inner.printable())
	}
	return result
}
