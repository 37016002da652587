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
	head, call id
	atoms      int
	recursive  bool
}

// coreWriter writes the bodies of the cores for one head, running them on its call
// as it goes. What an open predicate answers is unknown.
type coreWriter struct {
	*engine
	coreKey
	inputs    int
	size      int // of the call's inputs
	variables []variable
	shared    []operand // the compound subterms of the head's outputs
	body      []id
	bits      int // of needs that are in use
	found     []*rule
}

// prefix describes the atoms written so far.
type prefix struct {
	// rows holds the values of the variables in each way that they can succeed.
	rows   [][]id
	builds int // still allowed
	// idle has a bit for each atom and each output pattern that nothing has used yet.
	idle uint64
	// last is the latest atom without its outputs, if only its outputs, which need
	// lastBit, can make the next one depend on it.
	last    id
	lastBit uint64
}

// coresFor returns the cores with a head and so many body atoms that may answer a call.
func (e *engine) coresFor(h head, call id, atoms int, recursive bool) []*rule {
	if (atoms == 0) != (h.inputs == len(h.variables)) {
		return nil
	}
	key := coreKey{h.atom, call, atoms, recursive}
	cores, known := e.cores[key]
	if !known {
		c := coreWriter{engine: e, coreKey: key, inputs: h.inputs, size: e.newGoal(call).size, variables: slices.Clone(h.variables)}
		c.shared = e.appendCompounds(nil, h.atom, lattice.Atoms)
		c.extend(prefix{rows: [][]id{values(h.variables, 0)}, builds: e.framework.maxBuild})
		cores, e.cores[key] = c.found, c.found
	}
	return cores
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
				c.writeOutputs(q, blank, results, prefix{builds: p.builds - sum.builds, idle: p.idle &^ sum.needs})
			}
		})
	}
}

func (c *coreWriter) compareCalls(a, b id) int {
	return cmp.Or(cmp.Compare(c.Root(a), c.Root(b)), slices.Compare(c.Args(a), c.Args(b)))
}

func (c *coreWriter) pool(rows [][]id) pool {
	p := pool{engine: c.engine}
	sizes := make([]int, len(c.variables))
	for number, v := range c.variables {
		if !v.bound {
			continue
		}
		sizes[number] = c.size
		for _, row := range rows {
			sizes[number] = min(sizes[number], c.psize(row[number]))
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
	row    []id
	answer id
}

func (c *coreWriter) results(blank id, rows [][]id) []result {
	q := c.predicate(blank)
	var results []result
	for _, row := range rows {
		call := c.substitute(blank, row)
		switch {
		case c.budget.Spend(2*callSteps) != nil || c.psizeAt(call, q.inputs) > c.size:
		case q.open:
			results = append(results, result{row, call})
		default:
			for _, answer := range c.closed.solve(call) {
				results = append(results, result{row, answer})
			}
		}
	}
	return results
}

// newBit returns a bit for needs. Past the 64th it is 0, which only prunes less.
func (c *coreWriter) newBit() uint64 {
	c.bits++
	return 1 << (c.bits - 1)
}

// writeOutputs goes on with each way of writing the outputs of an atom.
func (c *coreWriter) writeOutputs(q *predicate, blank id, results []result, p prefix) {
	bits := c.bits
	p.last, p.lastBit = blank, c.newBit()
	p.idle |= p.lastBit
	o := outputWriter{coreWriter: c, outline: outline{terms: c.terms, blank: blank, outputs: q.outputs}, results: results}
	first := c.outputHoles(blank, nil)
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
	for number := o.inputs; number < count; number++ {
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
			rest := o.argumentHoles(h, symbol, nil)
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
	atom := o.atom()
	for _, r := range o.results {
		row := make([]id, len(o.variables))
		copy(row, r.row)
		if o.budget.Spend(1) == nil && o.matchOutputs(atom, r.answer, row) {
			if p.rows = append(p.rows, row); isLast {
				break
			}
		}
	}
	if p.rows != nil {
		o.body = append(o.body, atom)
		o.extend(p)
		o.body = o.body[:len(o.body)-1]
	}
}

// assemble takes the head's inputs apart as far as the core uses them.
func (c *coreWriter) assemble() {
	atoms := append([]id{c.head}, c.body...)
	if slices.ContainsFunc(c.shared, func(o operand) bool { return c.boundWhole(o.term, atoms) }) {
		return
	}
	apart := make([]bool, len(c.variables))
	for _, atom := range atoms {
		c.eachVariable(atom, func(number int) {
			for up := c.variables[number].parent; up >= 0; up = c.variables[up].parent {
				apart[up] = true
			}
		})
	}
	spelling := make([]id, len(c.variables))
	for number, v := range slices.Backward(c.variables) {
		if spelling[number] = c.variable(number); apart[number] {
			spelling[number] = c.substitute(v.parts, spelling)
		}
	}
	for i, atom := range atoms {
		atoms[i] = c.substitute(atom, spelling)
	}
	if !c.tooDeep(atoms) && !slices.Contains(atoms[1:], atoms[0]) {
		c.found = append(c.found, c.newRule(atoms))
	}
}

// boundWhole reports whether the body binds a compound part of the head's outputs
// only as a whole. The core is then an instance of one with a variable in its place.
func (c *coreWriter) boundWhole(whole id, atoms []id) bool {
	var usedApart func(part id) bool
	usedApart = func(part id) bool {
		if c.depth(part) == 0 && c.number(part) < c.inputs {
			return false
		}
		return slices.ContainsFunc(atoms, func(atom id) bool { return c.containsOutside(atom, part, whole) }) ||
			slices.ContainsFunc(c.Args(part), usedApart)
	}
	fromBody := false
	c.eachVariable(whole, func(number int) { fromBody = fromBody || number >= c.inputs })
	return fromBody && !slices.ContainsFunc(c.Args(whole), usedApart)
}
