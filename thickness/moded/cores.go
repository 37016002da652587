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

type coreKind struct {
	length int // of the body
	// recursive allows calls to open predicates, and least leaves out padding.
	recursive, least bool
}

type coreKey struct {
	coreKind
	head  id
	calls [maxDuties]id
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
	spare   []row // for supplying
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

// coresFor returns the cores with a head and of a kind that may answer its calls.
func (e *engine) coresFor(h head, kind coreKind) coreList {
	if (kind.length == 0) != (h.count == len(h.variables)) {
		return coreList{}
	}
	key := coreKey{coreKind: kind, head: h.atom}
	c := coreWriter{engine: e, places: h.places, duties: len(h.rows)}
	for i, r := range h.rows {
		key.calls[i], c.size = r.call, max(c.size, e.newGoal(r.call).size())
	}
	if list, known := e.cores[key]; known {
		return list
	}
	if kind.length > 0 {
		kind.length--
		c.shorter = e.coresFor(h, kind).any
	}
	c.coreKey, c.variables, c.shared = key, slices.Clone(h.variables), e.appendCompounds(nil, h.atom, lattice.Atoms)
	c.found.any = c.shorter
	c.extend(prefix{rows: h.rows, builds: e.framework.maxBuild})
	e.cores[key] = c.found
	return c.found
}

func (c *coreWriter) extend(p prefix) {
	if len(c.body) == c.length {
		c.assemble()
		return
	}
	pool, isLast := c.pool(p), len(c.body) == c.length-1
	var needs uint64
	var demands []demand
	if isLast {
		needs, demands = p.idle, c.demands(p.rows)
	}
	for _, q := range c.callable {
		if len(q.outputs) == 0 || q.open && !c.recursive {
			continue
		}
		pool.inputs(q, needs, func(args []id, sum operand) {
			blank := c.withInputs(q, args)
			if p.lastBit != 0 && sum.needs&p.lastBit == 0 && c.compareCalls(blank, p.last) < 0 {
				return // the same core is written with the two atoms the other way round
			}
			if c.shorter && c.isPadding(blank) { // otherwise it may yet set found.any
				return
			}
			rows := p.rows
			if isLast {
				rows = c.supplying(blank, demands)
			}
			if results := c.results(blank, rows); len(results) > 0 {
				// Without such an atom the core would answer the calls too.
				needless := !isLast && !c.shorter && c.nothingNew(q, results, &pool)
				c.writeOutputs(q, blank, results, needless, prefix{builds: p.builds - sum.builds, idle: p.idle &^ sum.needs})
			}
		})
	}
}

func (c *coreWriter) isPadding(atom id) bool { return c.least && c.padding(atom) }

func (c *coreWriter) compareCalls(a, b id) int {
	return cmp.Or(cmp.Compare(c.Root(a), c.Root(b)), slices.Compare(c.Args(a), c.Args(b)))
}

func (c *coreWriter) pool(written prefix) pool {
	p := c.newPool(written.builds, c.size)
	sizes := make([]int, len(c.variables))
	for number, v := range c.variables {
		if !v.bound {
			continue
		}
		sizes[number] = c.size
		for _, r := range written.rows {
			if c.newGoal(r.call).size() == c.size {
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

// demand is what the head's outputs still lack in a row, for the last atom to supply.
type demand struct {
	row
	ledger  ledger
	lacking supply
}

func (c *coreWriter) demands(rows []row) []demand {
	demands := make([]demand, 0, len(rows))
	for _, r := range rows {
		_ = c.budget.Spend(2 + len(c.body))
		d := demand{row: r, ledger: c.newLedger(r.call, r.values)}
		for number, v := range c.variables {
			if !v.bound {
				d.lacking = d.lacking.plus(d.ledger.least[number])
			}
		}
		if d.ledger.enter(c.body) {
			d.ledger.least, d.ledger.most = nil, slices.Clone(d.ledger.most)
			demands = append(demands, d)
		}
	}
	return demands
}

// supplying returns the rows whose demands an atom may meet, or nil unless each of
// the head's calls has one.
func (c *coreWriter) supplying(blank id, demands []demand) []row {
	rows, answered := c.spare[:0], 0
	for _, d := range demands {
		isFirst := len(rows) == 0 || rows[len(rows)-1].call != d.call
		if isFirst && d.call != c.calls[answered] || c.budget.Spend(1) != nil {
			return nil
		}
		if d.ledger.offered(blank).covers(d.lacking) {
			if rows = append(rows, d.row); isFirst {
				answered++
			}
		}
	}
	if c.spare = rows; answered < c.duties {
		return nil
	}
	return rows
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
				return !c.Ground(value) || c.wild(value) || value != c.substitute(o.term, r.values)
			})
		}
		if !slices.ContainsFunc(p.operands(q.sorts[i], 0, 0, c.size), repeats) {
			return false
		}
	}
	return true
}

// assemble takes the head's inputs apart as far as the core uses them.
func (c *coreWriter) assemble() {
	atoms := append([]id{c.head}, c.body...)
	c.found.any = true
	if slices.ContainsFunc(c.body, c.isPadding) || slices.ContainsFunc(c.shared, func(o operand) bool { return c.boundWhole(o.term, atoms) }) {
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
