package recursive

import (
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/thickness/popper/internal/calls"
)

// prover evaluates a candidate program on one example with tabling, so that left
// recursion and cycles give the least model. An argument that an answer leaves
// unbound stands for every term. It works on the numbers of a store and leaves
// the background to the evaluator, since a search asks it millions of times.
type prover struct {
	oracle
	directed bool
	// steps counts all its work.
	steps int64

	query
	outcome
	limit   int64
	stopped bool

	goalKeys, answerKeys table
	goals                []goal
	answers              []answer
	consumers            []consumer
	premises             []premise
	saved                []value // bindings of consumers and answers
	stack                []value // bindings of the clauses under way
	key                  []value
}

// query asks whether a program proves an example.
type query struct {
	program []*clause
	example *example
	// asWritten runs each body in its own order and goes on after the first proof,
	// as Prolog will. Otherwise the most promising literal goes first.
	asWritten bool
	// traced keeps what instances needs.
	traced bool
}

// outcome is what a query came to.
type outcome struct {
	proved bool
	// exhausted says that the steps ran out.
	exhausted bool
	// escaped says that evaluation left the class: a call or an answer outgrew
	// the example's extent, or an input was unbound. That branch has failed.
	escaped bool
	// assumed says that a background call could not be listed, and was taken to hold.
	assumed bool
}

func (o outcome) verdict() herbrand.Verdict {
	if o.exhausted || o.proved && o.assumed {
		return herbrand.Unknown
	}
	return herbrand.Decided(o.proved)
}

// none ends the lists below, which are linked by their places in the prover's slices.
const none = -1

// goal is a call of a learned predicate. The first is the example.
type goal struct{ answers, consumers int32 }

type answer struct {
	goal, next int32
	// How it was derived, in a traced query.
	clause, bindings, premises int32
}

type premise struct{ answer, next int32 }

// activation is a clause at work on a goal.
type activation struct {
	clause, goal, premises int32
	// todo are the literals left, and bound the variables with values.
	todo, bound set
}

// consumer is an activation that waits for the answers to one of its literals.
type consumer struct {
	activation
	literal        *step
	bindings, next int32
}

// prove answers a query within some number of steps.
func (p *prover) prove(q query, steps int64) outcome {
	p.query, p.outcome, p.limit, p.stopped = q, outcome{}, p.steps+steps, false
	p.goalKeys.reset()
	p.answerKeys.reset()
	p.goals, p.answers, p.consumers = p.goals[:0], p.answers[:0], p.consumers[:0]
	p.premises, p.saved = p.premises[:0], p.saved[:0]
	p.goalKeys.add(q.example.key)
	p.goals = append(p.goals, goal{none, none})
	// Goals and answers take turns, so short proofs are found first.
	for goals, answers := 0, 0; !p.stopped && (goals < len(p.goals) || answers < len(p.answers)); {
		if goals < len(p.goals) {
			p.expand(int32(goals))
			goals++
		}
		if answers < len(p.answers) {
			p.deliver(int32(answers))
			answers++
		}
	}
	return p.outcome
}

// expand tries each clause on a goal.
func (p *prover) expand(g int32) {
	key := p.goalKeys.key(g)
	rank, args := int(key[0]), key[1:]
	var bound set
	for place, v := range args {
		if v != unbound {
			bound |= only(place)
		}
	}
	for i, c := range p.program {
		if c.head.rank == rank && !p.stopped {
			bindings := p.push(args, c.width)
			p.solve(activation{int32(i), g, none, upTo(len(c.body)), bound}, bindings, 0)
			p.pop(c.width)
		}
	}
}

// push returns room for the bindings of a clause, of which the first are given.
func (p *prover) push(first []value, width int) []value {
	top := len(p.stack)
	p.stack = p.stack[:top+width]
	bindings := p.stack[top:]
	for v := range bindings {
		if v < len(first) {
			bindings[v] = first[v]
		} else {
			bindings[v] = unbound
		}
	}
	return bindings
}

func (p *prover) pop(width int) { p.stack = p.stack[:len(p.stack)-width] }

// solve runs the literals that are left. Stuck are those that cannot be listed
// under the present bindings.
func (p *prover) solve(a activation, bindings []value, stuck set) {
	if p.steps++; p.steps > p.limit {
		p.exhausted, p.stopped = true, true
		return
	}
	if a.todo == stuck {
		p.assumed = p.assumed || stuck != 0
		p.conclude(a, bindings)
		return
	}
	body := p.program[a.clause].body
	next := p.choose(body, a.todo&^stuck, a.bound)
	l := body[next]
	if !l.inputs.within(a.bound) {
		if stuck == 0 && !p.assumed {
			p.escaped, p.stopped = true, p.asWritten
			return
		}
		p.solve(a, bindings, stuck|only(next))
		return
	}
	if l.predicate.learned() {
		a.todo &^= only(next)
		p.call(a, l, bindings)
		return
	}
	answers := p.lookUp(&l.literal, bindings)
	switch early := answers.IllTyped != nil && answers.IllTyped.Kind == eval.Instantiation && !p.directed; {
	case early && p.asWritten && !p.assumed:
		p.escaped, p.stopped = true, true
	case early || !answers.Complete():
		p.assumed = p.assumed || p.asWritten
		p.solve(a, bindings, stuck|only(next))
	default:
		a.todo &^= only(next)
		p.join(a, l, answers, bindings)
	}
}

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

// urgency orders the literals of a body: the lowest runs first. Learned calls come
// late, so that the background can keep them from running away.
type urgency int

const (
	test urgency = iota
	forwardJoin
	backwardJoin
	learnedTest
	learnedJoin
	scan
	learnedScan
	unready
)

func (l *literal) urgency(bound set, directed bool) urgency {
	learned, joined := l.predicate.learned(), directed || l.vars&bound != 0
	switch {
	case !l.inputs.within(bound):
		return unready
	case learned && l.vars.within(bound):
		return learnedTest
	case learned && joined:
		return learnedJoin
	case learned:
		return learnedScan
	case l.vars.within(bound):
		return test
	case directed || bound&only(l.args[0]) != 0:
		return forwardJoin
	case joined:
		return backwardJoin
	}
	return scan
}

// join goes on with each answer of a background literal.
func (p *prover) join(a activation, l *step, answers *calls.Answers, bindings []value) {
	free, values := l.vars&^a.bound, answers.Values
	a.bound |= free
	for n := answers.Count; n > 0 && !p.stopped; n-- {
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

// call makes an activation wait for the answers to a learned literal.
func (p *prover) call(a activation, l *step, bindings []value) {
	p.key = append(p.key[:0], value(l.predicate.rank))
	for _, v := range l.args {
		p.key = append(p.key, bindings[v])
	}
	if !p.admits(p.key[1:]) {
		return
	}
	g, isNew := p.goalKeys.add(p.key)
	if isNew {
		p.goals = append(p.goals, goal{none, none})
	}
	p.consumers = append(p.consumers, consumer{a, l, p.save(bindings), p.goals[g].consumers})
	c := int32(len(p.consumers) - 1)
	p.goals[g].consumers = c
	p.steps += 2
	for n := p.goals[g].answers; n != none && !p.stopped; n = p.answers[n].next {
		p.resume(c, n)
	}
}

func (p *prover) admits(args []value) bool {
	for _, v := range args {
		if v != unbound && !p.extent(v).within(p.example.extent) {
			p.escaped, p.stopped = true, p.asWritten
			return false
		}
	}
	return true
}

func (p *prover) save(bindings []value) int32 {
	p.saved = append(p.saved, bindings...)
	return int32(len(p.saved) - len(bindings))
}

// conclude records the head of a clause whose body has succeeded.
func (p *prover) conclude(a activation, bindings []value) {
	p.key = append(p.key[:0], value(a.goal))
	p.key = append(p.key, bindings[:len(p.program[a.clause].head.types)]...)
	if !p.admits(p.key[1:]) {
		return
	}
	if _, isNew := p.answerKeys.add(p.key); !isNew {
		return
	}
	found := answer{goal: a.goal, clause: a.clause, premises: a.premises}
	if p.traced {
		found.bindings = p.save(bindings)
	}
	p.answers = append(p.answers, found)
	if a.goal == 0 {
		p.proved, p.stopped = true, !p.asWritten
	}
}

// deliver hands a new answer to the consumers of its goal. Those that come later
// fetch it themselves.
func (p *prover) deliver(n int32) {
	g := &p.goals[p.answers[n].goal]
	p.answers[n].next, g.answers = g.answers, n
	for c := g.consumers; c != none && !p.stopped; c = p.consumers[c].next {
		p.resume(c, n)
	}
}

func (p *prover) resume(waiting, n int32) {
	c := p.consumers[waiting]
	width := p.program[c.clause].width
	bindings := p.push(p.saved[c.bindings:], width)
	values, agrees := p.answerKeys.key(n)[1:], true
	for place, v := range c.literal.args {
		if values[place] != unbound {
			agrees = bind(&bindings[v], values[place]) && agrees
			c.bound |= only(v)
		}
	}
	if agrees {
		if p.traced {
			p.premises = append(p.premises, premise{n, c.premises})
			c.premises = int32(len(p.premises) - 1)
		}
		p.solve(c.activation, bindings, 0)
	}
	p.pop(width)
}

// instance is a use of a clause in a proof.
type instance struct {
	clause   *clause
	bindings []value
}

// instances appends the steps of the proof that the last query found and traced.
// Their bindings last until the next query.
func (p *prover) instances(proof []instance) []instance {
	// The example's answer is the last, and premises are older than conclusions.
	const wanted = none - 1
	p.answers[len(p.answers)-1].next = wanted
	for n := len(p.answers) - 1; n >= 0; n-- {
		if a := p.answers[n]; a.next == wanted {
			c := p.program[a.clause]
			proof = append(proof, instance{c, p.saved[a.bindings:][:c.width]})
			for m := a.premises; m != none; m = p.premises[m].next {
				p.answers[p.premises[m].answer].next = wanted
			}
		}
	}
	return proof
}
