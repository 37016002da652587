package classes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// Moding is what a [Witness] says about one predicate.
type Moding struct {
	Modes []herbrand.Mode
	// J holds the input positions, counted from 0, that bound the size of the
	// outputs (Definition 10). A linearly-covering program puts every input in J.
	J []int
}

// Witness shows that a program is in a moded class.
type Witness map[herbrand.Symbol]Moding

// Arguments returns the arguments of an atom that have the given mode.
func (m Moding) Arguments(atom *herbrand.Term, mode herbrand.Mode) []*herbrand.Term {
	var args []*herbrand.Term
	for i, arg := range atom.Args() {
		if m.Modes[i] == mode {
			args = append(args, arg)
		}
	}
	return args
}

// Order returns the body of a clause in an order that puts it in a moded class
// under w, which must cover its predicates. It keeps to the written order where
// it can. An error means that the question was too hard to decide.
func (c Class) Order(clause herbrand.Clause, w Witness) (body []*herbrand.Term, ok bool, err error) {
	body, fault, err := c.order(clause, w)
	return body, fault == nil && err == nil, err
}

// A fault puts off the work of writing a reason, which searches never read.
type fault func() string

func (c Class) order(clause herbrand.Clause, w Witness) ([]*herbrand.Term, fault, error) {
	variables := clause.CountVariables()
	head := w.measure(clause.Head, variables)
	var body []measuredAtom
	for i, atom := range clause.Body {
		if !slices.ContainsFunc(clause.Body[:i], atom.Equal) {
			body = append(body, w.measure(atom, variables))
		}
	}
	if c == LinearlyCovering {
		return coveringOrder(head, body)
	}
	return modedOrder(head, body)
}

// measuredAtom is p(s; t) with the parametric sizes of s, of its part in J, and of t.
type measuredAtom struct {
	*herbrand.Term
	Moding
	input, inputInJ, output parametricSize
}

func (w Witness) measure(atom *herbrand.Term, variables int) measuredAtom {
	a := measuredAtom{atom, w[atom.Symbol()], newSize(variables), newSize(variables), newSize(variables)}
	for i, arg := range atom.Args() {
		if a.Modes[i] == herbrand.In {
			a.input.addTerm(arg)
		} else {
			a.output.addTerm(arg)
		}
	}
	for _, i := range a.J {
		a.inputInJ.addTerm(atom.Arg(i))
	}
	return a
}

// law is LI(A, J).
func (a measuredAtom) law() inequality { return inequality{a.inputInJ, a.output} }

// modedOrder applies Definition 11. Each atom only adds a premise, so taking any
// atom that meets condition (i) never rules an order out.
func modedOrder(head measuredAtom, rest []measuredAtom) ([]*herbrand.Term, fault, error) {
	var order []*herbrand.Term
	var premises []inequality
	for len(rest) > 0 {
		next, fault, err := firstBounded(head, rest, premises)
		if fault != nil || err != nil {
			return nil, fault, err
		}
		order, premises = append(order, rest[next].Term), append(premises, rest[next].law())
		rest = slices.Delete(rest, next, next+1)
	}
	sizes, err := head.law().counterexample(premises)
	if sizes != nil {
		return nil, func() string {
			return "the outputs of the head can be larger than its inputs in J: " + head.law().explain(premises, sizes)
		}, nil
	}
	return order, nil, err
}

// firstBounded returns the first of the atoms whose inputs the premises keep
// within those of the head.
func firstBounded(head measuredAtom, atoms []measuredAtom, premises []inequality) (int, fault, error) {
	var first fault
	for i, atom := range atoms {
		bounded := inequality{head.input, atom.input}
		sizes, err := bounded.counterexample(premises)
		if sizes == nil {
			return i, nil, err
		}
		if first == nil {
			first = func() string {
				return fmt.Sprintf("the inputs of %v can be larger than those of the head: %s", atom.Term, bounded.explain(premises, sizes))
			}
		}
	}
	return 0, first, nil
}

// Canonical returns the canonical form of a clause that is in the class under one
// of the witnesses, and false for any other. Its body is in an order that meets
// condition (i) under the last such witness, so that calls stay bounded when it
// runs from left to right.
func (c Class) Canonical(clause herbrand.Clause, witnesses []Witness) (herbrand.Clause, bool, error) {
	for _, w := range slices.Backward(witnesses) {
		if _, ok, err := c.Order(clause, w); err != nil {
			return clause, false, err
		} else if !ok {
			continue
		}
		variables := clause.CountVariables()
		head := w.measure(clause.Head, variables)
		var failure error
		canonical, ok := clause.CanonicalIn(func(before []*herbrand.Term, next *herbrand.Term) bool {
			premises := make([]inequality, len(before))
			for i, atom := range before {
				premises[i] = w.measure(atom, variables).law()
			}
			sizes, err := inequality{head.input, w.measure(next, variables).input}.counterexample(premises)
			failure = cmp.Or(failure, err)
			return sizes == nil
		})
		return canonical, ok, failure
	}
	return clause, false, nil
}
