package linear

import (
	"context"
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/thickness/definite"
)

// loadBackground checks that the background is in the class and does not depend on
// what is learned, so that each call to it has one answer for all programs.
func loadBackground(bias definite.Bias, class classes.Class) (definite.Semantics, error) {
	heads := symbolsOf(bias.Heads)
	learned := func(atom *herbrand.Term) bool { return slices.Contains(heads, atom.Symbol()) }
	for _, c := range bias.Background {
		if learned(c.Head) {
			return definite.Semantics{}, c.Position.Errorf(
				"the background defines %v, which is to be learned; remove the clause, or give its atoms as positive examples", c.Head.Symbol())
		}
	}
	program, err := library.Load(bias.Background, eval.Dynamic(heads...))
	if err != nil {
		return definite.Semantics{}, err
	}
	reachable, err := program.Reachable(symbolsOf(bias.Body)...)
	if err != nil {
		return definite.Semantics{}, err
	}
	borrowed, err := library.Borrowed(reachable, symbolsOf(bias.Body)...)
	if err != nil {
		return definite.Semantics{}, err
	}
	for _, c := range append(reachable, borrowed...) {
		if i := slices.IndexFunc(c.Body, learned); i >= 0 {
			return definite.Semantics{}, c.Position.Errorf(
				"the background calls %v, which is to be learned; in the class %v it must stand on its own", c.Body[i].Symbol(), class)
		}
		if err := class.CheckClause(c); err != nil {
			return definite.Semantics{}, err
		}
	}
	// Without types, a rule may well compare lists as numbers. Such a call fails.
	return definite.Semantics{Heads: heads, Background: program.Forgiving(func(*eval.CallError) {})}, nil
}

func symbolsOf(predicates []definite.Predicate) []herbrand.Symbol {
	symbols := make([]herbrand.Symbol, len(predicates))
	for i, predicate := range predicates {
		symbols[i] = predicate.Symbol
	}
	return symbols
}

// background remembers the answers to a search's calls of background predicates.
type background struct {
	predicates []herbrand.Root
	machine    *eval.Machine
	verdicts   []herbrand.Verdict // by goal; Unknown until it has been asked
	doubt      string             // about the first call that had no answer
}

func (s *search) isBackground(predicate herbrand.Root) bool {
	return slices.Contains(s.background.predicates, predicate)
}

// backgroundHolds answers a ground call. One without an answer fails, and puts all
// later results in doubt.
func (w *walk) backgroundHolds(goal herbrand.ID) bool {
	b := &w.background
	if int(goal) >= len(b.verdicts) {
		b.verdicts = append(b.verdicts, make([]herbrand.Verdict, w.store.Len()-len(b.verdicts))...)
	}
	if b.verdicts[goal] != herbrand.Unknown {
		return b.verdicts[goal] == herbrand.Holds
	}
	if b.machine == nil {
		b.machine = w.Background.NewMachine()
	}
	atom := w.store.Term(goal)
	verdict, err := b.machine.Holds(w.budget.Context(), atom)
	w.spend(10 + int(b.machine.Steps()))
	switch {
	case w.budget.Context().Err() != nil:
		w.err = context.Cause(w.budget.Context())
		return false
	case err != nil && b.doubt == "":
		b.doubt = fmt.Sprintf("the background call %v has no answer: %v", atom, err)
	}
	b.verdicts[goal] = herbrand.Decided(verdict == herbrand.Holds)
	return verdict == herbrand.Holds
}
