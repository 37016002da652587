package moded

import (
	"iter"
	"math/big"
	"slices"

	"github.com/thicket/thicket/thickness"
)

// maxMembers bounds a listing, which remembers its members so as not to repeat
// them: this many take a few seconds and some hundred megabytes.
const maxMembers = 1 << 18

// members visits each member of Min_Pos with j clauses that proves no negative example.
func (s *search) members(budget *thickness.Budget, j int, visit func(e *engine, rules []*rule) bool) error {
	return s.use(budget, func(e *engine) error {
		e.focusOn(e.positives[0]) // it has the fewest clauses to choose from
		seen := map[id]bool{}
		w := walk{engine: e, clauses: j, literals: j}
		w.visit = func(rules []*rule) bool {
			key := e.identity(rules)
			// At the least level every consistent program is minimal.
			if seen[key] || j > s.clauses && !e.minimal(rules) {
				return true
			}
			if seen[key] = true; len(seen) > maxMembers {
				e.fail(thickness.ErrBudget)
			}
			return e.failure() == nil && visit(e, rules)
		}
		if j == s.clauses {
			w.literals = s.literals
		}
		for _, most := w.literalRange(draft{}); w.literals <= most && !w.ended; w.literals++ {
			w.lastStep = budget.Spent() + share(budget, most-w.literals)
			if err := w.run(e); err != nil {
				return err
			}
		}
		return nil
	})
}

// share returns the steps for one size of program, when so many larger sizes are to
// come. Each takes at least twice the steps of the one before, so a listing that
// needs more than this cannot finish, and had better say so at once.
func share(budget *thickness.Budget, larger int) int64 {
	const growth = 2
	steps := budget.Left()
	for ; larger > 0 && steps < thickness.Unlimited/2; larger-- {
		steps /= growth
	}
	return steps
}

// identity is the same for the same set of clauses, in whatever order their bodies are.
func (e *engine) identity(rules []*rule) id {
	return e.setOf(rules, func(r *rule) *rule {
		if len(r.body) > 1 {
			return e.newRule(e.addAll(e.canonical(r).Clause().Atoms()))
		}
		return r
	})
}

func (e *engine) loadRules(rules []*rule) {
	e.begin(endless)
	for _, r := range rules {
		e.program = append(e.program, &r.clause)
	}
}

// minimal reports whether the positive examples need each of the rules.
func (e *engine) minimal(rules []*rule) bool {
	for dropped := range rules {
		e.loadRules(slices.Concat(rules[:dropped], rules[dropped+1:]))
		if _, missing := e.unproved(&e.exact, true); !missing {
			return false
		}
	}
	return true
}

func (s *search) Recounts() {}

func (s *search) Count(budget *thickness.Budget, j int) (*big.Int, error) {
	l, err := s.recall(budget, j)
	if l == nil && err == nil {
		l = &listing{clauses: j, examples: s.sample.Len(), least: j == s.clauses}
		err = s.members(budget, j, l.add)
	}
	if err != nil {
		return nil, err
	}
	size := 0
	for _, group := range l.groups {
		size += len(group)
	}
	if size > 0 {
		s.counted = l
	}
	return big.NewInt(int64(size)), nil
}

func (s *search) Members(budget *thickness.Budget, j int) iter.Seq2[thickness.Program, error] {
	return func(yield func(thickness.Program, error) bool) {
		more := true
		visit := func(e *engine, rules []*rule) bool {
			more = yield(e.asProgram(rules), nil)
			return more
		}
		l, err := s.recall(budget, j)
		if l != nil {
			err = l.each(visit)
		} else if err == nil {
			err = s.members(budget, j, visit)
		}
		if err != nil && more {
			yield(nil, err)
		}
	}
}
