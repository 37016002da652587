package union

import (
	"container/heap"
	"slices"

	"github.com/thicket/thicket/thickness"
)

// A part is one rule of the program sought: the positive examples assigned to
// it, and how far the search for the least rule that covers them has come.
type part[X any] struct {
	required []X
	cursor   Cursor[X]
	rule     thickness.Rule // the least, or nil while it is not known
	checked  int            // how many negative examples rule is known to exclude
}

// A split stands for the programs whose rules cover what its parts require.
// Assigning more examples can only make a part's least rule greater, so none of
// these programs comes before the least rules of the parts taken together.
type split[X any] struct {
	parts   []*part[X] // shared between splits, so that work on one serves all
	symbols int
	program thickness.Program // the rules of the parts, if all are known
}

// Least implements [thickness.Search].
func (s *Search[X]) Least(budget *thickness.Budget) (thickness.Result, error) {
	for ; s.level <= s.maxRules; s.level++ {
		if p, err := s.LeastAt(budget, s.level); p != nil || err != nil {
			return thickness.Result{Program: p}, err
		}
		if s.level >= len(s.positive) {
			return thickness.Result{}, nil // not even a rule for each positive example will do
		}
	}
	return thickness.Result{Advice: "raise max_clauses"}, nil
}

// LeastAt returns the least consistent program of j rules, or nil. None may have
// fewer. It takes the splits best first: one whose rules miss a positive example
// gives way to those that assign that example to each part in turn.
func (s *Search[X]) LeastAt(budget *thickness.Budget, j int) (thickness.Program, error) {
	s.refresh()
	if s.splits[j] == nil {
		s.splits[j] = &queue[X]{{}}
	}
	open := s.splits[j]
	s.options.Report(thickness.Progress{Rules: j})
	for open.Len() > 0 {
		if err := budget.Spend(splitSteps); err != nil {
			return nil, err
		}
		best := (*open)[0]
		successors, fits := s.successors(budget, best, j)
		if err := budget.Err(); err != nil {
			return nil, err
		}
		if fits {
			return best.program, nil
		}
		heap.Pop(open)
		for _, parts := range successors {
			if next, ok := newSplit(parts, j); ok {
				heap.Push(open, next)
			}
		}
	}
	return nil, nil
}

// splitSteps prices the queue's work on one split.
const splitSteps = 20

// successors does the next piece of work on a split, and returns the parts of
// those that replace it, or else that its program is consistent.
func (s *Search[X]) successors(budget *thickness.Budget, best *split[X], j int) (_ [][]*part[X], fits bool) {
	for _, p := range best.parts {
		s.recheck(budget, p)
	}
	now, ok := newSplit(best.parts, j)
	if !ok || now.compare(best) != 0 {
		return [][]*part[X]{best.parts}, false
	}
	if p := now.unsolved(); p != nil {
		s.advance(budget, p, j)
		return [][]*part[X]{best.parts}, false
	}
	missed := slices.Clone(s.positive)
	for _, p := range best.parts {
		_ = budget.Spend(len(missed)) // the caller looks at the budget
		missed = slices.DeleteFunc(missed, s.space.Covers(p.rule))
	}
	if len(missed) == 0 {
		return nil, true
	}
	return s.assign(best.parts, missed[0], j), false
}

// recheck forgets the rule of a part if a new negative example refutes it.
func (s *Search[X]) recheck(budget *thickness.Budget, p *part[X]) {
	if p.rule == nil || p.checked == len(s.negative) {
		return
	}
	_ = budget.Spend(len(s.negative) - p.checked) // the caller looks at the budget
	if slices.ContainsFunc(s.negative[p.checked:], s.space.Covers(p.rule)) {
		p.rule = nil
	}
	p.checked = len(s.negative)
}

func (s *Search[X]) advance(budget *thickness.Budget, p *part[X], j int) {
	q := Query[X]{Required: p.required, Negative: s.negative}
	if j == 1 {
		q.Required = s.positive
	}
	if rule, cursor := p.cursor.Advance(budget, q); budget.Err() == nil {
		p.rule, p.cursor, p.checked = rule, cursor, len(s.negative)
	}
}

// assign returns each way to give x to a part, or to a new one if there are fewer than j.
func (s *Search[X]) assign(parts []*part[X], x X, j int) [][]*part[X] {
	var ways [][]*part[X]
	for i, p := range parts {
		required := append(slices.Clone(p.required), x)
		slices.SortStableFunc(required, s.bySize)
		ways = append(ways, slices.Clone(parts))
		ways[i][i] = &part[X]{required: required, cursor: p.cursor}
	}
	if len(parts) < j {
		ways = append(ways, append(slices.Clone(parts), &part[X]{required: []X{x}, cursor: s.space.Start()}))
	}
	return ways
}

// newSplit returns the split of the parts as they stand, or false if no rule is left for one.
func newSplit[X any](parts []*part[X], j int) (*split[X], bool) {
	next := &split[X]{parts: parts}
	var rules []thickness.Rule
	for _, p := range parts {
		if p.cursor == nil {
			return nil, false
		}
		next.symbols += p.cursor.Symbols()
		if p.rule != nil {
			rules = append(rules, p.rule)
		}
	}
	if len(rules) == j {
		next.program = thickness.NewProgram(rules...)
	}
	return next, true
}

// unsolved returns the part without a rule whose cursor is least advanced, or nil.
func (s *split[X]) unsolved() *part[X] {
	var least *part[X]
	for _, p := range s.parts {
		if p.rule == nil && (least == nil || p.cursor.Symbols() < least.cursor.Symbols()) {
			least = p
		}
	}
	return least
}

// compare orders splits by the least program that they may hold. One that has no
// program yet comes before all those of its size that have.
func (s *split[X]) compare(t *split[X]) int {
	if s.symbols != t.symbols {
		return s.symbols - t.symbols
	}
	return thickness.ByRules.Compare(s.program, t.program)
}

// queue is a heap of splits, the least first.
type queue[X any] []*split[X]

func (q queue[X]) Len() int           { return len(q) }
func (q queue[X]) Less(i, j int) bool { return q[i].compare(q[j]) < 0 }
func (q queue[X]) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue[X]) Push(x any)        { *q = append(*q, x.(*split[X])) }

func (q *queue[X]) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
