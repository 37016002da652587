package moded

import (
	"slices"

	"github.com/thicket/thicket/herbrand/classes"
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
	// The inputs together keep within these.
	builds, size int
	// free holds the bound variables, and the terms that the head has built already.
	free []operand
	// taken holds terms that are not to be built, because they are free by another name.
	taken []id
	whole map[lattice.Sort][]operand // the operands that may be a whole input
}

func (e *engine) newPool(builds, size int) pool {
	return pool{engine: e, builds: builds, size: size, whole: map[lattice.Sort][]operand{}}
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
	for _, symbol := range p.symbolsToWrite(sort) {
		if len(symbol.Args) == 0 {
			if constant := p.build(symbol.Root); p.psize(constant) <= size {
				all = append(all, operand{term: constant, sort: sort, size: p.psize(constant)})
			}
		} else if depth > 0 && builds > 0 && size > 0 {
			choices := make([][]operand, len(symbol.Args))
			for i, sort := range symbol.Args {
				choices[i] = p.operands(sort, depth-1, builds-1, size-1)
			}
			p.tuples(choices, operand{builds: builds - 1, size: size - 1}, func(args []id, sum operand) {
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

// tuples visits, with their sum, the tuples of choices that together keep within the
// builds and the size of a limit, and have all its needs.
func (p *pool) tuples(choices [][]operand, limit operand, visit func(args []id, sum operand)) {
	args := make([]id, len(choices))
	var needy []operand // among the last choices
	if limit.needs != 0 && len(args) > 0 {
		needy = slices.DeleteFunc(slices.Clone(choices[len(args)-1]), func(o operand) bool { return o.needs&limit.needs == 0 })
	}
	var choose func(i int, sum operand)
	choose = func(i int, sum operand) {
		lacking := limit.needs&^sum.needs != 0
		if i == len(args) {
			if !lacking {
				visit(args, sum)
			}
			return
		}
		from := choices[i]
		if lacking && i == len(args)-1 {
			from = needy
		}
		for _, o := range from {
			if sum.builds+o.builds > limit.builds || p.budget.Spend(1) != nil {
				return
			}
			if sum.size+o.size <= limit.size {
				args[i] = o.term
				choose(i+1, operand{size: sum.size + o.size, builds: sum.builds + o.builds, needs: sum.needs | o.needs})
			}
		}
	}
	choose(0, operand{})
}

// inputs visits the tuples with some needs that a predicate may be called with.
func (p *pool) inputs(q *predicate, needs uint64, visit func(args []id, sum operand)) {
	choices := make([][]operand, len(q.inputs))
	for k, i := range q.inputs {
		sort := q.sorts[i]
		if p.whole[sort] == nil {
			p.whole[sort] = p.operands(sort, p.framework.maxDepth, p.builds, p.size)
		}
		choices[k] = slices.DeleteFunc(slices.Clone(p.whole[sort]), func(o operand) bool { return !p.accepts(q, k, o.term) })
	}
	p.tuples(choices, operand{builds: p.builds, size: p.size, needs: needs}, visit)
}

type argument struct {
	q     *predicate
	input int
	term  id
}

// accepts reports false only if a predicate fails whenever a term is one of its inputs.
func (e *engine) accepts(q *predicate, input int, term id) bool {
	if q.open || q.builtIn || e.number(term) >= 0 {
		return true
	}
	accepted, known := e.accepted[argument{q, input, term}]
	if !known {
		inputs := make([]id, len(q.inputs))
		inputs[input] = e.substitute(term, make([]id, len(e.numbered)))
		accepted = len(e.closed.solve(e.withInputs(q, inputs))) > 0
		e.accepted[argument{q, input, term}] = accepted
	}
	return accepted
}

// padding reports whether an atom is in no least program, because
// the constants of its only answer could be written in place of its outputs. In the
// linearly-covering class, a later atom may need them to be outputs.
func (e *engine) padding(atom id) bool {
	q := e.predicate(atom)
	if q.open || !e.groundAt(atom, q.inputs) || len(q.outputs) > 0 && e.framework.class == classes.LinearlyCovering {
		return false
	}
	call := e.call(atom, make([]id, len(e.numbered)))
	if e.wild(call) {
		return e.padsAlways(call)
	}
	answers := e.closed.solve(call)
	return len(answers) == 0 || len(answers) == 1 && !slices.ContainsFunc(q.outputs, func(i int) bool {
		value := e.Arg(answers[0], i)
		return e.depth(value) > 0 || e.signature.Declared(q.sorts[i], e.Root(value)) == nil
	})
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
