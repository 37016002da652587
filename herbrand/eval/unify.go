package eval

import (
	"math"

	"github.com/thicket/thicket/herbrand"
)

// value is a term as some use of a clause sees it: variable i of the term is
// slot env+i of the machine. The zero value is an unbound slot.
type value struct {
	term *herbrand.Term
	env  int32
}

func ground(t *herbrand.Term) value { return value{term: t} }

// slot returns the place of a variable.
func (v value) slot() int32 { return v.env + int32(v.term.Index()) }

func (v value) arg(i int) value { return value{v.term.Arg(i), v.env} }

// change is what backtracking must put back in a slot.
type change struct {
	old  value
	slot int32
}

// deref follows bindings to an unbound variable or to a term that is no variable.
func (m *Machine) deref(v value) value {
	for v.term.IsVar() {
		bound := m.slots[v.slot()]
		if bound.term == nil {
			break
		}
		v = bound
	}
	return v
}

// allocate returns the first of n new unbound slots.
func (m *Machine) allocate(n int32) int32 {
	env := len(m.slots)
	m.slots = extend(m.slots, int(n))
	for i := env; i < len(m.slots); i++ {
		m.slots[i] = value{}
	}
	return int32(env)
}

// set changes a slot until the machine backtracks.
func (m *Machine) set(slot int32, v value) {
	if slot < m.protected {
		push(&m.trail, change{m.slots[slot], slot})
	}
	m.slots[slot] = v
}

// noSlot is above every slot.
const noSlot = math.MaxInt32

// unify makes a and b equal by their most general unifier, if they have one.
// After a failure the machine must backtrack.
func (m *Machine) unify(a, b value) bool {
	for m.unifyWithin(a, b, 0) {
		if len(m.deferred) == 0 {
			return true
		}
		pair := pop(&m.deferred)
		a, b = pair[0], pair[1]
	}
	m.deferred = m.deferred[:0]
	return false
}

// Unification recurses only so deep, and leaves what lies deeper for later.
const maxUnifyDepth = 256

func (m *Machine) unifyWithin(a, b value, depth int) bool {
	for length := 1; ; length++ {
		a, b = m.deref(a), m.deref(b)
		s, t := a.term, b.term
		switch {
		case s.IsVar():
			return m.bind(a, b)
		case t.IsVar():
			return m.bind(b, a)
		case s.Ground() && t.Ground():
			return m.equal(s, t)
		case !s.SameRoot(t):
			return false
		case s.Arity() == 0 || a == b:
			return true
		case depth > maxUnifyDepth:
			m.deferred = append(m.deferred, [2]value{a, b})
			return true
		case (depth > 2 || length%cheapPerStep == 0) && !m.spend(1): // the step for the call pays for small terms
			return false
		}
		left, right := s.Args(), t.Args()
		last := len(left) - 1
		for i, arg := range left[:last] {
			if !m.unifyWithin(value{arg, a.env}, value{right[i], b.env}, depth+1) {
				return false
			}
		}
		a.term, b.term = left[last], right[last]
	}
}

// bind gives an unbound variable a dereferenced value, unless it occurs there.
func (m *Machine) bind(variable, v value) bool {
	slot := variable.slot()
	switch {
	case v.term.Ground():
	case v.term.IsVar():
		// The younger points to the older, so that no older term comes to see it.
		if other := v.slot(); other == slot {
			return true
		} else if other > slot {
			slot, v = other, variable
		}
	case m.occurs(slot, &v):
		return false
	default:
		m.pin()
	}
	m.set(slot, v)
	return true
}

// glance is how many nodes the occurs check visits before it turns to copying.
const glance = 32

// occurs reports whether v contains the variable in slot. Copying a large term
// settles its ground parts, so that no later check visits them again.
func (m *Machine) occurs(slot int32, v *value) bool {
	if left := m.glanceFor(slot, *v, glance); left != 0 {
		return left < 0
	}
	copied := m.copy(*v)
	found := m.slots[slot].env == copiedEnv
	m.endCopy()
	if copied.Ground() {
		*v = ground(copied)
	}
	return found || m.err != nil
}

// glanceFor returns how many of the given visits are left after searching v for
// the variable in slot, or -1 if it is there.
func (m *Machine) glanceFor(slot int32, v value, visits int) int {
	for _, arg := range v.term.Args() {
		inner := m.deref(value{arg, v.env})
		switch {
		case inner.term.Ground():
		case !inner.term.IsVar():
			if visits--; visits > 0 {
				visits = m.glanceFor(slot, inner, visits)
			}
			if visits <= 0 {
				return visits
			}
		case inner.slot() == slot:
			return -1
		}
	}
	return visits
}
