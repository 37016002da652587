package recursive

import (
	"math"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// Partial programs get few steps on every working example before they get more on
// any, since one that runs long on one example mostly fails fast on another.
// Running out prunes nothing.
const (
	quickSteps = 1 << 8
	fairSteps  = 1 << 14
)

// attempts gives the steps for each example in turn, and how many examples get them.
var attempts = [...]struct {
	steps    int64
	examples int
}{{quickSteps, math.MaxInt}, {8 * quickSteps, 6}, {fairSteps, 2}}

// patience returns the steps worth spending to refute a node that has some
// literals to spare, which is about what its branches would take.
func patience(spare int) int64 { return 1 << min(7+3*spare, 18) }

// survives reports whether a node that can gain no literal may fit the working set.
func (w *worker) survives(n node) bool {
	program := w.program(n)
	w.split(program)
	pending := w.working.recent
	for _, attempt := range attempts {
		var slow []*example
		for _, e := range pending[:min(len(pending), attempt.examples)] {
			var verdict herbrand.Verdict
			steps, before := w.working.allowance(e, attempt.steps), w.prover.steps
			if q := (query{program: program, example: e, final: true}); e.label {
				verdict = w.covers(q, steps)
			} else if o := w.prover.prove(q, steps); o.escaped {
				verdict = herbrand.Holds
			} else {
				verdict = o.verdict()
			}
			if verdict == herbrand.Decided(!e.label) {
				w.cut = w.cut || !e.label
				w.working.promote(e, w.prover.steps-before)
				return false
			}
			if verdict == herbrand.Unknown {
				slow = append(slow, e)
			}
		}
		// The latest refuter is the best hope, and then the smallest examples.
		pending = slow
		slices.SortStableFunc(pending[min(1, len(pending)):], bySize)
	}
	return true
}

// tryPositive is covers for a partial program, and promotes an example that it misses.
func (w *worker) tryPositive(e *example, steps int64) herbrand.Verdict {
	before := w.prover.steps
	verdict := w.covers(query{example: e}, steps)
	if verdict == herbrand.Fails {
		w.working.promote(e, w.prover.steps-before)
	}
	return verdict
}

// coversPositives reports whether a node may prove every working positive, and may
// need each of its clauses for that.
func (w *worker) coversPositives(n node, spare int) bool {
	program := w.program(n)
	w.split(program)
	var slow []*example
	for _, e := range w.working.recent {
		if !e.label {
			continue
		}
		switch w.tryPositive(e, w.working.allowance(e, quickSteps)) {
		case herbrand.Fails:
			return false
		case herbrand.Unknown:
			slow = append(slow, e)
		}
	}
	slices.SortFunc(slow, bySize)
	deadline := w.prover.steps + patience(spare)
	for _, e := range slow {
		if w.tryPositive(e, deadline-w.prover.steps) == herbrand.Fails {
			return false
		}
	}
	// Until the frames are chosen, more calls may reach more goals.
	return n.stage != choosingGuards || w.padded || !slices.ContainsFunc(program, func(c *clause) bool { return w.idle(c, deadline) })
}

// idle reports whether a clause fires on no goal of a working positive. Without it
// a program would be smaller and prove as many of them, and the working set refutes
// all such programs.
func (w *worker) idle(c *clause, deadline int64) bool {
	if slices.Contains(w.fired, c) {
		return false
	}
	for _, e := range w.working.recent {
		for _, part := range w.parts {
			i := slices.Index(part, c)
			if !e.label || i < 0 {
				continue
			}
			if o := w.prover.prove(query{program: part, example: e, wanted: c}, deadline-w.prover.steps); o.exhausted || o.fired.has(i) {
				return false
			}
		}
	}
	return true
}

// provesNegative looks for a working negative that a node proves, and moves the
// node's cursor past those that it does not.
func (w *worker) provesNegative(n *node, spare int) bool {
	program := w.program(*n)
	for _, patient := range [...]bool{false, true} {
		deadline := w.prover.steps + patience(spare)
		for i := n.cursor; i < len(w.working.negatives); i++ {
			steps := int64(quickSteps)
			if patient {
				steps = deadline - w.prover.steps
			}
			switch w.prover.prove(query{program: program, example: w.working.negatives[i], traced: true}, steps).verdict() {
			case herbrand.Holds:
				return true
			case herbrand.Fails:
				if i == n.cursor {
					n.cursor++
				}
			}
		}
	}
	return false
}

// program returns the distinct clauses of a node, shortest first, in a slice that
// the next call reuses.
func (w *worker) program(n node) []*clause {
	w.distinct = w.distinct[:0]
	for _, d := range n.drafts {
		if !slices.Contains(w.distinct, d.clause) {
			w.distinct = append(w.distinct, d.clause)
		}
	}
	slices.SortStableFunc(w.distinct, func(a, b *clause) int { return len(a.body) - len(b.body) })
	return w.distinct
}

// split lists the largest parts of a program that one proof may use.
func (w *worker) split(program []*clause) {
	w.parts, w.chosen, w.fired = w.parts[:0], w.chosen[:0], w.fired[:0]
	if len(program) <= w.maxProof || !slices.ContainsFunc(program, (*clause).calls) {
		w.parts = append(w.parts, program)
		return
	}
	var part [maxSet]*clause
	w.choose(part[:0], program)
}

// choose leaves out a part in which every clause calls, as it proves nothing, and
// one in which none does, as its clauses are in other parts.
func (w *worker) choose(part, rest []*clause) {
	if len(part) < w.maxProof {
		for i := 0; len(part)+len(rest)-i >= w.maxProof; i++ {
			w.choose(append(part, rest[i]), rest[i+1:])
		}
	} else if slices.ContainsFunc(part, func(c *clause) bool { return c.calls() != part[0].calls() }) {
		w.chosen = append(w.chosen, part...)
		w.parts = append(w.parts, w.chosen[len(w.chosen)-len(part):])
	}
}

// covers asks whether one of the parts that split has listed proves a positive.
func (w *worker) covers(q query, steps int64) herbrand.Verdict {
	verdict := herbrand.Fails
	for _, q.program = range w.parts {
		o := w.prover.prove(q, steps)
		for i := range o.fired.each() {
			if !slices.Contains(w.fired, q.program[i]) {
				w.fired = append(w.fired, q.program[i])
			}
		}
		switch {
		case o.escaped && q.final:
			w.cut = true
			return herbrand.Fails
		case o.verdict() == herbrand.Holds:
			return herbrand.Holds
		case o.verdict() == herbrand.Unknown:
			verdict = herbrand.Unknown
		}
	}
	return verdict
}
