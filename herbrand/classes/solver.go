package classes

import (
	"context"
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// maxAttempts bounds the modings that one search may try, which take a few seconds.
// A predicate of arity n has at most 3^n, and 2^n once its modes are declared.
const maxAttempts = 300_000

var errTooManyAttempts = errors.New("there are too many choices of modes and J to try; declare more modes")

// solver searches for a moding of each predicate under which every clause passes
// a check. On failure it jumps back to a predicate that had a part in it.
type solver struct {
	ctx     context.Context
	options func(herbrand.Symbol) iter.Seq[Moding]
	check   func(herbrand.Clause) (fault, error)

	predicates []herbrand.Symbol // callees before their callers
	place      map[herbrand.Symbol]int
	defined    map[herbrand.Symbol]bool
	ready      [][]herbrand.Clause // by the last place among their predicates

	witness  Witness
	pinned   Witness
	blame    blame
	attempts int
}

// blame is the failure at which the search got furthest.
type blame struct {
	place, index int
	clause       herbrand.Clause
	witness      Witness
	fault        fault
}

func newSolver(ctx context.Context, clauses []herbrand.Clause, others []herbrand.Symbol) *solver {
	s := &solver{ctx: ctx, place: map[herbrand.Symbol]int{}, defined: map[herbrand.Symbol]bool{}, witness: Witness{}, pinned: Witness{}}
	callees := map[herbrand.Symbol][]herbrand.Symbol{}
	for _, clause := range clauses {
		p := clause.Head.Symbol()
		s.defined[p] = true
		for _, atom := range clause.Body {
			callees[p] = append(callees[p], atom.Symbol())
		}
	}
	for _, clause := range clauses {
		s.enrol(clause.Head.Symbol(), callees)
	}
	for _, p := range others {
		s.enrol(p, callees)
	}
	equality := Equality()
	if _, called := s.place[equality.Head.Symbol()]; called && !s.defined[equality.Head.Symbol()] {
		s.defined[equality.Head.Symbol()] = true
		clauses = append(slices.Clip(clauses), equality)
	}
	s.ready = make([][]herbrand.Clause, len(s.predicates))
	for _, clause := range clauses {
		last := slices.Max(s.places(clause))
		s.ready[last] = append(s.ready[last], clause)
	}
	return s
}

func (s *solver) enrol(p herbrand.Symbol, callees map[herbrand.Symbol][]herbrand.Symbol) {
	if _, ok := s.place[p]; ok {
		return
	}
	s.place[p] = -1
	for _, callee := range callees[p] {
		s.enrol(callee, callees)
	}
	s.place[p] = len(s.predicates)
	s.predicates = append(s.predicates, p)
}

func (s *solver) places(clause herbrand.Clause) []int {
	places := []int{s.place[clause.Head.Symbol()]}
	for _, atom := range clause.Body {
		places = append(places, s.place[atom.Symbol()])
	}
	return places
}

// solve returns a witness that agrees with the pinned modings, or nil.
func (s *solver) solve() (Witness, error) {
	if culprits, err := s.assign(0); culprits != nil || err != nil {
		return nil, err
	}
	return maps.Clone(s.witness), nil
}

// assign chooses modings from a place on. If it fails, it returns the set of
// earlier places whose choices are to blame, which is not nil.
func (s *solver) assign(place int) (map[int]bool, error) {
	if place == len(s.predicates) {
		return nil, nil
	}
	p := s.predicates[place]
	options := s.options(p)
	if moding, ok := s.pinned[p]; ok {
		options = slices.Values([]Moding{moding})
	}
	all := map[int]bool{}
	for s.witness[p] = range options {
		culprits, err := s.checkReady(place)
		if culprits == nil && err == nil {
			culprits, err = s.assign(place + 1)
		}
		if !culprits[place] {
			return culprits, err
		}
		maps.Copy(all, culprits)
	}
	delete(all, place)
	return all, nil
}

// checkReady returns the places of the predicates of a clause that fails, if one does.
func (s *solver) checkReady(place int) (map[int]bool, error) {
	if s.attempts++; s.attempts > maxAttempts+len(s.predicates) {
		return nil, errTooManyAttempts
	}
	for index, clause := range s.ready[place] {
		if err := context.Cause(s.ctx); err != nil {
			return nil, err
		}
		fault, err := s.check(clause)
		if err != nil {
			return nil, clause.Position.Errorf("%w", err)
		}
		if fault == nil {
			continue
		}
		culprits, modings := map[int]bool{}, Witness{}
		for _, culprit := range s.places(clause) {
			culprits[culprit] = true
			modings[s.predicates[culprit]] = s.witness[s.predicates[culprit]]
		}
		if place > s.blame.place || place == s.blame.place && index >= s.blame.index {
			s.blame = blame{place, index, clause, modings, fault}
		}
		return culprits, nil
	}
	return nil, nil
}

// strongest returns a witness for each possible J on the learned and the called
// predicates, but none that only has more in J for called ones than another: to a
// caller, a smaller J is a stronger premise.
func (s *solver) strongest(learned, called []herbrand.Symbol) ([]Witness, error) {
	var found []Witness
	chosen := slices.Concat(learned, called)
	var pin func(i int) error
	pin = func(i int) error {
		w, err := s.solve()
		if w == nil {
			return err
		}
		if i == len(chosen) {
			found = append(found, w)
			return nil
		}
		for s.pinned[chosen[i]] = range s.options(chosen[i]) {
			if slices.ContainsFunc(found, func(w Witness) bool { return s.outdoes(w, learned, called) }) {
				continue
			}
			if err := pin(i + 1); err != nil {
				return err
			}
		}
		delete(s.pinned, chosen[i])
		return nil
	}
	err := pin(0)
	return found, err
}

// outdoes reports whether w is as strong as any witness that agrees with the pins.
func (s *solver) outdoes(w Witness, learned, called []herbrand.Symbol) bool {
	for _, p := range learned {
		if moding, ok := s.pinned[p]; !ok || !slices.Equal(moding.J, w[p].J) {
			return false
		}
	}
	for _, p := range called {
		for _, position := range w[p].J {
			if !slices.Contains(s.pinned[p].J, position) {
				return false
			}
		}
	}
	return true
}
