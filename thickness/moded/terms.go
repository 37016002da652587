package moded

import (
	"math"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// id is a term of a search's store. It is either a pattern, with the variables of
// a clause, or a value, which is ground except where it is unknown.
type id = herbrand.ID

// unknown stands for any ground term. Two occurrences need not be the same term.
const unknown id = 0

// terms is a store that also knows parametric sizes, depths and variables.
type terms struct {
	herbrand.Store
	measures []measure
	numbered []id // the variables, by number
	scratch  []id // arguments under construction
	// writable says which roots a clause may put in its outputs. All others are foreign.
	writable []bool
	wildcard id // see wildcardTerm
}

type measure struct {
	supply
	depth    int32
	variable int32 // its number, or -1
	wild     bool  // it has a wildcard
}

const maxSize = math.MaxInt32 / 4

func newTerms() *terms {
	t := new(terms)
	t.Add(herbrand.Var(math.MaxInt32))
	t.wildcard = t.Add(wildcardTerm)
	t.measures = []measure{{variable: -1}, {supply: supply{writable: 1}, variable: -1, wild: true}}
	return t
}

// catchUp measures the terms that have been added to the store.
func (t *terms) catchUp() {
	for next := id(len(t.measures)); int(next) < t.Len(); next++ {
		m := measure{supply: supply{writable: 1}, variable: -1}
		if root := t.Root(next); int(root) >= len(t.writable) || !t.writable[root] {
			m.supply = supply{strange: 1, foreign: 1 << (root % 32)}
		}
		for _, arg := range t.Args(next) {
			m.supply = m.plus(t.measures[arg].supply)
			m.depth, m.wild = max(m.depth, t.measures[arg].depth+1), m.wild || t.wild(arg)
		}
		if m.depth == 0 {
			switch leaf := t.Sample(t.Root(next)); {
			case leaf.IsVar():
				m.supply, m.variable = supply{}, int32(leaf.Index())
			case leaf.IsNil():
				m.writable, m.strange = 0, 0
			}
		}
		t.measures = append(t.measures, m)
	}
}

// allowWriting makes the symbols of a term writable. It comes before any catchUp.
func (t *terms) allowWriting(term *herbrand.Term) {
	for part := range term.Subterms() {
		root := int(t.RootOf(part))
		t.writable = append(t.writable, make([]bool, max(root+1-len(t.writable), 0))...)
		t.writable[root] = true
	}
}

func (t *terms) add(term *herbrand.Term) id {
	added := t.Add(term)
	t.catchUp()
	return added
}

func (t *terms) addAll(terms []*herbrand.Term) []id {
	added := make([]id, len(terms))
	for i, term := range terms {
		added[i] = t.add(term)
	}
	return added
}

func (t *terms) build(root herbrand.Root, args ...id) id {
	built := t.Build(root, args...)
	if int(built) >= len(t.measures) {
		t.catchUp()
	}
	return built
}

// buildFrom builds a term from the arguments in scratch[first:], and pops them.
func (t *terms) buildFrom(root herbrand.Root, first int) id {
	built := t.build(root, t.scratch[first:]...)
	t.scratch = t.scratch[:first]
	return built
}

func (t *terms) variable(number int) id {
	for len(t.numbered) <= number {
		t.numbered = append(t.numbered, t.add(herbrand.Var(len(t.numbered))))
	}
	return t.numbered[number]
}

// psize returns the least parametric size that an instance of x can have.
func (t *terms) psize(x id) int { return t.measures[x].size() }

func (t *terms) depth(x id) int { return int(t.measures[x].depth) }

// number returns the number of a variable, and -1 for any other term.
func (t *terms) number(x id) int { return int(t.measures[x].variable) }

// psizeAt sums the sizes of an atom's arguments at some positions.
func (t *terms) psizeAt(atom id, positions []int) int {
	sum := 0
	for _, i := range positions {
		sum += t.psize(t.Arg(atom, i))
	}
	return sum
}

func (t *terms) groundAt(atom id, positions []int) bool {
	for _, i := range positions {
		if !t.Ground(t.Arg(atom, i)) {
			return false
		}
	}
	return true
}

// match binds the variables of a pattern to parts of a value, and reports whether
// the value may be an instance. An unbound variable holds unknown.
func (t *terms) match(pattern, value id, bindings []id) bool {
	if value == unknown || pattern == unknown {
		return true
	}
	if t.Ground(pattern) {
		return t.compatible(pattern, value)
	}
	if v := t.measures[pattern].variable; v >= 0 {
		old := bindings[v]
		if !t.Ground(old) {
			bindings[v] = value
		}
		return t.compatible(old, value)
	}
	if t.Root(pattern) != t.Root(value) {
		return false
	}
	for i, arg := range t.Args(pattern) {
		if !t.match(arg, t.Arg(value, i), bindings) {
			return false
		}
	}
	return true
}

// compatible reports whether two values may stand for the same ground term.
func (t *terms) compatible(a, b id) bool {
	if a == b || a == unknown || b == unknown {
		return true
	}
	if t.Root(a) != t.Root(b) {
		return a == t.wildcard && t.wildcardMatches(b) || b == t.wildcard && t.wildcardMatches(a)
	}
	if t.Ground(a) && t.Ground(b) && !t.wild(a) && !t.wild(b) {
		return false
	}
	for i, arg := range t.Args(a) {
		if !t.compatible(arg, t.Arg(b, i)) {
			return false
		}
	}
	return true
}

// substitute replaces each variable of a pattern by its binding.
func (t *terms) substitute(pattern id, bindings []id) id {
	if v := t.measures[pattern].variable; v >= 0 {
		return bindings[v]
	}
	if t.Ground(pattern) || pattern == unknown {
		return pattern
	}
	first := len(t.scratch)
	for _, arg := range t.Args(pattern) {
		value := t.substitute(arg, bindings)
		t.scratch = append(t.scratch, value)
	}
	return t.buildFrom(t.Root(pattern), first)
}

// contains reports whether part is x or a subterm of x.
func (t *terms) contains(x, part id) bool { return t.containsOutside(x, part, unknown) }

// containsOutside is like contains, but does not look inside occurrences of skipped.
func (t *terms) containsOutside(x, part, skipped id) bool {
	if x == part || x == skipped {
		return x == part
	}
	return slices.ContainsFunc(t.Args(x), func(arg id) bool { return t.containsOutside(arg, part, skipped) })
}

// eachVariable visits the number of each variable occurrence, from left to right.
func (t *terms) eachVariable(x id, visit func(number int)) {
	if v := t.number(x); v >= 0 {
		visit(v)
	} else if !t.Ground(x) {
		for _, arg := range t.Args(x) {
			t.eachVariable(arg, visit)
		}
	}
}

// variablesAt lists the variable occurrences in an atom's arguments at some positions.
func (t *terms) variablesAt(atom id, positions []int) (numbers []int) {
	for _, i := range positions {
		t.eachVariable(t.Arg(atom, i), func(number int) { numbers = append(numbers, number) })
	}
	return numbers
}
