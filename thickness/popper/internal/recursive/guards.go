package recursive

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// addGuard branches on a background literal. The node covers the working
// positives, and each branch mends the first thing that is wrong with it.
func (w *worker) addGuard(n node) {
	literals, _ := w.size(n)
	spare := w.literals - literals
	if i := w.debtor(n); i >= 0 {
		w.payDebt(n, i, spare)
		return
	}
	for {
		if w.provesNegative(&n, spare > 0) {
			if w.affords(literals + 1) {
				w.breakProof(n, spare)
			}
			return
		}
		switch w.judge(n, spare) {
		case counterexample:
			if !w.coversPositives(n) {
				return
			}
		case unfit:
			if w.affords(literals + 1) {
				w.branch(n, w.choices(n, func(*clause, *step) bool { return true }))
			}
			return
		default:
			return
		}
	}
}

// debtor returns the shortest clause that is not yet in the space, or -1.
func (w *worker) debtor(n node) int {
	found := -1
	for i, d := range n.drafts {
		if w.owed(d.clause) > 0 && (found < 0 || len(d.body) < len(n.drafts[found].body)) {
			found = i
		}
	}
	return found
}

// payDebt branches on the literals that lead to a missing head variable. With
// directions, such a literal may first need a new variable as its input.
func (w *worker) payDebt(n node, i, spare int) {
	debtor := n.drafts[i]
	missing := debtor.missing() & -debtor.missing()
	var direct, indirect []choice
	w.cramped = w.cramped || len(debtor.body) == w.maxBody
	for _, s := range w.guards(nil, debtor) {
		if missing.within(s.vars) {
			direct = append(direct, choice{i, s})
		} else if w.sieve.directed && s.fresh != 0 && w.affords(w.literals-spare+2) {
			indirect = append(indirect, choice{i, s})
		}
	}
	w.branch(n, append(direct, indirect...))
}

// breakProof branches on the ways to stop the proof of a negative. Some clause in
// it must gain a literal that fails there, or else a new variable to test.
func (w *worker) breakProof(n node, spare int) {
	w.proof = w.prover.instances(w.proof[:0])
	w.branch(n, w.choices(n, func(c *clause, s *step) bool {
		used := false
		for _, use := range w.proof {
			if use.clause != c {
				continue
			}
			if used = true; s.fresh != 0 && spare > 1 || w.prover.mayStop(s, use.bindings) {
				return true
			}
		}
		w.cut = w.cut || used && s.fresh != 0
		return false
	}))
}

// choice is a literal for one clause of a node.
type choice struct {
	draft int
	step  *step
}

// choices returns the guards that are wanted, tests before the others. Of equal
// drafts only the first gets any.
func (w *worker) choices(n node, wanted func(*clause, *step) bool) []choice {
	var tests, others []choice
	for i, d := range n.drafts {
		if slices.Contains(n.drafts[:i], d) {
			continue
		}
		w.cramped = w.cramped || len(d.body) == w.maxBody
		w.steps = w.guards(w.steps[:0], d)
		w.prover.steps += int64(1 + len(w.steps)/4)
		for _, s := range w.steps {
			switch {
			case !wanted(d.clause, s):
			case s.fresh == 0:
				tests = append(tests, choice{i, s})
			default:
				others = append(others, choice{i, s})
			}
		}
	}
	return append(tests, others...)
}

// branch tries each choice, and bans it from the branches that follow. Equal drafts
// can trade places, so the ban holds for them too.
func (w *worker) branch(n node, choices []choice) {
	n.drafts = slices.Clone(n.drafts)
	for _, c := range choices {
		d := n.drafts[c.draft]
		w.consider(n.replacing(c.draft, draft{d.with(c.step), d.bans}))
		banned := d.banning(c.step)
		for i := range n.drafts {
			if n.drafts[i] == d {
				n.drafts[i] = banned
			}
		}
	}
}

// Partial programs get few steps on every working example before they get more on
// any, since one that runs long on one example mostly fails fast on another.
// Running out prunes nothing.
const (
	quickSteps = 1 << 9
	fairSteps  = 1 << 14
)

// coversPositives reports whether a node may prove every working positive.
func (w *worker) coversPositives(n node) bool {
	w.split(w.program(n))
	var slow []int
	for i, e := range w.working.positives {
		switch w.covers(e, quickSteps) {
		case herbrand.Fails:
			w.working.promote(i)
			return false
		case herbrand.Unknown:
			slow = append(slow, i)
		}
	}
	for _, i := range slow {
		if w.covers(w.working.positives[i], fairSteps) == herbrand.Fails {
			w.working.promote(i)
			return false
		}
	}
	return true
}

// provesNegative looks for a working negative that a node proves, and moves the
// node's cursor past those that it does not.
func (w *worker) provesNegative(n *node, traced bool) bool {
	q := query{program: w.program(*n), traced: traced}
	for _, steps := range [...]int64{quickSteps, fairSteps} {
		for i := n.cursor; i < len(w.working.negatives); i++ {
			q.example = w.working.negatives[i]
			switch verdict := w.prover.prove(q, steps).verdict(); {
			case verdict == herbrand.Holds:
				return true
			case verdict == herbrand.Fails && i == n.cursor:
				n.cursor++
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
	w.parts, w.chosen = w.parts[:0], w.chosen[:0]
	if len(program) <= w.maxProof || !slices.ContainsFunc(program, func(c *clause) bool { return c.called != 0 }) {
		w.parts = append(w.parts, program)
		return
	}
	var part [maxSet]*clause
	w.choose(part[:0], program)
}

func (w *worker) choose(part, rest []*clause) {
	if len(part) < w.maxProof {
		for i := 0; len(part)+len(rest)-i >= w.maxProof; i++ {
			w.choose(append(part, rest[i]), rest[i+1:])
		}
	} else if slices.ContainsFunc(part, func(c *clause) bool { return c.called == 0 }) {
		w.chosen = append(w.chosen, part...)
		w.parts = append(w.parts, w.chosen[len(w.chosen)-len(part):])
	}
}

// covers asks whether one of the parts that split has listed proves a positive.
func (w *worker) covers(e *example, steps int64) herbrand.Verdict {
	verdict := herbrand.Fails
	for _, part := range w.parts {
		switch w.prover.prove(query{program: part, example: e}, steps).verdict() {
		case herbrand.Holds:
			return herbrand.Holds
		case herbrand.Unknown:
			verdict = herbrand.Unknown
		}
	}
	return verdict
}
