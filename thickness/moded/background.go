package moded

import (
	"context"
	"maps"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/thickness/definite"
)

// background is the part of the background knowledge that rules can reach.
type background struct {
	// clauses have their bodies in an order that puts them in the class.
	clauses []herbrand.Clause
	// witnesses holds a J for each way that a program can be in the class.
	witnesses  []classes.Witness
	predicates []herbrand.Symbol
	// The open predicates are the learned ones and those that call them. The
	// built-in ones are tests that have no clauses.
	learned, open, builtIn map[herbrand.Symbol]bool
	// anyOpen means that some of the clauses define an open predicate.
	anyOpen bool
}

func newBackground(class classes.Class, bias definite.Bias) (*background, error) {
	for _, p := range slices.Concat(bias.Heads, bias.Body) {
		if len(bias.Modes[p.Symbol]) != p.Symbol.Arity() {
			return nil, p.Position.Errorf("the class %v needs a direction for %v, with in or out for each argument", class, p.Symbol)
		}
	}
	learned, called := symbols(bias.Heads), symbols(bias.Body)
	clauses, err := reachable(bias.Background, learned, called)
	if err != nil {
		return nil, err
	}
	b := &background{learned: map[herbrand.Symbol]bool{}, open: map[herbrand.Symbol]bool{}, builtIn: map[herbrand.Symbol]bool{}}
	if b.witnesses, err = class.Witnesses(context.Background(), clauses, bias.Modes, learned, called); err != nil {
		return nil, err
	}
	for _, p := range learned {
		b.learned[p], b.open[p] = true, true
	}
	// The last witness assumes the least of the learned predicates.
	witness := b.witnesses[len(b.witnesses)-1]
	for _, clause := range clauses {
		if !clause.IsFact() {
			if clause.Body, _, err = class.Order(clause, witness); err != nil {
				return nil, err
			}
		}
		b.clauses = append(b.clauses, clause)
	}
	b.findOpen()
	return b, b.findPredicates(bias)
}

// reachable returns the clauses that rules can reach, those of the library among them.
func reachable(all []herbrand.Clause, learned, called []herbrand.Symbol) ([]herbrand.Clause, error) {
	program, err := library.Load(all, eval.Dynamic(learned...))
	if err != nil {
		return nil, err
	}
	own, err := program.Reachable(slices.Concat(learned, called)...)
	if err != nil {
		return nil, err
	}
	defined := slices.Clone(own)
	for _, p := range learned {
		defined = append(defined, herbrand.Clause{Head: p.MostGeneral()})
	}
	borrowed, err := library.Borrowed(defined, called...)
	return append(own, borrowed...), err
}

// findPredicates lists the predicates in a fixed order, and finds the built-in ones.
func (b *background) findPredicates(bias definite.Bias) error {
	defined := maps.Clone(b.learned)
	for _, clause := range b.clauses {
		defined[clause.Head.Symbol()] = true
	}
	uses := slices.Concat(bias.Heads, bias.Body)
	for _, clause := range b.clauses {
		for _, atom := range clause.Atoms() {
			uses = append(uses, definite.Predicate{Symbol: atom.Symbol(), Position: clause.Position})
		}
	}
	listed := map[herbrand.Symbol]bool{}
	for _, use := range uses {
		p := use.Symbol
		if listed[p] {
			continue
		}
		listed[p], b.builtIn[p], b.predicates = true, !defined[p], append(b.predicates, p)
		if !defined[p] && p != classes.Equality().Head.Symbol() && slices.Contains(b.witnesses[0][p].Modes, herbrand.Out) {
			return use.Position.Errorf("%v has an output, but no definite clauses that bound its size; a built-in may only test its inputs", p)
		}
	}
	return nil
}

// program returns the background for the evaluator. A test of the wrong type
// fails there, as an atom that is not in its relation.
func (b *background) program() (*eval.Program, error) {
	clauses := slices.Clone(b.clauses)
	for i, clause := range clauses {
		if !clause.IsFact() {
			clauses[i] = matchAfterCalls(clause, b.witnesses[0])
		}
	}
	if !slices.ContainsFunc(b.predicates, func(p herbrand.Symbol) bool { return b.builtIn[p] }) {
		return library.Load(clauses)
	}
	empty, err := library.Load(nil)
	if err != nil {
		return nil, err
	}
	return empty.Forgiving(func(*eval.CallError) {}).With(clauses), nil
}

func symbols(predicates []definite.Predicate) []herbrand.Symbol {
	all := make([]herbrand.Symbol, len(predicates))
	for i, p := range predicates {
		all[i] = p.Symbol
	}
	return all
}

func (b *background) findOpen() {
	isOpen := func(atom *herbrand.Term) bool { return b.open[atom.Symbol()] }
	for changed := true; changed; {
		changed = false
		for _, clause := range b.clauses {
			if !isOpen(clause.Head) && slices.ContainsFunc(clause.Body, isOpen) {
				b.open[clause.Head.Symbol()], changed = true, true
			}
			b.anyOpen = b.anyOpen || isOpen(clause.Head)
		}
	}
}

// checkSilentOn refuses a background that may prove atoms of the target on its own.
// While those were all the positive examples, every useless rule would be in Z_1.
func (b *background) checkSilentOn(target herbrand.Symbol) error {
	provable := map[herbrand.Symbol]bool{}
	needsRule := func(atom *herbrand.Term) bool { return b.open[atom.Symbol()] && !provable[atom.Symbol()] }
	for changed := true; changed; {
		changed = false
		for _, clause := range b.clauses {
			if !needsRule(clause.Head) || slices.ContainsFunc(clause.Body, needsRule) {
				continue
			}
			if clause.Head.Symbol() == target {
				return clause.Position.Errorf("the background proves atoms of the target %v without any learned clause, so the mistake bound would not hold; give such atoms as positive examples", target)
			}
			provable[clause.Head.Symbol()], changed = true, true
		}
	}
	return nil
}
