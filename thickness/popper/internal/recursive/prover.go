package recursive

import "github.com/thicket/thicket/herbrand"

// prover evaluates a candidate program on one example with tabling, so that left
// recursion and cycles give the least model. An argument that an answer leaves
// unbound stands for every term. It works on the numbers of a store and leaves
// the background to the evaluator, since a search asks it millions of times.
type prover struct {
	oracle
	directed bool
	// grows says that the background may build terms beyond an extent.
	grows bool
	// steps counts all its work.
	steps int64

	query
	outcome
	limit   int64
	stopped bool

	goalKeys, answerKeys, waiting table
	agenda                        []int32 // goals to expand and, complemented, answers to deliver
	goals                         []goal
	answers                       []answer
	consumers                     []consumer
	premises                      []premise
	saved                         []value // bindings of consumers and answers
	stack                         []value // bindings of the clauses under way
	key                           []value
}

// query asks whether a program proves an example.
type query struct {
	program []*clause
	example *example
	// asWritten runs each body in its own order and goes on after the first proof of
	// a positive, as Prolog will. Otherwise the most promising literal goes first.
	asWritten bool
	// final says that the program will gain no literal, so that one escape rules it
	// out. Evaluation then goes depth first, which finds an escape soonest, and
	// otherwise breadth first, which finds the shortest proof.
	final bool
	// wanted, if not nil, is a clause: the query ends when that fires, and not when
	// the example is proved.
	wanted *clause
	// traced keeps what instances needs.
	traced bool
}

// outcome is what a query came to.
type outcome struct {
	proved bool
	// fired has the places of the clauses whose bodies have succeeded.
	fired set
	// exhausted says that the steps ran out.
	exhausted bool
	// escaped says that evaluation left the class: a call or an answer outgrew
	// the example's extent, or a background call lacked an input or, as written, was
	// ill-typed. That branch has failed.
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
type goal struct {
	answers, consumers int32
	// open are the unbound arguments. A goal with none is closed by its answer.
	open   set
	closed bool
}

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
	// literal is nil once it needs no more answers.
	literal        *step
	bindings, next int32
	// once says that all answers are alike to it.
	once bool
}

// prove answers a query within some number of steps.
func (p *prover) prove(q query, steps int64) outcome {
	p.query, p.outcome, p.limit, p.stopped = q, outcome{}, p.steps+steps, false
	p.goalKeys.reset()
	p.answerKeys.reset()
	p.waiting.reset()
	p.goals, p.answers, p.consumers = p.goals[:0], p.answers[:0], p.consumers[:0]
	p.premises, p.saved = p.premises[:0], p.saved[:0]
	p.goalKeys.add(q.example.key)
	p.goals = append(p.goals, goal{answers: none, consumers: none})
	p.agenda = append(p.agenda[:0], 0)
	for first := 0; first < len(p.agenda) && !p.stopped; {
		var next int32
		if p.final && p.grows {
			next, p.agenda = p.agenda[len(p.agenda)-1], p.agenda[:len(p.agenda)-1]
		} else {
			next, first = p.agenda[first], first+1
		}
		switch {
		case p.asWritten && p.overgrown():
			p.escape()
		case next >= 0:
			p.expand(next)
		default:
			p.deliver(^next)
		}
	}
	return p.outcome
}

// expand tries each clause on a goal.
func (p *prover) expand(g int32) {
	key := p.goalKeys.key(g)
	rank, args := int(key[0]), key[1:]
	bound := upTo(len(args)) &^ p.goals[g].open
	for i, c := range p.program {
		if c.head.rank == rank && p.wants(g) {
			bindings := p.push(args, c.width)
			a, agrees := activation{int32(i), g, none, upTo(len(c.body)), bound}, true
			for place := range (c.head.merged & bound).each() {
				agrees = bind(&bindings[c.head.aliases[place]], args[place]) && agrees
				a.bound |= only(c.head.aliases[place])
			}
			if agrees {
				p.solve(a, bindings, 0)
			}
			p.pop(c.width)
		}
	}
}

// wants reports whether more work on a goal can tell anything.
func (p *prover) wants(g int32) bool { return !p.stopped && !p.goals[g].closed }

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

// call makes an activation wait for the answers to a learned literal.
func (p *prover) call(a activation, l *step, bindings []value) {
	live := p.live(&a)
	if a.bound&^(live|l.vars|upTo(len(p.program[a.clause].head.types))) != 0 && !p.firstToWait(a, live|l.vars, bindings) {
		return
	}
	var open set
	p.key = append(p.key[:0], value(l.predicate.rank))
	for place, v := range l.args {
		if p.key = append(p.key, bindings[v]); bindings[v] == unbound {
			open |= only(place)
		}
	}
	if !p.admits(p.key[1:], p.program[a.clause], []*step{l}, bindings) {
		return
	}
	g, isNew := p.goalKeys.add(p.key)
	if isNew {
		p.goals, p.agenda = append(p.goals, goal{answers: none, consumers: none, open: open}), append(p.agenda, g)
	}
	c := int32(len(p.consumers))
	once := l.vars&^a.bound&live == 0 && l.vars.count() == len(l.args)
	p.consumers = append(p.consumers, consumer{a, l, p.save(bindings), p.goals[g].consumers, once})
	p.goals[g].consumers = c
	p.steps += 2
	for n := p.goals[g].answers; n != none && !p.stopped && p.consumers[c].literal != nil; n = p.answers[n].next {
		p.resume(c, n)
	}
}

// firstToWait reports whether no activation has come this far with the same values
// of the live variables. Without this, independent parts of a body would multiply.
func (p *prover) firstToWait(a activation, live set, bindings []value) bool {
	p.key = append(p.key[:0], value(a.clause), value(a.todo), value(a.todo>>32), value(live), value(live>>32), value(a.goal))
	for ; live != 0; live &= live - 1 {
		p.key = append(p.key, bindings[live.first()])
	}
	_, isNew := p.waiting.add(p.key)
	return isNew
}

func (p *prover) save(bindings []value) int32 {
	p.saved = append(p.saved, bindings...)
	return int32(len(p.saved) - len(bindings))
}

// conclude records the head of a clause whose body has succeeded.
func (p *prover) conclude(a activation, bindings []value) {
	c := p.program[a.clause]
	p.fired |= only(int(a.clause))
	p.stopped = p.stopped || c == p.wanted
	p.key = append(p.key[:0], value(a.goal))
	for _, v := range c.head.aliases {
		p.key = append(p.key, bindings[v])
	}
	if !p.admits(p.key[1:], c, c.body, bindings) {
		return
	}
	if _, isNew := p.answerKeys.add(p.key); !isNew {
		return
	}
	found := answer{goal: a.goal, clause: a.clause, premises: a.premises}
	if p.traced {
		found.bindings = p.save(bindings)
	}
	p.answers, p.agenda = append(p.answers, found), append(p.agenda, ^int32(len(p.answers)))
	p.proved = p.proved || a.goal == 0
	if p.asWritten {
		p.stopped = p.stopped || p.proved && !p.example.label && !p.assumed
	} else if p.wanted == nil {
		p.goals[a.goal].closed, p.stopped = p.goals[a.goal].open == 0, p.proved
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
	if p.steps++; c.literal == nil || !p.wants(c.goal) {
		return
	}
	if c.once {
		p.consumers[waiting].literal = nil
	}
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
