package moded

import "slices"

// newBit returns a bit for needs. Past the 64th it is 0, which only prunes less.
func (c *coreWriter) newBit() uint64 {
	c.bits++
	return 1 << (c.bits - 1)
}

// writeOutputs goes on with each way of writing the outputs of an atom.
func (c *coreWriter) writeOutputs(q *predicate, blank id, results []result, needless bool, p prefix) {
	bits := c.bits
	p.last, p.lastBit = blank, c.newBit()
	p.idle |= p.lastBit
	o := outputWriter{coreWriter: c, outline: outline{terms: c.terms, blank: blank, outputs: q.outputs}, results: results}
	if needless {
		o.plain = len(c.variables) + len(q.outputs)
	}
	first := c.outputHoles(blank)
	for h := first; h != nil; h = h.next {
		h.needs = p.lastBit
	}
	o.fill(first, p, c.size)
	c.bits = bits
}

// outputWriter writes the outputs of the latest atom of a core.
type outputWriter struct {
	*coreWriter
	outline
	results []result
	// plain, if not 0, is the number of variables after outputs that are all new
	// variables, and means that such outputs are not to be written.
	plain int
}

// fill writes a hole as a new variable, as a part of the head's outputs that is
// not bound yet, or as a symbol over more holes.
func (o *outputWriter) fill(h *hole, p prefix, size int) {
	if h == nil {
		o.finish(p)
		return
	}
	count := len(o.variables)
	o.variables = append(o.variables, variable{sort: h.sort, parent: -1, bound: true, needs: h.needs})
	o.write(token{term: o.variable(count)}, h.next, p, size)
	o.variables = o.variables[:count]
	for number := o.count; number < count; number++ {
		if v := o.variables[number]; !v.bound && v.sort == h.sort {
			o.bind(o.variable(number), h, p, size)
		}
	}
	for _, shared := range o.shared {
		if shared.sort == h.sort && h.depth+o.depth(shared.term) <= o.framework.maxDepth {
			o.bind(shared.term, h, p, size)
		}
	}
	if p.builds == 0 || size == 0 || h.depth == o.framework.maxDepth {
		return
	}
	bits, bit := o.bits, o.newBit()
	p.builds, p.idle = p.builds-1, p.idle|bit
	for _, symbol := range o.signature.Symbols(h.sort) {
		if len(symbol.Args) > 0 {
			rest := o.argumentHoles(h, symbol)
			for arg := rest; arg != h.next; arg = arg.next {
				arg.needs = h.needs | bit
			}
			o.write(token{symbol: symbol}, rest, p, size-1)
		}
	}
	o.bits = bits
}

// bind fills a hole with a part of the head's outputs, if that binds a variable.
func (o *outputWriter) bind(term id, h *hole, p prefix, size int) {
	var fresh []int
	o.eachVariable(term, func(number int) {
		if v := &o.variables[number]; !v.bound {
			v.bound, v.needs, fresh = true, h.needs, append(fresh, number)
		}
	})
	if fresh == nil {
		return
	}
	p.idle &^= h.needs
	if len(o.shared) > 0 {
		p.lastBit = 0 // a later output may test these variables, and so depend on this atom
	}
	o.write(token{term: term}, h.next, p, size)
	for _, number := range fresh {
		o.variables[number].bound = false
	}
}

func (o *outputWriter) write(t token, rest *hole, p prefix, size int) {
	if o.budget.Spend(1) == nil {
		o.push(t)
		o.fill(rest, p, size)
		o.pop()
	}
}

func (o *outputWriter) finish(p prefix) {
	isLast := len(o.body) == o.length-1
	if isLast && (p.idle != 0 || slices.ContainsFunc(o.variables, func(v variable) bool { return !v.bound })) {
		return
	}
	if len(o.variables) == o.plain && len(o.tokens) == len(o.outputs) {
		return
	}
	atom, answered := o.atom(), 0
	var values []id
	for _, r := range o.results {
		isFirst := len(p.rows) == 0 || p.rows[len(p.rows)-1].call != r.call
		if isFirst && r.call != o.calls[answered] || o.budget.Spend(1) != nil {
			return
		}
		if isLast && !isFirst {
			continue
		}
		if values == nil {
			values = make([]id, len(o.variables))
		}
		clear(values[copy(values, r.values):])
		if o.matchOutputs(atom, r.answer, values) {
			if p.rows, values = append(p.rows, row{r.call, values}), nil; isFirst {
				answered++
			}
		}
	}
	if answered == o.duties {
		o.body = append(o.body, atom)
		o.extend(p)
		o.body = o.body[:len(o.body)-1]
	}
}
