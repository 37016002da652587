package eval

import "errors"

type choiceKind uint8

const (
	choiceNone       choiceKind = iota // the bottom of the stack: the query has no more answers
	choiceGoal                         // the other branch of a control construct
	choiceDisarmed                     // the same, no longer to be taken
	choiceClauses                      // the remaining clauses of a call
	choiceAnswers                      // the remaining answers of a complete table
	choiceConsumer                     // the answers of an incomplete table that a consumer has not had
	choiceCompletion                   // a table's clauses are exhausted
)

// choice is a point to backtrack to.
type choice struct {
	frame
	kind choiceKind

	slots, trail, frames, saved int32 // the heights of the stacks
	events                      int32
	built                       int64

	clauses  []*clause
	table    *table
	consumer *consumer
	next     int32 // answer of the table
}

// push adds a choice that remembers the registers and the given values.
func (m *Machine) push(kind choiceKind, values []value) *choice {
	frames := int32(0)
	if len(m.choices) > 0 {
		frames = m.frameTop()
	}
	m.protected = int32(len(m.slots))
	m.choices = extend(m.choices, 1)
	c := &m.choices[len(m.choices)-1]
	c.frame, c.kind, c.events, c.built = m.frame, kind, m.events, m.built
	c.slots, c.trail, c.frames, c.saved = m.protected, int32(len(m.trail)), frames, int32(len(m.saved))
	m.saved = extend(m.saved, len(values))
	copyValues(m.saved[c.saved:], values)
	return c
}

// reload makes the values that the newest choice remembers the arguments again.
func (m *Machine) reload(c *choice) {
	m.args = extend(m.args[:0], len(m.saved)-int(c.saved))
	copyValues(m.args, m.saved[c.saved:])
}

// copyValues is quicker than copy for the few values of a call.
func copyValues(to, from []value) {
	for i := range to {
		to[i] = from[i]
	}
}

// cutTo keeps only the first n choices.
func (m *Machine) cutTo(n int32) {
	if int(n) < len(m.choices) {
		m.saved = m.saved[:m.choices[n].saved]
		m.choices = m.choices[:n]
		m.protected = m.choices[n-1].slots
	}
}

func (m *Machine) dropChoice() { m.cutTo(int32(len(m.choices) - 1)) }

// backtrack resumes the newest choice that has something left, if there is one.
func (m *Machine) backtrack() bool {
	for {
		if m.err != nil && !m.forgiveError() {
			return false
		}
		c := &m.choices[len(m.choices)-1]
		if c.kind == choiceNone {
			return false
		}
		m.restore(c)
		if m.spend(1) && m.retry(c) {
			return true
		}
	}
}

// forgiveError turns an ill-typed call into the failure of the call that forgives it.
func (m *Machine) forgiveError() bool {
	if m.program.forgive == nil {
		return false
	}
	fault, ok := errors.AsType[*CallError](m.err)
	if !ok || fault.Kind == Undefined {
		return false
	}
	m.program.forgive(fault)
	m.err = nil
	for i := int(m.catch); i < len(m.choices); i++ {
		if c := &m.choices[i]; c.kind == choiceCompletion {
			m.abandon(c.table.place)
			break
		}
	}
	m.cutTo(m.catch)
	return true
}

func (m *Machine) restore(c *choice) {
	for i := len(m.trail) - 1; i >= int(c.trail); i-- {
		if undo := m.trail[i]; undo.slot < c.slots {
			m.slots[undo.slot] = undo.old
		}
	}
	m.trail, m.slots = m.trail[:c.trail], m.slots[:c.slots]
	m.frame, m.built, m.pinned = c.frame, c.built, min(m.pinned, c.slots)
	m.undone = m.undone || c.events != m.events
	c.events = m.events
}

// retry takes the next alternative of the newest choice.
func (m *Machine) retry(c *choice) bool {
	switch c.kind {
	case choiceClauses:
		m.reload(c)
		next := c.clauses[0]
		if c.clauses = m.skipGuarded(c.clauses[1:]); len(c.clauses) == 0 {
			m.dropChoice()
		}
		return m.enter(next)
	case choiceAnswers:
		return m.nextAnswer(c)
	case choiceConsumer:
		return m.feedConsumer(c)
	case choiceCompletion:
		return m.complete(c)
	}
	armed := c.kind == choiceGoal
	m.dropChoice()
	return armed
}
