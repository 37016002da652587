package eval

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// metaCall calls the first of m.args, with the others as further arguments.
func (m *Machine) metaCall() bool {
	called, extra := m.args[0], len(m.args)-1
	if !called.term.IsCallable() {
		m.mistyped("a goal", called)
		return m.blame(m.callSymbol(), m.args)
	}
	symbol := called.term.Symbol()
	if extra > 0 {
		symbol = herbrand.NewSymbol(symbol.Name(), symbol.Arity()+extra)
		m.steps += 2
	}
	arity := called.term.Arity()
	m.args = slices.Grow(m.args, arity)[:arity+extra+1]
	copy(m.args[arity:], m.args[1:extra+1])
	m.args = m.args[:arity+extra]
	for i := range arity {
		m.args[i] = m.deref(called.arg(i))
	}
	if p := m.program.layer.find(symbol); p != nil && !isControl(symbol) {
		return m.call(p)
	}
	if b := findBuiltin(symbol); b != nil {
		return m.runBuiltin(b, symbol)
	}
	if isCompiled(symbol) {
		return m.callConstruct(symbol)
	}
	return m.undefined(symbol)
}

func (m *Machine) callSymbol() herbrand.Symbol { return herbrand.NewSymbol("call", len(m.args)) }

// callConstruct compiles a control construct as a clause of its own, and enters it.
func (m *Machine) callConstruct(symbol herbrand.Symbol) bool {
	args, variables, bytes := m.copyAll(m.args)
	body := m.arena.Apply(symbol, args...)
	if m.err != nil || !m.manageable(body) || !m.shallow(body) {
		return false
	}
	caller := m.goal.clause
	c := &clause{slots: int32(len(variables)), source: caller.source, owner: caller.owner}
	c.compileBody(m.program.layer, []*herbrand.Term{body})
	const goalBytes = 128
	m.built += bytes + goalBytes*int64(len(c.goals))
	m.steps += 4 * int64(len(c.goals))

	m.descend(false)
	m.goal, m.env, m.cut = c.body, m.allocate(c.slots), int32(len(m.choices))
	copy(m.slots[m.env:], variables)
	return true
}

// bag is the answers that a findall/3 has collected.
type bag struct {
	items     []*herbrand.Term
	variables int // each item has its own
	bytes     int64
}

func (m *Machine) useBag(g *goal) bool {
	if g.op == opOpenBag {
		m.note(g, len(m.bags))
		m.bags = append(m.bags, bag{})
		return true
	}
	b := &m.bags[m.noted(g)]
	if g.op == opCollect {
		m.copier.first = b.variables
		b.items = append(b.items, m.copy(value{g.args[0], m.env}))
		variables, bytes := m.endCopy()
		bytes += 2 * nodeBytes // the item's root, and its cell in the list
		b.variables, b.bytes, m.stored = b.variables+len(variables), b.bytes+bytes, m.stored+bytes
		return false
	}
	list := m.arena.PartialList(b.items, herbrand.Nil())
	m.steps += int64(len(b.items))
	m.stored, m.built = m.stored-b.bytes, m.built+b.bytes
	result := value{list, m.allocate(int32(b.variables))}
	*b = bag{}
	m.bags = m.bags[:m.noted(g)]
	return m.unify(value{g.args[0], m.env}, result)
}
