package manifest

import (
	"encoding/binary"
	"sync"
)

// Pool keeps equal parts of objects once. Parsed, an object takes ten times the memory of its text,
// and those of a fleet are mostly alike. The zero value is empty, and safe for concurrent use.
type Pool struct {
	mutex      sync.Mutex
	scalars    map[Value]pooled
	containers map[string]pooled // by their kind and the numbers of their parts
}

type pooled struct {
	value  Value
	number uint64
}

// Share takes over an object that has just been parsed, and returns an equal one made of the pool's parts.
// Nothing may change the fields of either afterwards.
func (p *Pool) Share(object Object) Object {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.scalars == nil {
		p.scalars = map[Value]pooled{}
		p.containers = map[string]pooled{}
	}
	return Object{ID: object.ID, Fields: MapAt(p.add(object.Fields).value)}
}

func (p *Pool) add(value Value) pooled {
	parts := make([]byte, 0, 64)
	switch content := value.(type) {
	case map[string]Value:
		parts = append(parts, '{')
		for _, key := range Keys(content) {
			field := p.add(content[key])
			content[key] = field.value
			parts = binary.AppendUvarint(parts, uint64(len(key)))
			parts = append(parts, key...)
			parts = binary.AppendUvarint(parts, field.number)
		}
	case []Value:
		parts = append(parts, '[')
		for i := range content {
			entry := p.add(content[i])
			content[i] = entry.value
			parts = binary.AppendUvarint(parts, entry.number)
		}
	default:
		known, has := p.scalars[value]
		if !has {
			known = p.next(value)
			p.scalars[value] = known
		}
		return known
	}
	known, has := p.containers[string(parts)]
	if !has {
		known = p.next(value)
		p.containers[string(parts)] = known
	}
	return known
}

func (p *Pool) next(value Value) pooled {
	return pooled{value, uint64(len(p.scalars)) + uint64(len(p.containers))}
}
