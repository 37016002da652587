package definite

import (
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
)

// Rule is a definite clause as a [thickness.Rule].
type Rule struct {
	clause herbrand.Clause
	text   string
	size   thickness.Size
}

// NewRule returns the rule for a clause that is in its framework's canonical form.
func NewRule(canonical herbrand.Clause) *Rule {
	size := thickness.Size{Literals: canonical.Literals(), Symbols: canonical.Head.Size(), Variables: canonical.CountVariables()}
	for _, atom := range canonical.Body {
		size.Symbols += atom.Size()
	}
	return &Rule{canonical, canonical.String(), size}
}

// Clause returns the clause.
func (r *Rule) Clause() herbrand.Clause { return r.clause }

// String returns the clause as Prolog text.
func (r *Rule) String() string { return r.text }

// Size counts predicate symbols among the symbols.
func (r *Rule) Size() thickness.Size { return r.size }

// NewProgram returns the program of the given canonical clauses.
func NewProgram(canonical ...herbrand.Clause) thickness.Program {
	rules := make([]thickness.Rule, len(canonical))
	for i, clause := range canonical {
		rules[i] = NewRule(clause)
	}
	return thickness.NewProgram(rules...)
}

// Clauses returns the clauses of a program, and false if its rules are of another
// kind, such as patterns.
func Clauses(p thickness.Program) ([]herbrand.Clause, bool) {
	clauses := make([]herbrand.Clause, len(p))
	for i, rule := range p {
		r, ok := rule.(*Rule)
		if !ok {
			return nil, false
		}
		clauses[i] = r.clause
	}
	return clauses, true
}
