package linear_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/internal/specimen"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// A fault in the unknown constants shows only where a program needs one real constant in a call,
// and no other would do. Few random tasks are like that, so these have such a target.
func TestUnknownConstantsLoseNoProgram(t *testing.T) {
	const abc, order = "symbols(a, b, c). ", "body(lt(_,_)). lt(a,b). lt(b,c). lt(a,c). max_recursive_calls(1). "
	for _, c := range []struct {
		name, bias         string
		size, atoms, rules int
		tasks              int
	}{
		{"flat", "head(p(_,_,_)). " + abc + oneCall, 4, 4, 2, 30},
		{"two rules", "head(p(_,_)). symbols(f(_)). " + abc + oneCall, 4, 5, 3, 20},
		{"two calls", "head(p(_,_)). symbols(f(_)). " + abc + twoCalls, 4, 5, 2, 3},
		{"built", "head(p(_,_)). symbols(f(_)). max_body(1). max_depth(1). max_build(1). " + abc, 5, 6, 2, 20},
		{"a test and a call", "head(p(_,_)). " + abc + order + twoCalls, 3, 3, 2, 20},
		{"tests", "head(p(_,_,_)). " + abc + order + oneCall, 4, 4, 2, 30},
	} {
		t.Run(c.name, func(t *testing.T) {
			bias := newBias(c.bias)
			oracle, atoms := brute.Linear(bias, c.size), specimen.GroundAtoms(bias, c.atoms)
			random := rand.New(rand.NewPCG(*seed, 0))
			for range c.tasks * *sweep {
				stream := needing(random, oracle, atoms, c.rules, func(p thickness.Program) bool {
					return hasAtom(p, passesConstant) && (len(bias.Body) == 0 || hasAtom(p, isOpenTest))
				})
				if got, want := leastAndCount(t, c.bias, stream), leastAndCount(t, c.bias+plain, stream); got != want {
					t.Fatalf("on %v: got %s, want %s", stream, got, want)
				}
			}
		})
	}
}

func leastAndCount(t *testing.T, bias string, stream []thickness.Example) string {
	t.Helper()
	search := newFramework(t, bias).NewSearch(must(thickness.NewSample(stream...)), thickness.Options{})
	least := must(search.Least(unlimited(t))).Program
	if least == nil {
		t.Fatalf("on %v: no program was found", stream)
	}
	return fmt.Sprintf("{%v} of %v", least, must(search.Count(unlimited(t), len(least))))
}

func hasAtom(p thickness.Program, suits func(*herbrand.Term) bool) bool {
	rules, _ := definite.Clauses(p)
	return slices.ContainsFunc(rules, func(rule herbrand.Clause) bool { return slices.ContainsFunc(rule.Body, suits) })
}

func passesConstant(atom *herbrand.Term) bool {
	return atom.Symbol().Name() == "p" && !atom.Ground() && slices.ContainsFunc(atom.Args(), (*herbrand.Term).Ground)
}

func isOpenTest(atom *herbrand.Term) bool { return atom.Symbol().Name() != "p" && !atom.Ground() }
