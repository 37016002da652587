package eval

import "github.com/thicket/thicket/herbrand"

// table holds the answers of a goal and its variants: a row of values for the
// goal's variables.
type table struct {
	of        *goalTables
	number    int32 // of its goal there
	answers   rows
	consumers []*consumer
	variables int32 // the most that an answer has
	state     tableState
	place     int32 // among the incomplete tables
	choice    int32 // the number of its completion choice
	pending   int32 // the number of pending consumers when it was opened
}

type tableState uint8

const (
	incomplete tableState = iota
	completed
	abandoned // to be evaluated afresh if it is called again
)

// goalTables is the tables of one predicate.
type goalTables struct {
	goals  rows
	tables []*table
	most   int32    // answers in any of them
	shapes []uint64 // the sets of arguments that are distinct variables in some goal, the rest being ground
}

// tabler is a machine's tables. Those that depend on each other are completed
// together by the oldest, their leader, before any answer leaves it.
type tabler struct {
	tables     map[*predicate]*goalTables
	tableBytes int64
	open       []*table    // the incomplete ones, oldest first
	leaders    []int32     // the places of those that depend on no older one
	pending    []*consumer // that have answers waiting

	keptBytes    int64 // of the tables when the last query ended
	contributors int64 // the queries that added to them
}

// keptTableBytes bounds the tables that outlive a query.
const keptTableBytes = 96 << 20

// worthKeeping reports, after a query, whether to keep the tables for the next.
// Small ones are cheap to make again, so a stream of them keeps memory low.
func (m *Machine) worthKeeping() bool {
	const freeBytes, bytesPerQuery = 4 << 20, 8 << 10
	if m.tableBytes > m.keptBytes {
		m.contributors++
	}
	m.keptBytes = m.tableBytes
	return m.tableBytes < freeBytes || m.tableBytes > bytesPerQuery*m.contributors
}

func (m *Machine) dropTables() {
	if m.tableBytes > 0 {
		clear(m.tables)
		clear(m.open[:cap(m.open)])
		clear(m.pending[:cap(m.pending)])
		m.tableBytes, m.keptBytes, m.contributors = 0, 0, 0
	}
}

func (m *Machine) store(bytes int64) {
	m.tableBytes += bytes
	m.stored += bytes
}

// admit reports whether a goal or answer may go in a table.
func (m *Machine) admit(key []*herbrand.Term) bool {
	for _, cell := range key {
		m.reach(cell.Size())
	}
	return m.manageable(key...)
}

// callTabled calls p on m.args through its table. The registers are as descend left them.
func (m *Machine) callTabled(p *predicate) bool {
	if m.strategy == general {
		m.generalise(p)
	}
	key, variables, bytes := m.copyAll(m.args)
	if m.noteGrowth(p, key); m.err != nil || !m.admit(key) {
		return false
	}
	known := m.tablesOf(p)
	if len(variables) == 0 {
		if t, answer := m.subsuming(known, key); t != nil {
			m.enterFact()
			return t.answers.find(m, answer) >= 0
		}
	}
	number, isNew := known.goals.add(m, key)
	if isNew {
		push(&known.tables, nil)
		if p.purity == definite && len(variables) > 0 {
			known.noteShape(key, len(variables))
		}
	}
	m.steps += 2
	t := known.tables[number]
	switch {
	case t == nil || t.state == abandoned:
		t = &table{of: known, number: number, answers: rows{width: int32(len(variables)), expected: known.most}}
		if p.witnessed {
			t.answers.loose = 1
		}
		known.tables[number] = t
		m.store(bytes + tableBytes + cellBytes*int64(len(key)))
		return m.generate(t, p, variables)
	case t.state == completed:
		return m.giveAnswers(t, variables)
	}
	for m.leaders[len(m.leaders)-1] > t.place {
		pop(&m.leaders)
	}
	return m.suspend(t, variables)
}

func (m *Machine) tablesOf(p *predicate) *goalTables {
	known := m.tables[p]
	if known == nil {
		if m.tables == nil {
			m.tables = map[*predicate]*goalTables{}
		}
		known = &goalTables{goals: rows{width: int32(p.symbol.Arity())}}
		m.tables[p] = known
	}
	return known
}

// generate runs the clauses of p, with every proof ending as an answer in t.
func (m *Machine) generate(t *table, p *predicate, variables []value) bool {
	t.place, t.choice, t.pending = int32(len(m.open)), int32(len(m.choices)), int32(len(m.pending))
	m.open, m.leaders = append(m.open, t), append(m.leaders, t.place)
	m.push(choiceCompletion, variables).table = t
	env := int32(len(m.slots))
	m.slots = append(m.slots, variables...)
	m.pushAnswerFrame(t, env)
	m.steps += 4
	return m.tryClauses(m.candidates(p))
}

// pushAnswerFrame ends the continuation at t, whose variables start at env.
func (m *Machine) pushAnswerFrame(t *table, env int32) {
	m.frame = frame{goal: &m.answer, env: env, parent: m.parent, cut: t.place, scope: scope{catch: m.catch}}
	m.pushFrame()
}

// answering returns the table that an answer frame belongs to.
func (m *Machine) answering(f *frame) *table { return m.open[f.cut] }

// addAnswer records a proof of a table's goal, and always backtracks.
func (m *Machine) addAnswer() bool {
	t := m.answering(&m.frame)
	row, variables, bytes := m.copyAll(m.slots[m.env:][:t.answers.width])
	key := t.answers.key(row)
	if m.err != nil || !m.admit(key) {
		return false
	}
	if _, isNew := t.answers.add(m, row); !isNew {
		return false
	}
	t.variables = max(t.variables, int32(len(variables)))
	m.store(bytes + cellBytes*int64(len(row)))
	m.steps += 1 + int64(len(t.consumers)/cheapPerStep)
	for _, c := range t.consumers {
		m.wake(c)
	}
	if len(key) == 0 { // a ground goal has no other answer
		t.state = completed
		if m.leads(t) {
			m.completeEarly(t)
		}
	}
	return false
}

// completeEarly gives up the rest of the work on a leader whose answers are known.
// The machine must backtrack.
func (m *Machine) completeEarly(t *table) {
	m.abandon(t.place + 1)
	m.pending = m.pending[:t.pending]
	m.cutTo(t.choice + 1)
}

func (m *Machine) leads(t *table) bool { return m.leaders[len(m.leaders)-1] == t.place }

// complete goes on when the clauses of a table, or a consumer, are exhausted.
func (m *Machine) complete(c *choice) bool {
	t := c.table
	if m.leads(t) {
		for len(m.pending) > int(t.pending) {
			if next := pop(&m.pending); next.owner.state == incomplete {
				return m.resumeConsumer(next)
			}
		}
		if m.closeFrom(t.place, completed); m.decideCaller(t.of) {
			return false
		}
	}
	m.reload(c)
	m.dropChoice()
	if t.state == completed {
		return m.giveAnswers(t, m.args)
	}
	return m.suspend(t, m.args)
}

// abandon gives up the incomplete tables from the given place on.
func (m *Machine) abandon(place int32) {
	if int(place) < len(m.open) {
		if place == 0 {
			m.pending = m.pending[:0]
		}
		m.closeFrom(place, abandoned)
	}
}

func (m *Machine) closeFrom(place int32, state tableState) {
	for _, t := range m.open[place:] {
		t.consumers, t.of.most = nil, max(t.of.most, t.answers.count)
		if t.state == incomplete {
			t.state = state
		}
	}
	m.open = m.open[:place]
	for len(m.leaders) > 0 && m.leaders[len(m.leaders)-1] >= place {
		pop(&m.leaders)
	}
}

// giveAnswers binds the variables of a call to each answer of a complete table in turn.
func (m *Machine) giveAnswers(t *table, variables []value) bool {
	if t.answers.count == 0 {
		return false
	}
	if t.answers.count > 1 {
		c := m.push(choiceAnswers, variables)
		c.table, c.next = t, 1
	}
	return m.bindAnswer(t, 0, variables)
}

func (m *Machine) nextAnswer(c *choice) bool {
	t, number, variables := c.table, c.next, m.saved[c.saved:]
	if c.next++; c.next == t.answers.count {
		m.dropChoice()
	}
	return m.bindAnswer(t, number, variables)
}

// bindAnswer ends a tabled call. Its variables are unbound and distinct, and the
// answer's are new, so there is nothing to unify.
func (m *Machine) bindAnswer(t *table, number int32, variables []value) bool {
	row, env := t.answers.row(number), m.allocate(t.variables)
	m.pin()
	for i, v := range variables {
		m.set(v.slot(), value{row[i], env})
	}
	m.enterFact()
	return true
}

// enterFact ends a call as a ground fact would, with an empty body and no slots.
func (m *Machine) enterFact() { m.goal, m.env = nil, int32(len(m.slots)) }
