package revise

import (
	"sort"

	"github.com/thicket/thicket/revise/formula"
)

// findPaper is the paper's FindConstant. It descends through subformulas on which
// the target differs from g at x, each at most two thirds of the last, and only
// through those that are not constant.
func findPaper(d *dialogue, g formula.Formula, x formula.Set) (formula.Formula, bool) {
	for u := (place{Formula: g}); ; {
		if u.Kind(formula.Root) == formula.Leaf {
			return u.Formula, !u.Holds(x)
		}
		if u.askFilled(d, false) {
			return u.Formula, true
		}
		if !u.askFilled(d, true) {
			return u.Formula, false
		}
		p := descend(u)
		r := len(p.steps) - 1
		last := p.at(r)
		if c := last.askFilled(d, false); last.askFilled(d, true) == c {
			return p.growFormula(d, c), c
		}
		if last.differs(d, x) {
			u = last
		} else {
			u = p.findNewForm(d, x)
		}
	}
}

// place is a subformula, with an assignment to the other variables under which
// the whole hypothesis has its value.
type place struct {
	formula.Formula
	around formula.Set
}

func (u place) askFilled(d *dialogue, value bool) bool {
	return d.member(u.around.Union(u.Filled(value)))
}

// differs reports whether the target's version of u has another value at x.
func (u place) differs(d *dialogue, x formula.Set) bool {
	return d.member(u.around.Union(x.Intersect(u.Variables()))) != u.Holds(x)
}

// path leads down from a subformula, through larger halves.
type path struct {
	top   place
	steps []step // the first is the top itself
}

// step goes to one half of a gate. The paper's gates are binary, so a wider one is
// taken as a balanced tree of them.
type step struct {
	half, sibling span
	neutral       bool
}

// span is one operand, or several of one gate in a row.
type span struct {
	kind     formula.Kind // of that gate
	from, to formula.Node
	leaves   int
}

// descend returns the path to the first subformula with at most 2/3 of the leaves of u.
func descend(u place) path {
	before := make([]int32, u.End(formula.Root)+1) // the leaves before each node
	for v := range u.End(formula.Root) {
		if before[v+1] = before[v]; u.Kind(v) == formula.Leaf {
			before[v+1]++
		}
	}
	newSpan := func(kind formula.Kind, from, to formula.Node) span {
		return span{kind, from, to, int(before[to] - before[from])}
	}
	whole := newSpan(formula.And, formula.Root, u.End(formula.Root))
	p := path{u, []step{{half: whole}}}
	for s := whole; 3*s.leaves > 2*whole.leaves; s = p.steps[len(p.steps)-1].half {
		if u.End(s.from) == s.to {
			s = newSpan(u.Kind(s.from), s.from+1, s.to)
		}
		cut := u.End(s.from)
		for next := u.End(cut); next < s.to && 2*int(before[next]-before[s.from]) <= s.leaves; next = u.End(cut) {
			cut = next
		}
		larger, smaller := newSpan(s.kind, s.from, cut), newSpan(s.kind, cut, s.to)
		if larger.leaves < smaller.leaves {
			larger, smaller = smaller, larger
		}
		p.steps = append(p.steps, step{larger, smaller, s.kind.Neutral()})
	}
	return p
}

// at returns the subformula that j steps lead to.
func (p path) at(j int) place { return p.enter(j, p.steps[j].half, p.steps[j].sibling) }

// beside returns its sibling.
func (p path) beside(j int) place { return p.enter(j, p.steps[j].sibling, p.steps[j].half) }

func (p path) enter(j int, inside, other span) place {
	var around formula.SetBuilder
	for i := 1; i <= j; i++ {
		hanging := p.steps[i].sibling
		if i == j {
			hanging = other
		}
		for v := hanging.from; v < hanging.to; v = p.top.End(v) {
			p.top.At(v).Fill(&around, p.steps[i].neutral)
		}
	}
	return place{p.top.Between(inside.kind, inside.from, inside.to), p.top.around.Union(around.Set())}
}

// growFormula returns the highest subformula on the path that has the constant
// value c, given that the last has it and the first has not.
func (p path) growFormula(d *dialogue, c bool) formula.Formula {
	k := 1 + sort.Search(len(p.steps)-2, func(i int) bool { return p.at(i+1).askFilled(d, !c) == c })
	return p.at(k).Formula
}

// findNewForm returns a sibling of the path that differs at x, given that the first
// subformula on it does and the last does not. The search is weighted, so that the
// queries it takes are repaid by the smallness of what it finds.
func (p path) findNewForm(d *dialogue, x formula.Set) place {
	weight := func(j int) int { return p.steps[j-1].sibling.leaves + p.steps[j].sibling.leaves }
	low, high := 2, len(p.steps)-1
	for low <= high {
		total := 0
		for j := low; j <= high; j++ {
			total += weight(j)
		}
		l := low
		for sum := weight(l); 2*sum < total; sum += weight(l) {
			l++
		}
		if p.at(l-1).differs(d, x) {
			low = l + 1
		} else {
			high = l - 1
		}
	}
	return p.beside(low - 1)
}
