package eval

import (
	"math/bits"

	"github.com/thicket/thicket/herbrand"
)

// frame is a use of a clause. On the stack it waits for its goal to succeed.
type frame struct {
	goal   *goal
	env    int32
	parent int32 // the frame to resume when the body ends
	cut    int32 // the number of choices when the clause was called
	scope
}

// scope is what a call inherits from its callers.
type scope struct {
	watch  *watch
	depth  int32 // of tablable calls
	catch  int32 // the number of choices at the innermost call that forgives errors
	demand demand
}

// run proves goals until the query is answered or m.err is set.
func (m *Machine) run() {
	for {
		g := m.goal
		switch {
		case g == nil:
			if m.resume() {
				continue
			}
		case g.op == opYield:
			if !m.handOver() {
				return
			}
		case m.spend(1) && m.step(g):
			continue
		}
		if !m.backtrack() {
			return
		}
	}
}

// resume returns from a finished body to the frame that waits for it.
func (m *Machine) resume() bool {
	m.release(nil)
	waiting := &m.frames[m.parent]
	m.frame = *waiting
	m.goal = waiting.goal.next
	if m.strategy == watched && waiting.goal.clause.owner.doubtful() && !m.progress() {
		return m.stop(errNeedsTables)
	}
	return m.spend(1)
}

// step runs one goal and sets the next, or returns false to backtrack.
func (m *Machine) step(g *goal) bool {
	switch g.op {
	case opCall:
		if len(m.slots) > m.collectAt && !m.collect() {
			return false
		}
		m.load(g.args)
		return m.call(g.callee)
	case opBuiltin:
		m.load(g.args)
		return m.runBuiltin(g.builtin, g.term.Symbol())
	case opMetaCall:
		m.load(g.args)
		return m.metaCall()
	case opUndefined:
		m.load(g.args)
		return m.undefined(g.term.Symbol())
	case opAnswer:
		return m.addAnswer()
	case opFail:
		return false
	case opOpenBag, opCollect, opCloseBag:
		m.goal = g.next
		return m.useBag(g)
	}
	m.control(g)
	m.goal = g.next
	return true
}

func (m *Machine) control(g *goal) {
	switch g.op {
	case opMark:
		m.note(g, len(m.choices))
		fallthrough
	case opTry:
		m.push(choiceGoal, nil).goal = g.alternative
	case opCut:
		m.cutTo(m.cut)
	case opCommit:
		m.cutTo(m.noted(g))
	case opPrune:
		m.cutTo(m.noted(g) + 1)
	case opDisarm:
		m.choices[m.noted(g)].kind = choiceDisarmed
	}
}

// note keeps a number in the goal's slot, in the guise of a ground value. It is
// written again before every use, so backtracking need not restore it.
func (m *Machine) note(g *goal, n int) { m.slots[m.env+g.slot] = value{herbrand.Nil(), int32(n)} }

func (m *Machine) noted(g *goal) int32 { return m.slots[m.env+g.slot].env }

func (m *Machine) load(args []*herbrand.Term) {
	loaded := m.args[:0]
	for _, arg := range args {
		loaded = append(loaded, m.deref(value{arg, m.env}))
	}
	m.args = loaded
}

// call calls p on m.args, for the current goal.
func (m *Machine) call(p *predicate) bool {
	m.descend(p.library)
	if p.declaredTabled || p.tablable && m.needsTable(p) {
		return m.callTabled(p)
	}
	return m.err == nil && m.tryClauses(m.candidates(p))
}

// descend leaves the current clause for what its goal calls. A last call needs
// no frame, unless it enters the library, whose errors name the caller.
func (m *Machine) descend(intoLibrary bool) {
	g := m.goal
	owner := g.clause.owner
	if g.next != nil || intoLibrary && !owner.library {
		m.pushFrame()
	} else {
		m.release(m.args)
	}
	if g.negated {
		m.demand = g.demand
	} else {
		m.demand = max(m.demand, g.demand)
	}
	if owner.forgiving {
		m.catch = int32(len(m.choices))
	}
}

// pushFrame makes the registers the frame that the next body returns to.
func (m *Machine) pushFrame() {
	top := m.frameTop()
	m.frames = extend(m.frames[:top], 1)
	m.frames[top] = m.frame
	m.parent = top
}

func (m *Machine) frameTop() int32 { return max(m.parent+1, m.choices[len(m.choices)-1].frames) }

// tryClauses enters the first clause that may match m.args, and leaves a choice
// only if another may too.
func (m *Machine) tryClauses(clauses []*clause) bool {
	if clauses = m.skipClashes(clauses); len(clauses) == 0 {
		return false
	}
	m.cut = int32(len(m.choices))
	if len(clauses) > 1 {
		if rest := m.skipGuarded(clauses[1:]); len(rest) > 0 {
			m.push(choiceClauses, m.args).clauses = rest
		}
	}
	return m.enter(clauses[0])
}

func (m *Machine) enter(c *clause) bool {
	m.goal, m.env = c.body, m.allocate(c.slots)
	if c.patterns == nil {
		return m.unifyFact(c.head)
	}
	return m.unifyHead(c.patterns)
}

// skipClashes drops the leading clauses that fail on m.args at a glance.
func (m *Machine) skipClashes(clauses []*clause) []*clause {
	args := m.args
next:
	for skipped, c := range clauses {
		for telling := c.telling; telling != 0; telling &= telling - 1 {
			k := bits.TrailingZeros32(telling)
			if arg := args[k].term; !arg.IsVar() && differ(c.head[k], arg) {
				continue next
			}
		}
		m.steps += int64(skipped) / cheapPerStep
		return clauses[skipped:]
	}
	m.steps += int64(len(clauses)) / cheapPerStep
	return nil
}

// differ reports whether two terms that are not variables plainly do not unify.
func differ(s, t *herbrand.Term) bool {
	if s.Ground() && t.Ground() {
		return s.Hash() != t.Hash()
	}
	return s.Symbol() != t.Symbol()
}
