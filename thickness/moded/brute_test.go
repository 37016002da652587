package moded_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/internal/specimen"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/moded"
)

var sweep = flag.Int("sweep", 0, "also try the slow classes, with this many tasks each")

func (c class) check(t *testing.T, tasks int) {
	var foreign []*herbrand.Term
	if c.foreign {
		foreign = list("x")
	}
	oracle, universe, err := brute.Moded(c.bias(), c.size, foreign...)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d rules, %d objects", len(oracle.Rules), len(universe))
	universe = slices.DeleteFunc(universe, oracle.Language(nil))
	s := specimen.Specimen{Framework: must(moded.NewWithGivenBase(c.bias())), Oracle: oracle, Universe: universe}
	if err := s.Agrees(t.Context(), uint64(tasks), tasks); err != nil {
		t.Error(err)
	}
}

// classes are tried with their number of tasks, and those with none only in a sweep.
var classes = map[string]class{
	"one fact":         {heads: "p(+_,-_,+_)", symbols: lists, m: 1, size: 1, foreign: true, tasks: 180},
	"facts":            {heads: "p(+_,-_)", symbols: numerals, m: 3, size: 3, foreign: true, tasks: 90},
	"typed facts":      {heads: "p(+l,-l)", symbols: typedLists, m: 2, size: 2, foreign: true, tasks: 90},
	"one call":         {heads: "p(+_,-_)", symbols: unary, m: 2, k: 1, depth: 1, build: 1, size: 3, tasks: 90},
	"three clauses":    {heads: "p(+_,-_)", symbols: numerals, m: 3, k: 1, depth: 1, size: 2, foreign: true, tasks: 30},
	"covering":         {heads: "p(+_,-_)", symbols: unary, m: 2, k: 1, depth: 1, covering: true, size: 3, tasks: 90},
	"no outputs":       {heads: "p(+_)", body: "below(+_,-_)", background: belowText, symbols: unary, m: 2, k: 2, size: 3, tasks: 60},
	"background calls": {heads: "p(+_,-_)", body: "q(+_,-_)", background: "q(s(X),Y) :- p(X,Z), p(Z,Y).", symbols: unary, m: 2, k: 1, depth: 1, size: 3, tasks: 30},
	"given base":       {heads: "p(+_,-_)", symbols: unary, background: "p([],[]). p(s(s(X)),X).", m: 1, k: 2, depth: 1, build: 1, size: 4, tasks: 90},
	"many answers":     {heads: "p(+_,-_)", body: "below(+_,-_)", background: belowText, symbols: unary, m: 1, k: 1, depth: 2, build: 1, size: 4, tasks: 90},
	"foreign parts":    {heads: "p(+_,-_)", body: "below(+_,-_)", background: belowText + "p(s(X),[]).", symbols: unary, m: 1, k: 2, depth: 1, size: 2, foreign: true, tasks: 45},
	"several J":        {heads: "p(+_,+_,-_)", body: "same(+_,+_,-_)", background: "same(X,X,X).", symbols: unary, m: 1, k: 1, size: 2, tasks: 90},
	"foreign tests":    {heads: "p(+_,-_)", body: "marked(+_)", background: "marked(x). marked(s(X)) :- marked(X).", symbols: unary, m: 2, k: 1, depth: 1, size: 2, foreign: true, tasks: 60},
	"pipelines":        {heads: "p(+_,-_)", symbols: numerals, background: "p(s(X),X). p(0,0).", m: 1, k: 2, depth: 1, build: 1, size: 3, foreign: true, tasks: 60},
	"constant parts":   {heads: "p(+_,-_)", body: "next(+_,-_)", background: nextText + "p(s(1),0). p(s(2),s(0)).", symbols: digits, m: 1, k: 1, depth: 1, build: 1, size: 2, tasks: 60},

	"constants covered": {heads: "p(+_,-_)", symbols: digits, m: 2, k: 1, depth: 1, covering: true, size: 2},
	"constants":         {heads: "p(+_,-_)", symbols: digits, m: 2, k: 1, depth: 1, size: 2},
	"half":              {heads: "p(+_,-_)", symbols: numerals, m: 2, k: 1, depth: inf, build: inf, size: 3},
	"two calls":         {heads: "p(+_,-_)", symbols: unary, m: 2, k: 2, depth: 1, size: 3},
	"two covering":      {heads: "p(+_,-_)", symbols: unary, m: 2, k: 2, depth: 1, build: 1, covering: true, size: 3},
	"two facts":         {heads: "p(+_,-_)", symbols: unary, m: 3, k: 2, size: 3},
	"three rules":       {heads: "p(+_,-_)", symbols: unary, m: 3, k: 1, depth: 1, size: 3},
	"two inputs":        {heads: "p(+_,+_,-_)", body: "same(+_,+_,-_)", background: "same(X,X,X).", symbols: unary, m: 2, k: 1, size: 2},
	"two outputs":       {heads: "p(+_,-_,-_)", symbols: numerals, m: 2, k: 1, depth: 1, size: 2, foreign: true},
	"two heads":         {heads: "p(+_), q(+_,-_)", symbols: unary, m: 3, k: 1, depth: 1, size: 2},
	"typed lists":       {heads: "p(+l,-l)", symbols: typedLists, m: 2, k: 1, depth: 1, size: 3, foreign: true},
	"guessed lists":     {heads: "p(+_,-_)", symbols: lists, m: 2, k: 2, size: 2, foreign: true},
	"deep sharing":      {heads: "p(+_,-_)", body: "below(+_,-_)", background: belowText, symbols: unary, m: 1, k: 2, depth: 2, size: 4},
	"shared outputs":    {heads: "p(+_,-_,-_)", body: "split(+_,-_,-_)", background: splitText, symbols: unary, m: 1, k: 1, depth: 2, size: 3},
	"three calls":       {heads: "p(+_,-_)", body: "half(+_,-_)", background: halfText, symbols: unary, m: 1, k: 3, depth: 1, size: 4},
	"untyped lists":     {heads: "p(+_,-_)", symbols: lists, background: "p([],[]). p([X],X).", m: 1, k: 2, depth: 1, size: 2},
	"with plus":         {heads: "p(+_,-_)", body: "plus(+_,+_,-_)", background: plusText, symbols: unary, m: 1, k: 2, depth: 1, build: 1, size: 3},
	"with a test":       {heads: "p(+_,-_)", body: "even(+_)", background: "even([]). even(s(s(X))) :- even(X).", symbols: unary, m: 2, k: 1, depth: 2, size: 4},
}

func TestAgainstBruteForce(t *testing.T) {
	for name, c := range classes {
		if tasks := max(c.tasks, *sweep); tasks > 0 {
			t.Run(name, func(t *testing.T) { c.check(t, tasks) })
		}
	}
}

// Only a large fact under a rule is looked for by unfolding. That is too much for brute
// force, but a listing guesses them all.
func TestLeastAgreesWithListingOnLargeFacts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range max(30, *sweep) {
		c := class{heads: "p(+l,-l)", symbols: typedLists, m: 2, k: 1, depth: 1, build: 1, covering: random.IntN(2) == 0}
		// The target gives the suffixes of a list without one of its elements.
		gap, examples := 1+random.IntN(3), ""
		for i := range 4 + random.IntN(6) {
			input := strings.Split("abcdef"[:gap+2+random.IntN(4-gap)], "")
			label, output := "pos", slices.Concat(input[:gap], input[gap+1:])
			if i%3 == 2 {
				label, output = "neg", input
			}
			output = output[random.IntN(gap+1):]
			examples += fmt.Sprintf("%s(p([%s],[%s])). ", label, strings.Join(input, ","), strings.Join(output, ","))
		}
		var want []thickness.Program
		for j := 1; j <= c.m && want == nil; j++ {
			want = must(brute.List(t.Context(), c.search(examples), j))
		}
		got := must(c.search(examples).Least(unlimited())).Program
		if got.String() != slices.MinFunc(want, thickness.ByRules.Compare).String() {
			t.Fatalf("on %s: got {%v}, and the members are %v", examples, got, want)
		}
	}
}

// Rules that feed one call into another, over two facts, are too many for brute force. But the
// least program must fit, and can come no later than the one that gave the labels.
func TestLeastIsNoLaterThanAPlantedProgram(t *testing.T) {
	rules := must(parser.Clauses("", `p(A,B) :- p(A,C), p(C,B).  p(A,B) :- p(A,C), p(C,[D|B]).
		p([A|B],C) :- p(B,D), p([A|D],C).  p([A|B],[A|C]) :- p(B,D), p(D,C).  p(A,[B|C]) :- p(A,[B|D]), p(D,C).`))
	facts := must(parser.Clauses("", `p([],[]).  p([A],[A]).  p([A|B],[A]).  p([A,B|C],C).  p([A,B|C],[A|C]).  p([A,B|C],[B,A|C]).
		p([A,B],[B,A]).  p([A,B,C|D],[C,A,B|D]).`))
	framework := must(moded.New(class{heads: "p(+l,-l)", symbols: typedLists, m: 3, k: 2, depth: 1, build: 1}.bias()))
	random := rand.New(rand.NewPCG(2, 0))
	for range max(100, *sweep) {
		two := random.Perm(len(facts))
		planted := definite.NewProgram(rules[random.IntN(len(rules))], facts[two[0]], facts[two[1]])
		holds := func(p thickness.Program, x thickness.Object) bool {
			return must(framework.Language(p).Contains(t.Context(), x)) == thickness.Holds
		}
		examples := new(thickness.Sample)
		for range 100 {
			input := []int64{1, 2, 3, 4}[:random.IntN(5)]
			output := slices.Clone(input)
			random.Shuffle(len(output), func(i, k int) { output[i], output[k] = output[k], output[i] })
			x := herbrand.Compound("p", digitList(input), digitList(output[random.IntN(len(output)+1):]))
			must(examples.Add(thickness.Example{Object: x, Label: holds(planted, x)}))
		}
		if examples.Positives() == 0 {
			continue
		}
		got := must(framework.NewSearch(examples, thickness.Options{}).Least(unlimited())).Program
		if got == nil || thickness.ByRules.Compare(got, planted) > 0 {
			t.Fatalf("got {%v} on the examples of {%v}", got, planted)
		}
		for place := range examples.Len() {
			if x := examples.At(place); holds(got, x.Object) != x.Label {
				t.Fatalf("{%v} is wrong on %v", got, x)
			}
		}
	}
}

// Drafts take turns by their floors, so one that is a little too high would lose only a rare tie.
func TestFloorsAreNoHigherThanTheSmallestFacts(t *testing.T) {
	for symbols, size := range map[string]int{numerals: 4, lists + ", 0": 2} {
		c := class{heads: "p(+_,-_)", symbols: symbols, m: 2}
		oracle, universe, err := brute.Moded(c.bias(), size, list("x")...)
		if err != nil {
			t.Fatal(err)
		}
		fewest := map[thickness.Object]int{}
		for _, rule := range oracle.Rules {
			program := thickness.NewProgram(rule)
			proves, size := oracle.Language(program), program.Size().Symbols
			for _, x := range universe {
				if proves(x) && (fewest[x] == 0 || size < fewest[x]) {
					fewest[x] = size
				}
			}
		}
		framework := must(moded.NewWithGivenBase(c.bias()))
		for x, size := range fewest {
			const smallestFact = 3
			if floor := framework.Floor(x, 1); floor > size+smallestFact {
				t.Fatalf("the floor for %v and another fact is %d, and a fact of %d symbols proves it", x, floor, size)
			}
		}
	}
}

// Constants multiply the rules beyond what brute force can pair, but the search can write them all out.
func TestWildcardsLoseNoProgram(t *testing.T) {
	for name, c := range map[string]class{
		"builds":    {heads: "p(+_,-_)", symbols: digits, m: 2, k: 1, depth: 1, build: 1, size: 3},
		"chains":    {heads: "p(+_,-_)", body: "next(+_,-_)", background: nextText, symbols: "0, 1, 2", m: 1, k: 2, size: 1},
		"two rules": {heads: "p(+_,-_)", symbols: digits, m: 3, k: 1, depth: 1, size: 2},
		"tests":     {heads: "p(+_)", body: "pair(+_,+_)", background: "pair(0,1). pair(1,1). pair(2,s(0)).", symbols: digits, m: 2, k: 1, depth: 1, build: 1, size: 3},
		"covering":  {heads: "p(+_,-_)", symbols: digits, m: 2, k: 1, depth: 2, covering: true, size: 3},
	} {
		t.Run(name, func(t *testing.T) {
			oracle, universe, err := brute.Moded(c.bias(), c.size)
			if err != nil {
				t.Fatal(err)
			}
			s, random := specimen.Specimen{Oracle: oracle, Universe: universe}, rand.New(rand.NewPCG(3, 0))
			for range max(100, *sweep) {
				examples := must(thickness.NewSample(s.Task(random, 16)...))
				if examples.Positives() == 0 {
					continue
				}
				solve := func(f thickness.Framework) string {
					search := f.NewSearch(examples, thickness.Options{})
					least := must(search.Least(unlimited())).Program
					return fmt.Sprint(least, " of ", must(search.Count(unlimited(), max(len(least), 1))))
				}
				if got, want := solve(must(moded.New(c.bias()))), solve(must(moded.NewWithGivenBase(c.bias())).WithoutWildcards()); got != want {
					t.Fatalf("got %s, want %s", got, want)
				}
			}
		})
	}
}
