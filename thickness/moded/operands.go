package moded

import (
	"slices"

	"github.com/thicket/thicket/thickness/internal/lattice"
)

// operand is a term that a body atom may take as an input.
type operand struct {
	term   id
	sort   lattice.Sort
	size   int // that its value has at least
	builds int // toward max_build
	// needs has a bit for each atom and each output pattern that binds one of its variables.
	needs uint64
}

// pool makes the inputs of the next atom of a body.
type pool struct {
	*engine
	// free holds the bound variables, and the terms that the head has built already.
	free []operand
	// taken holds terms that are not to be built, because they are free by another name.
	taken []id
}

// operands returns the terms of a sort that keep within a depth, a number of
// builds and a size, those with fewer builds first.
func (p *pool) operands(sort lattice.Sort, depth, builds, size int) []operand {
	var all []operand
	for _, o := range p.free {
		if o.sort == sort && o.size <= size && p.depth(o.term) <= depth {
			all = append(all, o)
		}
	}
	for _, symbol := range p.signature.Symbols(sort) {
		if len(symbol.Args) == 0 {
			if constant := p.build(symbol.Root); p.psize(constant) <= size {
				all = append(all, operand{term: constant, sort: sort, size: p.psize(constant)})
			}
		} else if depth > 0 && builds > 0 && size > 0 {
			p.tuples(symbol.Args, depth-1, builds-1, size-1, func(args []id, sum operand) {
				term := p.build(symbol.Root, args...)
				if !slices.Contains(p.taken, term) {
					all = append(all, operand{term, sort, sum.size + 1, sum.builds + 1, sum.needs})
				}
			})
		}
	}
	slices.SortStableFunc(all, func(a, b operand) int { return a.builds - b.builds })
	return all
}

// tuples visits the tuples of operands of the given sorts that together keep within
// the builds and the size, with their sum.
func (p *pool) tuples(sorts []lattice.Sort, depth, builds, size int, visit func(args []id, sum operand)) {
	choices := make([][]operand, len(sorts))
	for i, sort := range sorts {
		if same := slices.Index(sorts, sort); same < i {
			choices[i] = choices[same]
		} else {
			choices[i] = p.operands(sort, depth, builds, size)
		}
	}
	args := make([]id, len(sorts))
	var choose func(i int, sum operand)
	choose = func(i int, sum operand) {
		if i == len(args) {
			visit(args, sum)
			return
		}
		for _, o := range choices[i] {
			if sum.builds+o.builds > builds || p.budget.Spend(1) != nil {
				return
			}
			if sum.size+o.size <= size {
				args[i] = o.term
				choose(i+1, operand{size: sum.size + o.size, builds: sum.builds + o.builds, needs: sum.needs | o.needs})
			}
		}
	}
	choose(0, operand{})
}

// inputs visits the tuples that a predicate may be called with.
func (p *pool) inputs(q *predicate, builds, size int, visit func(args []id, sum operand)) {
	sorts := make([]lattice.Sort, len(q.inputs))
	for k, i := range q.inputs {
		sorts[k] = q.sorts[i]
	}
	p.tuples(sorts, p.framework.maxDepth, builds, size, visit)
}

// withInputs returns the atom of a predicate with the given inputs and unknown outputs.
func (e *engine) withInputs(q *predicate, inputs []id) id {
	first := len(e.scratch)
	e.scratch = append(e.scratch, make([]id, len(q.sorts))...)
	for k, i := range q.inputs {
		e.scratch[first+i] = inputs[k]
	}
	return e.buildFrom(q.root, first)
}

// appendCompounds adds each compound subterm of x that is not among the operands yet.
func (e *engine) appendCompounds(operands []operand, x id, sort lattice.Sort) []operand {
	if e.depth(x) == 0 || slices.ContainsFunc(operands, func(o operand) bool { return o.term == x && o.sort == sort }) {
		return operands
	}
	if sort != lattice.Atoms {
		operands = append(operands, operand{term: x, sort: sort, size: e.psize(x)})
	}
	for i, arg := range e.Args(x) {
		operands = e.appendCompounds(operands, arg, e.signature.Declared(sort, e.Root(x)).Args[i])
	}
	return operands
}
