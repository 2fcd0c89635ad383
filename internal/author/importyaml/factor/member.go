package factor

// role is how a member is addressed.
type role int

const (
	element  role = iota // new { ... }
	property             // name { ... }
	entry                // [key] { ... }
	match                // [[name == key]] { ... }
)

// member is a piece of a Pkl object's body.
type member struct {
	role  role
	name  string
	key   scalar
	local bool

	value   *scalar // nil if it has a body
	isNew   bool    // the body replaces what is inherited
	class   string  // what follows `new`, such as "Listing"; it implies isNew
	members []*member
}

// weight measures the length of a member, which may be nil.
func weight(m *member) (total int) {
	if m != nil {
		walk([]*member{m}, func(*member) { total++ })
	}
	return total
}

func walk(members []*member, visit func(*member)) {
	for _, m := range members {
		visit(m)
		walk(m.members, visit)
	}
}

// lastProperty returns the member's last one if it has that name, and otherwise adds it.
func (m *member) lastProperty(name string) *member {
	if len(m.members) == 0 || m.members[len(m.members)-1].name != name {
		m.members = append(m.members, &member{role: property, name: name})
	}
	return m.members[len(m.members)-1]
}
