package eval

import (
	"context"
	"errors"
	"fmt"

	"github.com/thicket/thicket/herbrand"
)

// Limits bounds the work of one query. Both are counted by the evaluator, not
// read from the process, so a query is unknown in every run or in none.
type Limits struct {
	// Steps bounds the work, in steps of some tens of nanoseconds. Zero means
	// [DefaultSteps], plus steps cubic in the size of the query for as long as it
	// reaches only definite clauses and tests, and its subgoals do not outgrow it.
	Steps int64
	// Memory bounds the bytes of stacks, terms and tables. Zero means
	// [DefaultMemory], plus an amount quadratic in the size of the query, up to 704 MB.
	Memory int64
}

// The default limits stop a program that never ends within a few seconds.
const (
	DefaultSteps  = 40_000_000
	DefaultMemory = 256 << 20
)

// mostExtraMemory keeps the largest query inside a gigabyte.
const mostExtraMemory = 704 << 20

// ErrLimit is wrapped by the error of a query that passed a limit.
var ErrLimit = errors.New("resource limit reached")

const (
	pollSteps    = 4096 // between looks at the context and the limits
	cheapPerStep = 8    // so many comparisons of roots count as a step
)

// What the parts of a machine take, in bytes.
const (
	slotBytes   = 16
	changeBytes = 24
	frameBytes  = 48
	choiceBytes = 128
	nodeBytes   = 64
	cellBytes   = 24 // of a row, with its share of the index
	tableBytes  = 160
)

// meter counts a query's work against its limits.
type meter struct {
	ctx    context.Context
	steps  int64
	poll   int64 // nothing needs checking until steps reaches this
	limit  int64 // the step at which the current attempt ends
	left   int64 // of the query's steps, before the current attempt
	grace  int64 // further steps, until the attempt outgrows the query or computes new terms
	size   int   // of the query
	built  int64 // bytes of terms that backtracking frees
	stored int64 // bytes of tables, bags and answers
}

// errSteps ends an attempt; the query's error says how many steps it had in all.
var errSteps = errors.New("out of steps")

// spend counts steps, and reports whether the query may go on.
func (m *Machine) spend(steps int) bool {
	m.steps += int64(steps)
	return m.steps < m.poll || m.check()
}

func (m *Machine) check() bool {
	m.arena.Cut()
	m.poll = min(m.steps+pollSteps, m.limit+m.grace+1)
	switch {
	case m.err != nil:
		return false
	case m.ctx.Err() != nil:
		return m.stop(context.Cause(m.ctx))
	case m.steps > m.limit+m.grace:
		return m.stop(errSteps)
	case m.bytes() > m.memoryLimit():
		return m.exceed("more than %d MB of memory", m.memoryLimit()>>20)
	}
	return true
}

func (m *Machine) bytes() int64 {
	stacks := slotBytes*(len(m.slots)+len(m.saved)) + changeBytes*len(m.trail) +
		frameBytes*len(m.frames) + choiceBytes*len(m.choices)
	return int64(stacks) + m.built + m.stored
}

func (m *Machine) memoryLimit() int64 {
	const most = slotBytes << 30 // slots have 32-bit numbers
	if m.Limits.Memory > 0 {
		return min(m.Limits.Memory, most)
	}
	size := int64(min(m.size, 1<<20))
	return DefaultMemory + min(16*size*size, mostExtraMemory)
}

// afford reports whether the query may make so many nodes of terms at once.
func (m *Machine) afford(nodes int64) bool {
	if nodes > (m.memoryLimit()-m.bytes())/nodeBytes {
		return m.exceed("more than %d MB of memory", m.memoryLimit()>>20)
	}
	return true
}

// graceSteps returns what the query may take beyond the default steps.
func (m *Machine) graceSteps() int64 {
	const negligibleBelow = 64
	if m.Limits.Steps > 0 || m.size < negligibleBelow {
		return 0
	}
	if p := m.program.layer.find(m.asked.Symbol()); p == nil || p.purity > comparing {
		return 0
	}
	size := int64(min(m.size, 1<<20))
	return size * size * size / 8
}

// outgrown reports whether a depth of recursion or the size of a tabled term has
// outgrown the query. In a linear or linearly-moded program it does not, save for
// the constants of its clauses and the links in its facts, which get some slack.
func (m *Machine) outgrown(size int) bool {
	const slack = 1024
	return size > 2*m.size+slack
}

// reach ends the grace once a size has outgrown the query.
func (m *Machine) reach(size int) {
	if m.outgrown(size) {
		m.grace = 0
	}
}

// manageable reports whether terms are small enough to compare or hand out.
func (m *Machine) manageable(terms ...*herbrand.Term) bool {
	for _, t := range terms {
		if t.Size() > maxTermSize {
			return m.exceed("a term of more than %d symbols", maxTermSize)
		}
	}
	return true
}

// exceed stops the query at a limit, described as what the query needs.
func (m *Machine) exceed(format string, args ...any) bool {
	return m.stop(limitError(format, args...))
}

func limitError(format string, args ...any) error {
	return fmt.Errorf("%w: the query needs %s", ErrLimit, fmt.Sprintf(format, args...))
}

// stop keeps the first error, and returns false so that the machine backtracks and sees it.
func (m *Machine) stop(err error) bool {
	if m.err == nil {
		m.err = err
	}
	return false
}
