package moded

import (
	"cmp"
	"slices"

	"github.com/thicket/thicket/thickness/internal/lattice"
)

// The core of a rule is its flow of data: the atoms that its outputs depend on,
// with the head's inputs and the atoms' outputs taken apart only as far as needed
// to reach the first occurrence of each variable that is used. The rule is an
// instance of its core with more atoms, its guards. A core keeps within max_depth
// and max_build if the rule does, but it need not be linearly-moded.

type coreKey struct {
	head      id
	calls     [maxDuties]id
	atoms     int
	recursive bool
}

// coreWriter writes the bodies of the cores for one head, running them on its call
// as it goes. What an open predicate answers is unknown.
type coreWriter struct {
	*engine
	coreKey
	places
	duties int       // how many calls
	size   int       // of the largest call's inputs
	shared []operand // the compound subterms of the head's outputs
	body   []id
	bits   int // of needs that are in use
	// shorter means that a body with fewer atoms answers the calls.
	shorter bool
	found   coreList
}

// prefix describes the atoms written so far.
type prefix struct {
	// rows holds the values of the variables in each way that they can succeed, call by call.
	rows   []row
	builds int // still allowed
	// idle has a bit for each atom and each output pattern that nothing has used yet.
	idle uint64
	// last is the latest atom without its outputs, if only its outputs, which need
	// lastBit, can make the next one depend on it.
	last    id
	lastBit uint64
}

// coreList is what a coreWriter has found.
type coreList struct {
	cores []*rule
	// any means that some body, no longer than these, answers the calls, even if it
	// is too deep to be a core.
	any bool
}

// coresFor returns the cores with a head and so many body atoms that may answer its calls.
func (e *engine) coresFor(h head, atoms int, recursive bool) coreList {
	if (atoms == 0) != (h.count == len(h.variables)) {
		return coreList{}
	}
	key := coreKey{head: h.atom, atoms: atoms, recursive: recursive}
	c := coreWriter{engine: e, places: h.places, duties: len(h.rows)}
	for i, r := range h.rows {
		key.calls[i], c.size = r.call, max(c.size, e.newGoal(r.call).size)
	}
	if list, known := e.cores[key]; known {
		return list
	}
	if atoms > 0 {
		c.shorter = e.coresFor(h, atoms-1, recursive).any
	}
	c.coreKey, c.variables, c.shared = key, slices.Clone(h.variables), e.appendCompounds(nil, h.atom, lattice.Atoms)
	c.found.any = c.shorter
	c.extend(prefix{rows: h.rows, builds: e.framework.maxBuild})
	e.cores[key] = c.found
	return c.found
}

func (c *coreWriter) extend(p prefix) {
	if len(c.body) == c.atoms {
		c.assemble()
		return
	}
	pool, isLast := c.pool(p.rows), len(c.body) == c.atoms-1
	for _, q := range c.callable {
		if len(q.outputs) == 0 || q.open && !c.recursive {
			continue
		}
		pool.inputs(q, p.builds, c.size, func(args []id, sum operand) {
			if isLast && p.idle&^sum.needs != 0 {
				return
			}
			blank := c.withInputs(q, args)
			if p.lastBit != 0 && sum.needs&p.lastBit == 0 && c.compareCalls(blank, p.last) < 0 {
				return // the same core is written with the two atoms the other way round
			}
			if results := c.results(blank, p.rows); len(results) > 0 {
				// Without such an atom the core would answer the calls too.
				needless := !isLast && !c.shorter && c.nothingNew(q, results, &pool)
				c.writeOutputs(q, blank, results, needless, prefix{builds: p.builds - sum.builds, idle: p.idle &^ sum.needs})
			}
		})
	}
}

func (c *coreWriter) compareCalls(a, b id) int {
	return cmp.Or(cmp.Compare(c.Root(a), c.Root(b)), slices.Compare(c.Args(a), c.Args(b)))
}

func (c *coreWriter) pool(rows []row) pool {
	p := pool{engine: c.engine}
	sizes := make([]int, len(c.variables))
	for number, v := range c.variables {
		if !v.bound {
			continue
		}
		sizes[number] = c.size
		for _, r := range rows {
			if c.newGoal(r.call).size == c.size {
				sizes[number] = min(sizes[number], c.psize(r.values[number]))
			}
		}
		p.free = append(p.free, operand{term: c.variable(number), sort: v.sort, size: sizes[number], needs: v.needs})
		if v.parts != unknown {
			p.taken = append(p.taken, v.parts)
		}
	}
	for _, o := range c.shared {
		bound := true
		c.eachVariable(o.term, func(number int) {
			bound = bound && c.variables[number].bound
			o.size, o.needs = o.size+sizes[number], o.needs|c.variables[number].needs
		})
		if bound {
			p.free = append(p.free, o)
		}
	}
	return p
}

// result is an answer to the call that an atom makes in a row.
type result struct {
	row
	answer id
}

// results returns nil unless each of the head's calls has one.
func (c *coreWriter) results(blank id, rows []row) []result {
	q := c.predicate(blank)
	results := make([]result, 0, len(rows))
	for i, r := range rows {
		call := c.substitute(blank, r.values)
		switch {
		case c.budget.Spend(2*callSteps) != nil || c.psizeAt(call, q.inputs) > c.psizeAt(r.call, c.predicate(r.call).inputs):
		case q.open:
			results = append(results, result{r, call})
		default:
			for _, answer := range c.closed.solve(call) {
				results = append(results, result{r, answer})
			}
		}
		isLast := i == len(rows)-1 || rows[i+1].call != r.call
		if isLast && (len(results) == 0 || results[len(results)-1].call != r.call) {
			return nil
		}
	}
	return results
}

// nothingNew reports whether each output of an atom only repeats a value that is
// at hand, in all its results.
func (c *coreWriter) nothingNew(q *predicate, results []result, p *pool) bool {
	for _, i := range q.outputs {
		repeats := func(o operand) bool {
			return !slices.ContainsFunc(results, func(r result) bool {
				value := c.Arg(r.answer, i)
				return !c.Ground(value) || value != c.substitute(o.term, r.values)
			})
		}
		if !slices.ContainsFunc(p.operands(q.sorts[i], 0, 0, c.size), repeats) {
			return false
		}
	}
	return true
}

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
	isLast := len(o.body) == o.atoms-1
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

// assemble takes the head's inputs apart as far as the core uses them.
func (c *coreWriter) assemble() {
	atoms := append([]id{c.head}, c.body...)
	c.found.any = true
	if slices.ContainsFunc(c.shared, func(o operand) bool { return c.boundWhole(o.term, atoms) }) {
		return
	}
	c.spell(c.terms, atoms)
	if !c.tooDeep(atoms) && !slices.Contains(atoms[1:], atoms[0]) {
		c.found.cores = append(c.found.cores, c.newRule(atoms))
	}
}

// boundWhole reports whether the body binds a compound part of the head's outputs
// only as a whole. The core is then an instance of one with a variable in its place.
func (c *coreWriter) boundWhole(whole id, atoms []id) bool {
	var usedApart func(part id) bool
	usedApart = func(part id) bool {
		if c.depth(part) == 0 && c.number(part) < c.count {
			return false
		}
		return slices.ContainsFunc(atoms, func(atom id) bool { return c.containsOutside(atom, part, whole) }) ||
			slices.ContainsFunc(c.Args(part), usedApart)
	}
	fromBody := false
	c.eachVariable(whole, func(number int) { fromBody = fromBody || number >= c.count })
	return fromBody && !slices.ContainsFunc(c.Args(whole), usedApart)
}
