package moded

import (
	"math"
	"slices"
)

// These are the questions that a search puts to its prover.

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
		if p.predicate(e.call).learned && e.other < 0 {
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

func (p *prover) deriveHoped(call id, need supply) []id {
	if call != p.at {
		return p.derive(call, need, hoping)
	}
	found := append(p.derive(call, need, hoping), p.supposed)
	if last := len(found) - 1; last > 0 && found[last-1] == call {
		return found[:last]
	}
	return found
}

// suppose makes the guessed table that of a clause and of the answers that more pushes.
func (p *prover) suppose(guess *clause, more func(goal)) {
	p.guessed.clear()
	p.guess, p.more = guess, more
}

func (p *prover) deriveGuessed(call id, need supply) []id {
	g, mark := p.newGoal(call), len(p.found)
	g.need = need
	p.more(g)
	if !slices.Contains(p.found[mark:], call) && !p.try(g, p.guess, guessing) {
		derived := p.derive(call, need, guessing)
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
