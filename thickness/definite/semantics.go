package definite

import (
	"context"
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/thickness"
)

// Semantics is the mapping M_p: a program's language is the set of atoms of the
// target in the least Herbrand model of the program and the background. Embedded
// in a framework, it gives the methods Check and Language.
type Semantics struct {
	// Heads are the learned predicates, the target first.
	Heads      []herbrand.Symbol
	Background *eval.Program
}

// Check accepts the ground atoms of the target.
func (s Semantics) Check(x thickness.Object) error {
	switch {
	case x.Symbol() != s.Heads[0]:
		found := "no atom"
		if x.IsCallable() {
			found = "an atom of " + x.Symbol().String()
		}
		return fmt.Errorf("this is %s, but the target is %v", found, s.Heads[0])
	case !x.Ground():
		return fmt.Errorf("this atom of %v is not ground", s.Heads[0])
	}
	return nil
}

// Language returns M_p of a program of [Rule]s.
func (s Semantics) Language(p thickness.Program) thickness.Language {
	clauses, _ := Clauses(p)
	for _, head := range s.Heads {
		// A learned predicate without clauses is empty: neither undefined, nor the library's.
		if !slices.ContainsFunc(clauses, func(c herbrand.Clause) bool { return c.Head.Symbol() == head }) {
			clauses = append(clauses, herbrand.Clause{Head: head.MostGeneral(), Body: []*herbrand.Term{herbrand.Name("fail")}})
		}
	}
	return model{s.Background.With(clauses)}
}

type model struct{ program *eval.Program }

func (m model) Contains(ctx context.Context, x thickness.Object) (thickness.Verdict, error) {
	return m.program.Holds(ctx, x)
}
