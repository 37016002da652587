package moded

import (
	"encoding/binary"
	"iter"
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

// run makes a walk.
func (s *search) run(budget *thickness.Budget, w *walk) error {
	if s.engine == nil {
		s.engine = newEngine(s.framework, s.sample, &s.focus)
	}
	w.engine, s.engine.budget = s.engine, budget
	w.readSample()
	err := w.run()
	if err != nil || w.Len() > maxKeptTerms+len(w.copies) {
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
			w := walk{clauses: s.clauses, fewestLiterals: s.literals, mostLiterals: s.literals, least: true}
			if err := s.run(budget, &w); err != nil || w.best != nil {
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
	seen := map[string]bool{}
	w := &walk{clauses: j, fewestLiterals: j, mostLiterals: j * (1 + s.framework.maxBody)}
	w.visit = func(rules []*rule) bool {
		key := w.identity(rules)
		// At the least level every consistent program is minimal.
		if seen[key] || j > s.clauses && !w.minimal(rules) {
			return true
		}
		if seen[key] = true; len(seen) > maxMembers {
			w.fail(thickness.ErrBudget)
		}
		return w.failure() == nil && visit(w.engine, rules)
	}
	return s.run(budget, w)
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
