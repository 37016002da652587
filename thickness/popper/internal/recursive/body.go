package recursive

import (
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/thickness/popper/internal/calls"
)

// live returns the variables that matter to the rest of an activation.
func (p *prover) live(a *activation) set {
	c := p.program[a.clause]
	live := p.goals[a.goal].open
	if p.grows {
		live |= c.passed // shrink may look at them
	}
	for todo := a.todo; todo != 0; todo &= todo - 1 {
		live |= c.body[todo.first()].vars
	}
	return live
}

// solve runs the literals that are left. Stuck are those that cannot be listed
// under the present bindings.
func (p *prover) solve(a activation, bindings []value, stuck set) {
	if p.steps++; p.steps > p.limit {
		p.exhausted, p.stopped = true, true
		return
	}
	if a.todo == stuck {
		if stuck != 0 && p.final && !p.assumed {
			p.escape()
			return
		}
		p.assumed = p.assumed || stuck != 0
		p.conclude(a, bindings)
		return
	}
	body := p.program[a.clause].body
	next := p.choose(body, a.todo&^stuck, a.bound)
	l := body[next]
	if !l.inputs.within(a.bound) {
		if p.assumed {
			p.solve(a, bindings, stuck|only(next))
		} else {
			p.escape()
		}
		return
	}
	if l.predicate.learned() {
		a.todo &^= only(next)
		p.call(a, l, bindings)
		return
	}
	answers := p.lookUp(&l.literal, bindings)
	switch early := !p.directed && tooEarly(answers); {
	case (early || answers.IllTyped != nil) && p.asWritten && !p.assumed:
		p.escape()
	case early:
		p.solve(a, bindings, stuck|only(next))
	case !answers.Complete():
		p.assumed = true
		p.solve(a, bindings, stuck|only(next))
	default:
		a.todo &^= only(next)
		p.join(a, l, answers, bindings)
	}
}

// tooEarly reports whether a call has too few arguments bound to give ground answers.
func tooEarly(answers *calls.Answers) bool {
	return answers.IllTyped != nil && answers.IllTyped.Kind == eval.Instantiation || answers.Open()
}

func (p *prover) escape() { p.escaped, p.stopped = true, p.stopped || p.final }

func (p *prover) choose(body []*step, open, bound set) int {
	best := open.first()
	if p.asWritten || open == only(best) {
		return best
	}
	least := unready
	for ; open != 0; open &= open - 1 {
		i := open.first()
		if u := body[i].urgency(bound, p.directed); u < least {
			best, least = i, u
		}
	}
	return best
}

// join goes on with each answer of a background literal.
func (p *prover) join(a activation, l *step, answers *calls.Answers, bindings []value) {
	free, values := l.vars&^a.bound, answers.Values
	a.bound |= free
	count := answers.Count
	if count > 1 && free&p.live(&a) == 0 && l.vars.count() == len(l.args) {
		count = 1
	}
	for ; count > 0 && p.wants(a.goal); count-- {
		agrees := true
		for _, v := range l.args {
			if free&only(v) != 0 {
				agrees = bind(&bindings[v], values[0]) && agrees
				values = values[1:]
			}
		}
		if agrees {
			p.solve(a, bindings, 0)
		}
		for rest := free; rest != 0; rest &= rest - 1 {
			bindings[rest.first()] = unbound
		}
	}
}

// bind gives a variable a value. It fails if a repeated variable gets two.
func bind(binding *value, v value) bool {
	if *binding == unbound {
		*binding = v
	}
	return *binding == v
}
