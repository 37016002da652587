package moded

// supply measures what a value is made of. In the class, an atom's outputs are no
// larger than its inputs, and hold no foreign symbol that the inputs lack.
type supply struct {
	size int32 // Psize, with each variable at 0
	// foreign has a bit for each symbol that no clause can write. Symbols may share one.
	foreign uint32
}

func (s supply) plus(t supply) supply {
	return supply{min(s.size+t.size, maxSize), s.foreign | t.foreign}
}

func (s supply) covers(t supply) bool { return s.size >= t.size && t.foreign&^s.foreign == 0 }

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
	s := l.supplyAt(atom, l.predicate(atom).inputs, l.most)
	return supply{min(s.size, l.limit.size), s.foreign}
}

// enter reports whether the inputs of each atom may supply its outputs.
func (l ledger) enter(body []id) bool {
	for _, atom := range body {
		outputs := l.predicate(atom).outputs
		offered, wanted := l.offered(atom), l.supplyAt(atom, outputs, l.least)
		if !offered.covers(wanted) {
			return false
		}
		for _, i := range outputs {
			l.eachVariable(l.Arg(atom, i), func(number int) {
				most := &l.most[number]
				most.size, most.foreign = min(most.size, l.least[number].size+offered.size-wanted.size), most.foreign&offered.foreign
			})
		}
	}
	return true
}
