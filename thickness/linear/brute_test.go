package linear_test

import (
	"flag"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/internal/specimen"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/linear"
)

var (
	sweep = flag.Int("sweep", 1, "how many times the usual number of tasks to compare with brute force")
	seed  = flag.Uint64("seed", 1, "the seed of the random tasks")
)

const (
	numbers  = "symbols(0, s(_)). "
	lists    = "symbols([], [_|_]). "
	allInf   = "max_body(inf). max_depth(inf). max_build(inf). "
	oneCall  = "max_body(1). max_depth(1). max_build(0). "
	twoCalls = "max_body(2). max_depth(1). max_build(0). "
)

var smallClasses = []struct {
	name, bias string
	others     string // symbols that examples hold and rules may not
	size       int
	tasks      int
}{
	{"whole class", "head(p(_)). max_clauses(2). " + numbers + allInf, "", 4, 10},
	{"three clauses", "head(p(_)). max_clauses(3). max_body(1). max_depth(2). max_build(0). " + numbers, "", 7, 20},
	{"four clauses", "head(p(_)). max_clauses(4). " + numbers + oneCall, "", 6, 20},
	{"pairs", "head(p(_,_)). max_clauses(2). " + numbers + oneCall, "", 6, 10},
	{"pairs, built", "head(p(_,_)). max_clauses(2). max_body(1). max_depth(inf). max_build(1). " + numbers, "", 4, 10},
	{"deep builds", "head(p(_)). max_clauses(2). max_body(2). max_depth(2). max_build(2). symbols(0, s(_), t(_)).", "", 4, 2},
	{"two calls", "head(p(_)). max_clauses(2). symbols(a, f(_,_)). " + twoCalls, "symbols(b).", 6, 10},
	{"two calls, two rules", "head(p(_)). max_clauses(3). max_body(2). max_depth(2). max_build(0). " + numbers, "", 6, 4},
	{"three calls", "head(p(_)). max_clauses(2). max_body(3). max_depth(3). max_build(0). " + numbers, "", 8, 4},
	{"constants only", "head(p(_,_)). max_clauses(3). symbols(a). " + oneCall, "symbols(b, c).", 3, 10},
	{"undeclared symbols", "head(p(_)). max_clauses(3). " + lists + oneCall, "symbols(a, g(_)).", 5, 10},
	{"many constants", "head(p(_,_)). max_clauses(2). symbols(a, b, c). " + oneCall, "symbols(d).", 3, 10},
	{"many constants, two rules", "head(p(_)). head(q(_)). max_clauses(3). symbols(a, b, c, f(_)). " + oneCall, "", 4, 2},
	{"many constants, two calls", "head(p(_,_)). max_clauses(2). symbols(a, b, c). " + twoCalls, "", 3, 0},
	{"many constants, built", "head(p(_)). max_clauses(2). symbols(a, b, c, f(_,_)). max_body(1). max_depth(1). max_build(1).", "", 6, 1},
	{"hereditary", "class(hereditary). head(p(_,_)). max_clauses(2). max_body(1). max_depth(1). max_build(inf). " + numbers, "", 6, 10},
	{"reductive", "class(reductive). head(p(_,_)). max_clauses(2). max_body(1). max_depth(1). max_build(1). " + numbers, "", 5, 3},
	{"two predicates", "head(p(_)). head(q(_)). max_clauses(3). " + numbers + oneCall, "", 6, 10},
	{"a proposition", "head(p(_)). head(q). max_clauses(2). " + numbers + twoCalls, "", 5, 10},
	{"background", "head(p(_)). body(e(_)). max_clauses(2). e(0). e(s(s(X))) :- e(X). " + numbers + twoCalls, "", 7, 10},
	{"one call and tests", "head(p(_)). body(e(_)). max_clauses(3). max_recursive_calls(1). e(0). e(s(s(X))) :- e(X). " + numbers + twoCalls, "", 7, 2},
	{"tests and two calls", "head(p(_)). body(e(_)). max_clauses(2). e(0). e(s(s(X))) :- e(X). max_body(3). max_depth(1). max_build(0). " + numbers, "", 7, 3},
	{"typed", "head(p(e,l)). max_clauses(2). l_type([], [e|l]). e_type(a). max_body(1). max_depth(2). max_build(1).", "e_type(b).", 7, 2},
	{"typed tests", "head(p(l)). body(lt(e,e)). max_clauses(2). l_type([], [e|l]). lt(a,b). lt(b,c). lt(a,c). " +
		"max_body(2). max_depth(2). max_build(0).", "e_type(a, b, c).", 8, 10},
	{"one symbol in two types", "head(p(m,n)). max_clauses(2). m_type(0, s(m)). n_type(0, s(n)). max_body(1). max_depth(2). max_build(0).", "", 6, 10},
	{"hereditary in two types", "class(hereditary). head(p(m,n)). max_clauses(2). m_type(0, s(m)). n_type(0, s(n)). " + twoCalls, "", 6, 5},
}

func TestSearchAgreesWithBruteForce(t *testing.T) {
	for _, c := range smallClasses {
		t.Run(c.name, func(t *testing.T) {
			s := specimen.Specimen{
				Framework: newFramework(t, c.bias),
				Oracle:    brute.Linear(newBias(c.bias), c.size),
				Universe:  specimen.GroundAtoms(newBias(c.bias+" "+c.others), c.size),
			}
			t.Logf("%d rules, %d atoms", len(s.Oracle.Rules), len(s.Universe))
			if err := s.Agrees(t.Context(), *seed, c.tasks+max(1, c.tasks)*(*sweep-1)); err != nil {
				t.Error(err)
			}
		})
	}
}

// Only large examples bring in the low ceilings, and the shapes of facts. They are too much
// for brute force, but a listing uses neither.
func TestLeastAgreesWithListingOnLargeExamples(t *testing.T) {
	const bias = "head(p(_)). max_clauses(2). max_body(1). max_depth(3). max_build(0). " + numbers
	atoms := specimen.GroundAtoms(newBias(bias), 50)
	random := rand.New(rand.NewPCG(*seed, 0))
	for range 6 * *sweep {
		period, first := 2+random.IntN(2), random.IntN(30)
		var stream []thickness.Example
		for _, k := range random.Perm(len(atoms))[:12] {
			n := atoms[k].Size()
			stream = append(stream, thickness.Example{Object: atoms[k], Label: n >= first && n%period == 0})
		}
		if len(brute.Positives(stream)) == 0 {
			continue
		}
		search := newFramework(t, bias).NewSearch(must(thickness.NewSample(stream...)), thickness.Options{})
		got := must(search.Least(unlimited(t))).Program
		lister := newFramework(t, bias).NewSearch(must(thickness.NewSample(stream...)), thickness.Options{})
		members, _ := list(lister.Members(unlimited(t), len(got)))
		if len(members) == 0 || got.String() != slices.MinFunc(members, thickness.ByRules.Compare).String() {
			t.Fatalf("on %v: got {%v}, and the members are %v", stream, got, members)
		}
	}
}

// plain declares a symbol for two unused types. That leaves a class as it is, but turns off the
// unknown constants and the short cuts for bodies that build nothing.
const plain = " x_type(g(x)). y_type(g(y))."

// Brute force is too slow for lists with many constants, so there the search is held
// against itself.
func TestSearchAgreesWithItsPlainForm(t *testing.T) {
	const steps = 150_000
	budget := func() *thickness.Budget { return thickness.NewBudget(t.Context(), int64(steps**sweep)) }
	compared := 0
	for run := range len(relations) * *sweep {
		r := relations[run%len(relations)]
		source := newInformant(r, *seed+uint64(run))
		stream, bias := source.stream(3+source.random.IntN(12), 0), r.untyped(true)+" max_depth(1)."
		if len(brute.Positives(stream)) == 0 {
			continue
		}
		var searches [2]thickness.Search
		for i, bias := range []string{bias, bias + plain} {
			searches[i] = newFramework(t, bias).NewSearch(must(thickness.NewSample(stream...)), thickness.Options{})
		}
		got, err := searches[0].Least(budget())
		want, plainErr := searches[1].Least(budget())
		if err != nil || plainErr != nil {
			continue
		}
		if compared++; got.Program.String() != want.Program.String() {
			t.Fatalf("on %v: got {%v}, want {%v}", stream, got.Program, want.Program)
		}
		if members, ok := list(searches[1].Members(budget(), len(want.Program))); ok && want.Program != nil {
			if least := slices.MinFunc(members, thickness.ByRules.Compare); least.String() != got.Program.String() {
				t.Fatalf("on %v: got {%v}, but {%v} is a member", stream, got.Program, least)
			}
			if err := brute.CheckMembers(t.Context(), searches[0], len(want.Program), members); err != nil {
				t.Fatalf("on %v: %v", stream, err)
			}
		}
	}
	if compared < len(relations)/2 {
		t.Errorf("only %d tasks were compared", compared)
	}
}

func list(members iter.Seq2[thickness.Program, error]) (all []thickness.Program, complete bool) {
	for p, err := range members {
		if err != nil {
			return nil, false
		}
		all = append(all, p)
	}
	return all, true
}

// Few random tasks need three clauses and several body atoms, for which the search is eager.
// These are drawn until they do. Brute force is too slow for them, but a listing is not eager.
func TestLeastAgreesWithListingOnLargerPrograms(t *testing.T) {
	for _, c := range []struct {
		bias        string
		size, atoms int // of the rules and of the examples
		tasks       int
	}{
		{"head(p(_,_)). symbols(a, f(_), g(_)). " + oneCall, 5, 7, 6},
		{"head(p(_)). symbols(a, f(_), g(_)). max_body(2). max_depth(2). max_build(0).", 5, 6, 25},
		{"head(p(_)). symbols(a, b, f(_,_)). " + twoCalls, 4, 6, 4},
		{"head(p(_)). body(e(_)). e(0). e(s(s(X))) :- e(X). max_body(2). max_depth(3). max_build(0). " + numbers, 6, 16, 4},
	} {
		bias := newBias(c.bias + " max_clauses(3).")
		oracle, atoms := brute.Linear(bias, c.size), specimen.GroundAtoms(bias, c.atoms)
		random := rand.New(rand.NewPCG(*seed, 0))
		for compared := 0; compared < c.tasks**sweep; {
			stream := needing(random, oracle, atoms, 3, func(p thickness.Program) bool { return p.Size().Literals >= 5 })
			search := func() thickness.Search {
				return must(linear.New(bias)).NewSearch(must(thickness.NewSample(stream...)), thickness.Options{})
			}
			got := must(search().Least(unlimited(t))).Program
			if got == nil {
				t.Fatalf("on %v: no program was found", stream)
			}
			if len(got) < 3 || got.Size().Literals < 5 {
				continue
			}
			compared++
			members := must(brute.List(t.Context(), search(), len(got)))
			if least := slices.MinFunc(members, thickness.ByRules.Compare); got.String() != least.String() {
				t.Fatalf("on %v: got {%v}, but {%v} is a member", stream, got, least)
			}
		}
	}
}

// needing labels most of the atoms by a random, suitable program of so many rules, all of them needed.
func needing(random *rand.Rand, oracle brute.Oracle, atoms []*herbrand.Term, rules int, suits func(thickness.Program) bool) []thickness.Example {
	for {
		picked := make([]thickness.Rule, rules)
		for k := range picked {
			picked[k] = oracle.Rules[random.IntN(len(oracle.Rules))]
		}
		target := thickness.NewProgram(picked...)
		if len(target) < rules || !suits(target) {
			continue
		}
		var stream []thickness.Example
		holds := oracle.Language(target)
		for _, atom := range atoms {
			if random.IntN(4) > 0 {
				stream = append(stream, thickness.Example{Object: atom, Label: holds(atom)})
			}
		}
		if oracle.Minimal(target, brute.Positives(stream)) {
			return stream
		}
	}
}
