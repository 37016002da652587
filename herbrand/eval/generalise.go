package eval

import (
	"errors"

	"github.com/thicket/thicket/herbrand"
)

// errOutgrown ends an attempt so that generalised calls may be tried.
var errOutgrown = errors.New("an argument keeps growing")

// generaliser calls predicates with their growing arguments unbound, and unifies
// afterwards (subgoal abstraction). That decides a moded program whose outputs
// grow when they are given, as in p(X, Y) :- p(X, s(Y)).
type generaliser struct {
	triedGeneral bool
	unbound      map[*predicate]uint64 // the arguments to leave unbound
	recheck      *goal                 // as a frame's goal, it goes on to unify the frame's two slots
}

// openSlack is the slack for an argument with variables. Each call copies all of
// it, and few programs have a use for a large one.
const openSlack = 48

// noteGrowth looks at the arguments of a call, and may stop the attempt.
func (m *Machine) noteGrowth(p *predicate, args []*herbrand.Term) {
	if p.witnessed {
		args = args[:len(args)-1]
	}
	if p.purity != definite || len(args) > 64 || m.triedGeneral && m.strategy != general {
		return
	}
	for k, arg := range args {
		grown := m.outgrown(arg.Size()) || !arg.Ground() && arg.Size() > 2*m.size+openSlack
		// A call with nothing bound asks for a whole relation, which is seldom finite.
		if !grown || m.unbound[p]>>k&1 != 0 || m.unbound[p]|1<<k == 1<<len(args)-1 {
			continue
		}
		if m.unbound == nil {
			m.unbound = map[*predicate]uint64{}
		}
		m.unbound[p] |= 1 << k
		if m.strategy == general {
			m.stop(errRestart)
		} else {
			m.stop(errOutgrown)
		}
	}
}

// generalise replaces arguments of the call by new variables, each with a frame
// that unifies the two when the call succeeds.
func (m *Machine) generalise(p *predicate) {
	if m.recheck == nil {
		unify := herbrand.Compound("=", herbrand.Var(0), herbrand.Var(1))
		c := &clause{slots: 2, owner: new(predicate)}
		c.compileBody(nil, []*herbrand.Term{unify})
		m.recheck = &goal{next: c.body, clause: c}
	}
	for k := range min(len(m.args), 64) {
		if m.unbound[p]>>k&1 != 0 {
			m.goal, m.env = m.recheck, m.allocate(2)
			m.slots[m.env+1], m.args[k] = m.args[k], value{m.variable(0), m.env}
			m.pushFrame()
		}
	}
}
