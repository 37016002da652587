package linear

import (
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// errEnough ends a listing that its reader has left.
var errEnough = errors.New("the listing is no longer wanted")

// maxKept bounds the leaves that are kept for the next count, at about a kilobyte each.
const maxKept = 1 << 12

// kept holds the leaves of a finished walk of Z_j. As Z_j only shrinks, all its members
// stay above them.
type kept struct {
	level  int // j, or 0
	leaves [][]slot
}

// walkMembers walks, in every order of their clauses, the members of Min that have j
// clauses, and calls covered at each leaf.
func (s *search) walkMembers(budget *thickness.Budget, j int, covered func(w *walk)) error {
	w := s.newWalk(budget, &s.countMemos)
	// Below the level nothing is consistent, so at it no clause can be dropped.
	w.ordered, w.minimal = true, j > s.level
	var leaves [][]slot
	w.covered = func() {
		if !w.minimal && len(leaves) <= maxKept {
			leaves = append(leaves, cloneSlots(w.slots))
		}
		covered(w)
	}
	switch {
	case j < s.level:
	case j == s.kept.level:
		for _, leaf := range s.kept.leaves {
			w.start(slices.Clone(leaf))
		}
	case j == s.level && budget.Left() < s.fewestCountSteps():
		return thickness.ErrBudget
	default:
		for _, l := range s.layouts(j) {
			w.run(l)
		}
	}
	if w.err == nil && s.background.doubt != "" {
		return fmt.Errorf("no count is certain: %s", s.background.doubt)
	}
	if w.err == nil && j == s.level && len(leaves) <= maxKept {
		s.kept = kept{j, leaves}
	}
	return w.err
}

// fewestCountSteps estimates from below what a walk of the whole level takes. It repeats
// the latest pass in each order, and goes on to programs with more body atoms, which
// are many times more; but new examples prune it sooner.
func (s *search) fewestCountSteps() int64 {
	const orders, longer = 2, 8
	share := float64(s.lastTaken) / float64(s.taken)
	steps := orders * float64(s.lastPass) * share * share
	if s.bodyAtoms < (s.level-1)*s.maxBody {
		steps *= longer
	}
	return int64(steps)
}

// Members keeps of each program the order in which the clauses of each kind ascend.
func (s *search) Members(budget *thickness.Budget, j int) iter.Seq2[thickness.Program, error] {
	return func(yield func(thickness.Program, error) bool) {
		err := s.walkMembers(budget, j, func(w *walk) {
			w.generalise(0, func() {
				p, ascends := w.program(), true
				for i := 1; i < j; i++ {
					ascends = ascends && (w.slots[i-1].kind != w.slots[i].kind || thickness.CompareRules(p[i-1], p[i]) < 0)
				}
				if ascends && w.err == nil && !yield(thickness.NewProgram(p...), nil) {
					w.err = errEnough
				}
			})
		})
		if err != nil && !errors.Is(err, errEnough) {
			yield(nil, err)
		}
	}
}

// Count lists the rules but not the facts, which are the more numerous by far.
func (s *search) Count(budget *thickness.Budget, j int) (*big.Int, error) {
	ordered := map[layout]*big.Int{}
	err := s.walkMembers(budget, j, func(w *walk) {
		var l layout
		for _, s := range w.slots {
			l[s.kind]++
		}
		if ordered[l] == nil {
			ordered[l] = new(big.Int)
		}
		w.generalise(l[fact], func() { w.countFacts(ordered[l], w.slots[:l[fact]], 0, w.relevantGoals()) })
	})
	if err != nil {
		return nil, err
	}
	total := new(big.Int)
	for l, count := range ordered {
		for _, alike := range l {
			count.Quo(count, new(big.Int).MulRange(1, int64(alike)))
		}
		total.Add(total, count)
	}
	return total, nil
}

// relevantGoals returns the goals that the rules lead to from the examples that
// more general facts could still make a difference to.
func (w *walk) relevantGoals() []herbrand.ID {
	p := &w.prover
	p.begin(certain)
	var goals []herbrand.ID
	add := func(more []herbrand.ID) {
		for _, goal := range more {
			if p.isNew(goal) {
				goals = append(goals, goal)
			}
		}
	}
	if add(w.negatives); w.minimal {
		add(w.positives)
	}
	for next := 0; next < len(goals) && w.spend(2); next++ {
		for i := range w.slots {
			if base := len(p.calls); w.slots[i].calls > 0 && w.step(&w.slots[i].clause, goals[next]) {
				add(p.calls[base:])
				p.calls = p.calls[:base]
			}
		}
	}
	return goals
}

// countFacts adds to a total the ways to generalise the facts. It splits on whether
// each fact matches each goal, from a given pair on. Then all the generalisations
// that respect the exclusions behave alike, and each fact is counted on its own.
func (w *walk) countFacts(total *big.Int, facts []slot, pair int, goals []herbrand.ID) {
	before := slices.Clone(facts)
	defer copy(facts, before)
	wide := w.borrow()
	defer w.giveBack(wide)
	for ; pair < len(facts)*len(goals) && w.spend(1); pair++ {
		s, goal := &facts[pair%len(facts)], goals[pair/len(facts)]
		narrow := s.head
		if narrow.Nodes[0].Root != w.store.Root(goal) || w.signature.Match(narrow, goal) {
			continue
		}
		if w.signature.Widen(wide, narrow, goal, definite.Infinite); !w.headRespects(wide, s.excluded) {
			continue
		}
		if s.head = wide; w.fits() {
			w.countFacts(total, facts, pair+1, goals)
		}
		s.head, s.excluded = narrow, append(s.excluded, exclusion{goal: goal, by: headOnly})
	}
	product := big.NewInt(1)
	for _, s := range facts {
		avoided := make([]herbrand.ID, len(s.excluded))
		for k, e := range s.excluded {
			avoided[k] = e.goal
		}
		count, err := w.counter.Count(w.budget, s.head, avoided)
		if !w.spend(10) || err != nil {
			return
		}
		product.Mul(product, count)
	}
	total.Add(total, product)
}
