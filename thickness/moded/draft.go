package moded

import (
	"math/big"
	"slices"
)

// draft stands for the programs that have its rules made more specific, its facts
// made more general, and perhaps more clauses. It is never changed, only copied.
type draft struct {
	rules []draftRule
	facts []draftFact
	// avoided holds atoms that no further fact may match: the programs in which one
	// does belong to another draft.
	avoided []id
	// witnesses has a bit for each J that serves the facts and the finished rules.
	witnesses *big.Int
}

type draftRule struct {
	*rule
	// core is shared by all rules that come from the same one.
	core *tightening
	// uses holds calls of which the finished rule will answer at least one.
	uses []id
	// settled counts the variables that will stay as they are.
	settled int
	// roles holds the part that each variable plays in the core.
	roles []role
	// firstGuard is where the core ends in the body.
	firstGuard int
	// slow means that a more general form of it has tired the prover.
	slow, finished bool
}

type draftFact struct {
	*fact
	// avoided holds atoms that it will not come to match.
	avoided []id
	// settled means that it will keep its symbols.
	settled bool
}

func (d draft) clauses() int { return len(d.rules) + len(d.facts) }

// program returns the clauses as they stand.
func (d draft) program() []*rule {
	rules := make([]*rule, 0, d.clauses())
	for _, f := range d.facts {
		rules = append(rules, f.rule)
	}
	for _, r := range d.rules {
		rules = append(rules, r.rule)
	}
	return rules
}

// replaced returns a copy of a slice with x at place i, which may be its end.
func replaced[T any](slice []T, i int, x T) []T {
	copied := make([]T, max(len(slice), i+1))
	copy(copied, slice)
	copied[i] = x
	return copied
}

func (d draft) withRule(i int, r draftRule) draft {
	d.rules = replaced(d.rules, i, r)
	return d
}

// narrowed keeps only the given witnesses, and reports whether any are left.
func (d draft) narrowed(witnesses *big.Int) (draft, bool) {
	if d.witnesses.Cmp(witnesses) != 0 {
		d.witnesses = new(big.Int).And(d.witnesses, witnesses)
	}
	return d, d.witnesses.Sign() != 0
}

func (d draft) slowRule() int {
	return slices.IndexFunc(d.rules, func(r draftRule) bool { return r.slow && !r.finished })
}

func (d draft) patience() patience {
	if d.slowRule() >= 0 {
		return short
	}
	return usual
}

// unfinished returns the place of the rule to work on, or -1 if all are finished.
// A longer one has fewer ways to end, and often none.
func (d draft) unfinished() int {
	if i := d.slowRule(); i >= 0 {
		return i
	}
	longest := -1
	for i, r := range d.rules {
		if !r.finished && (longest < 0 || len(r.body) > len(d.rules[longest].body)) {
			longest = i
		}
	}
	return longest
}

// symbols returns a number of symbols that every program of the draft reaches.
func (d draft) symbols() int {
	sum := 0
	for _, r := range d.rules {
		sum += r.symbols
	}
	for _, f := range d.facts {
		if f.settled {
			sum += f.symbols
		} else {
			sum += f.fewestSymbols
		}
	}
	return sum
}
