package formula

import "slices"

// Term is a conjunction of literals, in ascending order and without repeats.
type Term []Literal

// DNF is a disjunction of terms.
type DNF []Term

// Has reports whether l is a literal of t.
func (t Term) Has(l Literal) bool {
	_, found := slices.BinarySearch(t, l)
	return found
}

// Contains reports whether t has every literal of u, and so implies it.
func (t Term) Contains(u Term) bool {
	return len(u) <= len(t) && !slices.ContainsFunc(u, func(l Literal) bool { return !t.Has(l) })
}

// Holds reports whether the assignment x satisfies t.
func (t Term) Holds(x Set) bool {
	return !slices.ContainsFunc(t, func(l Literal) bool { return !l.Holds(x) })
}

// Violated returns the variables of the literals that x does not satisfy.
func (t Term) Violated(x Set) Set {
	var b SetBuilder
	for _, l := range t {
		if !l.Holds(x) {
			b.Add(l.Variable())
		}
	}
	return b.Set()
}

// Formula returns t as a formula.
func (t Term) Formula() Formula { return DNF{t}.Formula() }

// Formula returns d as a formula.
func (d DNF) Formula() Formula {
	cells := []cell{gateCell(Or, 0)}
	for _, t := range d {
		cells = append(cells, gateCell(And, len(t)))
		for _, l := range t {
			cells = append(cells, leafCell(l))
		}
	}
	closeGate(cells, Root)
	return Formula{cells}.simplified(nil)
}

// DNF returns the terms of f in their order. It is not ok, and nothing is
// multiplied out, if f has a disjunction inside a conjunction.
func (f Formula) DNF() (d DNF, ok bool) {
	for term := range f.Operands(Or) {
		var t Term
		for leaf := range term.Operands(And) {
			if leaf.Kind(Root) != Leaf {
				return nil, false
			}
			t = append(t, leaf.Literal(Root))
		}
		slices.Sort(t)
		d = append(d, slices.Compact(t))
	}
	return d, true
}

// Reduced returns d without repeated terms and terms that contain another.
// A unate function has just one reduced DNF, up to the order of its terms.
func (d DNF) Reduced() DNF {
	index := d.Index()
	var reduced DNF
	for i, t := range d {
		if index.Within(t) == i {
			reduced = append(reduced, t)
		}
	}
	return reduced
}

// TermIndex finds the terms of a DNF that a given term contains.
type TermIndex struct {
	terms   DNF
	byFirst map[Literal][]int
	empty   int // the first term with no literal, or -1
}

// Index returns an index of the terms of d.
func (d DNF) Index() TermIndex {
	index := TermIndex{d, make(map[Literal][]int, len(d)), slices.IndexFunc(d, func(t Term) bool { return len(t) == 0 })}
	for i, t := range d {
		if len(t) > 0 {
			index.byFirst[t[0]] = append(index.byFirst[t[0]], i)
		}
	}
	return index
}

// Within returns the place of the shortest term that t contains, the first of
// equals, or -1. A term implies a unate DNF exactly when it contains one of its terms.
func (x TermIndex) Within(t Term) int {
	best := x.empty
	for _, l := range t {
		for _, i := range x.byFirst[l] {
			better := best < 0 || len(x.terms[i]) < len(x.terms[best]) || len(x.terms[i]) == len(x.terms[best]) && i < best
			if better && t.Contains(x.terms[i]) {
				best = i
			}
		}
	}
	return best
}
