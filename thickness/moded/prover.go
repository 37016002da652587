package moded

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// clause is a clause of the store, with its body in an order that binds inputs first.
type clause struct {
	head      id
	body      []id
	variables int
	// lastOpen is the place of the last call to an open predicate, or -1.
	lastOpen int
	bypasses []bypass // by place in the body; see prover.need
}

type predicate struct {
	root            herbrand.Root
	inputs, outputs []int
	sorts           []lattice.Sort // nil unless rules may use the predicate
	learned         bool
	// open means that the answers depend on the hypothesis.
	open bool
	// builtIn means that the evaluator decides its atoms.
	builtIn bool
	// discerning means that it may tell a foreign constant from another term.
	discerning bool

	given []*clause // of the background
	// A table of facts is indexed by its first input.
	keyed   map[id][]*clause
	unkeyed []*clause
}

// prover runs drafts of programs, which the general evaluator cannot: a draft need
// not be linearly-moded yet, and a value may be partly unknown.
//
// It drops each step in which the inputs of a call or the outputs of the head are
// larger than the inputs of the head. No proof by a member of the class has such
// a step, and without them every program terminates.
type prover struct {
	*terms
	budget     *thickness.Budget
	predicates []*predicate // by root
	decide     func(test *herbrand.Term) bool
	largest    int // no value in the proof of an example is larger

	program []*clause
	closed  table // of the predicates that are not open
	exact   table // of the open ones
	// hoped holds what would follow from one more answer, supposed, to one call, at.
	hoped        table
	at, supposed id
	// guessed holds what may follow if the hypothesis also had the clause guess and
	// the answers that more pushes.
	guessed table
	guess   *clause
	more    func(goal)

	// A prover that runs out of patience is tired, and may have missed answers.
	patience patience
	deadline int64
	tired    bool

	frames   []id     // a stack of bindings
	found    []id     // a stack of answers
	supplies []supply // of the latest ledger
}

// A stage says how a body treats calls to open predicates.
type stage uint8

const (
	exactly stage = iota
	// hoping is before the supposed answer has been used, which it must be.
	hoping
	// trusting is after it: any further call may give any answer.
	trusting
	guessing
)

// goal is a call that is being answered.
type goal struct {
	call   id
	supply      // of its inputs
	ground bool // its inputs are known in full
	// need is what the outputs of an answer must hold to be of use.
	need supply
}

// The steps that a budget is charged for trying a clause and for making a call.
const clauseSteps, callSteps = 1, 2

func newProver(t *terms) *prover {
	p := &prover{terms: t}
	p.closed.derive = func(call id, need supply) []id { return p.derive(call, need, exactly) }
	p.exact.derive = p.closed.derive
	p.hoped.derive = p.deriveHoped
	p.guessed.derive = p.deriveGuessed
	return p
}

func (p *prover) predicate(atom id) *predicate { return p.predicates[p.Root(atom)] }

func (p *prover) newClause(head id, body []id, variables int) clause {
	c := clause{head: head, body: body, variables: variables, lastOpen: -1}
	for i, atom := range body {
		if p.predicate(atom).open {
			c.lastOpen = i
		}
	}
	return c
}

func (p *prover) newGoal(call id) goal {
	inputs := p.predicate(call).inputs
	return goal{call, p.supplyAt(call, inputs, nil), p.groundAt(call, inputs), supply{}}
}

func (p *prover) derive(call id, need supply, s stage) []id {
	q, g, mark := p.predicate(call), p.newGoal(call), len(p.found)
	wanted := p.supplyAt(call, q.outputs, nil)
	g.need = need.atLeast(wanted)
	switch {
	case g.ground && !g.covers(wanted):
	case !g.ground && wanted.size() > p.largest:
		// Outputs that are passed down must not grow for ever. The closed table
		// outlives the sample, so it may not record a failure.
		if !q.open {
			p.found = append(p.found, call)
		}
	case q.builtIn:
		if !g.ground || p.wild(call) || p.decide(p.Term(call)) {
			p.found = append(p.found, call)
		}
	case q.learned && p.tryAll(g, p.program, s):
	case q.keyed != nil && p.Ground(p.Arg(call, q.inputs[0])) && p.Arg(call, q.inputs[0]) != p.wildcard:
		_ = p.tryAll(g, q.keyed[p.Arg(call, q.inputs[0])], s) || p.tryAll(g, q.unkeyed, s)
	default:
		p.tryAll(g, q.given, s)
	}
	found := p.found[mark:]
	p.found = p.found[:mark]
	return found
}

// tryAll, try, run and resume push answers, and report whether to stop: because
// the goal is its own answer, or because the budget or the patience is used up.
func (p *prover) tryAll(g goal, clauses []*clause, s stage) bool {
	for _, c := range clauses {
		if (s != hoping || c.lastOpen >= 0) && p.try(g, c, s) {
			return true
		}
	}
	return false
}

func (p *prover) try(g goal, c *clause, s stage) bool {
	mark := len(p.frames)
	p.frames = append(p.frames, make([]id, c.variables)...)
	bindings := p.frames[mark:]
	stop := p.budget.Spend(clauseSteps) != nil || p.match(c.head, g.call, bindings) && p.supplied(g, c, bindings) && p.run(g, c, 0, bindings, s)
	p.frames = p.frames[:mark]
	return stop
}

// supplied reports false if a recursive clause cannot give the outputs that a goal asks for.
func (p *prover) supplied(g goal, c *clause, bindings []id) bool {
	return c.lastOpen < 0 || !p.Ground(g.call) || p.budget.Spend(len(c.body)) == nil && p.newLedger(g.call, bindings).enter(c.body)
}

// run solves the body of a clause from a place on.
func (p *prover) run(g goal, c *clause, place int, bindings []id, s stage) bool {
	if place == len(c.body) {
		return p.answer(g, c.head, bindings)
	}
	if p.budget.Spend(callSteps) != nil {
		return true
	}
	if c.lastOpen >= 0 && s != trusting && p.budget.Spent() > p.deadline {
		p.tired = true
		return true
	}
	q := p.predicate(c.body[place])
	call := p.call(c.body[place], bindings)
	tooLarge := p.psizeAt(call, q.inputs) > g.size()
	switch {
	case tooLarge && g.ground:
		return false
	case tooLarge || q.open && s == trusting:
		return p.run(g, c, place+1, bindings, s)
	case !q.open:
		return p.resume(g, c, place, bindings, s, p.closed.solve(call))
	}
	need, met := p.need(g, c, place, call, bindings)
	switch {
	case !met:
		return false
	case s == guessing:
		return p.resume(g, c, place, bindings, s, p.guessed.meet(call, need))
	case s == exactly:
		return p.resume(g, c, place, bindings, s, p.exact.meet(call, need))
	}
	proved := p.Ground(call) && len(p.exact.solve(call)) > 0
	if !proved && p.resume(g, c, place, bindings, trusting, p.hoped.meet(call, need)) {
		return true
	}
	return place < c.lastOpen && p.resume(g, c, place, bindings, hoping, p.exact.meet(call, need))
}

// resume goes on after a call, with each of its answers.
func (p *prover) resume(g goal, c *clause, place int, bindings []id, s stage, answers []id) bool {
	mark, once := len(p.frames), len(answers) > 2 && p.onlyTests(c, place, bindings)
	for i, answer := range answers {
		p.frames = append(p.frames, bindings...)
		extended := p.frames[mark:]
		fits := p.matchOutputs(c.body[place], answer, extended)
		stop := fits && p.run(g, c, place+1, extended, s)
		p.frames = p.frames[:mark]
		if stop || fits && once {
			return p.budget.Spend(i/2) != nil || stop
		}
	}
	return p.budget.Spend(len(answers)/2) != nil
}

// onlyTests reports whether the rest of a clause ignores what a body atom binds, so
// that one answer is as good as another.
func (p *prover) onlyTests(c *clause, place int, bindings []id) bool {
	ignored := true
	p.eachVariable(c.body[place], func(number int) {
		uses := func(atom id) bool { return p.contains(atom, p.variable(number)) }
		ignored = ignored && (p.Ground(bindings[number]) || !uses(c.head) && !slices.ContainsFunc(c.body[place+1:], uses))
	})
	return ignored
}

// call instantiates an atom. Passing on the outputs that are already known spares
// a predicate with many answers from listing them all.
func (p *prover) call(atom id, bindings []id) id {
	first := len(p.scratch)
	for _, arg := range p.Args(atom) {
		value := p.substitute(arg, bindings)
		p.scratch = append(p.scratch, value)
	}
	for _, i := range p.predicate(atom).outputs {
		if !p.Ground(p.scratch[first+i]) {
			p.scratch[first+i] = unknown
		}
	}
	return p.buildFrom(p.Root(atom), first)
}

func (p *prover) matchOutputs(atom, answer id, bindings []id) bool {
	for _, i := range p.predicate(atom).outputs {
		if !p.match(p.Arg(atom, i), p.Arg(answer, i), bindings) {
			return false
		}
	}
	return true
}

func (p *prover) answer(g goal, head id, bindings []id) bool {
	answer := g.call
	if !p.Ground(answer) {
		outputs, first := p.predicate(head).outputs, len(p.scratch)
		p.scratch = append(p.scratch, p.Args(g.call)...)
		for _, i := range outputs {
			if p.scratch[first+i] == unknown {
				value := p.substitute(p.Arg(head, i), bindings)
				p.scratch[first+i] = value
			}
		}
		answer = p.buildFrom(p.Root(head), first)
		switch given := p.supplyAt(answer, outputs, nil); {
		case g.ground && !g.covers(given), !given.covers(g.need) && p.groundAt(answer, outputs):
			return false
		case given.size() > g.size():
			answer = g.call // unknown inputs bound nothing, so this keeps the answers finite
		}
	}
	p.found = append(p.found, answer)
	return answer == g.call
}
