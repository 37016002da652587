package space

import (
	"strconv"

	"github.com/thicket/thicket/thickness"
)

const (
	// defaultRecursion is one more call than Popper allows, which admits
	// transitive closure and recursion on trees.
	defaultRecursion = 2
	// Widest bounds the variables and the body of a clause in a recursive space,
	// where sets of them are machine words. No search gets near it.
	Widest = 64
)

// Recursive reports whether clauses may call learned predicates.
func (b *Bias) Recursive() bool { return b.Recursion || b.Invention }

// recursiveLimits adapts limits to a recursive space. There Popper's max_clauses
// bounds the programs that it generates, and it answers with a union of them.
func (b *Bias) recursiveLimits(limits Limits) Limits {
	limits.Body, limits.Vars = min(limits.Body, Widest), min(limits.Vars, Widest)
	limits.Proof = limits.Clauses
	if b.Dialect == Popper {
		limits.Clauses = max(limits.Clauses, DefaultClauses)
	}
	if b.Recursion {
		limits.Recursion = b.MaxRecursion.Or(defaultRecursion)
	}
	return limits
}

func (b *Bias) recursiveSettings(limits Limits) []thickness.Setting {
	var settings []thickness.Setting
	if limits.Proof < limits.Clauses {
		settings = append(settings, thickness.Setting{Name: "max_clauses_per_proof", Value: strconv.Itoa(limits.Proof)})
	}
	if b.Recursion {
		settings = append(settings, thickness.Setting{Name: "max_recursive_calls", Value: strconv.Itoa(limits.Recursion)})
	}
	return append(settings, thickness.Setting{Name: "growth", Value: "bounded by example and background"})
}
