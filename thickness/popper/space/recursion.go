package space

import (
	"slices"
	"strconv"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
)

const (
	// defaultRecursion is one more call than Popper allows, which admits
	// transitive closure and recursion on trees.
	defaultRecursion = 2
	// MaxAtoms bounds the calls and answers that one example may lead to, beyond a
	// few for each of its symbols, where the background builds terms. Sound programs
	// stay far below it; those that list the sublists of a list do not.
	MaxAtoms = 1 << 15
	// Widest bounds the variables and the body of a clause in a recursive space,
	// where sets of them are machine words. No search gets near it.
	Widest = 64
)

// Recursive reports whether clauses may call learned predicates.
func (b *Bias) Recursive() bool { return b.Recursion || b.Invention }

// OnlyFacts reports whether the background defines each body predicate by ground
// facts alone.
func (b *Bias) OnlyFacts() bool {
	defined, computed := map[herbrand.Symbol]bool{b.Heads[0].Atom.Symbol(): true}, map[herbrand.Symbol]bool{}
	var last herbrand.Symbol
	for _, c := range b.Background {
		if symbol := c.Head.Symbol(); !c.IsFact() || !c.Head.Ground() {
			computed[symbol] = true
		} else if symbol != last {
			defined[symbol], last = true, symbol
		}
	}
	return !slices.ContainsFunc(b.Body, func(mode Mode) bool { return !defined[mode.Atom.Symbol()] || computed[mode.Atom.Symbol()] })
}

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
	if b.Invention {
		limits.Invented = min(limits.Proof, Widest) - 1
	}
	return limits
}

func (b *Bias) recursiveSettings(limits Limits) []thickness.Setting {
	var settings []thickness.Setting
	if b.Dialect == Popper {
		settings = append(settings, thickness.Setting{Name: "max_clauses_in_union", Value: strconv.Itoa(limits.Clauses)})
	}
	if b.Recursion {
		settings = append(settings, thickness.Setting{Name: "max_recursive_calls", Value: strconv.Itoa(limits.Recursion)})
	}
	if b.Invention {
		settings = append(settings, thickness.Setting{Name: "invented_predicates", Value: "fewer than max_clauses"})
	}
	if !b.OnlyFacts() {
		settings = append(settings, thickness.Setting{Name: "growth", Value: "bounded"},
			thickness.Setting{Name: "max_atoms", Value: strconv.Itoa(MaxAtoms)})
		calls := "well-typed"
		if b.Heads[0].Undirected() {
			calls += " with ground answers"
		}
		settings = append(settings, thickness.Setting{Name: "background_calls", Value: calls})
	}
	return settings
}
