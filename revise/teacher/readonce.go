package teacher

import (
	"errors"

	"github.com/thicket/thicket/revise/formula"
)

// pair is the values of a node in the hypothesis and in the target, as two bits.
type pair uint8

const (
	inHypothesis pair = 1
	inTarget     pair = 2
	inBoth            = inHypothesis | inTarget
)

// costs gives, for each pair, the fewest variables that must leave their preferred
// value for a node to have it. It is a struct so that it stays in registers.
type costs struct{ neither, hypothesis, target, both int32 }

const impossible = 1 << 29

func (c costs) of(p pair) int32 { return c.inverted(p).neither }

// inverted returns the costs once the values in p are reversed.
func (c costs) inverted(p pair) costs {
	if p&inHypothesis != 0 {
		c = costs{c.hypothesis, c.neither, c.both, c.target}
	}
	if p&inTarget != 0 {
		c = costs{c.target, c.both, c.neither, c.hypothesis}
	}
	return c
}

// either returns the costs of the bitwise or of two independent pairs.
func either(a, b costs) costs {
	return costs{
		min(impossible, a.neither+b.neither),
		min(impossible, a.neither+b.hypothesis, a.hypothesis+min(b.neither, b.hypothesis)),
		min(impossible, a.neither+b.target, a.target+min(b.neither, b.target)),
		min(impossible, a.hypothesis+b.target, a.target+b.hypothesis,
			a.both+min(b.neither, b.hypothesis, b.target, b.both), b.both+min(a.neither, a.hypothesis, a.target)),
	}
}

// pairing compares two formulas that both come from the initial one by fixing
// variables. Operands share no variable, so their pairs combine freely, and one
// pass from the leaves up finds the counterexample nearest the preferred assignment.
type pairing struct {
	target  *Target
	tree    formula.Formula
	kept    formula.Set // the variables of the target
	costs   []costs     // a value is 0 where the node is not present
	present []pair      // which of the two formulas have anything of each node

	preferred formula.Set
	flips     formula.SetBuilder
}

func newPairing(t *Target) *pairing {
	return &pairing{target: t, tree: t.problem.Initial, kept: t.formula.Variables()}
}

func (p *pairing) compare(h formula.Formula) (bool, formula.Set, error) {
	f := p.target.formula
	if h.Equal(f) {
		return true, formula.Set{}, nil
	}
	p.preferred = p.target.preferred(h)
	p.price(h.Variables())
	// A constant is not present anywhere, and counts as 0; turn that into its value.
	var constants pair
	if h.IsConstant() && h.Holds(formula.Set{}) {
		constants |= inHypothesis
	}
	if f.IsConstant() && f.Holds(formula.Set{}) {
		constants |= inTarget
	}
	root := p.costs[formula.Root]
	want, other := inTarget^constants, inHypothesis^constants
	if root.of(other) < root.of(want) || root.of(other) == root.of(want) && p.target.choose(2) == 1 {
		want = other
	}
	if root.of(want) < impossible {
		p.trace(formula.Root, want)
	}
	if x := p.preferred.Flip(p.flips.Set()); h.Holds(x) != f.Holds(x) {
		return false, x, nil
	}
	if revision, err := p.target.problem.RevisionTo(h); err == nil && revision.Formula.Equal(f) {
		return true, formula.Set{}, nil // but for the order of operands
	}
	return false, formula.Set{}, errors.New("the hypothesis is not the initial formula with some variables fixed")
}

// price fills in the costs, given the variables of the hypothesis.
func (p *pairing) price(hypothesis formula.Set) {
	tree, end := p.tree, p.tree.End(formula.Root)
	if p.costs == nil {
		p.costs, p.present = make([]costs, end), make([]pair, end)
	}
	for u := end - 1; u >= formula.Root; u-- {
		if tree.Kind(u) == formula.Leaf {
			p.priceLeaf(u, hypothesis)
			continue
		}
		sum, present := costs{0, impossible, impossible, impossible}, pair(0)
		for v, end := u+1, tree.End(u); v < end; v = tree.End(v) {
			sum, present = either(sum, p.deciding(v, tree.Kind(u))), present|p.present[v]
		}
		p.present[u] = present
		p.costs[u] = sum.inverted(p.inversion(u, tree.Kind(u)))
	}
}

func (p *pairing) priceLeaf(u formula.Node, hypothesis formula.Set) {
	l, present := p.tree.Literal(u), pair(0)
	if hypothesis.Has(l.Variable()) {
		present |= inHypothesis
	}
	if p.kept.Has(l.Variable()) {
		present |= inTarget
	}
	var whenFalse int32
	if l.Holds(p.preferred) {
		whenFalse = 1
	}
	c := costs{whenFalse, impossible, impossible, impossible}
	switch present {
	case inBoth:
		c.both = 1 - whenFalse
	case inHypothesis:
		c.hypothesis = 1 - whenFalse
	case inTarget:
		c.target = 1 - whenFalse
	default:
		c.neither = 0
	}
	p.costs[u], p.present[u] = c, present
}

// inversion returns the values of u to invert so that a bit is 1 where u decides a
// gate of the given kind. After that, both kinds of gate are a bitwise or.
func (p *pairing) inversion(u formula.Node, gate formula.Kind) pair {
	if gate == formula.And {
		return p.present[u]
	}
	return 0
}

func (p *pairing) deciding(u formula.Node, gate formula.Kind) costs {
	return p.costs[u].inverted(p.inversion(u, gate))
}

// trace collects the flips that give u the wanted pair at the least cost.
func (p *pairing) trace(u formula.Node, want pair) {
	kind := p.tree.Kind(u)
	if p.costs[u].of(want) == 0 {
		return
	}
	if kind == formula.Leaf {
		p.flips.Add(p.tree.Literal(u).Variable())
		return
	}
	type prefix struct {
		before costs // of the operands before this one
		next   formula.Node
	}
	var operands []prefix
	sum := costs{0, impossible, impossible, impossible}
	for v := u + 1; v < p.tree.End(u); v = p.tree.End(v) {
		operands = append(operands, prefix{sum, v})
		sum = either(sum, p.deciding(v, kind))
	}
	want ^= p.inversion(u, kind)
	for i := len(operands) - 1; i >= 0; i-- {
		v := operands[i].next
		var own pair
		want, own = p.share(want, operands[i].before, p.deciding(v, kind))
		p.trace(v, own^p.inversion(v, kind))
	}
}

// share returns the cheapest two pairs whose bitwise or is want.
func (p *pairing) share(want pair, a, b costs) (first, second pair) {
	least, ties := int32(impossible), 0
	for i := range inBoth + 1 {
		for j := range inBoth + 1 {
			if cost := a.of(i) + b.of(j); i|j == want && cost <= least {
				if cost < least {
					least, ties = cost, 0
				}
				if ties++; ties == 1 || p.target.choose(ties) == ties-1 {
					first, second = i, j
				}
			}
		}
	}
	return first, second
}
