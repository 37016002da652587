// Package linear is the framework of the linear, hereditary and reductive
// programs: definite clauses whose body atoms are bounded in size by their heads.
//
// Its search is complete. It returns the least consistent program of exactly the
// class that a bias declares, or proves that there is none, and its counts are
// exact. Facts are bounded only by the examples, so the class is infinite, and
// with at most m clauses it is predicted with at most ω×m mistakes (Jain and
// Sharma, Corollary 3). The one exception is reported: a background call that the
// evaluator cannot decide leaves a result in doubt.
package linear

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// The default bounds hold the usual relations on numbers, lists and trees, and
// still let the search prove quickly that nothing fits.
const (
	defaultClauses = 3
	defaultDepth   = 2
	defaultBuild   = 0
)

type framework struct {
	definite.Semantics
	bias                                              definite.Bias
	class                                             classes.Class
	maxClauses, maxBody, maxDepth, maxBuild, maxCalls int
}

// New returns the framework of a bias whose class is linear, hereditary or
// reductive. The background that rules can reach must be in that class too.
func New(bias definite.Bias) (thickness.Framework, error) {
	class, ok := classes.Named(bias.Class)
	if !ok || class.IsModed() {
		return nil, fmt.Errorf("the class is %q, and not linear, hereditary or reductive", bias.Class)
	}
	f := &framework{
		bias: bias, class: class,
		maxClauses: bias.MaxClauses.Or(defaultClauses), maxBody: bias.MaxBody.Or(defaultBody(bias)),
		maxCalls: bias.MaxCalls.Or(definite.Infinite),
		maxDepth: bias.MaxDepth.Or(defaultDepth), maxBuild: bias.MaxBuild.Or(defaultBuild),
	}
	if err := thickness.CheckMaxRules(f.maxClauses); err != nil {
		return nil, err
	}
	var err error
	if f.Semantics, err = loadBackground(bias, class); err != nil {
		return nil, err
	}
	return f, nil
}

// defaultBody allows one call. It allows two if there is background to test, or a
// symbol that may branch as trees do.
func defaultBody(bias definite.Bias) int {
	branches := func(c definite.Constructor) bool { return c.Term.Arity() > 1 && !c.Term.IsCons() }
	if len(bias.Body) > 0 || slices.ContainsFunc(bias.Symbols, branches) {
		return 2
	}
	return 1
}

func (f *framework) Class() thickness.Class {
	limit := func(name string, n int) thickness.Setting {
		return thickness.Setting{Name: name, Value: definite.FormatLimit(n)}
	}
	settings := []thickness.Setting{limit("max_body", f.maxBody), limit("max_depth", f.maxDepth), limit("max_build", f.maxBuild)}
	if f.bias.MaxCalls.IsSet() {
		settings = append(settings, limit("max_recursive_calls", f.maxCalls))
	}
	return thickness.NewClass(f.class.String(), f.maxClauses, settings...)
}

// advice names the limits that could make room for a program.
func (f *framework) advice() string {
	advice := "raise max_clauses"
	for _, setting := range f.Class().Settings[1:] {
		if setting.Value != definite.FormatLimit(definite.Infinite) {
			advice += " or " + setting.Name
		}
	}
	return advice
}
