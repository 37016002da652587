package datalog

import (
	"cmp"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/popper/space"
)

// literal is a relation applied to distinct variables.
type literal struct {
	relation *relation
	args     []variable
	// variables are those of args, and needs those that must be given first.
	variables, needs variables
}

// newLiteral returns a literal that is first called when given are available.
func newLiteral(r *relation, args []variable, given variables) *literal {
	l := &literal{relation: r, args: args, variables: variablesOf(args)}
	if r.orderly() {
		l.needs = l.variables & given
	}
	for i, place := range r.Places {
		if place.Role == space.Input {
			l.needs |= 1 << args[i]
		}
	}
	return l
}

// placesOf returns the places that hold one of the given variables.
func (l *literal) placesOf(s variables) (places variables) {
	for i, v := range l.args {
		if s.has(v) {
			places |= 1 << i
		}
	}
	return places
}

// agreement returns the places in which two lists of arguments have one variable.
func agreement(a, b []variable) (places variables) {
	for i, v := range a {
		if v == b[i] {
			places |= 1 << i
		}
	}
	return places
}

// implies reports whether l is an instance of other, in which the variables of
// free stand for anything.
func (l *literal) implies(other *literal, free variables) bool {
	if l.relation != other.relation {
		return false
	}
	fixed := other.placesOf(^free)
	agreed := agreement(l.args, other.args)
	return fixed.in(agreed) || slices.ContainsFunc(l.relation.swaps, func(swap [2]int) bool {
		swapped := agreed &^ (1<<swap[0] | 1<<swap[1])
		for side, place := range swap {
			if l.args[swap[1-side]] == other.args[place] {
				swapped |= 1 << place
			}
		}
		return fixed.in(swapped)
	})
}

func (l *literal) term() *herbrand.Term {
	names := make(herbrand.Substitution, len(l.args))
	for i, v := range l.args {
		names[i] = herbrand.Var(int(v))
	}
	return names.Apply(l.relation.Atom)
}

// clause is a member of the space.
type clause struct {
	head *head
	body []*literal
}

func (c clause) size() int { return 1 + len(c.body) }

// sorted returns a copy of the clause with its body in the order of the bias.
func (c clause) sorted() clause {
	return clause{c.head, slices.SortedFunc(slices.Values(c.body), func(a, b *literal) int {
		return cmp.Or(a.relation.number-b.relation.number, slices.Compare(a.args, b.args))
	})}
}

// written returns the clause with its body in an order of evaluation, and its
// variables numbered by first occurrence. Where the order could change the answers,
// it is the one in which the clause was checked.
func (c clause) written() herbrand.Clause {
	j := join{forward: !slices.ContainsFunc(c.body, func(l *literal) bool { return l.relation.computed != nil })}
	j.plan(c)
	atoms := []*herbrand.Term{c.head.Atom}
	for _, at := range j.order {
		atoms = append(atoms, c.body[at].term())
	}
	atoms = herbrand.Compound("clause", atoms...).Renumber().Args()
	return herbrand.Clause{Head: atoms[0], Body: atoms[1:]}
}
