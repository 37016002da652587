// Package popper is the framework of Popper's and Aleph's hypothesis spaces: finite
// classes of clauses over background knowledge.
//
// Its searches are exact. The least program is a consistent one with the fewest
// literals or, in the order [thickness.ByRules], the fewest clauses and then the
// fewest literals. Ties are broken by the search, in the same way on every run and
// on any number of cores.
package popper

import (
	"errors"
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/internal/datalog"
	"github.com/thicket/thicket/thickness/popper/internal/recursive"
	"github.com/thicket/thicket/thickness/popper/space"
)

// Bias declares a space of programs.
type Bias = space.Bias

type framework struct {
	// Semantics runs a program as the searches do: an ill-typed call fails.
	definite.Semantics
	bias       *Bias
	background *eval.Program
	class      thickness.Class
	// doubt is set if some body predicate had to be left out.
	doubt string
}

// New returns the framework that a bias declares. A body predicate that the
// background does not define has no true atoms.
func New(bias Bias) (thickness.Framework, error) {
	if err := bias.Check(); err != nil {
		return nil, err
	}
	if err := recursive.Check(&bias); err != nil {
		return nil, err
	}
	background, err := library.Load(bias.Background)
	if err != nil {
		return nil, err
	}
	f := &framework{bias: &bias, background: background}
	f.Heads, f.Background = []herbrand.Symbol{bias.Heads[0].Atom.Symbol()}, background.Forgiving(func(*eval.CallError) {})
	if err := f.checkBackground(); err != nil {
		return nil, err
	}
	rules, err := bias.BoundClauses()
	if err != nil {
		return nil, err
	}
	f.class = thickness.Class{Name: bias.Dialect.String(), MaxRules: bias.Limits().Clauses, Settings: bias.Settings(), Rules: rules}
	return f, nil
}

// checkBackground refuses a background that takes part in defining the target, and
// a body predicate that reaches an undefined one. One that calls the target is left
// out, since a search asks the background before it has a program.
func (f *framework) checkBackground() error {
	target := f.Heads[0]
	for _, c := range f.bias.Background {
		if c.Head.Symbol() == target {
			return c.Position.Errorf("the background defines the target %v, which only the learned clauses may do: rename one of them", target)
		}
	}
	var usable []space.Mode
	for _, mode := range f.bias.Body {
		symbol := mode.Atom.Symbol()
		if _, listed := f.background.Facts(symbol); !listed && symbol != target && f.background.Defines(symbol) {
			_, err := f.background.Reachable(symbol)
			if fault, ok := errors.AsType[*eval.CallError](err); ok && fault.Call.Symbol() == target {
				f.doubt = fmt.Sprintf("the body predicate %v calls the target, so clauses that use it were not searched", symbol)
				continue
			} else if err != nil {
				return err
			}
		}
		usable = append(usable, mode)
	}
	f.bias.Body = usable
	return nil
}

func (f *framework) Class() thickness.Class {
	class := f.class
	class.Settings = slices.Clone(class.Settings)
	return class
}

func (f *framework) NewSearch(sample *thickness.Sample, options thickness.Options) thickness.Search {
	return &search{counter: newCounter(f, sample), least: f.newFinder(f.bias, sample, options), options: options}
}

func (f *framework) newFinder(bias *Bias, sample *thickness.Sample, options thickness.Options) finder {
	if bias.Recursive() {
		return recursive.New(bias, f.background, sample, options)
	}
	return datalog.New(bias, f.background, sample, options)
}
