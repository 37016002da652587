package moded

// supply measures what a value is made of. The inequalities of the class hold whatever weight
// a foreign symbol has. So an atom's outputs have no more symbols than its inputs, of either
// kind, and no foreign one that the inputs lack.
type supply struct {
	// writable and strange add up to Psize, with each variable at 0. They count the symbols that a
	// clause can write, and the foreign ones.
	writable, strange int32
	// foreign has a bit for each symbol that no clause can write. Symbols may share one.
	foreign uint32
}

func (s supply) plus(t supply) supply {
	return supply{min(s.writable+t.writable, maxSize), min(s.strange+t.strange, maxSize), s.foreign | t.foreign}
}

func (s supply) size() int { return int(s.writable + s.strange) }

func (s supply) covers(t supply) bool {
	return s.writable >= t.writable && s.strange >= t.strange && t.foreign&^s.foreign == 0
}

// less returns what is left of a supply once another is taken out of it.
func (s supply) less(t supply) supply {
	return supply{max(s.writable-t.writable, 0), max(s.strange-t.strange, 0), s.foreign &^ t.foreign}
}

// atLeast returns the least that covers both of two supplies.
func (s supply) atLeast(t supply) supply {
	return supply{max(s.writable, t.writable), max(s.strange, t.strange), s.foreign | t.foreign}
}

// within returns the most that keeps within both of two supplies.
func (s supply) within(t supply) supply {
	return supply{min(s.writable, t.writable), min(s.strange, t.strange), s.foreign & t.foreign}
}

// supplyAt sums over an atom's arguments at some positions, with a supply for each variable.
func (t *terms) supplyAt(atom id, positions []int, variables []supply) supply {
	var sum supply
	for _, i := range positions {
		arg := t.Arg(atom, i)
		if sum = sum.plus(t.measures[arg].supply); variables != nil {
			t.eachVariable(arg, func(number int) { sum = sum.plus(variables[number]) })
		}
	}
	return sum
}

// ledger bounds the supply of each variable in a clause, as its body is gone through.
// That shows, without running it, that a clause loses too much of its inputs.
type ledger struct {
	*prover
	limit       supply // of the head's inputs
	least, most []supply
}

// newLedger starts from what is known of the variables in the answer to a call. It
// is valid until the next one.
func (p *prover) newLedger(call id, values []id) ledger {
	l := ledger{prover: p, limit: p.supplyAt(call, p.predicate(call).inputs, nil)}
	p.supplies = p.supplies[:0]
	for _, value := range values {
		p.supplies = append(p.supplies, p.measures[value].supply)
	}
	for _, value := range values {
		if p.Ground(value) {
			p.supplies = append(p.supplies, p.measures[value].supply)
		} else {
			p.supplies = append(p.supplies, l.limit)
		}
	}
	l.least, l.most = p.supplies[:len(values)], p.supplies[len(values):]
	return l
}

// offered returns the most that the outputs of an atom can hold.
func (l ledger) offered(atom id) supply {
	return l.supplyAt(atom, l.predicate(atom).inputs, l.most).within(l.limit)
}

// enter reports whether the inputs of each atom may supply its outputs.
func (l ledger) enter(body []id) bool {
	for _, atom := range body {
		outputs := l.predicate(atom).outputs
		offered, wanted := l.offered(atom), l.supplyAt(atom, outputs, l.least)
		if !offered.covers(wanted) {
			return false
		}
		spare := offered.less(wanted)
		spare.foreign = offered.foreign // a symbol may be there twice
		for _, i := range outputs {
			l.eachVariable(l.Arg(atom, i), func(number int) {
				l.most[number] = l.most[number].within(l.least[number].plus(spare))
			})
		}
	}
	return true
}
