package eval

import "github.com/thicket/thicket/herbrand"

// copier is the state of turning values into terms that stand on their own.
// All that is copied before endCopy shares one numbering of variables.
type copier struct {
	variables []value                  // the unbound ones met, in order
	first     int                      // the number that the first of them gets
	floor     int32                    // slots below it are not copied, but referred to by negative numbers
	marked    []change                 // slots that hold their copy for now
	large     map[value]*herbrand.Term // copies of large terms, whose parts may be shared without a slot
	nodes     int                      // made since the last endCopy

	pending []pendingCopy
	done    []*herbrand.Term
	names   []*herbrand.Term // variable i, made once
}

// copiedEnv marks a slot that holds its own copy.
const copiedEnv = -1

// pendingCopy is a compound of which some arguments are done.
type pendingCopy struct {
	value
	slot int32 // that was bound to it, or noSlot
	next int32
}

// maxTermSize bounds the terms that are compared or handed out, and so the time
// and stack that takes. Sharing lets a program build far larger ones in a few steps.
const maxTermSize = 1 << 23

// copy returns v with its bindings applied. A slot whose value turns out to be
// ground keeps the copy, so ground terms are copied once. Until endCopy, the
// slots may be used for nothing but copying. A copy that passes a limit stops the
// query, and has no meaning.
func (m *Machine) copy(v value) *herbrand.Term {
	if v.term.Ground() {
		return v.term
	}
	c := &m.copier
	if c.nodes >= pollSteps && m.err != nil {
		return herbrand.Nil()
	}
	for m.startCopy(v); len(c.pending) > 0; {
		top := &c.pending[len(c.pending)-1]
		if int(top.next) < top.term.Arity() {
			top.next++
			m.startCopy(top.arg(int(top.next) - 1))
		} else {
			m.finishCopy(pop(&c.pending))
			if c.nodes%pollSteps == 0 && (!m.afford(int64(c.nodes+len(c.variables))) || !m.spend(0)) {
				c.pending, c.done = c.pending[:0], c.done[:0]
				return herbrand.Nil()
			}
		}
	}
	return pop(&c.done)
}

func (m *Machine) startCopy(v value) {
	c := &m.copier
	slot := int32(noSlot)
	for v.term.IsVar() && v.env != copiedEnv {
		slot = v.slot()
		switch {
		case slot < c.floor:
			v = value{herbrand.Var(int(slot - c.floor)), copiedEnv}
		case m.slots[slot].term == nil:
			name := m.variable(c.first + len(c.variables))
			c.variables = append(c.variables, v)
			v = m.mark(slot, name)
		default:
			v = m.slots[slot]
		}
	}
	switch {
	case v.term.Ground() || v.env == copiedEnv:
		push(&c.done, v.term)
	case v.term.Size() >= largeTerm && c.large[v] != nil:
		push(&c.done, c.large[v])
	default:
		push(&c.pending, pendingCopy{value: v, slot: slot})
	}
}

func (m *Machine) finishCopy(p pendingCopy) {
	c := &m.copier
	first := len(c.done) - p.term.Arity()
	t := m.arena.Apply(p.term.Symbol(), c.done[first:]...)
	c.done = append(c.done[:first], t)
	c.nodes++
	m.steps++
	if p.term.Size() >= largeTerm {
		if c.large == nil {
			c.large = map[value]*herbrand.Term{}
		}
		c.large[p.value] = t
		m.steps += 3
	}
	switch {
	case p.slot == noSlot:
	case t.Ground():
		m.set(p.slot, ground(t))
		m.built += nodeBytes
	default:
		m.mark(p.slot, t)
	}
}

func (m *Machine) mark(slot int32, copied *herbrand.Term) value {
	m.copier.marked = append(m.copier.marked, change{m.slots[slot], slot})
	m.slots[slot] = value{copied, copiedEnv}
	return m.slots[slot]
}

// endCopy ends a numbering. It returns the variables met, which stay valid until
// the next copy, and the bytes that the copies take.
func (m *Machine) endCopy() (variables []value, bytes int64) {
	c := &m.copier
	for _, mark := range c.marked {
		m.slots[mark.slot] = mark.old
	}
	variables, bytes = c.variables, int64(c.nodes+max(len(c.variables)-cachedVariables, 0))*nodeBytes
	c.variables, c.marked, c.large = c.variables[:0], c.marked[:0], nil
	c.first, c.floor, c.nodes = 0, 0, 0
	return variables, bytes
}

const cachedVariables = 64

// variable is like [herbrand.Var], without allocating for the usual numbers.
func (m *Machine) variable(index int) *herbrand.Term {
	c := &m.copier
	if index >= cachedVariables {
		return herbrand.Var(index)
	}
	for len(c.names) <= index {
		c.names = append(c.names, herbrand.Var(len(c.names)))
	}
	return c.names[index]
}

// copyAll copies values under one numbering, into a slice that is valid until the
// next call.
func (m *Machine) copyAll(values []value) (copies []*herbrand.Term, variables []value, bytes int64) {
	m.copies = extend(m.copies[:0], len(values))
	settled := true
	for i, v := range values {
		if v.term.IsVar() {
			if held := m.slots[v.slot()]; held.term != nil && held.term.Ground() {
				v = held
			}
		}
		if m.copies[i] = v.term; !v.term.Ground() {
			m.copies[i], settled = m.copy(v), false
		}
	}
	if !settled {
		variables, bytes = m.endCopy()
	}
	return m.copies, variables, bytes
}

// resolve returns one value as a term, with its variables numbered from 0.
func (m *Machine) resolve(v value) *herbrand.Term {
	t := m.copy(v)
	m.endCopy()
	return t
}

// settle reports whether the dereferenced v is ground, and if so makes it a ground term.
func (m *Machine) settle(v *value) bool {
	if v.term.Ground() || v.term.IsVar() {
		return v.term.Ground()
	}
	t := m.resolve(*v)
	if t.Ground() {
		*v = ground(t)
	}
	return t.Ground()
}

// compound returns symbol applied to args.
func (m *Machine) compound(symbol herbrand.Symbol, args ...value) value {
	env := int32(len(m.slots))
	m.copies = m.copies[:0]
	for _, arg := range args {
		if arg = m.deref(arg); arg.term.Ground() {
			m.copies = append(m.copies, arg.term)
			continue
		}
		m.copies = append(m.copies, m.variable(len(m.slots)-int(env)))
		m.slots = append(m.slots, arg)
	}
	m.steps++
	m.built += nodeBytes
	return value{m.arena.Apply(symbol, m.copies...), env}
}
