package bias

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

// Popper completes a bias of Popper's space. The limits that are set already
// override those of the file.
func (f *File) Popper(b *space.Bias, examples Examples) error {
	b.Recursion = f.facts("enable_recursion", 0) != nil
	b.Invention = f.facts("enable_pi", 0) != nil
	b.NonDatalog = f.facts("non_datalog", 0) != nil
	if err := f.limits([]string{"max_clauses", "max_body", "max_vars", "max_recursive_calls"}, &b.MaxClauses, &b.MaxBody, &b.MaxVars, &b.MaxRecursion); err != nil {
		return err
	}
	predicates, err := f.popperPredicates(b.Recursion, examples)
	if err != nil {
		return err
	}
	if head, most := predicates[0], b.Limits().Vars; head.Symbol.Arity() > most {
		return head.Position.Errorf("the head %v alone has more variables than max_vars, which is %d", head.Symbol, most)
	}
	modes, err := f.popperModes(predicates)
	if err != nil {
		return err
	}
	b.Heads, b.Body = modes[:1:1], modes[1:]
	return f.constrain(b)
}

// popperPredicates returns the target, followed by the body predicates.
func (f *File) popperPredicates(recursion bool, examples Examples) ([]definite.Predicate, error) {
	heads, err := f.Heads(examples)
	if err != nil {
		return nil, err
	}
	if len(heads) > 1 {
		return nil, heads[1].Position.Errorf("Popper's space has one target, but this line declares %v and line %d declares %v",
			heads[1].Symbol, heads[0].Position.Line, heads[0].Symbol)
	}
	body, err := f.predicates("body_pred")
	if at := slices.IndexFunc(body, func(p definite.Predicate) bool { return p.Symbol == heads[0].Symbol }); at >= 0 {
		if !recursion {
			f.warn(body[at].Position, "a body may call the target %v only with enable_recursion", heads[0].Symbol)
		}
		body = slices.Delete(body, at, at+1)
	}
	return append(heads, body...), err
}

func (f *File) popperModes(predicates []definite.Predicate) ([]space.Mode, error) {
	typed, err := f.addTypes(predicates)
	if err != nil {
		return nil, err
	}
	directions, err := f.tuplesFor("direction", predicates)
	if err != nil {
		return nil, err
	}
	modes := make([]space.Mode, len(predicates))
	for i, p := range predicates {
		places := make([]space.Place, p.Symbol.Arity())
		for place := 0; typed && place < len(places); place++ {
			places[place].Type = p.Types[place]
		}
		if directions != nil {
			if err := direct(places, directions[i]); err != nil {
				return nil, err
			}
		}
		modes[i] = space.NewMode(p.Symbol.Name(), places...)
		modes[i].Position = p.Position
	}
	return modes, nil
}

func direct(places []space.Place, direction tuple) error {
	modes, err := direction.modes()
	for i, mode := range modes {
		if places[i].Role = space.Input; mode == herbrand.Out {
			places[i].Role = space.Output
		}
	}
	return err
}

// BodyPredicates returns the set of the predicates declared with body_pred.
func (f *File) BodyPredicates() (map[herbrand.Symbol]bool, error) {
	body, err := f.predicates("body_pred")
	set := map[herbrand.Symbol]bool{}
	for _, p := range body {
		set[p.Symbol] = true
	}
	return set, err
}
