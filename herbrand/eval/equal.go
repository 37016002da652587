package eval

import "github.com/thicket/thicket/herbrand"

// equalities remembers pairs of large terms that are equal but not the same in
// memory. Without it, recursion down two copies of a list would compare the rest
// of them at every step, and shared subterms would be compared once for each path.
type equalities struct {
	known   map[[2]*herbrand.Term]bool
	pending [][2]*herbrand.Term
}

const (
	// largeTerm is the size from which remembering is cheaper than comparing again.
	largeTerm = 128
	// Along a chain such as a list, one pair in so many is remembered.
	rememberedShare = 16
)

// equal is like [herbrand.Term.Equal], in constant time for most repeated questions.
func (m *Machine) equal(s, t *herbrand.Term) bool {
	switch {
	case s == t || s.Hash() != t.Hash():
		return s == t
	case s.Size() < largeTerm:
		m.steps += int64(s.Size() / (2 * cheapPerStep))
		return s.Equal(t)
	}
	e := &m.equalities
	for e.pending = append(e.pending[:0], [2]*herbrand.Term{s, t}); len(e.pending) > 0; {
		if !m.equalArguments(pop(&e.pending)) {
			e.known = nil // some pairs were remembered on trust
			return false
		}
	}
	return true
}

// equalArguments compares the roots and small arguments of two large terms, and
// leaves their large arguments pending.
func (m *Machine) equalArguments(pair [2]*herbrand.Term) bool {
	e, s, t := &m.equalities, pair[0], pair[1]
	if m.steps++; !s.SameRoot(t) {
		return false
	}
	before := len(e.pending)
	for i, arg := range s.Args() {
		if other := t.Arg(i); arg != other && arg.Size() >= largeTerm {
			e.pending = append(e.pending, [2]*herbrand.Term{arg, other})
		} else if !arg.Equal(other) {
			return false
		}
	}
	switch {
	case len(e.pending) <= before+1 && s.Hash()%rememberedShare != 0:
	case e.known[pair]:
		e.pending = e.pending[:before]
	case e.known == nil:
		e.known = map[[2]*herbrand.Term]bool{pair: true}
	default:
		e.known[pair] = true
		m.stored += nodeBytes
	}
	return true
}
