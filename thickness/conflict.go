package thickness

import (
	"context"
	"slices"
)

// Shrinking a conflict repeats the search many times, and is only a courtesy, so
// it gets about two seconds, and any one trial a fifth of that.
const (
	conflictSteps      = 40_000_000
	conflictTrialSteps = conflictSteps / 5
)

// ShrinkConflict returns the places of a small set of examples that no program of
// the class fits, given a sample for which a search returned result and no program.
// No example can be dropped from the set, unless a budget of steps ran out first;
// at worst it is the whole sample.
func ShrinkConflict(ctx context.Context, framework Framework, sample *Sample, result Result, options Options) []int {
	options.Progress = nil
	s := shrinker{ctx, framework, sample, options, conflictSteps}
	places := slices.Clone(result.Conflict)
	if len(places) == 0 {
		places = s.bySize()
		grown, ok := s.grow(places)
		if !ok {
			slices.Sort(places)
			return places
		}
		places = grown
	}
	// Long stretches go first, so that a large set shrinks in few trials.
	for length := len(places) / 2; length > 0; length = min(length, len(places)) / 2 {
		for i := 0; i < len(places) && s.steps > 0; {
			rest := slices.Delete(slices.Clone(places), i, min(i+length, len(places)))
			if core, ok := s.conflictIn(rest); ok {
				// A search may not have used all the examples that are left.
				i = len(slices.DeleteFunc(places[:i], func(place int) bool { return !slices.Contains(core, place) }))
				places = core
			} else {
				i += length
			}
		}
	}
	slices.Sort(places)
	return places
}

type shrinker struct {
	ctx       context.Context
	framework Framework
	sample    *Sample
	options   Options
	steps     int64
}

// bySize returns all places, smallest objects first: they search and read best.
func (s *shrinker) bySize() []int {
	places := make([]int, s.sample.Len())
	for i := range places {
		places[i] = i
	}
	size := func(place int) int { return s.sample.store.Size(s.sample.ID(place)) }
	slices.SortStableFunc(places, func(a, b int) int { return size(a) - size(b) })
	return places
}

// grow starts from no examples, and adds one that the least program gets wrong
// until there is no program.
func (s *shrinker) grow(candidates []int) (places []int, ok bool) {
	budget := NewBudget(s.ctx, s.steps)
	defer func() { s.steps -= budget.Spent() }()
	chosen := new(Sample)
	search := s.framework.NewSearch(chosen, s.options)
	for program := (Program{}); program != nil; {
		place, found := s.firstMistake(budget, program, candidates)
		if !found {
			return nil, false
		}
		places = append(places, place)
		_, _ = chosen.Add(s.sample.At(place)) // part of a sample has no contradiction
		result, err := search.Least(budget)
		if err != nil || result.Program == nil && result.Doubt != "" {
			return nil, false
		}
		program = result.Program
	}
	return places, true
}

func (s *shrinker) firstMistake(budget *Budget, program Program, candidates []int) (int, bool) {
	language := s.framework.Language(program)
	for _, place := range candidates {
		example := s.sample.At(place)
		if budget.Spend(example.Object.Size()) != nil {
			break
		}
		if v, err := language.Contains(s.ctx, example.Object); err == nil && (v == Holds) != example.Label {
			return place, true
		}
	}
	return 0, false
}

// conflictIn tries to prove that no program fits some examples, and returns those
// of them that the proof uses, in their order.
func (s *shrinker) conflictIn(places []int) ([]int, bool) {
	part := s.sample.Part(places)
	if part.Positives() == 0 {
		return nil, false
	}
	budget := NewBudget(s.ctx, min(s.steps, conflictTrialSteps))
	result, err := findAny(budget, s.framework.NewSearch(part, s.options))
	s.steps -= budget.Spent() + int64(len(places))
	if err != nil || result.Program != nil || result.Doubt != "" {
		return nil, false
	}
	if len(result.Conflict) == 0 {
		return places, true
	}
	core := slices.Sorted(slices.Values(result.Conflict))
	for i, at := range core {
		core[i] = places[at]
	}
	return core, true
}

func findAny(budget *Budget, search Search) (Result, error) {
	if hasty, ok := search.(Hasty); ok {
		return hasty.Any(budget)
	}
	return search.Least(budget)
}
