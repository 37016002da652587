package calls

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
)

// Functional reports whether one argument of a predicate is known to be a function
// of the others: it is so in the facts, or the only clause computes it from them.
func Functional(program *eval.Program, predicate herbrand.Symbol, output int) bool {
	if facts, ok := program.Facts(predicate); ok {
		return haveDistinctKeys(facts, output)
	}
	clauses, err := program.Reachable(predicate)
	defines := func(symbol herbrand.Symbol) func(herbrand.Clause) bool {
		return func(c herbrand.Clause) bool { return c.Head.Symbol() == symbol }
	}
	at := slices.IndexFunc(clauses, defines(predicate))
	if err != nil || at < 0 || slices.ContainsFunc(clauses[at+1:], defines(predicate)) {
		return false
	}
	c := clauses[at]
	known := make(binding, c.CountVariables())
	for place, arg := range c.Head.Args() {
		if place != output {
			known.add(arg)
		}
	}
	for _, goal := range c.Body {
		if !slices.ContainsFunc(clauses, defines(goal.Symbol())) {
			known.follow(goal)
		}
	}
	return known.has(c.Head.Arg(output))
}

// haveDistinctKeys may take two keys for one, which only loses a cut.
func haveDistinctKeys(facts []*herbrand.Term, output int) bool {
	seen := map[uint64]bool{}
	for _, fact := range facts {
		var key uint64
		for place, arg := range fact.Args() {
			if place != output {
				key = key*0x9e3779b97f4a7c15 + uint64(arg.Hash())
			}
		}
		if seen[key] {
			return false
		}
		seen[key] = true
	}
	return true
}

// binding marks the variables of a clause whose values are known.
type binding []bool

func (b binding) add(t *herbrand.Term) {
	for v := range t.Variables() {
		b[v.Index()] = true
	}
}

func (b binding) has(t *herbrand.Term) bool {
	for v := range t.Variables() {
		if !b[v.Index()] {
			return false
		}
	}
	return true
}

// follow adds what a built-in or library goal computes from the known variables.
func (b binding) follow(goal *herbrand.Term) {
	switch {
	case (goal.Is("=", 2) || goal.Is("succ", 2) || goal.Is("length", 2)) && b.has(goal.Arg(0)),
		(goal.Is("=", 2) || goal.Is("succ", 2) || goal.Is("is", 2) || goal.Is("#=", 2) && goal.Arg(0).IsVar()) && b.has(goal.Arg(1)),
		goal.Is("append", 3) && b.has(goal.Arg(0)) && b.has(goal.Arg(1)):
		b.add(goal)
	}
}
