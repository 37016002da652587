package classes

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// maxPartialOrders bounds the sets of body atoms that are tried as the start of an
// order. It is never reached by a body of up to 16 atoms.
const maxPartialOrders = 1 << 16

// covering searches for an order in which each atom can take its inputs from the
// pool. The pool is a parametric size: variable occurrences, and a count of the
// other symbols, of which [] is free. Were [] or variables counted as symbols,
// p([]; 0) or p(X; 0) would be linearly-covering without being linearly-moded.
type covering struct {
	body  []measuredAtom
	taken []byte // 1 for each atom in order
	order []*herbrand.Term
	stuck map[string]bool // the pool depends on taken alone
	fault fault           // the first met, so that it concerns the written order
}

func coveringOrder(head measuredAtom, body []measuredAtom) ([]*herbrand.Term, fault, error) {
	left := head.input
	for _, atom := range body {
		left = left.plus(-1, atom.input).plus(1, atom.output)
	}
	c := covering{body: body, taken: make([]byte, len(body)), stuck: map[string]bool{}}
	switch ordered := c.extend(head.input, head.Arguments(head.Term, herbrand.In)); {
	case !ordered && len(c.stuck) > maxPartialOrders:
		return nil, nil, fmt.Errorf("a body of %d atoms has too many orders to try", len(body))
	case !ordered:
		return nil, c.fault, nil
	case !left.plus(-1, head.output).neverNegative():
		return nil, func() string {
			return fmt.Sprintf("the outputs of the head need %v, but the body leaves only %v in the pool", head.output, left)
		}, nil
	}
	return c.order, nil, nil
}

// extend completes the order. The sources are the head's inputs and the outputs so far.
func (c *covering) extend(pool parametricSize, sources []*herbrand.Term) bool {
	if len(c.order) == len(c.body) {
		return true
	}
	if c.stuck[string(c.taken)] || len(c.stuck) > maxPartialOrders {
		return false
	}
	for i, atom := range c.body {
		if c.taken[i] == 1 {
			continue
		}
		if fault := checkSupply(atom, pool, sources); fault != nil {
			if c.fault == nil {
				c.fault = fault
			}
			continue
		}
		c.taken[i], c.order = 1, append(c.order, atom.Term)
		if c.extend(pool.plus(-1, atom.input).plus(1, atom.output), slices.Concat(sources, atom.Arguments(atom.Term, herbrand.Out))) {
			return true
		}
		c.taken[i], c.order = 0, c.order[:len(c.order)-1]
	}
	c.stuck[string(c.taken)] = true
	return false
}

func checkSupply(atom measuredAtom, pool parametricSize, sources []*herbrand.Term) fault {
	for _, input := range atom.Arguments(atom.Term, herbrand.In) {
		if !slices.ContainsFunc(sources, func(source *herbrand.Term) bool { return isSubterm(input, source) }) {
			return func() string {
				return fmt.Sprintf("the input %v of %v is not a subterm of the head's inputs or of an earlier output", input, atom.Term)
			}
		}
	}
	if !pool.plus(-1, atom.input).neverNegative() {
		return func() string {
			return fmt.Sprintf("the inputs of %v need %v, but only %v is left in the pool", atom.Term, atom.input, pool)
		}
	}
	return nil
}
