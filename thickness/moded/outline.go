package moded

import (
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// outline is an atom whose outputs are being written, a symbol at a time.
type outline struct {
	terms *terms
	// blank has the atom's inputs.
	blank   id
	outputs []int
	tokens  []token // in written order
}

// token is a whole subterm, or a function symbol whose arguments follow.
type token struct {
	term   id
	symbol *lattice.Symbol
}

// hole is a place in the outputs that is yet to be written.
type hole struct {
	sort  lattice.Sort
	depth int
	// wanted is the value that the call asks for here, or unknown.
	wanted id
	// needs is what a variable that a body binds here has, as an operand.
	needs uint64
	next  *hole
}

// outputHoles returns the first of the holes for the outputs of a call.
func (e *engine) outputHoles(call id) *hole {
	q := e.predicate(call)
	var first *hole
	for k := len(q.outputs) - 1; k >= 0; k-- {
		i := q.outputs[k]
		first = &hole{sort: q.sorts[i], wanted: e.Arg(call, i), next: first}
	}
	return first
}

// argumentHoles returns the holes that are left once a symbol has filled h.
func (e *engine) argumentHoles(h *hole, symbol *lattice.Symbol) *hole {
	first := h.next
	for i := len(symbol.Args) - 1; i >= 0; i-- {
		first = &hole{sort: symbol.Args[i], depth: h.depth + 1, next: first}
		if h.wanted != unknown {
			first.wanted = e.Arg(h.wanted, i)
		}
	}
	return first
}

func (o *outline) push(t token) { o.tokens = append(o.tokens, t) }
func (o *outline) pop()         { o.tokens = o.tokens[:len(o.tokens)-1] }

// atom returns what has been written, with the holes unknown.
func (o *outline) atom() id {
	t, rest := o.terms, o.tokens
	first := len(t.scratch)
	t.scratch = append(t.scratch, t.Args(o.blank)...)
	for _, i := range o.outputs {
		output := o.read(&rest)
		t.scratch[first+i] = output
	}
	return t.buildFrom(t.Root(o.blank), first)
}

func (o *outline) read(rest *[]token) id {
	if len(*rest) == 0 {
		return unknown
	}
	t, next := o.terms, (*rest)[0]
	*rest = (*rest)[1:]
	if next.symbol == nil {
		return next.term
	}
	first := len(t.scratch)
	for range next.symbol.Args {
		arg := o.read(rest)
		t.scratch = append(t.scratch, arg)
	}
	return t.buildFrom(next.symbol.Root, first)
}

// useful reports whether an answer to a call, perhaps partly unknown, is small
// enough and may lead to a proof of the goal. One to a ground call nearly always may.
func (e *engine) useful(goal, call, answer id) bool {
	q := e.predicate(call)
	if e.budget.Spend(e.Size(answer)/4+1) != nil || e.psizeAt(answer, q.outputs) > e.psizeAt(call, q.inputs) {
		return false
	}
	return call == goal || e.Ground(call) || e.helps(goal, call, answer)
}
