package revise_test

import (
	"context"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/internal/revision"
	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
	"github.com/thicket/thicket/revise/teacher"
)

// tabulator is a teacher that works from truth tables.
type tabulator struct {
	revision.Instance
	pick func(counterexamples []formula.Set) formula.Set
}

func (t tabulator) Membership(_ context.Context, x formula.Set) (bool, error) {
	return t.Target.Holds(x), nil
}

func (t tabulator) Equivalence(_ context.Context, h formula.Formula) (bool, formula.Set, error) {
	if all := t.Counterexamples(h); len(all) > 0 {
		return false, t.pick(all), nil
	}
	return true, formula.Set{}, nil
}

// everySequence calls run with a teacher for each sequence of counterexamples.
func everySequence(in revision.Instance, run func(revise.Teacher)) {
	type fork struct{ taken, of int }
	for forks := []fork(nil); ; forks[len(forks)-1].taken++ {
		depth := 0
		run(tabulator{in, func(all []formula.Set) formula.Set {
			if depth++; depth > len(forks) {
				forks = append(forks, fork{0, len(all)})
			}
			return all[forks[depth-1].taken]
		}})
		for len(forks) > 0 && forks[len(forks)-1].taken == forks[len(forks)-1].of-1 {
			forks = forks[:len(forks)-1]
		}
		if len(forks) == 0 {
			return
		}
	}
}

// edited is an instance with the least number of edits that brute force found for it.
type edited struct {
	revision.Instance
	edits int
}

// reach collects the functions that edits make of one formula, in the order met.
type reach struct {
	problem revise.Problem
	targets []edited
	places  map[uint64]int
}

func (r *reach) add(target formula.Formula, edits int) {
	var table uint64
	for i, x := range revision.Assignments(r.problem.Universe.Len()) {
		if target.Holds(x) {
			table |= 1 << i
		}
	}
	if i, ok := r.places[table]; ok {
		r.targets[i].edits = min(r.targets[i].edits, edits)
		return
	}
	r.places[table] = len(r.targets)
	r.targets = append(r.targets, edited{revision.Instance{Problem: r.problem, Target: target}, edits})
}

// tuples calls visit with every m numbers below limit.
func tuples(m, limit int, visit func([]int)) {
	for tuple := make([]int, m); ; {
		visit(tuple)
		i := 0
		for ; i < m && tuple[i] == limit-1; i++ {
			tuple[i] = 0
		}
		if i == m {
			return
		}
		tuple[i]++
	}
}

// maskedDNF has a term for each mask of variables, but none for the mask 1<<n.
func maskedDNF(n int, masks []int, negated int) formula.Formula {
	var terms formula.DNF
	for _, mask := range masks {
		var t formula.Term
		for v := range formula.Variable(n) {
			if mask>>v&1 != 0 {
				t = append(t, v.Is(negated>>v&1 == 0))
			}
		}
		if mask != 1<<n {
			terms = append(terms, t)
		}
	}
	return terms.Formula()
}

// allDNF returns every target of every formula of m terms over n variables, where
// the formula's own literals are plain.
func allDNF(class revise.Class, n, m int) (all []edited) {
	tuples(m, 1<<n, func(initial []int) {
		if !slices.IsSorted(initial) || initial[0] == 0 {
			return
		}
		r := reach{revise.Problem{Class: class, Initial: maskedDNF(n, initial, 0), Universe: must(formula.Numbered(n))}, nil, map[uint64]int{}}
		inside := 0
		for _, mask := range initial {
			inside |= mask
		}
		for negated := range 1 << n {
			if negated&inside == 0 && (negated == 0 || class == revise.UnateDNF) {
				tuples(m, 1<<n+1, func(target []int) { r.add(maskedDNF(n, target, negated), maskEdits(n, initial, target)) })
			}
		}
		all = append(all, r.targets...)
	})
	return all
}

func maskEdits(n int, initial, target []int) (edits int) {
	for i, mask := range target {
		if mask == 1<<n {
			edits++
		} else {
			edits += bits.OnesCount(uint(mask ^ initial[i]))
		}
	}
	return edits
}

// trees returns the format of every binary tree of n leaves.
func trees(n int) (all []string) {
	if n == 1 {
		return []string{"%s"}
	}
	for first := 1; first < n; first++ {
		for _, left := range trees(first) {
			for _, right := range trees(n - first) {
				all = append(all, "("+left+"&"+right+")", "("+left+"|"+right+")")
			}
		}
	}
	return all
}

// allReadOnce returns every target of every tree of n leaves, the second negated.
func allReadOnce(n int) (all []edited) {
	u, seen := must(formula.Numbered(n)), map[string]bool{}
	for _, tree := range trees(n) {
		fixed := func(choices []int) formula.Formula {
			leaves := make([]any, n)
			for i, choice := range choices {
				leaves[i] = []string{strings.Replace(u.Name(formula.Variable(i)), "x2", "!x2", 1), "false", "true"}[choice]
			}
			return must(u.Parse(fmt.Sprintf(tree, leaves...)))
		}
		r := reach{revise.Problem{Class: revise.ReadOnce, Initial: fixed(make([]int, n)), Universe: u}, nil, map[uint64]int{}}
		if text := u.Write(r.problem.Initial); !seen[text] {
			seen[text] = true
			tuples(n, 3, func(choices []int) {
				r.add(fixed(choices), len(slices.DeleteFunc(slices.Clone(choices), func(c int) bool { return c == 0 })))
			})
			all = append(all, r.targets...)
		}
	}
	return all
}

func TestEveryTargetUnderEachPolicy(t *testing.T) {
	all := slices.Concat(
		allDNF(revise.MonotoneDNF, sized(3, 5), 2), allDNF(revise.MonotoneDNF, sized(2, 3), 3),
		allDNF(revise.UnateDNF, sized(3, 4), 2), allDNF(revise.UnateDNF, sized(2, 3), 3), allDNF(revise.UnateDNF, 4, 1),
		allReadOnce(1), allReadOnce(sized(4, 5)))
	for _, c := range all {
		for _, in := range withAlgorithms(c.Instance) {
			for _, policy := range teacher.Policies() {
				if got := checkPolicy(t, in, policy, 1).Distance(); got != c.edits {
					t.Fatalf("from %s to %s: distance %d, and brute force finds %d",
						in.Universe.Write(in.Initial), in.Universe.Write(in.Target), got, c.edits)
				}
			}
		}
	}
	t.Logf("%d pairs", len(all))
}

func TestEveryCounterexampleSequence(t *testing.T) {
	runs := 0
	for _, c := range slices.Concat(allDNF(revise.MonotoneDNF, sized(3, 4), 2), allDNF(revise.UnateDNF, 3, 2), allReadOnce(sized(4, 5))) {
		for _, in := range withAlgorithms(c.Instance) {
			if in.Algorithm == revise.Reference && in.Class != revise.ReadOnce {
				continue // each doubling multiplies the sequences; see the next test
			}
			everySequence(in, func(oracle revise.Teacher) {
				runs++
				result := check(t, in, oracle)
				if in.Class == revise.ReadOnce && result.Queries.Equivalence > len(result.Changes)+1 {
					t.Fatalf("from %s to %s: a subformula found was not maximal", in.Universe.Write(in.Initial), in.Universe.Write(in.Target))
				}
			})
		}
	}
	t.Logf("%d runs", runs)
}

func TestTheDistanceIsBudgetEnough(t *testing.T) {
	for _, c := range slices.Concat(allDNF(revise.MonotoneDNF, sized(3, 4), 2), allDNF(revise.UnateDNF, sized(2, 3), 2)) {
		checkBudget(t, c.Instance, c.edits)
	}
}

// checkBudget runs one round of the reference reviser on every sequence of counterexamples.
func checkBudget(t *testing.T, in revision.Instance, budget int) {
	t.Helper()
	in.Algorithm = revise.Reference
	everySequence(in, func(oracle revise.Teacher) {
		if !revise.SucceedsWithin(t.Context(), in.Problem, oracle, budget) {
			t.Fatalf("from %s to %s: a budget of %d failed", in.Universe.Write(in.Initial), in.Universe.Write(in.Target), budget)
		}
	})
}

func TestAssignmentIsCheapest(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for range 300 {
		columns := 1 + random.IntN(5)
		rows, costs := 1+random.IntN(columns), random.Perm(25)
		cost := func(row, column int) int { return costs[5*row+column]%7 - 1 }
		got, want := 0, 1000
		for column, row := range revise.Assign(rows, columns, cost) {
			if row >= 0 {
				got += cost(row, column)
			}
		}
		tuples(rows, columns, func(columnOf []int) {
			sum := 0
			for row, column := range columnOf {
				sum += cost(row, column) + 1000*(row-slices.Index(columnOf, column))
			}
			want = min(want, sum)
		})
		if got != want {
			t.Fatalf("%d by %d of %v: cost %d, want %d", rows, columns, costs, got, want)
		}
	}
}
