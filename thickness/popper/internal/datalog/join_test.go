package datalog

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/popper/space"
)

// The domain is large enough for sieves and remembered failures, which the tasks
// that brute force can solve never reach.
const joinDomain, joinVariables = 7, 5

func randomRelation(random *rand.Rand, arity int, density float64) *relation {
	r := &relation{Mode: space.NewMode("r", make([]space.Place, arity)...), facts: &tuples{width: arity}}
	eachTuple(arity, joinDomain, func(numbers []int) {
		if r.facts.count == 0 || random.Float64() < density {
			r.facts.add(valuesOf(numbers))
		}
	})
	return r
}

func valuesOf(numbers []int) []value {
	values := make([]value, len(numbers))
	for i, n := range numbers {
		values[i] = value(n)
	}
	return values
}

// satisfiable tries every value of each variable after those that row has.
func satisfiable(body []*literal, row []value) bool {
	for _, l := range body {
		members := l.relation.index(l.relation.places())
		if l.variables.in(firstVariables(len(row))) && members.keys.find(row, l.args) < 0 {
			return false
		}
	}
	for v := range value(joinDomain) {
		if len(row) == joinVariables || satisfiable(body, append(row, v)) {
			return true
		}
	}
	return false
}

func TestJoinEqualsTryingEveryValue(t *testing.T) {
	h := newHead(space.NewMode("f", space.Place{}), &space.Bias{})
	j := join{caller: &caller{ctx: t.Context()}}
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 5))
		c := clause{head: h}
		for v := range joinVariables - 1 {
			args := []variable{variable(random.IntN(v + 1)), variable(v + 1)}
			c.body = append(c.body, newLiteral(randomRelation(random, 2, 0.6), args, 0))
		}
		for range 2 + random.IntN(6) {
			var args []variable
			for _, v := range random.Perm(joinVariables)[:1+random.IntN(2)] {
				args = append(args, variable(v))
			}
			c.body = append(c.body, newLiteral(randomRelation(random, len(args), 0.6), args, 0))
		}
		j.plan(c)
		for example := range value(joinDomain) {
			got, want := j.covers([]value{example}), satisfiable(c.body, []value{example})
			if got != herbrand.Decided(want) {
				t.Fatalf("seed %d, example %d: got %v", seed, example, got)
			}
			blamed := slices.DeleteFunc(slices.Clone(c.body), func(l *literal) bool { return !j.failed[slices.Index(c.body, l)] })
			if !want && satisfiable(blamed, []value{example}) {
				t.Fatalf("seed %d, example %d: the literals marked failed do not fail", seed, example)
			}
		}
	}
}
