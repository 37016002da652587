package moded

import (
	"encoding/binary"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/thicket/thicket/thickness"
)

// search is a [thickness.Search].
type search struct {
	framework *framework
	sample    *thickness.Sample
	options   thickness.Options
	focus     focus
	engine    *engine // or nil

	// No consistent program has fewer clauses, or as many and fewer literals.
	clauses, literals int
	counted           *listing // or nil
}

// listing holds the members that Count has met, since Members is often called next.
type listing struct {
	engine            *engine
	clauses, examples int
	members           [][]*rule
}

// maxKeptTerms is the size of store past which an engine is not kept for the next
// call. Most of it is then values that some refuted draft once computed.
const maxKeptTerms = 1 << 19

// use lends out the engine, brought up to date with the sample.
func (s *search) use(budget *thickness.Budget, work func(e *engine) error) error {
	if s.engine == nil {
		s.engine = newEngine(s.framework, s.sample, &s.focus)
	}
	e := s.engine
	e.budget = budget
	e.readSample()
	err := work(e)
	if e.failure() != nil || e.Len() > maxKeptTerms+len(e.copies) {
		s.engine = nil
	}
	return err
}

// Least goes through the numbers of clauses and of literals in order, from where
// the last call ended.
func (s *search) Least(budget *thickness.Budget) (thickness.Result, error) {
	for ; s.clauses <= s.framework.maxClauses; s.clauses, s.literals = s.clauses+1, s.clauses+1 {
		for ; s.literals <= s.clauses*(1+s.framework.maxBody); s.literals++ {
			s.options.Report(thickness.Progress{Rules: s.clauses, Literals: s.literals})
			w := walk{clauses: s.clauses, literals: s.literals, least: true, lastStep: math.MaxInt64}
			if err := s.use(budget, w.run); err != nil || w.best != nil {
				return thickness.Result{Program: w.best}, err
			}
		}
	}
	return thickness.Result{Conflict: s.focus.places(), Advice: s.framework.advice()}, nil
}

// maxMembers bounds a listing, which remembers its members so as not to repeat
// them: this many take a few seconds and some hundred megabytes.
const maxMembers = 1 << 18

// members visits each member of Min_Pos with j clauses that proves no negative example.
func (s *search) members(budget *thickness.Budget, j int, visit func(e *engine, rules []*rule) bool) error {
	if l := s.counted; l != nil && l.clauses == j && l.examples == s.sample.Len() {
		l.engine.budget = budget
		for _, rules := range l.members {
			if budget.Spend(j) != nil || !visit(l.engine, rules) {
				break
			}
		}
		return l.engine.failure()
	}
	s.counted = nil
	return s.use(budget, func(e *engine) error {
		seen := map[string]bool{}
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
// come. Each takes several times the steps of the one before, so a listing that
// needs more than this cannot finish, and had better say so at once.
func share(budget *thickness.Budget, larger int) int64 {
	const growth = 3
	steps := budget.Left()
	for ; larger > 0 && steps < thickness.Unlimited/2; larger-- {
		steps /= growth
	}
	return steps
}

// identity is the same for the same set of clauses, in whatever order their bodies are.
func (e *engine) identity(rules []*rule) string {
	keys := make([]id, len(rules))
	for i, r := range rules {
		if len(r.body) > 1 {
			clause := e.canonical(r).Clause()
			r = e.newRule(e.addAll(clause.Atoms()))
		}
		keys[i] = r.key
	}
	slices.Sort(keys)
	key, _ := binary.Append(nil, binary.LittleEndian, keys)
	return string(key)
}

// minimal reports whether the positive examples need each of the rules.
func (e *engine) minimal(rules []*rule) bool {
	for dropped := range rules {
		e.begin(endless)
		for i, r := range rules {
			if i != dropped {
				e.program = append(e.program, &r.clause)
			}
		}
		if _, missing := e.unproved(true); !missing {
			return false
		}
	}
	return true
}

func (s *search) Count(budget *thickness.Budget, j int) (*big.Int, error) {
	l := &listing{clauses: j, examples: s.sample.Len()}
	err := s.members(budget, j, func(e *engine, rules []*rule) bool {
		l.engine, l.members = e, append(l.members, rules)
		return true
	})
	if err != nil {
		return nil, err
	}
	if l.members != nil {
		s.counted = l
	}
	return big.NewInt(int64(len(l.members))), nil
}

func (s *search) Members(budget *thickness.Budget, j int) iter.Seq2[thickness.Program, error] {
	return func(yield func(thickness.Program, error) bool) {
		more := true
		err := s.members(budget, j, func(e *engine, rules []*rule) bool {
			more = yield(e.asProgram(rules), nil)
			return more
		})
		if err != nil && more {
			yield(nil, err)
		}
	}
}
