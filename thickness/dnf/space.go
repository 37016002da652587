package dnf

import (
	"iter"
	"math/big"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/internal/union"
)

// space holds all terms, as the rules of a union.
type space struct{}

type query = union.Query[variables]

func (space) Encode(x thickness.Object) variables { return variablesOf(x) }
func (space) Size(x variables) int                { return len(x) }
func (space) Start() union.Cursor[variables]      { return cursor(0) }

func (space) Relevant(x variables) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(len(x))) }

func (space) Covers(rule thickness.Rule) func(variables) bool {
	return func(x variables) bool { return x.includes(rule.(term).variables) }
}

// A table says which examples each variable that a term may use is true in. The
// columns of the positive examples come first, and then those of the negative.
type table struct {
	budget    *thickness.Budget
	variables variables // those true in every required example
	trueIn    []*bitset.BitSet
	// lasting[i] holds the negative examples that no variable from i on excludes.
	lasting            []*bitset.BitSet
	positives, columns uint
}

func newTable(budget *thickness.Budget, q query) *table {
	examples := slices.Concat(q.Positive, q.Negative)
	t := &table{budget: budget, positives: uint(len(q.Positive)), columns: uint(len(examples))}
	for _, v := range q.Required[0] {
		if slices.ContainsFunc(q.Required, func(x variables) bool { return !x.has(v) }) {
			continue
		}
		row := bitset.New(t.columns)
		for i, x := range examples {
			row.SetTo(uint(i), x.has(v))
		}
		t.variables, t.trueIn = append(t.variables, v), append(t.trueIn, row)
	}
	n := len(t.variables)
	t.lasting = make([]*bitset.BitSet, n+1)
	t.lasting[n] = bitset.New(t.columns).FlipRange(t.positives, t.columns)
	for i := n - 1; i >= 0; i-- {
		t.lasting[i] = t.lasting[i+1].Intersection(t.trueIn[i])
	}
	_ = budget.Spend(len(q.Required[0]) + n*len(examples)) // those who use the table look at the budget
	return t
}

func (t *table) everything() *bitset.BitSet { return bitset.New(t.columns).SetAll() }

// viable reports whether the variables from i on can exclude the negative examples of covered.
func (t *table) viable(covered *bitset.BitSet, i int) bool {
	return covered.IntersectionCardinality(t.lasting[i]) == 0
}

// positiveCover drops the columns of the negative examples.
func (t *table) positiveCover(covered *bitset.BitSet) *bitset.BitSet {
	cover := bitset.New(t.positives)
	covered.Copy(cover)
	return cover
}

// setSteps prices making one set of examples, and tallySteps filing it.
const setSteps, tallySteps = 2, 10

func (space) Rules(budget *thickness.Budget, q query) iter.Seq[union.Class] {
	return func(yield func(union.Class) bool) {
		t := newTable(budget, q)
		var extend func(chosen variables, covered *bitset.BitSet, from int) bool
		extend = func(chosen variables, covered *bitset.BitSet, from int) bool {
			if t.viable(covered, len(t.variables)) &&
				!yield(union.Class{Cover: t.positiveCover(covered), Count: big.NewInt(1), Rule: term{slices.Clone(chosen)}}) {
				return false
			}
			for i := from; i < len(t.variables) && t.viable(covered, i); i++ {
				if budget.Spend(setSteps) != nil || !extend(append(chosen, t.variables[i]), covered.Intersection(t.trueIn[i]), i+1) {
					return false
				}
			}
			return true
		}
		extend(nil, t.everything(), 0)
	}
}

func (space) Classes(budget *thickness.Budget, q query) iter.Seq[union.Class] {
	return func(yield func(union.Class) bool) {
		t := newTable(budget, q)
		var classes []union.Class
		if all := t.everything(); t.viable(all, 0) {
			classes = append(classes, union.Class{Cover: all, Count: big.NewInt(1)})
		}
		for i, row := range t.trueIn {
			var next union.Tally
			for _, class := range classes {
				if budget.Spend(2*tallySteps) != nil {
					return
				}
				next.Add(class.Cover.Intersection(row), class.Count)
				if t.viable(class.Cover, i+1) {
					next.Add(class.Cover, class.Count)
				}
			}
			classes = next.Classes
		}
		for _, class := range classes {
			if !yield(union.Class{Cover: t.positiveCover(class.Cover), Count: class.Count}) {
				return
			}
		}
	}
}
