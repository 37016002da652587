package moded

import (
	"slices"
)

// head is the head of a new rule, written over the places in the inputs of the calls
// that it must answer. Its other variables are for the body to bind.
type head struct {
	atom id
	// call is the index of its first call among those that were reached.
	call int
	places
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
	if fewest, _ := w.literalRange(d); fewest == w.literals || w.framework.maxBody == 0 || w.newRules(d) == 0 {
		return nil
	}
	var heads []head
	for index, call := range calls {
		places, blank := w.newPlaces(w.duties(d, call), w.framework.maxDepth)
		h := headWriter{walk: w, goal: goal, head: head{call: index, places: places}, heads: heads}
		h.outline = outline{terms: w.terms, blank: blank, outputs: w.predicate(call).outputs}
		h.fill(w.outputHoles(call))
		heads = h.heads
	}
	return heads
}

// maxDuties is enough examples to rule out most cores that one admits by chance.
const maxDuties = 4

// longBody is the length from which it pays to write cores anew for the duties that a
// draft's facts leave, and not share them with other drafts.
const longBody = 3

// duties returns calls that a new rule must all answer, given one that it must. The
// last clause has to take the stranded examples that no fact can be widened to.
func (w *walk) duties(d draft, call id) []id {
	calls := []id{call}
	if fewest, _ := w.literalRange(d); d.clauses()+1 < w.clauses || len(d.facts) > 0 && w.literals-fewest < longBody {
		return calls
	}
	for _, place := range w.largePositives() {
		atom := w.atoms[place]
		mayMatch := func(f draftFact) bool { return w.Root(f.head) == w.Root(atom) && w.widens(f.fact, atom) }
		if w.Root(atom) == w.Root(call) && !slices.Contains(calls, atom) && w.stranded(d, atom) && !slices.ContainsFunc(d.facts, mayMatch) {
			calls, w.focus.used[place] = append(calls, atom), true
		}
	}
	return calls
}

// largePositives returns the places of the largest example and of two of middling size.
func (e *examples) largePositives() [maxDuties - 1]int {
	last := len(e.positives) - 1
	return [...]int{e.positives[last/3], e.positives[last/2], e.positives[last]}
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
		h.heads = append(h.heads, head{atom, h.head.call, places{slices.Clone(h.head.variables), h.head.count, rows}})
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
		fits := next.wanted == unknown || h.Root(next.wanted) == symbol.Root || next.wanted == h.wildcard && h.isConstant(symbol)
		if fits && (len(symbol.Args) == 0 || next.depth < h.framework.maxDepth) {
			h.write(token{symbol: symbol}, h.argumentHoles(next, symbol))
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
	fewest, _ := w.literalRange(d)
	for atoms := 0; atoms <= min(w.framework.maxBody, w.literals-fewest); atoms++ {
		var branches []draftRule
		w.visits++
		for _, h := range heads {
			for _, core := range w.coresFor(h, coreKind{length: atoms, recursive: w.mayRecurse(d), least: w.least}).cores {
				if core.visit != w.visits {
					if core.visit = w.visits; core.tightening == nil {
						core.tightening = new(tightening)
					}
					branches = append(branches, draftRule{rule: core, core: core.tightening, roles: w.roles(core), uses: calls[h.call:], firstGuard: atoms})
				}
			}
		}
		slices.SortStableFunc(branches, func(a, b draftRule) int { return a.symbols - b.symbols })
		w.openEach(d, branches)
	}
}

// openEach branches on rules that come in the order of their symbols. Those whose turn
// has not come wait together.
func (w *walk) openEach(d draft, rules []draftRule) {
	for i, r := range rules {
		next := d.withRule(len(d.rules), r)
		if w.spareSymbols(next) < 0 || w.stopped() {
			return
		}
		if floor := w.floor(next); w.waits(floor) {
			w.postpone(floor, func() { w.openEach(d, rules[i:]) })
			return
		}
		w.advance(next)
	}
}
