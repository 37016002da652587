package corpora

import (
	"slices"

	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/corpora/internal/spelling"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

// warnOfUndefined looks for body predicates that nothing defines. Generated biases
// often have a few, which only draw a warning; if all are so, that is an error.
func warnOfUndefined(b *space.Bias, background *consult.Loader) error {
	var body []definite.Predicate
	for _, mode := range b.Body {
		if mode.Atom.Symbol() != b.Heads[0].Atom.Symbol() {
			body = append(body, definite.Predicate{Symbol: mode.Atom.Symbol(), Position: mode.Position})
		}
	}
	missing, list, err := undefined(body, background)
	switch {
	case len(missing) == 0:
		return err
	case len(missing) == len(b.Body):
		return missing[0].Position.Errorf("the background defines none of the body predicates: %s", list)
	}
	background.Warnings = append(background.Warnings, missing[0].Position.Errorf("no clause can use what the background does not define: %s", list))
	return nil
}

// refuseUndefined is for the clause classes, whose counts would take in useless rules.
func refuseUndefined(body []definite.Predicate, background *consult.Loader) error {
	missing, list, err := undefined(body, background)
	if len(missing) == 0 {
		return err
	}
	return missing[0].Position.Errorf("the background does not define %s", list)
}

// undefined returns the predicates that neither the background nor the library
// defines, and their names for a message.
func undefined(body []definite.Predicate, background *consult.Loader) (missing []definite.Predicate, list string, err error) {
	defined := slices.Concat(background.Defined(), background.Dynamic)
	known := map[herbrand.Symbol]bool{}
	for _, symbol := range defined {
		known[symbol] = true
	}
	missing = slices.DeleteFunc(slices.Clone(body), func(p definite.Predicate) bool { return known[p.Symbol] })
	if len(missing) == 0 {
		return nil, "", nil
	}
	standard, err := library.Load(nil)
	if err != nil {
		return nil, "", err
	}
	if missing = slices.DeleteFunc(missing, func(p definite.Predicate) bool { return standard.Defines(p.Symbol) }); len(missing) == 0 {
		return nil, "", nil
	}
	var names []string
	for _, p := range missing {
		names = append(names, p.Symbol.String())
	}
	return missing, spelling.List(slices.Compact(names)) + spelling.Hint(names[0], alternatives(missing[0].Symbol, defined, body)...), nil
}

// alternatives returns the defined predicates that an undefined one may stand for:
// those with its name, and those that have no declaration of their own.
func alternatives(undefined herbrand.Symbol, defined []herbrand.Symbol, body []definite.Predicate) []string {
	declared := map[herbrand.Symbol]bool{}
	for _, p := range body {
		declared[p.Symbol] = true
	}
	var names []string
	for _, symbol := range defined {
		if !declared[symbol] || symbol.Name() == undefined.Name() {
			names = append(names, symbol.String())
		}
	}
	return names
}

// undefineTarget drops what the learned clauses replace: the target's declaration as
// dynamic and, as in Popper, its clauses. Aleph would keep those, so they stay to be refused.
func undefineTarget(b *space.Bias, background *consult.Loader) {
	target := b.Heads[0].Atom
	defines := func(c herbrand.Clause) bool { return c.Head.SameRoot(target) }
	switch at := slices.IndexFunc(background.Clauses, defines); {
	case at >= 0 && b.Dialect == space.Popper:
		background.Warnings = append(background.Warnings, background.Clauses[at].Position.Errorf(
			"the background's clauses for the target %v are left out, since the learned ones replace them", target.Symbol()))
	case at >= 0 || !slices.Contains(background.Dynamic, target.Symbol()):
		return
	}
	b.Background = slices.DeleteFunc(slices.Clone(b.Background), defines)
}
