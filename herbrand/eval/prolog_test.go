package eval_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/internal/swipl"
)

// outcomeInProlog writes all the answers to a goal in order, or the kind of its error.
const outcomeInProlog = `
	'outcome of'(Goal) :-
		catch(findall(Goal, Goal, Outcome), error(Error, _), functor(Error, Outcome, _)),
		\+ \+ (numbervars(Outcome, 0, _), write_term(Outcome, [quoted(true), numbervars(true), ignore_ops(true)])), nl.
`

func outcome(t *testing.T, program *eval.Program, goal *herbrand.Term) *herbrand.Term {
	t.Helper()
	all := herbrand.Compound("findall", goal, goal, herbrand.Var(herbrand.CountVariables(goal)))
	for answer, err := range program.Answers(t.Context(), all) {
		if fault, ok := errors.AsType[*eval.CallError](err); ok {
			return herbrand.Name([...]string{"instantiation_error", "type_error", "evaluation_error", "existence_error"}[fault.Kind])
		} else if err != nil {
			return herbrand.Name(err.Error())
		}
		return answer.Arg(2).Renumber()
	}
	return nil
}

// compareOutcomes checks that each goal has the answers that it has in SWI-Prolog,
// in the same order and as often, or the same kind of error.
func compareOutcomes(t *testing.T, program *eval.Program, text string, goals []*herbrand.Term) {
	t.Helper()
	var queries strings.Builder
	for _, goal := range goals {
		fmt.Fprintf(&queries, "'goal to try'((%v)).\n", goal)
	}
	output := swipl.Run(t, text+"\n"+outcomeInProlog+queries.String(), "forall('goal to try'(G), 'outcome of'(G))")
	lines := strings.Split(strings.TrimSpace(output), "\n")
	if len(lines) != len(goals) {
		t.Fatalf("%d outcomes for %d goals", len(lines), len(goals))
	}
	for i, goal := range goals {
		want := term(t, strings.ReplaceAll(lines[i], "domain_error", "type_error"))
		if got := outcome(t, program, goal); !got.Equal(want) {
			t.Errorf("%v\n   gives %.300s\n   where SWI-Prolog gives %.300s", goal, got, want)
		}
	}
}

func TestBuiltinsAgreeWithSWIProlog(t *testing.T) {
	text, err := os.ReadFile("testdata/builtins.pl")
	if err != nil {
		t.Fatal(err)
	}
	var goals []*herbrand.Term
	for _, c := range clauses(t, string(text)) {
		if c.Head.Is("try", 1) {
			rows, _ := c.Head.Arg(0).Elements()
			for _, goal := range rows {
				goals = append(goals, goal.Renumber())
			}
		}
	}
	compareOutcomes(t, load(t, string(text)), string(text), goals)
}

func TestArithmeticAgreesWithSWIProlog(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	var expression func(depth int) string
	expression = func(depth int) string {
		switch form := random.IntN(8); {
		case depth == 0:
			return pick(random, "0", "1", "-1", "2", "3", "-7", "10", "0.5", "-2.5", "4.0", "4294967296", "3037000500",
				"9223372036854775807", "-9223372036854775808", "123456789012345678901234567890")
		case form < 2:
			return pick(random, "-", "abs", "sign", "truncate", "round", "floor", "ceiling", `\`) + "(" + expression(depth-1) + ")"
		case form < 3:
			return fmt.Sprintf("(%s) %s %d", expression(depth-1), pick(random, "<<", ">>"), random.IntN(64))
		}
		name := pick(random, "+", "+", "-", "-", "*", "*", "//", "mod", "rem", "div", "gcd", `/\`, `\/`, "xor")
		return name + "(" + expression(depth-1) + "," + expression(random.IntN(depth)) + ")"
	}
	var goals []*herbrand.Term
	for len(goals) < 1500**sweep {
		// Which of two faults comes first depends on the order of evaluation.
		if goal := term(t, "X is "+expression(1+random.IntN(3))); goal.Size() < 6 || outcome(t, load(t, ""), goal).IsCons() {
			goals = append(goals, goal)
		}
	}
	compareOutcomes(t, load(t, ""), "", goals)
}

// randomProcedural returns predicates name0/2 to name3/2 with control constructs,
// each of which calls only those before it.
func randomProcedural(random *rand.Rand, name string) string {
	argument := func() string { return pick(random, "X", "Y", "Z", "X", "Y", "1", "2", "a") }
	var goal func(level, depth int) string
	goal = func(level, depth int) string {
		if depth == 0 {
			x, y := argument(), argument()
			call := fmt.Sprintf("%s%d(%s,%s)", name, random.IntN(level), x, y)
			return pick(random, call, call, call, "!", "id("+x+","+y+")", `differ(`+x+","+y+")", "member("+x+",[1,2,1])", "bound("+x+")")
		}
		form := pick(random, "%s, %s", "%s, %s", "%s ; %s", "%s -> %s ; %s", "%s -> %s", "%s *-> %s ; %s", `\+ %s`,
			"once(%s)", "ignore(%s)", "call(%s)", "forall(%s, %s)", "findall(X, %s, L), length(L, Y)")
		parts := make([]any, strings.Count(form, "%s"))
		for i := range parts {
			parts[i] = goal(level, random.IntN(depth))
		}
		return "(" + fmt.Sprintf(strings.Replace(form, "length(L, Y)", "length(L, N), id(N, Y)", 1), parts...) + ")"
	}
	text := fmt.Sprintf("%[1]s0(1,2). %[1]s0(2,a). %[1]s0(1,1). %[1]s0(X,X).\n", name)
	for level := 1; level <= 3; level++ {
		for range 1 + random.IntN(3) {
			text += fmt.Sprintf("%s%d(%s,%s) :- %s, %s.\n", name, level, argument(), argument(), goal(level, random.IntN(3)), goal(level, random.IntN(2)))
		}
	}
	return text
}

func TestControlAgreesWithSWIProlog(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	text := "id(X,X). differ(X,Y) :- X \\= Y. bound(X) :- nonvar(X).\n"
	var goals []*herbrand.Term
	for i := range 150 * *sweep {
		text += randomProcedural(random, fmt.Sprintf("p%d_", i))
		for _, call := range []string{"2(X,Y)", "2(1,Y)", "3(X,Y)", "3(X,2)"} {
			goals = append(goals, term(t, fmt.Sprintf("p%d_%s", i, call)))
		}
	}
	compareOutcomes(t, load(t, text), text, goals)
}

// With only the tables that NeedTables asks for, SWI-Prolog must end and agree.
func TestTabledProgramsAgreeWithSWIProlog(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	var text strings.Builder
	var atoms []*herbrand.Term
	for kind, f := range families(t) {
		for i := range 60 * *sweep {
			apart := strings.NewReplacer("p(", fmt.Sprintf("p%d_%d(", kind, i), "q(", fmt.Sprintf("q%d_%d(", kind, i),
				"r(", fmt.Sprintf("r%d(", i), "e(", fmt.Sprintf("e%d(", i), "s", fmt.Sprintf("s%d", i))
			text.WriteString(apart.Replace(f.program(random)) + "\n")
			for range 40 {
				atoms = append(atoms, term(t, apart.Replace(pick(random, f.base...).String())))
			}
		}
	}
	program, directives := load(t, text.String()), ""
	for _, symbol := range program.NeedTables() {
		directives += fmt.Sprintf(":- table %v.\n", symbol)
	}
	for i, want := range swipl.Holds(t, directives+text.String(), atoms) {
		if got, err := program.Holds(t.Context(), atoms[i]); got != want || err != nil {
			t.Errorf("%v is %v (%v), but %v in SWI-Prolog", atoms[i], got, err, want)
		}
	}
}

func TestPopperBackgroundsAgreeWithSWIProlog(t *testing.T) {
	paths, _ := filepath.Glob("../../../shared/tasks/popper/*/bk.pl")
	if len(paths) == 0 {
		t.Skip("Popper's tasks are not here")
	}
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			file, err := corpora.ReadProgram(path)
			if err != nil {
				t.Fatal(err)
			}
			program, err := library.Load(file.Clauses)
			if err != nil {
				t.Fatal(err)
			}
			absolute, _ := filepath.Abs(path)
			compareOutcomes(t, program, fmt.Sprintf(":- include(%v).", herbrand.Name(absolute)), callsOf(t, file.Clauses))
		})
	}
}

// callsOf returns calls of every predicate: parts of its facts, or for rules,
// inputs of the kinds that Popper's tasks have and perhaps an output.
func callsOf(t *testing.T, program []herbrand.Clause) (goals []*herbrand.Term) {
	random := rand.New(rand.NewPCG(1, 6))
	heads, hasRules := map[herbrand.Symbol][]*herbrand.Term{}, map[herbrand.Symbol]bool{}
	var symbols []herbrand.Symbol
	for _, c := range program {
		symbol := c.Head.Symbol()
		if heads[symbol] == nil {
			symbols = append(symbols, symbol)
		}
		heads[symbol], hasRules[symbol] = append(heads[symbol], c.Head), hasRules[symbol] || !c.IsFact() || !c.Head.Ground()
	}
	inputs, _ := term(t, "[0, 1, 2, 7, [], [2], [1,2,1], [[3],4], w(1,1), w(2,5), w(5,5), w(100,3)]").Elements()
	for _, symbol := range symbols {
		tries := 3
		if hasRules[symbol] {
			tries = 60
		}
		for range tries * *sweep {
			args := make([]*herbrand.Term, symbol.Arity())
			for k := range args {
				switch {
				case k > 0 && k == len(args)-1 && random.IntN(2) == 0:
					args[k] = herbrand.Var(0)
				case hasRules[symbol]:
					args[k] = pick(random, inputs...)
				case k > 0 && random.IntN(3) == 0:
					args[k] = herbrand.Var(k)
				default:
					args[k] = pick(random, heads[symbol]...).Arg(k)
				}
			}
			goals = append(goals, herbrand.Apply(symbol, args...).Renumber())
		}
	}
	return goals
}
