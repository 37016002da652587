package recursive

import (
	"cmp"
	"slices"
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
		if spare > 0 && w.provesNegative(&n, spare) {
			w.breakProof(n, spare)
			return
		}
		switch w.judge(n, spare) {
		case counterexample:
			if !w.passes(n, spare) {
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

// debtor returns the longest clause that owes a literal, or -1. Finishing one clause
// shows it to be useless before the choices for the others multiply with its own.
func (w *worker) debtor(n node) int {
	found := -1
	for i, d := range n.drafts {
		if w.owed(d.clause) > 0 && (found < 0 || len(d.body) >= len(n.drafts[found].body)) {
			found = i
		}
	}
	return found
}

// payDebt branches on the literals that lead to a missing head variable, or else
// to both twins. With directions, such a literal may first need a new variable as its input.
func (w *worker) payDebt(n node, i, spare int) {
	debtor := n.drafts[i]
	missing := cmp.Or(debtor.missing()&-debtor.missing(), debtor.twins)
	mayWait := w.directed && missing.count() < w.maxArity
	var direct, indirect []choice
	for _, s := range w.guards(nil, debtor) {
		if missing.within(s.vars) {
			direct = append(direct, choice{i, s})
		} else if mayWait && s.fresh != 0 && w.affords(w.literals-spare+2) {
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
		if slices.ContainsFunc(n.drafts[:i], d.equals) {
			continue
		}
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
			if d.equals(n.drafts[i]) {
				n.drafts[i] = banned
			}
		}
	}
}
