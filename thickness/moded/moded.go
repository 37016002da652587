// Package moded is the framework of the linearly-moded and linearly-covering
// programs: definite clauses with local variables, whose calls are bounded in size
// through the modes of their predicates.
//
// Its search is complete. It returns the least consistent program of exactly the
// class that a bias declares, or proves that there is none, and its counts are
// exact. Facts are bounded only by the examples, so the class is infinite, and with
// at most m clauses it is predicted with at most ω×m mistakes (Jain and Sharma,
// Corollary 4).
package moded

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// The default bounds hold naive reverse and insertion sort, and still let the
// search prove quickly that nothing fits.
const (
	defaultClauses = 2
	defaultBody    = 2
	defaultDepth   = 1
	defaultBuild   = 1
)

type framework struct {
	definite.Semantics
	bias       definite.Bias
	class      classes.Class
	background *background

	maxClauses, maxBody, maxDepth, maxBuild int
	// widest and longestAtom are the largest arities of a symbol and of a predicate.
	widest, longestAtom int
	// shortestHead and shortestCall are the fewest symbols in a head and in a body atom.
	shortestHead, shortestCall int
	// manyConstants is the number in a sort from which a wildcard saves more than it costs.
	manyConstants int
}

// New returns the framework of a bias whose class is linearly_moded or
// linearly_covering. Each predicate that rules may use needs modes, and the
// background that they reach must be in the class too.
func New(bias definite.Bias) (thickness.Framework, error) {
	f, err := newFramework(bias)
	if err != nil {
		return nil, err
	}
	if err := f.background.checkSilentOn(bias.Heads[0].Symbol); err != nil {
		return nil, err
	}
	return f, nil
}

func newFramework(bias definite.Bias) (*framework, error) {
	class, ok := classes.Named(bias.Class)
	if !ok || !class.IsModed() {
		return nil, fmt.Errorf("the class is %q, and not linearly_moded or linearly_covering", bias.Class)
	}
	f := &framework{
		bias: bias, class: class, manyConstants: 3,
		maxClauses: bias.MaxClauses.Or(defaultClauses), maxBody: bias.MaxBody.Or(defaultBody),
		maxDepth: bias.MaxDepth.Or(defaultDepth), maxBuild: bias.MaxBuild.Or(defaultBuild),
	}
	if err := thickness.CheckMaxRules(f.maxClauses); err != nil {
		return nil, err
	}
	if f.maxBody >= definite.Infinite {
		return nil, fmt.Errorf("the class %v needs a finite max_body: without one, it has no mistake bound", class)
	}
	for _, symbol := range bias.Symbols {
		f.widest = max(f.widest, symbol.Term.Arity())
	}
	for _, p := range slices.Concat(bias.Heads, bias.Body) {
		f.longestAtom = max(f.longestAtom, p.Symbol.Arity())
	}
	f.shortestHead, f.shortestCall = bias.FewestSymbols()
	var err error
	if f.background, err = newBackground(class, bias); err != nil {
		return nil, err
	}
	f.Heads = symbols(bias.Heads)
	f.Background, err = f.background.program()
	return f, err
}

// advice names the limits that could make room for a program.
func (f *framework) advice() string {
	var limits []string
	for _, setting := range f.Class().Settings {
		if setting.Value != definite.FormatLimit(definite.Infinite) {
			limits = append(limits, setting.Name)
		}
	}
	return "raise " + strings.Join(limits, " or ")
}

func (f *framework) Class() thickness.Class {
	return thickness.NewClass(f.class.String(), f.maxClauses,
		thickness.Setting{Name: "max_body", Value: definite.FormatLimit(f.maxBody)},
		thickness.Setting{Name: "max_depth", Value: definite.FormatLimit(f.maxDepth)},
		thickness.Setting{Name: "max_build", Value: definite.FormatLimit(f.maxBuild)})
}

func (f *framework) NewSearch(sample *thickness.Sample, options thickness.Options) thickness.Search {
	return &search{framework: f, sample: sample, options: options, focus: focus{used: map[int]bool{}}, clauses: 1, literals: 1}
}

// Language returns the target's atoms in the least model.
func (f *framework) Language(p thickness.Program) thickness.Language {
	clauses, _ := definite.Clauses(p)
	for i, clause := range clauses {
		clauses[i] = matchAfterCalls(clause, f.background.witnesses[0])
	}
	return f.Semantics.Language(definite.NewProgram(clauses...))
}

// matchAfterCalls turns each q(In, f(X)) into q(In, Y), Y = f(X). Only inputs are
// bounded, so an output pattern that is passed down could grow for ever, as in
// p(A, B) :- p(A, s(B)).
func matchAfterCalls(clause herbrand.Clause, w classes.Witness) herbrand.Clause {
	var body []*herbrand.Term
	variables := clause.CountVariables()
	for _, atom := range clause.Body {
		args := slices.Clone(atom.Args())
		var matches []*herbrand.Term
		for i, arg := range args {
			if arg.Arity() > 0 && w[atom.Symbol()].Modes[i] == herbrand.Out {
				args[i] = herbrand.Var(variables)
				matches = append(matches, herbrand.Compound("=", args[i], arg))
				variables++
			}
		}
		body = append(append(body, herbrand.Apply(atom.Symbol(), args...)), matches...)
	}
	clause.Body = body
	return clause
}
