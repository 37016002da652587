package eval

import (
	"context"
	"errors"

	"github.com/thicket/thicket/herbrand"
)

// Machine answers one query after another for one goroutine, reusing its stacks.
type Machine struct {
	// Limits applies to each query. It starts as the program's.
	Limits Limits
	// KeepTables lets a query use the tables that earlier ones completed, up to a
	// fixed amount of memory. The steps of a query then depend on those before it.
	KeepTables bool

	program *Program
	err     error // why the attempt must stop

	frame             // the registers
	args      []value // of the current call, dereferenced
	slots     []value
	trail     []change
	frames    []frame
	choices   []choice
	saved     []value // the arguments that choices need
	protected int32   // slots below this are older than the newest choice
	pinned    int32   // no slot below this refers to a later slot from here on
	collectAt int     // the number of slots at which to collect garbage
	bags      []bag

	deferred   [][2]value // pairs that unification has yet to visit
	equalities equalities
	copier     copier
	tested     []value // the arguments of a guard
	copies     []*herbrand.Term
	arena      herbrand.Arena

	meter
	watcher
	tabler
	generaliser
	query
}

// query is the goal that the machine is answering.
type query struct {
	asked   *herbrand.Term
	yield   func(*herbrand.Term) bool // nil if one answer is enough
	found   bool
	yielded rows

	wantsProof bool // the last argument of the goal is a proof
	proof      *herbrand.Term

	owner              predicate
	clause             clause
	root, done, answer goal
}

// NewMachine returns a machine for queries to p.
func (p *Program) NewMachine() *Machine {
	m := &Machine{Limits: p.limits}
	m.Use(p)
	return m
}

// Use makes the machine answer from another program, under the same limits.
func (m *Machine) Use(p *Program) {
	if m.program != p {
		p.layer.link()
		m.program = p
		m.dropTables()
	}
}

// Steps returns the steps that the last query took.
func (m *Machine) Steps() int64 { return m.steps }

// Holds is like [Program.Holds].
func (m *Machine) Holds(ctx context.Context, goal *herbrand.Term) (herbrand.Verdict, error) {
	if err := m.Solve(ctx, goal, nil); err != nil {
		return herbrand.Unknown, err
	}
	return herbrand.Decided(m.found), nil
}

// Solve calls yield with each instance of goal that the program proves, once,
// until it returns false. An error, as for [Program.Holds], means that there may
// be more answers. yield must not use the machine.
func (m *Machine) Solve(ctx context.Context, goal *herbrand.Term, yield func(answer *herbrand.Term) bool) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	m.begin(ctx, goal, yield)
	err := m.runPlan()
	m.end()
	if errors.Is(err, errSteps) {
		return limitError("more than %d steps", m.allowance())
	}
	return err
}

func (m *Machine) begin(ctx context.Context, asked *herbrand.Term, yield func(*herbrand.Term) bool) {
	m.ctx, m.steps, m.size = ctx, 0, asked.Size()
	m.asked, m.yield, m.found = asked, yield, false
	m.yielded.reset(1)
	if m.root.clause == nil {
		m.clause.owner = &m.owner
		m.done = goal{op: opYield, clause: &m.clause}
		m.answer = goal{op: opAnswer, clause: &m.clause}
		m.answer.next = &m.answer // as a frame's goal, it resumes itself
		m.root = goal{op: opMetaCall, args: make([]*herbrand.Term, 1), next: &m.done, clause: &m.clause}
	}
	m.owner.forgiving = m.program.forgive != nil
	m.root.term, m.root.args[0] = asked, asked
	m.clause.slots = 0
	if !asked.Ground() {
		m.clause.slots = int32(herbrand.CountVariables(asked))
	}
}

// end lets go of what a large query needed.
func (m *Machine) end() {
	const keptBytes = 32 << 20
	m.ctx, m.yield, m.equalities.known = nil, nil, nil
	if slotBytes*cap(m.slots)+frameBytes*cap(m.frames)+choiceBytes*cap(m.choices) > keptBytes {
		m.slots, m.trail, m.frames, m.choices, m.saved, m.bags = nil, nil, nil, nil, nil, nil
		m.copier = copier{}
	}
	if !m.KeepTables || !m.worthKeeping() {
		m.dropTables()
	}
}

// start readies the stacks for an attempt at the query.
func (m *Machine) start() {
	m.err, m.built, m.stored, m.arena = nil, 0, 0, herbrand.Arena{}
	m.slots, m.trail, m.frames, m.choices = m.slots[:0], m.trail[:0], m.frames[:0], m.choices[:0]
	m.saved, m.bags, m.pinned, m.collectAt = m.saved[:0], m.bags[:0], 0, collectSlots
	m.frame = frame{goal: &m.root, parent: -1, cut: 1, scope: scope{catch: 1}}
	m.push(choiceNone, nil)
	m.allocate(m.clause.slots)
	m.protected = m.clause.slots // the query's variables never move
	m.choices[0].slots = m.protected
}

// handOver gives the caller the current answer, and reports whether it wants more.
func (m *Machine) handOver() bool {
	m.found = true
	if m.wantsProof {
		m.proof = m.resolve(value{m.asked.Arg(m.asked.Arity() - 1), 0})
	}
	if m.yield == nil {
		return false
	}
	answer, _, bytes := m.copyAll([]value{{m.asked, 0}})
	if m.err != nil || !m.manageable(answer...) || !m.shallow(answer[0]) {
		return true
	}
	if _, isNew := m.yielded.add(m, answer); !isNew {
		return true
	}
	m.stored += bytes + cellBytes
	m.steps += int64(max(answer[0].Size()-m.size, 0)) // the caller will read it, shared parts and all
	return m.yield(answer[0]) && !m.asked.Ground()
}

// shallow reports whether code that loops only on last arguments can walk t.
func (m *Machine) shallow(t *herbrand.Term) bool {
	type nested struct {
		term  *herbrand.Term
		depth int
	}
	for stack := append(make([]nested, 0, 1), nested{t, 0}); len(stack) > 0; {
		n := pop(&stack)
		if n.depth > maxNesting {
			return m.exceed("a term nested more than %d deep", maxNesting)
		}
		if n.depth+n.term.Size() > maxNesting {
			for i, arg := range n.term.Args() {
				stack = append(stack, nested{arg, n.depth + min(1, n.term.Arity()-1-i)})
			}
		}
	}
	return true
}
