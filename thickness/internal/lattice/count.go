package lattice

import (
	"math/big"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// Counter counts generalisations without listing them, and remembers what it can.
type Counter struct {
	signature *Signature
	known     map[string]*big.Int
	bells     []*big.Int // the numbers of partitions of sets
	triangle  []*big.Int // the latest row of Bell's triangle
}

// maxRemembered keeps the counts that a Counter remembers to some tens of megabytes.
const maxRemembered = 1 << 17

// NewCounter returns a counter for the patterns of a signature.
func NewCounter(signature *Signature) *Counter {
	one := big.NewInt(1)
	return &Counter{signature, map[string]*big.Int{}, []*big.Int{one}, []*big.Int{one}}
}

// summand is a multiple of the number of generalisations of a pattern.
type summand struct {
	pattern *Pattern
	key     string
	times   int64
}

// Count returns the number of generalisations of p, up to the names of variables,
// that match none of the given ground atoms. The pattern must come from Widen.
//
// Those that match an atom are the generalisations of p widened to it, so
// inclusion and exclusion gives a signed sum over the widenings of p.
func (c *Counter) Count(budget *thickness.Budget, p *Pattern, avoided []herbrand.ID) (*big.Int, error) {
	sum := []summand{{p, p.key(), 1}}
	for _, atom := range avoided {
		if c.signature.store.Root(atom) != p.Nodes[0].Root {
			continue
		}
		sum = c.avoid(sum, atom)
		if err := budget.Spend(2*c.signature.Steps() + 8*len(sum)); err != nil {
			return nil, err
		}
	}
	total := new(big.Int)
	for _, s := range sum {
		all, err := c.all(budget, s)
		if err != nil {
			return nil, err
		}
		total.Add(total, new(big.Int).Mul(all, big.NewInt(s.times)))
	}
	return total, nil
}

// avoid takes from a sum the generalisations that match an atom.
func (c *Counter) avoid(sum []summand, atom herbrand.ID) []summand {
	var next []summand
	places := map[string]int{}
	add := func(s summand) {
		if place, ok := places[s.key]; ok {
			next[place].times += s.times
			return
		}
		places[s.key], next = len(next), append(next, s)
	}
	for _, s := range sum {
		if s.times != 0 && !c.signature.Match(s.pattern, atom) {
			wide := new(Pattern)
			c.signature.Widen(wide, s.pattern, atom, definite.Infinite)
			add(s)
			add(summand{wide, wide.key(), -s.times})
		}
	}
	return next
}

// all counts every generalisation, shape by shape. The leaves that hold one
// variable may be partitioned in any way; so may those that hold one constant,
// with one more block, perhaps empty, for the leaves that keep it.
func (c *Counter) all(budget *thickness.Budget, s summand) (*big.Int, error) {
	if total, ok := c.known[s.key]; ok {
		return total, nil
	}
	total, product := new(big.Int), new(big.Int)
	leaves := make([]int, len(s.pattern.Nodes))
	s.pattern.Shapes(definite.Infinite, 0, definite.Infinite, func(labels []Label) bool {
		clear(leaves)
		s.pattern.countLeaves(leaves, 0, labels)
		product.SetInt64(1)
		for node, n := range leaves {
			if s.pattern.IsLeaf(int32(node)) && s.pattern.Nodes[node].Root != Variable {
				n++
			}
			if n > 1 {
				product.Mul(product, c.bell(budget, n))
			}
		}
		total.Add(total, product)
		return budget.Spend(1+(len(labels)+len(leaves))/4) == nil
	})
	if err := budget.Err(); err != nil {
		return nil, err
	}
	if len(c.known) == maxRemembered {
		clear(c.known)
	}
	c.known[s.key] = total
	return total, nil
}

// countLeaves tallies by node the leaves of a shape's arguments from one node
// down, and returns the labels that follow.
func (p *Pattern) countLeaves(leaves []int, node int32, labels []Label) []Label {
	label, labels := labels[0], labels[1:]
	if node > 0 && (label != Keep || p.IsLeaf(node)) {
		leaves[node]++
		return labels
	}
	for _, arg := range p.Args(node) {
		labels = p.countLeaves(leaves, arg, labels)
	}
	return labels
}

// bell returns the number of partitions of a set of n members.
func (c *Counter) bell(budget *thickness.Budget, n int) *big.Int {
	for len(c.bells) <= n {
		last := c.triangle[len(c.triangle)-1]
		_ = budget.Spend(len(c.triangle) * (1 + last.BitLen()/1024)) // the caller looks at the budget
		row := []*big.Int{last}
		for i, above := range c.triangle {
			row = append(row, new(big.Int).Add(row[i], above))
		}
		c.bells, c.triangle = append(c.bells, last), row
	}
	return c.bells[n]
}
