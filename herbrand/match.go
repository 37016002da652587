package herbrand

import (
	"iter"
	"slices"
)

// Substitution maps a variable's index to its value; nil leaves it unbound.
type Substitution []*Term

// Match extends s so that it takes pattern to t, and reports whether it can.
// Variables of t count as constants. s needs a place for every variable of
// pattern, and holds no useful bindings after a failure.
func (s Substitution) Match(pattern, t *Term) bool {
	for pattern.open {
		if pattern.kind == KindVariable {
			if bound := s[pattern.value]; bound != nil {
				return bound.Equal(t)
			}
			s[pattern.value] = t
			return true
		}
		if pattern.symbol != t.symbol {
			return false
		}
		last := len(pattern.args) - 1
		for i := range last {
			if !s.Match(pattern.args[i], t.args[i]) {
				return false
			}
		}
		pattern, t = pattern.args[last], t.args[last]
	}
	return pattern.Equal(t)
}

// Apply returns t with each bound variable replaced by its value.
func (s Substitution) Apply(t *Term) *Term {
	return t.MapVariables(func(v *Term) *Term {
		if v.Index() < len(s) && s[v.value] != nil {
			return s[v.value]
		}
		return v
	})
}

// Subsumes reports whether t is an instance of pattern.
func Subsumes(pattern, t *Term) bool {
	return make(Substitution, CountVariables(pattern)).Match(pattern, t)
}

// MapVariables returns t with each variable occurrence, from left to right,
// replaced by what f gives for it. Ground subterms are shared.
func (t *Term) MapVariables(f func(v *Term) *Term) *Term {
	// Last arguments are followed in a loop, so long lists need no deep stack.
	type cell struct {
		symbol Symbol
		args   []*Term
	}
	spine := make([]cell, 0, 4)
	for t.open && t.kind == KindCompound {
		last := len(t.args) - 1
		args := make([]*Term, last+1)
		for i := range last {
			args[i] = t.args[i].MapVariables(f)
		}
		spine = append(spine, cell{t.symbol, args})
		t = t.args[last]
	}
	if t.open {
		t = f(t)
	}
	for _, c := range slices.Backward(spine) {
		c.args[len(c.args)-1] = t
		t = Apply(c.symbol, c.args...)
	}
	return t
}

// Subterms yields t and every subterm of it, parents first, from left to right.
func (t *Term) Subterms() iter.Seq[*Term] {
	return func(yield func(*Term) bool) { t.walk(false, yield) }
}

// Variables yields each occurrence of a variable in t, from left to right.
func (t *Term) Variables() iter.Seq[*Term] {
	return func(yield func(*Term) bool) {
		t.walk(true, func(u *Term) bool { return !u.IsVar() || yield(u) })
	}
}

func (t *Term) walk(skipGround bool, visit func(*Term) bool) bool {
	for t.open || !skipGround {
		if !visit(t) {
			return false
		}
		last := len(t.args) - 1
		if last < 0 {
			break
		}
		for _, arg := range t.args[:last] {
			if !arg.walk(skipGround, visit) {
				return false
			}
		}
		t = t.args[last]
	}
	return true
}

// CountVariables returns one more than the highest variable index in terms: the
// length that a [Substitution] for them needs.
func CountVariables(terms ...*Term) int {
	count := 0
	for _, t := range terms {
		for v := range t.Variables() {
			count = max(count, v.Index()+1)
		}
	}
	return count
}

// Depth returns 0 for a variable or constant, and otherwise one more than the
// depth of the deepest argument.
func (t *Term) Depth() int {
	depth := 0
	for level := 1; len(t.args) > 0; level++ {
		last := len(t.args) - 1
		depth = max(depth, level)
		for _, arg := range t.args[:last] {
			depth = max(depth, level+arg.Depth())
		}
		t = t.args[last]
	}
	return depth
}
