// Package angluin matches and searches for Angluin patterns: sequences of
// letters and variables, in which a variable stands for a non-empty string.
//
// The searches are complete. They walk the patterns of one length from the
// most general down, and drop a branch only when every pattern in it misses a
// positive string or matches a negative one.
package angluin

import "slices"

// A Symbol is a letter, if it is not negative, or a variable.
type Symbol int32

// Separator joins the arguments of an atom into one string. A pattern with as
// many separators as the string can match only argument by argument.
const Separator Symbol = 0

// Variable returns the variable whose first occurrence is at position.
// Naming variables so gives patterns that differ only in names one form.
func Variable(position int) Symbol { return Symbol(-1 - position) }

// IsVariable reports whether s is a variable.
func (s Symbol) IsVariable() bool { return s < 0 }

// Position returns where the variable s first occurs.
func (s Symbol) Position() int { return int(-1 - s) }

// A Pattern is a string of letters and variables, named as by [Variable].
type Pattern []Symbol

// Variables returns the number of distinct variables.
func (p Pattern) Variables() int {
	n := 0
	for i, s := range p {
		if s == Variable(i) {
			n++
		}
	}
	return n
}

// A merge replaces a variable by a letter or by an earlier variable. Every
// pattern arises by merges from the one of its length whose variables all differ.
type merge struct{ variable, by Symbol }

// mergeOf returns the merge that makes a and b, not both letters, one symbol.
func mergeOf(a, b Symbol) merge { return merge{min(a, b), max(a, b)} }

// apply stores p, after the merge, in the memory of into.
func (m merge) apply(p, into Pattern) Pattern {
	into = append(into[:0], p...)
	for i := m.variable.Position(); i < len(into); i++ {
		if into[i] == m.variable {
			into[i] = m.by
		}
	}
	return into
}

// remaining returns the merges of open that are still open once m is made:
// the joined symbol may merge only with what both of its parts could.
func (m merge) remaining(open, into []merge) []merge {
	var buffer [32]Symbol
	partners := buffer[:0]
	for _, o := range open {
		if other, ok := o.partner(m.variable); ok {
			partners = append(partners, other)
		}
	}
	into = into[:0]
	for _, o := range open {
		if _, ok := o.partner(m.variable); ok {
			continue
		}
		if other, ok := o.partner(m.by); !ok || slices.Contains(partners, other) {
			into = append(into, o)
		}
	}
	return into
}

// partner returns the symbol that m joins with s, if there is one.
func (m merge) partner(s Symbol) (Symbol, bool) {
	if m.variable == s {
		return m.by, true
	}
	return m.variable, m.by == s
}
