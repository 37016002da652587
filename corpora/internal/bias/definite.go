package bias

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/definite"
)

// Examples yields the objects of the example file with their positions. Defaults
// are drawn from it, and so never from a label.
type Examples = iter.Seq2[*herbrand.Term, herbrand.Position]

// Definite completes the bias of one of the five clause classes. The limits that
// are set already override those of the file.
func (f *File) Definite(b *definite.Bias, background *consult.Loader, examples Examples) error {
	b.Class, b.Position, b.Background = f.Class, f.Position, background.Clauses
	err := f.limits([]string{"max_clauses", "max_body", "max_depth", "max_build"}, &b.MaxClauses, &b.MaxBody, &b.MaxDepth, &b.MaxBuild)
	if err == nil && !strings.HasPrefix(f.Class, "linearly_") {
		b.MaxCalls, err = f.Limit("max_recursive_calls", b.MaxCalls)
	}
	if err != nil {
		return err
	}
	if b.Heads, err = f.Heads(examples); err != nil {
		return err
	}
	if b.Body, err = f.callable(b.Heads, background); err != nil {
		return err
	}
	all := slices.Concat(b.Heads, b.Body)
	if _, err = f.addTypes(all); err != nil {
		return err
	}
	b.Heads, b.Body = slices.Clip(all[:len(b.Heads)]), all[len(b.Heads):]
	if b.Modes, err = f.modes(all, background.Modes); err != nil {
		return err
	}
	b.Symbols, err = f.symbols(all, examples)
	return err
}

// callable returns the background predicates that rules may call: those declared,
// or if none is, all that the background defines.
func (f *File) callable(heads []definite.Predicate, background *consult.Loader) ([]definite.Predicate, error) {
	body, err := f.predicates("body_pred")
	if body == nil {
		for _, symbol := range background.Defined() {
			body = append(body, definite.Predicate{Symbol: symbol, Position: f.Position})
		}
	}
	return slices.DeleteFunc(body, func(p definite.Predicate) bool {
		return slices.ContainsFunc(heads, func(head definite.Predicate) bool { return head.Symbol == p.Symbol })
	}), err
}

// modes adds the directions to the background's modes.
func (f *File) modes(predicates []definite.Predicate, background herbrand.Modes) (herbrand.Modes, error) {
	tuples, bySymbol, err := f.tuples("direction")
	if err != nil {
		return nil, err
	}
	all := maps.Clone(background)
	for _, t := range tuples {
		modes, err := t.modes()
		if err != nil {
			return nil, err
		}
		if earlier, ok := all[t.symbol()]; ok && !slices.Equal(earlier, modes) {
			return nil, t.Position.Errorf("%v has another mode already, and a predicate has only one", t.symbol())
		}
		for _, p := range predicates {
			if p.Symbol.Name() == t.symbol().Name() && bySymbol[p.Symbol] == nil && background[p.Symbol] == nil {
				return nil, wrongLength(t, p)
			}
		}
		all[t.symbol()] = modes
	}
	if tuples != nil && !strings.HasPrefix(f.Class, "linearly_") {
		f.warn(tuples[0].Position, "directions have no meaning in the class %s", f.Class)
	}
	return all, nil
}
