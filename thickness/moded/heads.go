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
	call int
	// rows holds the values of the variables for each call that the rule must answer.
	rows      []row
	variables []variable
	inputs    int // how many of the variables are places in the inputs
}

type variable struct {
	sort lattice.Sort
	// parts is the symbol at a place in the inputs, applied to the variables below it.
	parts  id
	parent int // or -1
	bound  bool
	needs  uint64 // as for an operand
}

// row holds values for the variables of a rule that is answering a call.
type row struct {
	call   id
	values []id
}

// headWriter writes the outputs of the heads for one call.
type headWriter struct {
	*walk
	outline
	goal  id
	head  head
	heads []head
}

// newHeads returns the heads whose answer to one of the calls may be useful.
func (w *walk) newHeads(d draft, goal id, calls []id) []head {
	if fewest, _ := d.literals(w.clauses, w.framework.maxBody); fewest == w.mostLiterals || w.framework.maxBody == 0 {
		return nil
	}
	var heads []head
	for index, call := range calls {
		q := w.predicate(call)
		h := headWriter{walk: w, goal: goal, head: head{call: index}, heads: heads}
		for _, call := range w.duties(call) {
			h.head.rows = append(h.head.rows, row{call: call})
		}
		inputs := make([]id, len(q.inputs))
		for k, i := range q.inputs {
			inputs[k] = h.name(func(r row) id { return w.Arg(r.call, i) }, q.sorts[i], -1, 0)
		}
		h.head.inputs = len(h.head.variables)
		h.outline = outline{terms: w.terms, blank: w.withInputs(q, inputs), outputs: q.outputs}
		h.fill(w.outputHoles(call, nil))
		heads = h.heads
	}
	return heads
}

// maxDuties is enough examples to rule out most cores that one admits by chance.
const maxDuties = 4

// duties returns calls that a rule must all answer, given one that it must. The
// only clause of a program must prove every example, of any size.
func (w *walk) duties(call id) []id {
	calls := []id{call}
	for i := 1; w.clauses == 1 && !w.givenBase && i < maxDuties; i++ {
		if place := w.positives[(len(w.positives)-1)/i]; !slices.Contains(calls, w.atoms[place]) {
			calls, w.focus.used[place] = append(calls, w.atoms[place]), true
		}
	}
	return calls
}

// name gives variables to a place in the inputs, and to the parts that all rows have there.
func (h *headWriter) name(value func(row) id, sort lattice.Sort, parent, depth int) id {
	number, rows := len(h.head.variables), h.head.rows
	h.head.variables = append(h.head.variables, variable{sort: sort, parent: parent, bound: true})
	symbol := h.signature.Declared(sort, h.Root(value(rows[0])))
	for i, r := range rows {
		if rows[i].values = append(r.values, value(r)); symbol != nil && h.Root(value(r)) != symbol.Root {
			symbol = nil
		}
	}
	if symbol != nil && len(symbol.Args) > 0 && depth < h.framework.maxDepth {
		parts := make([]id, len(symbol.Args))
		for i := range parts {
			parts[i] = h.name(func(r row) id { return h.Arg(r.values[number], i) }, symbol.Args[i], number, depth+1)
		}
		h.head.variables[number].parts = h.build(symbol.Root, parts...)
	}
	return h.variable(number)
}

// extended returns the rows with the values that their calls ask of a head's outputs,
// or nil if the head does not fit them.
func (h *headWriter) extended(atom id) []row {
	var rows []row
	for _, r := range h.head.rows {
		values := make([]id, len(h.head.variables))
		if copy(values, r.values); !h.matchOutputs(atom, r.call, values) {
			return nil
		}
		rows = append(rows, row{r.call, values})
	}
	return rows
}

// fill writes the rest of the outputs, unless what is written is of no use.
func (h *headWriter) fill(next *hole) {
	atom := h.atom()
	respelled := func(v variable) bool { return v.parts != unknown && h.contains(atom, v.parts) }
	rows := h.extended(atom)
	if rows == nil || slices.ContainsFunc(h.head.variables, respelled) || !h.useful(h.goal, rows[0].call, h.answer(atom, rows[0])) {
		return
	}
	if next == nil {
		h.heads = append(h.heads, head{atom, h.head.call, rows, slices.Clone(h.head.variables), h.head.inputs})
		return
	}
	last := len(h.head.variables)
	for number, v := range h.head.variables {
		if v.sort == next.sort {
			h.write(token{term: h.variable(number)}, next.next)
		}
	}
	h.head.variables = append(h.head.variables, variable{sort: next.sort, parent: -1})
	h.write(token{term: h.variable(last)}, next.next)
	h.head.variables = h.head.variables[:last]
	for _, symbol := range h.signature.Symbols(next.sort) {
		fits := next.wanted == unknown || h.Root(next.wanted) == symbol.Root
		if fits && (len(symbol.Args) == 0 || next.depth < h.framework.maxDepth) {
			h.write(token{symbol: symbol}, h.argumentHoles(next, symbol, nil))
		}
	}
}

// answer returns what is known of the answer that a head gives to a call.
func (h *headWriter) answer(atom id, r row) id {
	if h.Ground(r.call) {
		return r.call
	}
	return h.substitute(atom, r.values)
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
			for _, core := range w.coresFor(h, atoms, recursive).cores {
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
