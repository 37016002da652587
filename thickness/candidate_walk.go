package thickness

import (
	"cmp"
	"errors"
	"slices"
)

const (
	// shown is how many underived positives, and negatives, a generator is shown.
	// A few prune nearly as well as all, and each costs a membership test.
	shown = 6
	// earlyTests is how many negatives a part of a program is tried on. The later
	// ones seldom refute it, and are the largest and slowest.
	earlyTests = 16
	// ruleSteps and testSteps price trying a candidate and one membership test.
	ruleSteps, testSteps = 10, 4
)

// errEnough ends a walk whose visitor wants no more.
var errEnough = errors.New("enough programs")

// A candidateWalk is one pass over the consistent members of Min_Pos with j rules.
type candidateWalk struct {
	*CandidateSearch
	budget *Budget
	j      int
	sizes  *window
	visit  func(Program) bool
	// tried holds the rules chosen or already tried on the way to the current
	// program. Leaving them out below reaches each set of rules once.
	tried map[string]bool
}

// walk passes each member within the window to visit, in a slice that it reuses.
func (s *CandidateSearch) walk(budget *Budget, j int, w *window, visit func(Program) bool) error {
	walk := candidateWalk{s, budget, j, w, visit, map[string]bool{}}
	if err := walk.extend(make(Program, 0, j)); !errors.Is(err, errEnough) {
		return err
	}
	return nil
}

// filter passes each of the programs that is consistent to visit.
func (s *CandidateSearch) filter(budget *Budget, programs []Program, visit func(Program) bool) error {
	w := candidateWalk{CandidateSearch: s, budget: budget}
	for _, p := range programs {
		if ok, err := w.fits(w.language(p), true); err != nil || ok && !visit(p) {
			return err
		}
	}
	return nil
}

func (w *candidateWalk) extend(chosen Program) error {
	language := w.language(chosen)
	if ok, err := w.fits(language, false); !ok {
		return err
	}
	missing, err := w.missing(language, shown)
	if len(missing) == 0 {
		return err // a program that went on from here would not be minimal
	}
	room := w.j - len(chosen)
	need := &Need{Chosen: chosen, Room: room, Missing: missing, Excluded: w.excluded(), others: chosen.Size().Plus(Size{Literals: room - 1}), window: w.sizes}
	var tried []string
	for rule := range w.generator.Candidates(w.budget, need) {
		if err := w.budget.Spend(ruleSteps); err != nil {
			return err
		}
		switch {
		case !need.Admits(rule.Size()):
		case room == 1:
			err = w.finish(append(chosen, rule), missing[0])
		case !w.tried[rule.String()]:
			w.tried[rule.String()] = true
			tried = append(tried, rule.String())
			err = w.extend(append(chosen, rule))
		}
		if err != nil {
			return err
		}
	}
	for _, text := range tried {
		delete(w.tried, text)
	}
	return cmp.Or(need.err, w.budget.Err())
}

// finish visits p if it is new, consistent and minimal. Its last rule was chosen
// to derive x, which is small and refutes most.
func (w *candidateWalk) finish(p Program, x Object) error {
	language := w.language(p)
	if holds, err := w.contains(language, x); !holds {
		return err
	}
	if ok, err := w.fits(language, true); !ok || w.tried[p[len(p)-1].String()] {
		return err
	}
	for i := range len(p) - 1 { // the last rule was chosen because it was needed
		without := slices.Delete(slices.Clone(p), i, i+1)
		if missing, err := w.missing(w.language(without), 1); len(missing) == 0 {
			return err
		}
	}
	if !w.visit(p) {
		return errEnough
	}
	return nil
}

// fits reports whether a language agrees with all the examples or, for a part of
// a program, with the first few negative ones.
func (w *candidateWalk) fits(language Language, whole bool) (bool, error) {
	for i, tests := 0, 0; i < len(w.examples) && (whole || tests < earlyTests); i++ {
		example := w.examples[i]
		if example.Label && !whole {
			continue
		}
		tests++
		holds, err := w.contains(language, example.Object)
		if err != nil {
			return false, err
		}
		if holds != example.Label {
			copy(w.examples[1:], w.examples[:i])
			w.examples[0] = example
			return false, nil
		}
	}
	return true, nil
}

// missing returns the n smallest positive examples outside a language.
func (w *candidateWalk) missing(language Language, n int) ([]Object, error) {
	var missing []Object
	for _, x := range w.positive {
		holds, err := w.contains(language, x)
		if err != nil {
			return nil, err
		}
		if !holds {
			if missing = append(missing, x); len(missing) == n {
				break
			}
		}
	}
	return missing, nil
}

// excluded returns the negative examples that refuted a program most recently.
func (w *candidateWalk) excluded() (objects []Object) {
	for i := 0; i < len(w.examples) && len(objects) < shown; i++ {
		if !w.examples[i].Label {
			objects = append(objects, w.examples[i].Object)
		}
	}
	return objects
}

func (w *candidateWalk) language(p Program) Language {
	if meter, ok := w.generator.(Meter); ok {
		return meter.Metered(w.budget, p)
	}
	return w.generator.Language(p)
}

func (w *candidateWalk) contains(language Language, x Object) (bool, error) {
	if err := w.budget.Spend(testSteps); err != nil {
		return false, err
	}
	verdict, err := language.Contains(w.budget.Context(), x)
	return verdict == Holds, err
}
