// Package brute computes Min, Z and the counter of Theorem 1 straight from their
// definitions: it lists every rule of a class and tries every set of them. It
// shares no pruning with the searches, and is the oracle that they are checked
// against.
package brute

import (
	"iter"
	"slices"

	"github.com/thicket/thicket/thickness"
)

// Oracle is a class of programs, given as a plain list of rules.
type Oracle struct {
	// Rules holds each rule once. It must include every rule that can take part
	// in deriving a positive example; any others change no answer.
	Rules []thickness.Rule
	// MaxRules is m.
	MaxRules int
	// Language returns the membership test of Lang(p). It may not keep p beyond
	// the life of the test.
	Language func(p thickness.Program) func(x thickness.Object) bool
	// AnyTie says that a search may return any of the programs that have the
	// fewest rules and then the fewest literals.
	AnyTie bool
}

// Counter is the ordinal ω×Omega + Finite.
type Counter struct{ Omega, Finite int }

// subsets yields each set of j rules, in a slice that it reuses.
func (o Oracle) subsets(j int) iter.Seq[thickness.Program] {
	return func(yield func(thickness.Program) bool) {
		var extend func(p thickness.Program, from int) bool
		extend = func(p thickness.Program, from int) bool {
			if len(p) == j {
				return yield(p)
			}
			for i := from; i < len(o.Rules); i++ {
				if !extend(append(p, o.Rules[i]), i+1) {
					return false
				}
			}
			return true
		}
		extend(make(thickness.Program, 0, j), 0)
	}
}

// Fits reports whether p gives each example its label.
func (o Oracle) Fits(p thickness.Program, examples []thickness.Example) bool {
	contains := o.Language(p)
	for _, example := range examples {
		if contains(example.Object) != example.Label {
			return false
		}
	}
	return true
}

// Z returns Z_j: the programs of j rules that fit the examples.
func (o Oracle) Z(examples []thickness.Example, j int) []thickness.Program {
	var z []thickness.Program
	for p := range o.subsets(j) {
		if o.Fits(p, examples) {
			z = append(z, thickness.NewProgram(p...))
		}
	}
	return z
}

// Level returns the least j for which Z_j is not empty, and that Z_j. If there
// is none, j is m+1.
func (o Oracle) Level(examples []thickness.Example) (int, []thickness.Program) {
	return o.levelFrom(1, examples)
}

func (o Oracle) levelFrom(j int, examples []thickness.Example) (int, []thickness.Program) {
	for ; j <= o.MaxRules; j++ {
		if z := o.Z(examples, j); len(z) > 0 {
			return j, z
		}
	}
	return j, nil
}

// Least returns the least program of at most m rules that fits the examples, or nil.
func (o Oracle) Least(examples []thickness.Example, order thickness.Order) thickness.Program {
	j, z := o.Level(examples)
	for j++; order == thickness.BySize && j <= o.MaxRules; j++ {
		z = append(z, o.Z(examples, j)...)
	}
	if len(z) == 0 {
		return nil
	}
	return slices.MinFunc(z, order.Compare)
}

// LeastOf returns the members of z that a search may call the least.
func (o Oracle) LeastOf(z []thickness.Program) []thickness.Program {
	if len(z) == 0 {
		return nil
	}
	least := slices.MinFunc(z, thickness.ByRules.Compare)
	if !o.AnyTie {
		return []thickness.Program{least}
	}
	return slices.DeleteFunc(slices.Clone(z), func(p thickness.Program) bool { return p.Size().Literals > least.Size().Literals })
}

// Min returns the members of Min_X that have j rules, for X the positive examples.
func (o Oracle) Min(examples []thickness.Example, j int) []thickness.Program {
	x := Positives(examples)
	return slices.DeleteFunc(o.Z(x, j), func(p thickness.Program) bool { return !o.Minimal(p, x) })
}

// Minimal reports whether no proper subset of p covers the positive examples x.
// Lang is monotonic, so only the largest subsets need be tried.
func (o Oracle) Minimal(p thickness.Program, x []thickness.Example) bool {
	for i := range p {
		if o.Fits(slices.Delete(slices.Clone(p), i, i+1), x) {
			return false
		}
	}
	return true
}

// Positives returns the examples that are labelled true.
func Positives(examples []thickness.Example) []thickness.Example {
	return slices.DeleteFunc(slices.Clone(examples), func(e thickness.Example) bool { return !e.Label })
}

// A Stage is the state of the predictor of Theorem 1 after some examples.
type Stage struct {
	// Level is the least j for which Z_j is not empty. It is 0 before the first
	// positive example, and m+1 if no program fits.
	Level int
	Z     []thickness.Program
}

// Stages returns the stage after each example.
func (o Oracle) Stages(examples []thickness.Example) []Stage {
	stages := make([]Stage, len(examples))
	var now Stage
	for n, example := range examples {
		now.Z = slices.DeleteFunc(slices.Clone(now.Z), func(p thickness.Program) bool {
			return !o.Fits(p, examples[n:n+1])
		})
		if len(now.Z) == 0 && (now.Level > 0 || example.Label) {
			now.Level, now.Z = o.levelFrom(min(now.Level, o.MaxRules)+1, examples[:n+1])
		}
		stages[n] = now
	}
	return stages
}

// Counters returns the exact counter after each example. It ends early, with 0,
// at the example after which no program fits.
func (o Oracle) Counters(examples []thickness.Example) []Counter {
	var counters []Counter
	for _, stage := range o.Stages(examples) {
		if counters = append(counters, o.Counter(stage)); stage.Level > o.MaxRules {
			break
		}
	}
	return counters
}

// Counter returns ω×(m−j) + |Z_j| − 1 for a stage, or 0 outside the class.
func (o Oracle) Counter(stage Stage) Counter {
	return Counter{max(o.MaxRules-stage.Level, 0), max(len(stage.Z)-1, 0)}
}
