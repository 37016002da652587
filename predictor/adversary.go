package predictor

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/thicket/thicket/thickness"
)

const (
	// The adversary compares a few moves on its smallest objects, which are the
	// best against the least member, and a few spread over all, for majorities.
	smallMoves, spreadMoves = 2, 4
	// countSteps is what it spends on counting the programs that a move leaves.
	countSteps = 20_000
	// The adversary gives each search for a fitting program firstSteps, some 5 ms.
	// While that finds no move it tries ten times as many, up to roundSteps, some
	// 0.5 s. It also ends each such round once the searches have taken that many.
	firstSteps, roundSteps = 100_000, 10_000_000
)

// Adversary forces mistakes. It shows an object and gives it the label that the
// predictor did not predict, provided that some program of the class still fits
// all its labels, so the mistake bound applies to everything that it does.
//
// It opens with its largest object, which leaves the most programs. After that it
// takes, of a few moves, the one that leaves the counter highest. It is greedy,
// and may force fewer mistakes than are possible.
type Adversary struct {
	framework thickness.Framework
	options   thickness.Options
	open      []thickness.Object // those not shown and not known to be settled, smallest first
	shown     []thickness.Example
	witness   thickness.Program
}

// NewAdversary returns an adversary that chooses among the given objects.
func NewAdversary(framework thickness.Framework, objects []thickness.Object, options thickness.Options) *Adversary {
	open := slices.SortedFunc(slices.Values(objects), thickness.CompareObjects)
	options.Progress = nil
	return &Adversary{framework: framework, options: options, open: slices.CompactFunc(open, thickness.Object.Equal)}
}

// Witness returns a program of the class that fits every example so far.
func (a *Adversary) Witness() thickness.Program { return a.witness }

// Undecided returns, once Next has no more moves, the number of objects on which
// a mistake was neither forced nor proven impossible.
func (a *Adversary) Undecided() int { return len(a.open) }

// A move is an example that the predictor gets wrong, and a program that fits it and all before it.
type move struct {
	example thickness.Example
	witness thickness.Program
	left    *big.Int // the size of the witness's level, or nil if it was not counted
}

// compare puts the better move first. A level too large to count is taken to be the larger.
func (a *Adversary) compare(m, n move) int {
	switch {
	case len(m.witness) != len(n.witness) || m.left == nil && n.left == nil:
		return a.options.Order.Compare(m.witness, n.witness)
	case m.left == nil:
		return -1
	case n.left == nil:
		return +1
	}
	return n.left.Cmp(m.left)
}

// Next returns an example that the predictor will get wrong, or false if it finds
// none. The predictor must have observed just the earlier ones.
func (a *Adversary) Next(ctx context.Context, predictor Online) (thickness.Example, bool, error) {
	for steps := int64(firstSteps); steps <= roundSteps; steps *= 10 {
		moves, err := a.choices(thickness.NewBudget(ctx, roundSteps), steps, predictor)
		if err != nil {
			return thickness.Example{}, false, err
		}
		if len(moves) > 0 {
			best := slices.MinFunc(moves, a.compare)
			a.shown, a.witness = append(a.shown, best.example), best.witness
			a.close(best.example.Object)
			return best.example, true, nil
		}
	}
	return thickness.Example{}, false, nil
}

func (a *Adversary) close(x thickness.Object) { a.open = slices.DeleteFunc(a.open, x.Equal) }

// choices returns some moves that a search of so many steps can justify.
func (a *Adversary) choices(round *thickness.Budget, steps int64, predictor Online) ([]move, error) {
	objects := slices.Clone(a.open)
	if a.witness == nil {
		slices.Reverse(objects)
		return a.firstMoves(round, steps, predictor, objects, 1)
	}
	small, err := a.firstMoves(round, steps, predictor, objects, smallMoves)
	if err != nil || len(small) < smallMoves {
		return small, err
	}
	last := slices.Index(a.open, small[smallMoves-1].example.Object)
	spread, err := a.firstMoves(round, steps, predictor, spreadOut(a.open[last+1:]), spreadMoves)
	return append(small, spread...), err
}

// spreadOut returns the objects in the order middle, quartiles, octiles and so on.
func spreadOut(objects []thickness.Object) []thickness.Object {
	var order []thickness.Object
	for parts := [][]thickness.Object{objects}; len(parts) > 0; parts = parts[1:] {
		if part := parts[0]; len(part) > 0 {
			middle := len(part) / 2
			order, parts = append(order, part[middle]), append(parts, part[:middle], part[middle+1:])
		}
	}
	return order
}

// firstMoves returns the moves on the first n of the objects that allow one.
func (a *Adversary) firstMoves(round *thickness.Budget, steps int64, predictor Online, objects []thickness.Object, n int) ([]move, error) {
	var moves []move
	for _, x := range objects {
		if len(moves) == n || round.Left() == 0 {
			break
		}
		prediction, err := predictor.Predict(round.Context(), x)
		if err != nil {
			return nil, err
		}
		if prediction == thickness.Unknown {
			continue
		}
		budget := thickness.NewBudget(round.Context(), min(steps, round.Left()))
		m, ok, err := a.try(budget, thickness.Example{Object: x, Label: prediction == thickness.Fails})
		_ = round.Spend(int(budget.Spent()) + len(a.shown) + 1) // the loop looks at what is left
		if err != nil && !errors.Is(err, thickness.ErrBudget) {
			return nil, err
		}
		if ok {
			moves = append(moves, m)
		}
	}
	return moves, nil
}

// try looks for a program that fits one more example. If there is none, the
// object's label is settled for good.
func (a *Adversary) try(budget *thickness.Budget, example thickness.Example) (move, bool, error) {
	sample, err := thickness.NewSample(append(slices.Clip(a.shown), example)...)
	if err != nil || sample.Positives() == 0 {
		return move{example: example}, err == nil, err
	}
	search := a.framework.NewSearch(sample, a.options)
	result, err := search.Least(budget)
	if err != nil || result.Program == nil {
		if err == nil && result.Doubt == "" {
			a.close(example.Object)
		}
		return move{}, false, err
	}
	m := move{example: example, witness: result.Program}
	if a.options.Order == thickness.ByRules {
		// The count only ranks the move, so it may fail.
		m.left, _ = search.Count(thickness.NewBudget(budget.Context(), countSteps), len(m.witness))
	}
	return m, true, nil
}
