package recursive_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/swipl"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

const lists = `head([H|_],H). tail([_|T],T). empty([]). zero(0). even(A) :- 0 is A mod 2. odd(A) :- 1 is A mod 2.
	increment(A,B) :- B is A+1. decrement(A,B) :- A > 0, B is A-1. sum(A,B,C) :- C is A+B. cons(A,B,[A|B]).
	left(t(L,_),L). right(t(_,R),R). leaf(leaf). one(1).
`

var signatures = map[string]string{
	"head": "list in,int out", "tail": "list in,list out", "empty": "list out", "zero": "int out", "one": "int out",
	"even": "int in", "odd": "int in", "increment": "int in,int out", "decrement": "int in,int out",
	"sum": "int in,int in,int out", "cons": "int in,list in,list out",
	"left": "tree in,tree out", "right": "tree in,tree out", "leaf": "tree in",
}

// listBias declares a recursive target f over some of the predicates above.
func listBias(target, predicates string) string {
	declare := func(kind, name, signature string) string {
		var types, roles string
		for place := range strings.SplitSeq(signature, ",") {
			kind, role, _ := strings.Cut(place, " ")
			types, roles = types+kind+",", roles+role+","
		}
		return fmt.Sprintf("%s(%s,%d). type(%[2]s,(%[4]s)). direction(%[2]s,(%[5]s)).\n", kind, name, strings.Count(types, ","), types, roles)
	}
	bias := "enable_recursion.\n" + declare("head_pred", "f", target)
	for name := range strings.FieldsSeq(predicates) {
		bias += declare("body_pred", name, signatures[name])
	}
	return bias
}

type testTask struct{ name, bias, background, examples, want string }

var (
	sumList = testTask{
		"a negative whose true answer is far larger than it", listBias("list in,int out", "head tail empty zero increment sum"), lists,
		`pos(f([3,4,9,2,8],26)). pos(f([7],7)). pos(f([5,1],6)). pos(f([],0)).
		neg(f([90,80,70,60],1)). neg(f([3,4],3)). neg(f([3,4],4)). neg(f([5],6)).`,
		"f(A,B) :- empty(A), zero(B).  f(A,B) :- head(A,C), tail(A,D), f(D,E), sum(C,E,B).",
	}
	dropLast = testTask{
		"building a list", listBias("list in,list out", "head tail empty cons even zero"), lists,
		`pos(f([1,2,3,4,5,6],[1,2,3,4,5])). pos(f([7,3],[7])). pos(f([9,8,9,1],[9,8,9])).
		neg(f([1,2,3],[1,3])). neg(f([1,2,3],[1])). neg(f([4,5],[4,5])). neg(f([4,5],[5])).`,
		"f(A,B) :- empty(B), tail(A,B).  f(A,B) :- head(A,C), tail(A,D), f(D,E), cons(C,E,B).",
	}
	reachable = testTask{
		"left recursion", `enable_recursion. max_vars(3). head_pred(f,2). body_pred(start,2). body_pred(edge,2).
		direction(f,(in,out)). direction(start,(in,out)). direction(edge,(in,out)).`,
		"start(x,a). start(y,d). edge(a,b). edge(b,c). edge(c,a). edge(d,e).",
		"pos(f(x,a)). pos(f(x,c)). pos(f(y,e)). neg(f(x,e)). neg(f(y,a)). neg(f(a,b)).",
		"f(A,B) :- start(A,B).  f(A,B) :- f(A,C), edge(C,B).",
	}
	testTasks = []testTask{
		sumList, dropLast, reachable,
		{
			"one value in two variables", listBias("list in,int out", "head tail sum"), lists,
			"pos(f([3,9],6)). pos(f([5],10)). neg(f([3,9],3)). neg(f([3,9],12)).",
			"f(A,B) :- head(A,C), head(A,D), sum(C,D,B).",
		},
		{
			"left recursion over rules", `enable_recursion. head_pred(f,2). body_pred(double,2). body_pred(less3,2).
			direction(f,(in,out)). direction(double,(in,out)). direction(less3,(in,out)).`,
			"double(A,B) :- B is 2*A. less3(A,B) :- A > 2, B is A-3.",
			"pos(f(1,2)). pos(f(5,1)). pos(f(5,7)). pos(f(8,4)). neg(f(5,2)). neg(f(5,20)). neg(f(8,5)). neg(f(1,1)). neg(f(5,8)).",
			"f(A,B) :- double(A,B).  f(A,B) :- f(A,C), less3(C,B).",
		},
		{
			"two recursive calls", listBias("tree in,int out", "left right leaf one sum"), lists,
			`pos(f(leaf,1)). pos(f(t(t(leaf,leaf),t(leaf,t(leaf,leaf))),5)). pos(f(t(t(t(leaf,leaf),leaf),leaf),4)).
			neg(f(t(leaf,leaf),1)). neg(f(t(leaf,t(leaf,leaf)),2)). neg(f(t(t(leaf,leaf),leaf),4)).`,
			"f(A,B) :- leaf(A), one(B).  f(A,B) :- left(A,C), right(A,D), f(C,E), f(D,F), sum(E,F,B).",
		},
		{
			"counting up never ends, so it counts down", listBias("int in", "zero increment decrement"), lists,
			"pos(f(0)). pos(f(14)). pos(f(20)). neg(f(7)). neg(f(1)). neg(f(23)).",
			"f(A) :- zero(A).  f(A) :- decrement(A,B), decrement(B,C), f(C).",
		},
		{
			"rules without directions", "enable_recursion. max_vars(4). head_pred(f,2). body_pred(tail,2). body_pred(empty,1). body_pred(zero,1). body_pred(increment,2).", lists,
			"pos(f([a,b,c,d,e],5)). pos(f([a],1)). neg(f([a,b],1)). neg(f([a,b],3)). neg(f([a],5)). neg(f([a],0)).",
			"f(A,B) :- empty(A), zero(B).  f(A,B) :- tail(A,C), f(C,D), increment(D,B).",
		},
		{
			// decrement([7],6) holds, but raises an error on a longer list.
			"no error in Prolog", `enable_recursion. head_pred(f,2). body_pred(head,2). body_pred(tail,2). body_pred(empty,1).
			body_pred(increment,2). body_pred(decrement,2). direction(f,(in,out)). direction(head,(in,out)). direction(tail,(in,out)).
			direction(empty,(in,)). direction(increment,(in,out)). direction(decrement,(in,out)).`, lists,
			"pos(f([4,9,2,8,5,70],70)). pos(f([3,6],6)). neg(f([3,6],3)). neg(f([4,9,2],9)).",
			"f(A,B) :- tail(A,C), f(C,B).  f(A,B) :- head(A,B), tail(A,C), empty(C).",
		},
		{
			"invention, under a name that is free", "enable_pi. max_clauses(3). max_vars(3). head_pred(f,2). body_pred(road,2). body_pred(rail,2).",
			"inv1(taken). road(a,b). rail(b,c). rail(c,d). road(d,e). road(e,g).",
			"pos(f(a,c)). pos(f(b,d)). pos(f(c,e)). pos(f(d,g)). neg(f(a,b)). neg(f(a,d)). neg(f(b,e)). neg(f(b,g)). neg(f(c,d)). neg(f(c,g)). neg(f(d,e)). neg(f(a,g)). neg(f(a,e)).",
			"inv2(A,B) :- rail(A,B).  inv2(A,B) :- road(A,B).  f(A,B) :- inv2(A,C), inv2(C,B).",
		},
		{
			"a union of more than max_clauses clauses", listBias("list in", "head tail zero one"), lists,
			"pos(f([5,6,7,8,9,2,0])). pos(f([4,4,4,4,4,1,4])). pos(f([0])). neg(f([5,6,7,8,9,2,3,4])). neg(f([4])).",
			"f(A) :- one(B), head(A,B).  f(A) :- tail(A,B), f(B).  f(A) :- zero(B), head(A,B).",
		},
		{
			"a constraint on the whole program", strings.Replace(reachable.bias, "max_vars(3).", "max_vars(3). :- clause(2). :- body_literal(C,f,_,(0,_)).", 1) +
				"body_pred(back,2). direction(back,(in,out)).",
			"start(b,z). edge(a,b). edge(c,a). edge(d,c). back(z,z).", "pos(f(b,z)). pos(f(d,z)). neg(f(z,z)).",
			"f(A,B) :- start(A,B).  f(A,B) :- edge(A,C), f(C,B).",
		},
	}
)

func (c testTask) load(t testing.TB) *corpora.Task { return load(t, c.bias, c.background, c.examples) }

func TestLearnsLeastProgram(t *testing.T) {
	for _, c := range testTasks {
		t.Run(c.name, func(t *testing.T) {
			task := c.load(t)
			result := learn(t, task, thickness.Options{Order: thickness.BySize})
			if result.Program.String() != c.want || result.Doubt != "" {
				t.Fatalf("got {%v} with doubt %q, want {%s}", result.Program, result.Doubt, c.want)
			}
			if online := learnOnline(t, task, thickness.BySize); online.String() != c.want {
				t.Errorf("online it ends with {%v}", online)
			}
			mustFitInSWIProlog(t, task, c.background, result.Program)
		})
	}
}

func mustFitInSWIProlog(t *testing.T, task *corpora.Task, background string, program thickness.Program) {
	clauses, _ := definite.Clauses(program)
	text := ":- style_check(-discontiguous).\n" + background + "\n"
	for _, c := range clauses {
		if table := fmt.Sprintf(":- table %v.\n", c.Head.Symbol()); !strings.Contains(text, table) {
			text = table + text
		}
		text += c.String() + "\n"
	}
	var atoms []*herbrand.Term
	for _, example := range task.Examples {
		atoms = append(atoms, example.Object)
	}
	for i, verdict := range swipl.Holds(t, text, atoms) {
		if verdict != herbrand.Decided(task.Examples[i].Label) {
			t.Errorf("SWI-Prolog says %v on %v", verdict, task.Examples[i].Example)
		}
	}
}

func TestAlephRepeatsVariablesAndUsesConstants(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"path.b": {Data: []byte(`:- modeh(1,path(+node,+node)). :- modeb(1,path(+node,+node)). :- modeb(*,edge(+node,-node,#colour)).
			:- determination(path/2,path/2). :- determination(path/2,edge/3).
			edge(a,b,red). edge(b,c,red). edge(c,d,red). edge(d,e,red). edge(e,a,blue).`)},
		"path.f": {Data: []byte("path(a,a). path(a,e). path(b,d).")},
		"path.n": {Data: []byte("path(e,a). path(d,b). path(c,b).")},
	})
	if err != nil {
		t.Fatal(err)
	}
	task, err := corpora.Read(filepath.Join(dir, "path.b"), corpora.Options{})
	if err != nil {
		t.Fatal(err)
	}
	result := learn(t, task, thickness.Options{Order: thickness.BySize})
	if want := "path(A,A).  path(A,B) :- edge(A,C,red), path(C,B)."; result.Program.String() != want || result.Doubt != "" {
		t.Errorf("got {%v} with doubt %q, want {%s}", result.Program, result.Doubt, want)
	}
}

func TestSameOnAnyNumberOfCores(t *testing.T) {
	type run struct {
		result   thickness.Result
		progress []string
		steps    int64
	}
	task := load(t, listBias("list in", "head tail empty even odd zero one increment decrement"), lists,
		`pos(f([3,4,5,6,7,8,9])). pos(f([10,11,12,13,14,15])). pos(f([20,21])).
		neg(f([3,4,5,6,7,9,10])). neg(f([10,13,14,15])). neg(f([3,4,7,8])). neg(f([6,7,8,9,12,13])). neg(f([3,4,5,6,7,10,11])).`)
	var first run
	for _, workers := range []int{1, 2, 7} {
		var r run
		budget := thickness.NewBudget(t.Context(), thickness.Unlimited)
		r.result, _ = task.Framework.NewSearch(sampleOf(t, task), thickness.Options{Order: thickness.BySize, Workers: workers,
			Progress: func(p thickness.Progress) { r.progress = append(r.progress, fmt.Sprint(p)) }}).Least(budget)
		if r.steps = budget.Spent(); workers == 1 {
			first = r
		}
		if r.result.Program == nil || r.steps < 500_000 || !reflect.DeepEqual(r, first) {
			t.Errorf("%d workers give %+v, and one %+v", workers, r, first)
		}
	}
}

func TestResumesAfterItsBudgetRunsOut(t *testing.T) {
	task := dropLast.load(t)
	search := task.Framework.NewSearch(sampleOf(t, task), thickness.Options{Order: thickness.BySize})
	for stops := 0; ; stops++ {
		result, err := search.Least(thickness.NewBudget(t.Context(), 1000))
		if errors.Is(err, thickness.ErrBudget) {
			continue
		}
		if err != nil || stops == 0 || result.Program.String() != dropLast.want {
			t.Errorf("after %d stops: {%v}, %v", stops, result.Program, err)
		}
		return
	}
}

// Eight unrelated positives take sixteen literals or more, far beyond the first levels.
func TestStoppedSearchGivesBestSoFar(t *testing.T) {
	bias, background, examples := "enable_recursion. head_pred(f,1). body_pred(edge,2).", "edge(c0,c1).", "neg(f(other))."
	for i := range 8 {
		bias += fmt.Sprintf(" body_pred(is%d,1).", i)
		background += fmt.Sprintf(" is%d(c%[1]d).", i)
		examples += fmt.Sprintf(" pos(f(c%d)).", i)
	}
	task := load(t, bias, background, examples)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result, err := thickness.Learn(ctx, task.Framework, sampleOf(t, task), thickness.Options{Order: thickness.BySize, Progress: func(p thickness.Progress) {
		if p.Best != nil && p.Literals < p.Best.Size().Literals {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || result.Program == nil {
		t.Fatalf("got {%v}, %v", result.Program, err)
	}
	mustFit(t, task, result.Program)
}

func TestNothingFits(t *testing.T) {
	for _, c := range []struct {
		task          testTask
		limit, advice string
	}{
		{sumList, "max_vars(4). max_body(4).", "raise max_vars"},
		{dropLast, "max_body(2).", "raise max_body"},
		{reachable, "max_clauses(1). max_body(2).", "raise max_clauses"},
		{reachable, ":- body_literal(_,edge,_,_).", "relax the constraints"},
	} {
		task := load(t, c.task.bias+c.limit, c.task.background, c.task.examples)
		options := thickness.Options{Order: thickness.BySize}
		result := learn(t, task, options)
		if result.Program != nil || !strings.Contains(result.Advice, c.advice) {
			t.Errorf("with %s got {%v} and advice %q", c.limit, result.Program, result.Advice)
		}
		if result.Doubt != "" {
			continue
		}
		conflict := thickness.ShrinkConflict(t.Context(), task.Framework, sampleOf(t, task), result, options)
		if len(conflict) > 3 || !slices.ContainsFunc(conflict, func(place int) bool { return task.Examples[place].Label }) {
			t.Errorf("with %s the conflict is %v", c.limit, conflict)
		}
	}
}

func TestUnknownVerdictLeavesDoubt(t *testing.T) {
	task := load(t, `enable_recursion. head_pred(f,1). body_pred(slow,1). body_pred(p,1). body_pred(q,1). max_vars(1).
		direction(f,(in,)). direction(slow,(in,)). direction(p,(in,)). direction(q,(in,)).`,
		"slow(1). slow(N) :- N > 1, M is N+1, slow(M). p(1). p(2). q(1). q(3).", "pos(f(1)). neg(f(2)). neg(f(3)).")
	result := learn(t, task, thickness.Options{Order: thickness.BySize})
	if result.Program.String() != "f(A) :- p(A), q(A)." || !strings.Contains(result.Doubt, "f(A) :- slow(A).") {
		t.Errorf("got {%v} with doubt %q", result.Program, result.Doubt)
	}
}

// popperTasks holds Popper's own examples, which are not part of this repository.
const popperTasks = "../../../../../shared/tasks/popper"

var popperLiterals = []struct {
	name     string
	literals int
}{
	{"andersen", 9}, {"kinship-ancestor", 5}, {"kinship-pi", 7}, {"robots-recursion", 6}, {"synthesis-alleven", 7},
	{"synthesis-droplast", 8}, {"synthesis-filter", 14}, {"synthesis-finddupl", 7}, {"synthesis-length", 7},
	{"synthesis-reverse", 8}, {"synthesis-sorted", 10},
}

func readPopperTask(t testing.TB, name string) *corpora.Task {
	if _, err := os.Stat(popperTasks); err != nil {
		t.Skip("Popper's tasks are not there")
	}
	task, err := corpora.Read(filepath.Join(popperTasks, name), corpora.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return task
}

func TestPopperTasks(t *testing.T) {
	for _, c := range popperLiterals {
		t.Run(c.name, func(t *testing.T) {
			task := readPopperTask(t, c.name)
			result := learn(t, task, thickness.Options{Order: thickness.BySize})
			if result.Program.Size().Literals != c.literals || result.Doubt != "" {
				t.Errorf("got {%v} with doubt %q, want %d literals", result.Program, result.Doubt, c.literals)
			}
			mustFit(t, task, result.Program)
		})
	}
}

func BenchmarkPopperTasks(b *testing.B) {
	for _, c := range popperLiterals {
		b.Run(c.name, func(b *testing.B) {
			task := readPopperTask(b, c.name)
			for b.Loop() {
				learn(b, task, thickness.Options{Order: thickness.BySize, Workers: 1})
			}
		})
	}
}
