package eval

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// consumer is a call that waits for the answers of an incomplete table, with a
// copy of what remains to be proved after it.
type consumer struct {
	table *table
	owner *table  // that the continuation ends in an answer for
	goals []*goal // of its frames, innermost first
	// cells holds the slots of those frames, then the owner's variables. The first
	// variables in them are those of the call.
	cells     []*herbrand.Term
	variables int32
	consumed  int32
	awake     bool // it is pending or running
}

// suspend makes the current call a consumer of t, and always backtracks.
func (m *Machine) suspend(t *table, variables []value) bool {
	c := &consumer{table: t}
	m.args = append(m.args[:0], variables...)
	f := &m.frames[m.parent]
	for ; f.goal.op != opAnswer; f = &m.frames[f.parent] {
		if f.goal.guarded {
			return m.exceed("the answers of a goal that depends on itself through a cut, a condition or negation")
		}
		c.goals = append(c.goals, f.goal)
		m.args = m.appendSlots(m.args, f.env, f.goal.clause.slots)
	}
	c.owner = m.answering(f)
	m.args = m.appendSlots(m.args, f.env, c.owner.answers.width)
	copies, met, bytes := m.copyAll(m.args)
	c.cells, c.variables = slices.Clone(copies[len(variables):]), int32(len(met))
	m.store(bytes + tableBytes + cellBytes*int64(len(c.cells)))
	m.steps += 4 + int64(len(c.cells)/cheapPerStep)
	t.consumers = append(t.consumers, c)
	if t.answers.count > 0 {
		m.wake(c)
	}
	return false
}

// appendSlots appends the first n variables of env.
func (m *Machine) appendSlots(values []value, env, n int32) []value {
	for i := range n {
		values = append(values, value{m.variable(0), env + i})
	}
	return values
}

func (m *Machine) wake(c *consumer) {
	if !c.awake {
		c.awake = true
		m.pending = append(m.pending, c)
	}
}

// resumeConsumer rebuilds the continuation of c and feeds it its first new answer.
func (m *Machine) resumeConsumer(c *consumer) bool {
	variables := m.allocate(c.variables)
	for _, cell := range c.cells {
		m.slots = append(m.slots, value{cell, variables})
	}
	m.steps += 1 + int64(len(c.cells)/cheapPerStep)
	m.catch = int32(len(m.choices) + 1)
	env := int32(len(m.slots)) - c.owner.answers.width
	m.pushAnswerFrame(c.owner, env)
	for _, g := range slices.Backward(c.goals) {
		env -= g.clause.slots
		m.goal, m.env = g, env
		m.pushFrame()
	}
	m.args = m.appendSlots(m.args[:0], variables, c.table.answers.width)
	feeder := m.push(choiceConsumer, m.args)
	feeder.consumer = c
	return m.feedConsumer(feeder)
}

// feedConsumer also gives the answers that arrive while the consumer runs.
func (m *Machine) feedConsumer(feeder *choice) bool {
	c := feeder.consumer
	if c.consumed == c.table.answers.count || c.owner.state != incomplete {
		c.awake = false
		m.dropChoice()
		return false
	}
	c.consumed++
	return m.bindAnswer(c.table, c.consumed-1, m.saved[feeder.saved:])
}
