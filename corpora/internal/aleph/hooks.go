package aleph

import (
	"context"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/thickness/popper/space"
)

// violation stands in for the head of false/0, which no program may define.
const violation = "$false"

// addBackground gives the bias its background, less the clauses for false/0 and
// prune/1, which become constraints.
func (f *File) addBackground(b *space.Bias) error {
	all := f.Background()
	var hooks []herbrand.Clause // the first clause of each
	for i, clause := range all {
		switch {
		case clause.Head.Is("refine", 2) && !slices.ContainsFunc(all[:i], sameHead(clause)):
			f.warn(clause.Position, "refine/2 is not run, so the target may lie outside the class that the modes give")
		case clause.Head.Is("false", 0):
			all[i].Head = herbrand.Name(violation)
			fallthrough
		case clause.Head.Is("prune", 1):
			if !slices.ContainsFunc(hooks, sameHead(all[i])) {
				hooks = append(hooks, all[i])
			}
		}
	}
	if b.Background = all; hooks == nil {
		return nil
	}
	b.Background = slices.DeleteFunc(slices.Clone(all), func(c herbrand.Clause) bool { return c.Head.Is(violation, 0) })
	program, err := library.Load(all, eval.Dynamic(herbrand.NewSymbol("hypothesis", 3), b.Heads[0].Atom.Symbol()))
	if err != nil {
		return err
	}
	for _, first := range hooks {
		if _, err := program.Reachable(first.Head.Symbol()); err != nil {
			return err
		}
		b.Constraints = append(b.Constraints, space.Constraint{Broken: hook{program, first}.broken, Position: first.Position})
	}
	return nil
}

func sameHead(clause herbrand.Clause) func(herbrand.Clause) bool {
	return func(other herbrand.Clause) bool { return other.Head.SameRoot(clause.Head) }
}

// hook is false/0 or prune/1, with the background that it may call.
type hook struct {
	program *eval.Program
	first   herbrand.Clause
}

// broken asks the hook about each clause in turn, as Aleph does. To false/0 the
// clause is hypothesis(Head, Body, _), and the whole program is there to be called.
func (h hook) broken(program []herbrand.Clause) (bool, error) {
	for _, clause := range program {
		body := herbrand.Name("true")
		for i, goal := range slices.Backward(clause.Body) {
			if i == len(clause.Body)-1 {
				body = goal
			} else {
				body = herbrand.Compound(",", goal, body)
			}
		}
		judge, question := h.program, herbrand.Compound("prune", herbrand.Compound(":-", clause.Head, body))
		if h.first.Head.Is(violation, 0) {
			hypothesis := herbrand.Compound("hypothesis", clause.Head, body, herbrand.Var(clause.CountVariables()))
			judge, question = h.program.With(append(slices.Clip(program), herbrand.Clause{Head: hypothesis})), h.first.Head
		}
		// The evaluator's own step limit bounds the wait.
		switch verdict, err := judge.Holds(context.Background(), question); {
		case err != nil:
			return false, h.first.Position.Errorf("the constraint cannot be decided for %v: %w", clause, err)
		case verdict == herbrand.Holds:
			return true, nil
		}
	}
	return false, nil
}

// clauseBound is set(language, N) or set(newvars, N): a bound on what measure counts.
func clauseBound(measure func(herbrand.Clause) int, most int64, at herbrand.Position) space.Constraint {
	broken := func(program []herbrand.Clause) (bool, error) {
		return slices.ContainsFunc(program, func(c herbrand.Clause) bool { return int64(measure(c)) > most }), nil
	}
	return space.Constraint{Broken: broken, Lasting: true, Position: at}
}

// mostOccurrences returns how often the commonest predicate of a clause occurs in it.
func mostOccurrences(clause herbrand.Clause) int {
	most, counts := 0, map[herbrand.Symbol]int{}
	for _, atom := range clause.Atoms() {
		counts[atom.Symbol()]++
		most = max(most, counts[atom.Symbol()])
	}
	return most
}

func localVariables(clause herbrand.Clause) int {
	return clause.CountVariables() - herbrand.CountVariables(clause.Head)
}
