package moded

import (
	"math"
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

	frames []id // a stack of bindings
	found  []id // a stack of answers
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
	size   int  // of its inputs
	ground bool // its inputs are known in full
}

// The steps that a budget is charged for trying a clause and for making a call.
const clauseSteps, callSteps = 1, 2

func newProver(t *terms) *prover {
	p := &prover{terms: t}
	p.closed.derive = func(call id) []id { return p.derive(call, exactly) }
	p.exact.derive = p.closed.derive
	p.hoped.derive = p.deriveHoped
	p.guessed.derive = p.deriveGuessed
	return p
}

func (p *prover) predicate(atom id) *predicate { return p.predicates[p.Root(atom)] }

func (p *prover) newClause(head id, body []id, variables int) clause {
	c := clause{head, body, variables, -1}
	for i, atom := range body {
		if p.predicate(atom).open {
			c.lastOpen = i
		}
	}
	return c
}

// begin starts an empty hypothesis, to which clauses may be added.
func (p *prover) begin(patience patience) {
	p.program, p.patience, p.tired = p.program[:0], patience, false
	p.exact.clear()
}

// patience is the steps that a question may take, over the square of its size. Most
// programs take quadratic time or less, but one that rearranges its input in a
// cycle can take factorial time.
type patience int64

const (
	endless patience = 0
	usual   patience = 4
	// short is for the instances of a rule that was too slow for the usual.
	short patience = 1
)

// ask puts a question to a table.
func (p *prover) ask(t *table, call id) []id {
	if p.deadline = math.MaxInt64; p.patience != endless {
		size := int64(min(p.Size(call), math.MaxInt16)) + 8
		p.deadline = p.budget.Spent() + int64(p.patience)*size*size
	}
	if p.tired {
		return nil
	}
	return t.solve(call)
}

func (p *prover) proves(atom id) bool { return len(p.ask(&p.exact, atom)) > 0 }

// reached returns the calls at which the proof of an unproved atom by a better
// program may first need a clause that the hypothesis lacks.
func (p *prover) reached(atom id) []id {
	p.helps(atom, unknown, unknown)
	var calls []id
	for _, e := range p.hoped.entries {
		if p.predicate(e.call).learned {
			calls = append(calls, e.call)
		}
	}
	return calls
}

// helps reports whether atom may have a proof in which the first step that the
// hypothesis cannot make gives this answer to this call.
func (p *prover) helps(atom, call, answer id) bool {
	p.hoped.clear()
	p.at, p.supposed = call, answer
	return len(p.ask(&p.hoped, atom)) > 0
}

func (p *prover) deriveHoped(call id) []id {
	if call != p.at {
		return p.derive(call, hoping)
	}
	found := append(p.derive(call, hoping), p.supposed)
	if last := len(found) - 1; last > 0 && found[last-1] == call {
		return found[:last]
	}
	return found
}

func (p *prover) suppose(guess *clause, more func(goal)) {
	p.guessed.clear()
	p.guess, p.more = guess, more
}

// mayProve reports false only if an atom does not follow from what is supposed.
func (p *prover) mayProve(atom id) bool {
	before := p.patience
	p.patience = usual
	may := len(p.ask(&p.guessed, atom)) > 0 || p.tired
	if p.tired {
		p.guessed.clear()
	}
	p.patience, p.tired = before, false
	return may
}

func (p *prover) deriveGuessed(call id) []id {
	g, mark := p.newGoal(call), len(p.found)
	p.more(g)
	if !slices.Contains(p.found[mark:], call) && !p.try(g, p.guess, guessing) {
		derived := p.derive(call, guessing)
		p.found = append(p.found, derived...)
	}
	found := p.found[mark:]
	if p.found = p.found[:mark]; slices.Contains(found, call) {
		return append(found[:0], call)
	}
	return found
}

// mayAnswer reports whether a clause may give an answer to a call, whatever the
// rest of the hypothesis is.
func (p *prover) mayAnswer(c *clause, call id) bool {
	mark := len(p.found)
	p.try(p.newGoal(call), c, trusting)
	answered := len(p.found) > mark
	p.found = p.found[:mark]
	return answered
}

func (p *prover) newGoal(call id) goal {
	inputs := p.predicate(call).inputs
	return goal{call, p.psizeAt(call, inputs), p.groundAt(call, inputs)}
}

func (p *prover) derive(call id, s stage) []id {
	q, g, mark := p.predicate(call), p.newGoal(call), len(p.found)
	switch wanted := p.psizeAt(call, q.outputs); {
	case wanted > p.largest || g.ground && wanted > g.size:
	case q.builtIn:
		if !g.ground || p.decide(p.Term(call)) {
			p.found = append(p.found, call)
		}
	case q.learned && p.tryAll(g, p.program, s):
	case q.keyed != nil && p.Ground(p.Arg(call, q.inputs[0])):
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
	stop := p.budget.Spend(clauseSteps) != nil || p.match(c.head, g.call, bindings) && p.run(g, c, 0, bindings, s)
	p.frames = p.frames[:mark]
	return stop
}

// run solves the body of a clause from a place on.
func (p *prover) run(g goal, c *clause, place int, bindings []id, s stage) bool {
	if place == len(c.body) {
		return p.answer(g, c.head, bindings)
	}
	if p.budget.Spend(callSteps) != nil {
		return true
	}
	q := p.predicate(c.body[place])
	call := p.call(c.body[place], bindings)
	tooLarge := p.psizeAt(call, q.inputs) > g.size
	switch {
	case tooLarge && g.ground:
		return false
	case tooLarge || q.open && s == trusting:
		return p.run(g, c, place+1, bindings, s)
	case !q.open:
		return p.resume(g, c, place, bindings, s, p.closed.solve(call))
	case p.budget.Spent() > p.deadline:
		p.tired = true
		return true
	case s == guessing:
		return p.resume(g, c, place, bindings, s, p.guessed.solve(call))
	case s == exactly:
		return p.resume(g, c, place, bindings, s, p.exact.solve(call))
	}
	proved := p.Ground(call) && len(p.exact.solve(call)) > 0
	if !proved && p.resume(g, c, place, bindings, trusting, p.hoped.solve(call)) {
		return true
	}
	return place < c.lastOpen && p.resume(g, c, place, bindings, hoping, p.exact.solve(call))
}

// resume goes on after a call, with each of its answers.
func (p *prover) resume(g goal, c *clause, place int, bindings []id, s stage, answers []id) bool {
	mark := len(p.frames)
	for _, answer := range answers {
		p.frames = append(p.frames, bindings...)
		extended := p.frames[mark:]
		stop := p.matchOutputs(c.body[place], answer, extended) && p.run(g, c, place+1, extended, s)
		p.frames = p.frames[:mark]
		if stop {
			return true
		}
	}
	return p.budget.Spend(len(answers)/2) != nil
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
		if answer = p.buildFrom(p.Root(head), first); p.psizeAt(answer, outputs) > g.size {
			if g.ground {
				return false
			}
			answer = g.call // unknown inputs bound nothing, so this keeps the answers finite
		}
	}
	p.found = append(p.found, answer)
	return answer == g.call
}
