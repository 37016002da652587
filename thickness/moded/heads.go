package moded

import (
	"slices"

	"github.com/thicket/thicket/thickness/internal/lattice"
)

// head is the head of a new rule, made to answer one call. Each place in the call's
// inputs down to max_depth has a variable, whether or not its parent has too; a
// core takes apart only what it uses. The other variables are for the body to bind.
type head struct {
	atom id
	// call is the index of its call among those that were reached.
	call      int
	variables []variable
	inputs    int // how many of the variables are places in the inputs
}

type variable struct {
	sort  lattice.Sort
	value id
	// parts is the symbol at a place in the inputs, applied to the variables below it.
	parts  id
	parent int // or -1
	bound  bool
	needs  uint64 // as for an operand
}

// headWriter writes the outputs of the heads for one call.
type headWriter struct {
	*walk
	outline
	goal, call id
	head       head
	heads      []head
}

// newHeads returns the heads whose answer to one of the calls may be useful.
func (w *walk) newHeads(d draft, goal id, calls []id) []head {
	if fewest, _ := d.literals(w.clauses, w.framework.maxBody); fewest == w.mostLiterals || w.framework.maxBody == 0 {
		return nil
	}
	var heads []head
	for index, call := range calls {
		q := w.predicate(call)
		h := headWriter{walk: w, goal: goal, call: call, head: head{call: index}, heads: heads}
		inputs := make([]id, len(q.inputs))
		for k, i := range q.inputs {
			inputs[k] = h.name(w.Arg(call, i), q.sorts[i], -1, 0)
		}
		h.head.inputs = len(h.head.variables)
		h.outline = outline{terms: w.terms, blank: w.withInputs(q, inputs), outputs: q.outputs}
		h.fill(w.outputHoles(call, nil))
		heads = h.heads
	}
	return heads
}

// name gives variables to a value in the inputs and to its parts.
func (h *headWriter) name(value id, sort lattice.Sort, parent, depth int) id {
	number := len(h.head.variables)
	h.head.variables = append(h.head.variables, variable{sort: sort, value: value, parent: parent, bound: true})
	if symbol := h.signature.Declared(sort, h.Root(value)); symbol != nil && len(symbol.Args) > 0 && depth < h.framework.maxDepth {
		parts := make([]id, len(symbol.Args))
		for i := range parts {
			parts[i] = h.name(h.Arg(value, i), symbol.Args[i], number, depth+1)
		}
		h.head.variables[number].parts = h.build(symbol.Root, parts...)
	}
	return h.variable(number)
}

func values(variables []variable, room int) []id {
	row := make([]id, len(variables), len(variables)+room)
	for i, v := range variables {
		row[i] = v.value
	}
	return row
}

// fill writes the rest of the outputs, unless what is written is of no use.
func (h *headWriter) fill(next *hole) {
	atom := h.atom()
	respelled := func(v variable) bool { return v.parts != unknown && h.contains(atom, v.parts) }
	if slices.ContainsFunc(h.head.variables, respelled) || !h.useful(h.goal, h.call, h.answer(atom)) {
		return
	}
	if next == nil {
		h.heads = append(h.heads, head{atom, h.head.call, slices.Clone(h.head.variables), h.head.inputs})
		return
	}
	for number, v := range h.head.variables {
		if v.sort == next.sort && h.compatible(v.value, next.wanted) {
			h.write(token{term: h.variable(number)}, next.next)
		}
	}
	last := len(h.head.variables)
	h.head.variables = append(h.head.variables, variable{sort: next.sort, value: next.wanted, parent: -1})
	h.write(token{term: h.variable(last)}, next.next)
	h.head.variables = h.head.variables[:last]
	for _, symbol := range h.signature.Symbols(next.sort) {
		fits := next.wanted == unknown || h.Root(next.wanted) == symbol.Root
		if fits && (len(symbol.Args) == 0 || next.depth < h.framework.maxDepth) {
			h.write(token{symbol: symbol}, h.argumentHoles(next, symbol, nil))
		}
	}
}

// answer returns what is known of the answer that a head gives to the call.
func (h *headWriter) answer(atom id) id {
	if h.Ground(h.call) {
		return h.call
	}
	return h.substitute(atom, values(h.head.variables, 0))
}

func (h *headWriter) write(t token, rest *hole) {
	h.push(t)
	h.fill(rest)
	h.pop()
}

// openRules branches on each core for one of the heads, shortest first.
func (w *walk) openRules(d draft, calls []id, heads []head) {
	if len(heads) == 0 {
		return
	}
	fewest, _ := d.literals(w.clauses, w.framework.maxBody)
	recursive := w.givenBase || d.hasBase() || d.clauses()+1 < w.clauses
	for atoms := 0; atoms <= min(w.framework.maxBody, w.mostLiterals-fewest); atoms++ {
		var branches []draftRule
		w.visits++
		for _, h := range heads {
			for _, core := range w.coresFor(h, calls[h.call], atoms, recursive) {
				if core.visit != w.visits {
					core.visit = w.visits
					branches = append(branches, draftRule{rule: core, uses: calls[h.call:], firstGuard: atoms})
				}
			}
		}
		for _, branch := range branches {
			w.advance(d.withRule(len(d.rules), branch))
		}
	}
}
