package bias_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/corpora/internal/bias"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/popper/space"
)

const lists = `head_pred(f,2). body_pred(head,2). body_pred(tail,2). body_pred(empty,1).
type(f,(list,element)). type(head,(list,element)). type(tail,(list,list)). type(empty,(list,)).
`

func noExamples(func(*herbrand.Term, herbrand.Position) bool) {}

func readPopper(text string) (*space.Bias, []error, error) {
	file, err := bias.Read("bias.pl", text)
	if err != nil {
		return nil, nil, err
	}
	b := new(space.Bias)
	if err := file.Popper(b, noExamples); err != nil {
		return nil, nil, file.Explain(err)
	}
	return b, file.Warnings(), nil
}

func mustReadPopper(t *testing.T, text string) *space.Bias {
	t.Helper()
	b, warnings, err := readPopper(text)
	if err != nil || warnings != nil {
		t.Fatalf("%s: %v %v", text, err, warnings)
	}
	return b
}

func admits(t *testing.T, b *space.Bias, program []herbrand.Clause) bool {
	t.Helper()
	broken, err := b.Broken(program)
	if err != nil {
		t.Fatal(err)
	}
	return broken == nil && !slices.ContainsFunc(program, func(c herbrand.Clause) bool { return !b.Meets(c) })
}

func TestDeclarationsAreDerived(t *testing.T) {
	b := mustReadPopper(t, `%* block
		comment *% max_vars(4). non_datalog. enable_recursion.
		head_pred(goal,2).type(goal,(ex,agent)). direction(goal,(in,out)).
		constant((red;blue), agent).
		body_pred(P,1) :- constant(P,_).
		type(P,(T,)) :- constant(P,T).
		direction(P,(out)) :- constant(P,_).`)
	var modes []string
	for _, mode := range slices.Concat(b.Heads, b.Body) {
		modes = append(modes, fmt.Sprint(mode.Atom, mode.Places, mode.Position.Line))
	}
	want := []string{"goal(A,B) [{ex 1} {agent 2}] 3", "red(A) [{agent 2}] 5", "blue(A) [{agent 2}] 5"}
	if !slices.Equal(modes, want) || b.Limits().Vars != 4 || !b.NonDatalog || !b.Recursion || b.Invention {
		t.Errorf("got %q in %+v", modes, b)
	}
}

// randomClause returns a well-typed clause for the bias of lists.
func randomClause(random *rand.Rand) herbrand.Clause {
	pick := func(numbers ...int) *herbrand.Term { return herbrand.Var(numbers[random.IntN(len(numbers))]) }
	clause := herbrand.Clause{Head: herbrand.NewSymbol("f", 2).MostGeneral()}
	for range 1 + random.IntN(3) {
		clause.Body = append(clause.Body, []*herbrand.Term{
			herbrand.Compound("head", pick(0, 2), pick(1, 3)),
			herbrand.Compound("tail", pick(0, 2), pick(4, 2)),
			herbrand.Compound("empty", pick(0, 2)),
		}[random.IntN(3)])
	}
	return clause.Canonical()
}

// An idiom must mean what evaluating it would. The extra literal hides it.
func TestIdiomsAgreeWithEvaluation(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, constraint := range []string{
		":- clause(R), #count{X : var_type(R,X,list)} != 1",
		":- #count{V : clause_var(C,V), var_type(C,V,element)} != 1, clause(C)",
		":- not body_var(_,1)",
		":- clause(C), not body_var(C,1)",
		"bad_body(head,Vs) :- vars(_,Vs), Vs = (V,_), V != 0",
		"bad_body(head,Vs) :- Vs = (_,V), vars(2,Vs), V != 1",
		"only_once(head). only_once(tail). :- only_once(P), clause(C), #count{Vs : body_literal(C,P,A,Vs)} > 1",
		":- clause(C), #count{Vs : body_literal(C,tail,_,Vs)} > 1",
	} {
		idiom, general := mustReadPopper(t, lists+constraint+"."), mustReadPopper(t, lists+constraint+", 1 = 1.")
		if idiom.Constraints != nil || general.Constraints == nil {
			t.Errorf("%s is not recognised, or its disguise is", constraint)
		}
		admitted := 0
		const cases = 150
		for range cases {
			program := []herbrand.Clause{randomClause(random)}
			if got := admits(t, idiom, program); got != admits(t, general, program) {
				t.Errorf("%s: the idiom gives %v for %v", constraint, got, program)
			} else if got {
				admitted++
			}
		}
		if admitted == 0 || admitted == cases {
			t.Errorf("%s admits %d of %d clauses", constraint, admitted, cases)
		}
	}
}

func TestConstraintsAreEvaluatedOnPrograms(t *testing.T) {
	const (
		first     = "f(A,B) :- head(A,B). "
		second    = "f(A,B) :- tail(A,C), head(C,B). "
		third     = "f(A,B) :- tail(A,C), tail(C,D), head(D,B). "
		recursive = "f(A,B) :- tail(A,C), f(C,B). "
	)
	for _, row := range []struct {
		constraint, admitted, refused string
		lasting                       bool
	}{
		{":- body_literal(C,tail,_,(_,V)), body_literal(C,tail,_,(V,_)).", second, third, true},
		{":- clause(C), #count{P,Vs : body_literal(C,P,_,Vs)} > 2.", second, third, true},
		{":- body_size(_,N), N < 2.", second, first, false},
		{"uses(P) :- body_literal(_,P,_,_). :- uses(head), not uses(tail).", second, first, false},
		{":- max_vars(N), clause(C), #count{V : clause_var(C,V)} >= N-2.", second, third, false},
		{"bad_body(tail,2,Vs) :- vars(2,Vs), var_pos(V,Vs,0), not head_var(_,V).", second, third, false},
		// Lookalikes of the idioms, which mean something else.
		{":- clause(C), #count{V : var_type(C,V,list)} != 2.", second, third, false},
		{"enable_recursion. :- not body_var(_,1).", first + "f(A,B) :- empty(A).", "f(A,B) :- empty(A).", false},
		// Some numbering of the variables, or of the clauses, must do.
		{":- body_literal(_,tail,_,(X,Y)), X > 1, X < Y.", third, "f(A,B) :- tail(C,D), tail(D,C), head(A,B).", false},
		{"enable_recursion. :- body_literal(0,tail,_,_).", recursive + first, recursive + second, true},
		{"enable_recursion. :- body_literal(0,tail,_,_). :- body_literal(1,tail,_,_).", first, recursive + first, true},
		{"enable_recursion. :- not recursive.", first + recursive, first + second, false},
	} {
		b := mustReadPopper(t, lists+row.constraint)
		for text, want := range map[string]bool{row.admitted: true, row.refused: false} {
			program, err := parser.Clauses("", text)
			if err != nil {
				t.Fatal(err)
			}
			if admits(t, b, program) != want {
				t.Errorf("%s: admitting %s should be %v", row.constraint, text, want)
			}
		}
		if c := b.Constraints[0]; c.Lasting != row.lasting || c.Position.Line != 3 {
			t.Errorf("%s: got %+v", row.constraint, c)
		}
	}
}

func TestMistakesAreReportedInTheUsersTerms(t *testing.T) {
	for _, row := range []struct{ text, want string }{
		{"max_vars(3).\nhead_pred(Halt,1).", "bias.pl:2:1: Halt is a variable"},
		{"head_pred(p,1).\nhead_pred(q,1).", "bias.pl:2:1: Popper's space has one target, but this line declares q/1 and line 1 declares p/1"},
		{
			"head_pred(p,1).\nbody_pred(a,1). body_pred(b,1). body_pred(c,2).\ndirection(p,(in,)). direction(b,(in,)).",
			"bias.pl:2:1: no direction is declared for a/1, c/2",
		},
		{lists + "body_pred(last,2). type(lsat,(list,element)).", "bias.pl:3:1: no type is declared for last/2; once one predicate has a type, as on line 2, all need one; did you mean lsat?"},
		{lists + "body_pred(last,2). type(last,(list,)).", "bias.pl:3:20: type(last,(list)) has a tuple of length 1, but line 3 declares last/2"},
		{lists + "type(head,(list,list)).", "bias.pl:3:1: head/2 has a second type"},
		{"head_pred(p).", "bias.pl:1:1: head_pred/1 is no declaration; did you mean the form head_pred(append, 3)?"},
		{"head_pred(p,1). direction(p,(input,)).", "each direction is in or out"},
		{"head_pred(p/1,1).", "expected a name and an arity"},
		{"head_pred(p,1). body_pred(cap-shape,2).", "a name with a hyphen needs single quotes"},
		{"head_pred(p,1). max_body(-1).", "the limit is a whole number from 0"},
		{"head_pred(p,1). max_vars(3).\nmax_vars(4).", "bias.pl:2:1: max_vars(4) disagrees with max_vars(3) on line 1"},
		{"head_pred(p,7).", "has more variables than max_vars, which is 6"},
		{"\nhead_perd(p,1).", "bias.pl:2:1: head_perd/2 is no declaration; did you mean head_pred?"},
		{"class(linaer).", "there is no class linaer; did you mean linear?"},
		{"class(linear). :- clause(_).", "constraints narrow only Popper's space"},
		{lists + "body_pred(p,1) :- clause(0).", "bias.pl:3:1: a declaration cannot depend on clause/1"},
		{lists + ":- body_litteral(_,head,_,_).", "bias.pl:3:1: nothing defines body_litteral/4; did you mean body_literal/4?"},
		{lists + ":- safe_bvar(_,2).", "safe_bvar/2 is internal to Popper"},
		// These are warnings.
		{lists + "max_var(3).", "bias.pl:3:1: nothing uses max_var/1; did you mean max_vars?"},
		{lists + "max_depth(3).", "bias.pl:3:1: max_depth/1 has no meaning in the class popper"},
		{lists + "body_pred(f,2).", "only with enable_recursion"},
		{lists + ":- forbidden(P), body_literal(_,P,_,_).", "nothing defines forbidden/1, so it is false"},
	} {
		_, warnings, err := readPopper(row.text)
		if err = errors.Join(append(warnings, err)...); err == nil || !strings.Contains(err.Error(), row.want) {
			t.Errorf("%s\ngives %v\nwant %s", row.text, err, row.want)
		}
	}
}
