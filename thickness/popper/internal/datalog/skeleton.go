package datalog

import "slices"

// skeleton is a head with the literals that introduce a clause's other variables.
type skeleton struct {
	parent  *skeleton
	catalog *catalog
	// via is the last literal as the parent's catalog has it, and extension as
	// this one has.
	via       *introducer
	extension *extension
	depth     int

	// tests and introducers are those that may still join the skeleton.
	tests, introducers mask
	// groups holds the new groups that have such a test.
	groups []*group
	// duties are sets of variables; a test must mention a member of each.
	duties []variables

	// alive holds the working positives that a clause from here on may cover, and
	// tables their rows.
	alive  positives
	tables []table
	rows   rows
}

func (s *skeleton) size() int { return 1 + s.depth }

// body appends the skeleton's literals.
func (s *skeleton) body(to []*literal) []*literal {
	if s.parent == nil {
		return to
	}
	return append(s.parent.body(to), s.extension.step)
}

// visitRoot explores every clause with the explorer's head.
func (x *explorer) visitRoot() {
	c := x.head.catalog
	s := x.frame(0, c)
	s.parent = nil
	for _, test := range c.origins {
		s.tests.add(test.bit)
	}
	for rank := range c.introducers {
		s.introducers.add(rank)
	}
	s.groups = append(s.groups, c.groups...)
	x.findDuties(s)
	s.alive, x.missing = positives{}, noGap
	for p, example := range x.positives {
		if row, ok := x.head.positive(example); ok {
			s.alive, s.tables[p] = s.alive.with(p), x.startTable(s, row, &s.rows)
		}
	}
	x.noteMissing()
	x.explore(s)
}

// visit explores every clause whose skeleton starts with parent and the
// introducer of the given rank.
func (x *explorer) visit(parent *skeleton, rank int) {
	e, err := parent.catalog.extend(rank)
	if err != nil {
		x.fail(err)
		return
	}
	s := x.frame(parent.depth+1, e.catalog)
	s.parent, s.via, s.extension = parent, parent.catalog.introducers[rank], e
	s.alive = parent.alive
	x.findDuties(s)
	least := s.size() + min(len(s.duties), 1)
	room := x.limit(s.alive) - s.size()
	if !x.charge() || s.size()+room < least || x.orders.hasEarlierOrder(s) {
		return
	}
	if room > 0 {
		s.inherit()
	} else if x.refutedAsItStands(s) {
		return
	}
	if x.buildPositives(s, least) {
		x.explore(s)
	}
}

func (x *explorer) explore(s *skeleton) {
	x.skeletons[s.depth]++
	x.keepViable(s)
	if s.catalog.complete() {
		x.chooseTests(s)
	}
	opened := ^variables(0)
	for rank := range s.introducers.each() {
		if x.halted {
			return
		}
		if x.dropInseparable(s, rank, &opened); x.limit(s.alive) <= s.size() {
			return
		}
		if x.crew == nil && x.budget.Spent() > x.hireAt {
			x.hire()
		}
		if x.crew != nil && x.crew.depth == s.depth+1 {
			x.crew.dispatch(s, rank)
		} else {
			x.visit(s, rank)
		}
	}
}

// inherit finds the literals that may join the skeleton: those that the last step
// admits and whose origins the earlier steps did.
func (s *skeleton) inherit() {
	c, permitted := s.catalog, s.parent.introducers
	copy(s.tests, s.parent.tests)
	for _, test := range c.origins {
		if test.origin == noOrigin || permitted.has(test.origin) {
			s.tests.add(test.bit)
		}
	}
	s.tests.intersect(s.extension.tests)
	for rank := range s.extension.introducers.each() {
		if origin := c.introducers[rank].origin; origin == noOrigin || permitted.has(origin) {
			s.introducers.add(rank)
		}
	}
	if len(c.db.bias.Once) > 0 {
		s.excludeRepeats()
	}
	s.groups = append(s.groups, c.groups...)
	s.dropIdleGroups()
}

// excludeRepeats also reaches the literals that have no origin.
func (s *skeleton) excludeRepeats() {
	for earlier := s; earlier.parent != nil; earlier = earlier.parent {
		r := earlier.via.relation
		if !r.once {
			continue
		}
		for bit := range s.tests.each() {
			if s.catalog.tests[bit].relation == r {
				s.tests.remove(bit)
			}
		}
		for rank := range s.introducers.each() {
			if s.catalog.introducers[rank].relation == r {
				s.introducers.remove(rank)
			}
		}
	}
}

func (s *skeleton) dropIdleGroups() {
	s.groups = slices.DeleteFunc(s.groups, func(g *group) bool { return s.tests[g.word]&g.bits == 0 })
}

// refutedAsItStands reports whether the skeleton, with no test, covers a working negative.
func (x *explorer) refutedAsItStands(s *skeleton) bool {
	for i, negative := range x.working {
		if _, t := x.negativeTable(s, negative); t.to > t.from {
			x.promote(i)
			return true
		}
	}
	return false
}

// buildPositives builds the tables of the live positives, and reports whether
// enough of them have rows to justify a clause of the given size.
func (x *explorer) buildPositives(s *skeleton, size int) bool {
	x.missing = noGap
	defer x.noteMissing()
	for p := range s.alive.each() {
		most, parent := x.caps.positive, s.parent.tables[p]
		if parent.partial {
			most = x.caps.negative
		}
		s.tables[p] = x.extendTable(s, &s.parent.rows, parent, &s.rows, most)
		if s.tables[p].empty() {
			if s.alive = s.alive.without(p); x.limit(s.alive) < size {
				return false
			}
		}
	}
	return true
}

// keepViable drops the tests that too few positives pass.
func (x *explorer) keepViable(s *skeleton) {
	x.passed.reset(len(x.positives), len(s.tests))
	for p := range s.alive.each() {
		passed, t := x.passed.of(p), s.tables[p]
		if t.partial {
			passed.unite(s.tests)
			continue
		}
		for row := t.from; row < t.to; row++ {
			passed.unite(s.rows.mask(row))
		}
	}
	x.filterViable(s.tests, s.alive, s.size()+1)
	s.dropIdleGroups()
}

// maskTable holds a mask for each working positive.
type maskTable struct {
	words int
	masks mask
}

func (t *maskTable) reset(count, words int) { t.words, t.masks = words, t.masks.cleared(count*words) }
func (t *maskTable) of(p int) mask          { return t.masks[p*t.words : (p+1)*t.words] }

// filterViable keeps the tests whose survivors among alive, as x.passed gives
// them, justify a clause of the given size.
func (x *explorer) filterViable(tests mask, alive positives, size int) {
	for w, word := range tests {
		if x.limit(alive) < size {
			word = 0
		}
		tests[w] = x.viable(word, w, alive, 0, size)
	}
}

// viable splits one word of tests by the positives from first on that they lose.
func (x *explorer) viable(word uint64, w int, alive positives, first, size int) (kept uint64) {
	for p := alive.next(first); p >= 0 && word != 0; p = alive.next(p + 1) {
		if losers := word &^ x.passed.masks[p*x.passed.words+w]; losers != 0 {
			word &^= losers
			if rest := alive.without(p); x.limit(rest) >= size {
				kept |= x.viable(losers, w, rest, p+1, size)
			}
		}
	}
	return kept | word
}
