package revise

import (
	"fmt"

	"github.com/thicket/thicket/revise/formula"
)

// Class is a kind of formula, together with the edits allowed on it.
type Class uint8

const (
	// MonotoneDNF is a disjunction of terms with no negation. An edit deletes a
	// literal or a term, or adds a literal to a term. No edit makes a new term.
	MonotoneDNF Class = iota
	// UnateDNF is the same with negation, if no variable has both signs. A variable
	// of the initial formula keeps its sign.
	UnateDNF
	// ReadOnce is any formula in which no variable occurs twice. An edit fixes a
	// variable to true or false.
	ReadOnce
)

// Classes returns all the classes.
func Classes() []Class { return []Class{MonotoneDNF, UnateDNF, ReadOnce} }

// String returns the class's name on the command line.
func (c Class) String() string { return [...]string{"monotone-dnf", "unate-dnf", "read-once"}[c] }

// MaxTerms bounds the terms of a DNF. An edit can cost a query for each term, and
// each query a look at each term.
const MaxTerms = 10_000

// ClassError says which variable keeps a formula out of a class.
type ClassError struct {
	Variable   formula.Variable
	Occurrence int // which of its occurrences, from 1
	message    string
}

func (e *ClassError) Error() string { return e.message }

// Check returns an error unless f, as it is written, is in the class.
func (c Class) Check(f formula.Formula, u *formula.Universe) error {
	signs := make([]uint8, u.Len()) // of each variable: 1 if met plain, 2 if negated
	for leaf := range f.End(formula.Root) {
		if f.Kind(leaf) != formula.Leaf {
			continue
		}
		l, sign := f.Literal(leaf), uint8(1)
		if int(l.Variable()) >= u.Len() {
			return fmt.Errorf("the formula uses variable %d of a universe of %d", l.Variable(), u.Len())
		}
		if l.Negated() {
			sign = 2
		}
		switch met := signs[l.Variable()]; {
		case c == MonotoneDNF && l.Negated():
			return faultAt(f, leaf, u, "%s is negated, which a monotone DNF does not allow")
		case c == ReadOnce && met != 0:
			return faultAt(f, leaf, u, "%s occurs twice, which a read-once formula does not allow")
		case met != 0 && met != sign:
			return faultAt(f, leaf, u, "%s occurs both plain and negated, which a unate DNF does not allow")
		}
		signs[l.Variable()] = sign
	}
	if c == ReadOnce {
		return nil
	}
	return checkDNF(f, u)
}

func checkDNF(f formula.Formula, u *formula.Universe) error {
	for node := formula.Root + 1; node < f.End(formula.Root); node++ {
		if f.Kind(node) == formula.Or { // gates alternate, so its parent is a conjunction
			return faultAt(f, node, u, "%s is in a disjunction inside a conjunction, which a DNF does not allow")
		}
	}
	if m := countTerms(f); m > MaxTerms {
		return fmt.Errorf("the formula has %d terms, and the limit is %d", m, MaxTerms)
	}
	return nil
}

// faultAt blames the first leaf under a node.
func faultAt(f formula.Formula, node formula.Node, u *formula.Universe, format string) *ClassError {
	for f.Kind(node) != formula.Leaf {
		node++
	}
	e := &ClassError{Variable: f.Literal(node).Variable()}
	for leaf := range node + 1 {
		if f.Kind(leaf) == formula.Leaf && f.Literal(leaf).Variable() == e.Variable {
			e.Occurrence++
		}
	}
	e.message = fmt.Sprintf(format, formula.Abridge(u.Spell(e.Variable)))
	return e
}
