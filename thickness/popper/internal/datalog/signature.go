package datalog

import (
	"encoding/binary"
	"sync"

	"github.com/thicket/thicket/thickness/popper/internal/calls"
)

// signature holds up to 64 relations whose places have the same types, so that one
// look-up answers the tests of all of them. They are all listed, or all computed.
type signature struct {
	relations []*relation

	keys    *keyTable
	holding []uint64 // by slot: a bit for each relation that has the key

	mutex    sync.RWMutex
	outcomes map[string]*outcome
}

// outcome is what the computed relations of a signature say of one tuple.
type outcome struct {
	holding uint64
	missing gap
	tally   calls.Tally
}

func (s *signature) build() {
	first := s.relations[0]
	if first.computed != nil {
		s.outcomes = map[string]*outcome{}
		return
	}
	all := tuples{width: first.facts.width}
	for _, r := range s.relations {
		all.values = append(all.values, r.facts.values...)
		all.count += r.facts.count
	}
	columns := columnsOf(first.places())
	s.keys, _ = newKeyTable(&all, columns)
	s.holding = make([]uint64, len(s.keys.slots))
	for bit, r := range s.relations {
		for i := range r.facts.count {
			s.holding[s.keys.slot(r.facts.at(i), columns)] |= 1 << bit
		}
	}
}

// group is the tests of one signature on the same arguments. They have adjacent bits.
type group struct {
	*signature
	args  []variable
	word  int
	shift uint8
	bits  uint64
}

// markListed is where tables spend their time, hence a loop for each small arity.
func (g *group) markListed(values []value, width int, masks []uint64, words int) {
	holding, shift, ranges := g.holding, g.shift&63, g.keys.ranges
	switch arity := len(g.args); {
	case arity == 1 && !g.keys.hashed:
		low := ranges[0].low
		for v, m := int(g.args[0]), g.word; m < len(masks); v, m = v+width, m+words {
			if slot := uint32(values[v] - low); int(slot) < len(holding) {
				masks[m] |= holding[slot] << shift
			}
		}
	case arity == 2 && !g.keys.hashed:
		a, b, first, second := int(g.args[0]), int(g.args[1]), ranges[0], ranges[1]
		for v, m := 0, g.word; m < len(masks); v, m = v+width, m+words {
			if i, j := uint32(values[v+a]-first.low), uint32(values[v+b]-second.low); i < first.span && j < second.span {
				masks[m] |= holding[i*second.span+j] << shift
			}
		}
	case arity == 3 && !g.keys.hashed:
		a, b, c, first, second, third := int(g.args[0]), int(g.args[1]), int(g.args[2]), ranges[0], ranges[1], ranges[2]
		for v, m := 0, g.word; m < len(masks); v, m = v+width, m+words {
			i, j, k := uint32(values[v+a]-first.low), uint32(values[v+b]-second.low), uint32(values[v+c]-third.low)
			if i < first.span && j < second.span && k < third.span {
				masks[m] |= holding[(i*second.span+j)*third.span+k] << shift
			}
		}
	default:
		for v, m := 0, g.word; m < len(masks); v, m = v+width, m+words {
			if slot := g.keys.slot(values[v:], g.args); slot >= 0 {
				masks[m] |= holding[slot] << shift
			}
		}
	}
}

func (c *caller) markComputed(g *group, r *rows, t table) {
	for i := t.from; i < t.to; i++ {
		o := c.outcome(g, r.at(i))
		r.mask(i)[g.word] |= o.holding << g.shift
		c.missing = max(c.missing, o.missing)
		c.tally.Merge(o.tally)
		c.ticks += callTicks
	}
}

func (c *caller) outcome(g *group, row []value) *outcome {
	key := make([]byte, 0, 32)
	for _, v := range g.args {
		key = binary.LittleEndian.AppendUint32(key, uint32(row[v]))
	}
	g.mutex.RLock()
	o := g.outcomes[string(key)]
	g.mutex.RUnlock()
	if o != nil {
		return o
	}
	own := caller{ctx: c.ctx}
	o = new(outcome)
	for bit, r := range g.relations {
		if _, n := own.lookup(r.index(r.places()), row, g.args); n > 0 {
			o.holding |= 1 << bit
		}
	}
	if o.missing, o.tally = own.missing, own.tally; c.ctx.Err() == nil {
		g.mutex.Lock()
		g.outcomes[string(key)] = o
		g.mutex.Unlock()
	}
	return o
}
