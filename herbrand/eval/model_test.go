package eval_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/internal/fixpoint"
)

var sweep = flag.Int("sweep", 1, "try this many times more random programs")

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomDatalog returns clauses for p/2, q/2, r/1, s/0 and e/2 over the constants 0 to 4.
func randomDatalog(random *rand.Rand) string {
	argument := func() string {
		if random.IntN(8) == 0 {
			return fmt.Sprint(random.IntN(5))
		}
		return pick(random, "X", "Y", "Z", "X", "Y", "W")
	}
	atom := func(names ...string) string {
		switch name := pick(random, names...); name {
		case "s":
			return name
		case "r":
			return "r(" + argument() + ")"
		default:
			return name + "(" + argument() + "," + argument() + ")"
		}
	}
	lines := []string{"p(X,Y) :- e(X,Y).", "q(0,1).", "r(2).", "s :- r(4)."}
	for range 3 + random.IntN(9) {
		lines = append(lines, fmt.Sprintf("e(%d,%d).", random.IntN(5), random.IntN(5)))
	}
	for range 2 + random.IntN(6) {
		var body []string
		for range 1 + random.IntN(3) {
			body = append(body, atom("p", "p", "q", "q", "r", "s", "e", "e", "e"))
		}
		lines = append(lines, atom("p", "p", "q", "q", "r", "s")+" :- "+strings.Join(body, ", ")+".")
	}
	random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return strings.Join(lines, "\n")
}

// randomLinear returns clauses for p/2 and q/2 whose calls are no larger than their heads.
func randomLinear(random *rand.Rand) string {
	lines := []string{"p(a,b).", pick(random, "q(X,X).", "q(a,f(X)).", "q(g(X,Y),Y).")}
	for range 2 + random.IntN(4) {
		x, y := pick(random, "X", "f(X)", "f(X)", "g(X,Z)", "g(Z,X)", "f(f(X))"), pick(random, "Y", "Y", "f(Y)", "g(Y,W)")
		var body []string
		for range 1 + random.IntN(2) {
			args := []string{pick(random, "X", x, "a"), pick(random, "Y", y, "Y")}
			if random.IntN(2) == 0 {
				slices.Reverse(args)
			}
			body = append(body, pick(random, "p", "q")+"("+strings.Join(args, ",")+")")
		}
		lines = append(lines, fmt.Sprintf("%s(%s,%s) :- %s.", pick(random, "p", "q"), x, y, strings.Join(body, ", ")))
	}
	random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return strings.Join(lines, "\n")
}

// family is a kind of random program, with the atoms to ask about.
type family struct {
	name     string
	program  func(*rand.Rand) string
	universe []*herbrand.Term
	keep     func(*herbrand.Term) bool
	base     []*herbrand.Term
}

func families(t testing.TB) []family {
	small := func(size int) func(*herbrand.Term) bool {
		return func(atom *herbrand.Term) bool { return atom.Size() <= size }
	}
	var terms []*herbrand.Term
	for _, atom := range fixpoint.Model(clauses(t, "t(a). t(b). t(f(X)) :- t(X). t(g(X,Y)) :- t(X), t(Y)."), nil, small(5)).Atoms() {
		terms = append(terms, atom.Arg(0))
	}
	digits, _ := ascending(5).Elements()
	return []family{
		{"datalog", randomDatalog, digits, nil, fixpoint.Model(clauses(t, "p(X,Y). q(X,Y). r(X). s."), digits, nil).Atoms()},
		{"linear", randomLinear, terms, small(6), fixpoint.Model(clauses(t, "p(X,Y). q(X,Y)."), terms, small(6)).Atoms()},
	}
}

func TestVerdictsAreThoseOfTheLeastModel(t *testing.T) {
	for _, f := range families(t) {
		for seed := range 150 * *sweep {
			text := f.program(rand.New(rand.NewPCG(uint64(seed), 1)))
			model := fixpoint.Model(clauses(t, text), f.universe, f.keep)
			program := load(t, text)
			keeping := program.NewMachine()
			keeping.KeepTables = true
			for _, atom := range f.base {
				expect(t, program, atom, model.Contains(atom))
				if got, err := keeping.Holds(t.Context(), atom); got != herbrand.Decided(model.Contains(atom)) {
					t.Errorf("with kept tables %v is %v (%v)", atom, got, err)
				}
			}
			if t.Failed() {
				t.Fatalf("%s program %d:\n%s", f.name, seed, text)
			}
		}
	}
}

func TestAnswersCoverTheLeastModel(t *testing.T) {
	f := families(t)[0]
	for seed := range 200 * *sweep {
		text := f.program(rand.New(rand.NewPCG(uint64(seed), 2)))
		model := fixpoint.Model(clauses(t, text), f.universe, nil)
		program := load(t, text)
		if seed%4 == 0 {
			program = load(t, text, eval.Table(herbrand.NewSymbol("q", 2)))
		}
		for _, query := range []string{"p(X,Y)", "p(X,X)", "q(1,X)", "q(X,Y)", "r(X)"} {
			goal := term(t, query)
			var facts []herbrand.Clause
			for answer, err := range program.Answers(t.Context(), goal) {
				if err != nil {
					t.Fatalf("%v: %v\n%s", goal, err, text)
				}
				facts = append(facts, herbrand.Clause{Head: answer})
			}
			covered := fixpoint.Model(facts, f.universe, nil)
			for _, atom := range f.base {
				if want := model.Contains(atom) && herbrand.Subsumes(goal, atom); covered.Contains(atom) != want {
					t.Fatalf("the answers to %v are wrong about %v\n%s", goal, atom, text)
				}
			}
		}
	}
}
