package space

import (
	"cmp"
	"strconv"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// Limits are the bounds in force: those of a bias, or else the defaults. Each
// may be [definite.Infinite].
type Limits struct {
	Clauses, Body, Vars, Depth int
	// In a recursive space, Proof bounds the clauses that the proof of a positive
	// example uses, and Recursion the calls that a clause makes to its own predicate.
	Proof, Recursion int
	// Invented bounds the new predicates of a program.
	Invented int
}

// DefaultClauses stands in for the bound that Popper and Aleph do not have: the
// predictor's counter needs one. It is far above what people read as a theory.
const DefaultClauses = 64

// Limits returns the bounds in force. The defaults are Popper's and Aleph's own.
func (b *Bias) Limits() Limits {
	defaults := Limits{Clauses: DefaultClauses, Body: 10, Vars: 6, Depth: definite.Infinite}
	switch {
	case b.Dialect == Aleph:
		defaults.Body, defaults.Vars, defaults.Depth = 3, definite.Infinite, 2
	case b.Recursion || b.Invention:
		defaults.Clauses = 2
	}
	limits := Limits{
		Clauses: b.MaxClauses.Or(defaults.Clauses),
		Body:    b.MaxBody.Or(defaults.Body),
		Vars:    b.MaxVars.Or(defaults.Vars),
		Depth:   b.MaxDepth.Or(defaults.Depth),
	}
	if b.Recursive() {
		return b.recursiveLimits(limits)
	}
	return limits
}

// Settings returns the bounds in force under the names that the dialect gives them.
func (b *Bias) Settings() []thickness.Setting {
	limits := b.Limits()
	settings := []thickness.Setting{{Name: "max_clauses", Value: strconv.Itoa(cmp.Or(limits.Proof, limits.Clauses))}}
	add := func(name string, limit int) {
		if limit < definite.Infinite {
			settings = append(settings, thickness.Setting{Name: name, Value: strconv.Itoa(limit)})
		}
	}
	if b.Dialect == Aleph {
		add("clauselength", limits.Body+1)
		add("i", limits.Depth)
	} else {
		add("max_body", limits.Body)
	}
	add("max_vars", limits.Vars)
	if b.Recursive() {
		settings = append(settings, b.recursiveSettings(limits)...)
	} else if b.Heads[0].Undirected() && !b.OnlyFacts() {
		settings = append(settings, thickness.Setting{Name: "background_calls", Value: "with ground answers"})
	}
	return settings
}
