package corpora

import (
	"slices"

	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/corpora/internal/spelling"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/thickness/popper/space"
)

// checkDefined looks for body predicates that nothing defines. Generated biases
// often have a few, which only draw a warning; if all are so, that is an error.
func checkDefined(b *space.Bias, background *consult.Loader) error {
	defined := slices.Concat(background.Defined(), background.Dynamic)
	known := map[herbrand.Symbol]bool{b.Heads[0].Atom.Symbol(): true}
	for _, symbol := range defined {
		known[symbol] = true
	}
	missing := slices.DeleteFunc(slices.Clone(b.Body), func(m space.Mode) bool { return known[m.Atom.Symbol()] })
	if len(missing) == 0 {
		return nil
	}
	standard, err := library.Load(nil)
	if err != nil {
		return err
	}
	if missing = slices.DeleteFunc(missing, func(m space.Mode) bool { return standard.Defines(m.Atom.Symbol()) }); len(missing) == 0 {
		return nil
	}
	var names []string
	for _, mode := range missing {
		names = append(names, mode.Atom.Symbol().String())
	}
	list := spelling.List(slices.Compact(names)) + spelling.Hint(names[0], alternatives(missing[0].Atom.Symbol(), defined, b.Body)...)
	if len(missing) == len(b.Body) {
		return missing[0].Position.Errorf("the background defines none of the body predicates: %s", list)
	}
	background.Warnings = append(background.Warnings, missing[0].Position.Errorf("no clause can use what the background does not define: %s", list))
	return nil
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

// alternatives returns the defined predicates that an undefined one may stand for:
// those with its name, and those that have no declaration of their own.
func alternatives(undefined herbrand.Symbol, defined []herbrand.Symbol, body []space.Mode) []string {
	declared := map[herbrand.Symbol]bool{}
	for _, mode := range body {
		declared[mode.Atom.Symbol()] = true
	}
	var names []string
	for _, symbol := range defined {
		if !declared[symbol] || symbol.Name() == undefined.Name() {
			names = append(names, symbol.String())
		}
	}
	return names
}
