package parser_test

import (
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// structure writes a term with no operators and no list syntax.
func structure(t *herbrand.Term) string {
	if t.Arity() == 0 {
		return t.String()
	}
	var args []string
	for _, arg := range t.Args() {
		args = append(args, structure(arg))
	}
	return herbrand.Name(t.Text()).String() + "(" + strings.Join(args, ",") + ")"
}

// Each row has text, its structure as SWI-Prolog reads it, and how it is written.
var syntax = []struct{ text, structure, written string }{
	{"f(X, Y, _, X, _)", "f(A,B,C,A,D)", "f(A,B,C,A,D)"},
	{"a+b*c-d", "-(+(a,*(b,c)),d)", "a+b*c-d"},
	{"1-(2-3)", "-(1,-(2,3))", "1-(2-3)"},
	{"a:b:c", ":(a,:(b,c))", "a:b:c"},
	{"a :- b, c ; d -> e", ":-(a,;(','(b,c),->(d,e)))", "a:-b,c;d->e"},
	{"+(x,y)", "+(x,y)", "x+y"},
	{"+((x,y))", "+(','(x,y))", "+ (x,y)"},
	{"-1", "-1", "-1"},
	{"- 1", "-(1)", "- 1"},
	{"-(1)", "-(1)", "- 1"},
	{"-(-1)", "-(-1)", "- -1"},
	{"a-1", "-(a,1)", "a-1"},
	{"a - -1", "-(a,-1)", "a- -1"},
	{"-3^2", "^(-3,2)", "-3^2"},
	{"-(3)^2", "^(-(3),2)", "(- 3)^2"},
	{"-(3^2)", "-(^(3,2))", "- 3^2"},
	{"a^ -b^c", "^(a,-(^(b,c)))", "a^ -b^c"},
	{"- = a", "=(-,a)", "(-)=a"},
	{"-(-)", "-(-)", "- (-)"},
	{`\+ (a,b)`, `\+(','(a,b))`, `\+ (a,b)`},
	{`\+a, b`, `','(\+(a),b)`, `\+a,b`},
	{"a rem(b)", "rem(a,b)", "a rem b"},
	{"on(a, table)", "on(a,table)", "on(a,table)"},
	{"dynamic a/1, b/2", "dynamic(','(/(a,1),/(b,2)))", "dynamic a/1,b/2"},
	{"f(a:-b, c)", "f(:-(a,b),c)", "f((a:-b),c)"},
	{"(a|b)", "'|'(a,b)", "'|'(a,b)"},
	{"f(',', '|', ;, !, [ ], { }, '.')", "f(',','|',;,!,[],{},'.')", "f(',','|',;,!,[],{},'.')"},
	{"[a,b|[c|T]]", "'[|]'(a,'[|]'(b,'[|]'(c,A)))", "[a,b,c|A]"},
	{"{a,b}", "{}(','(a,b))", "{a,b}"},
	{"f(0'a, 0''', 0' , 0'\\n, 0xfF, 0o17, 0b101, 36'z, 1_000, 007)", "", "f(97,39,32,10,255,15,5,35,1000,7)"},
	{"f(-9223372036854775808, 9223372036854775808)", "", "f(-9223372036854775808,9223372036854775808)"},
	{"f(1.5, 1e10, 1.0E15, 2.5e-3, -0.0, 1.0Inf, -1.0Inf)", "", "f(1.5,10000000000.0,1.0e+15,0.0025,-0.0,1.0Inf,-1.0Inf)"},
	{`f('it''s', 'a\x41\\101\\u00e9', '\e\t', '', 'A', "a""b")`, "", `f('it\'s',aAAé,'\x1b\\t','','A',"a\"b")`},
	{"f('a\\\nb', 'a\nb', 'a\\c \n b', `ab`)", "", `f(ab,'a\nb',ab,[97,98])`},
	{"été(日本語, Été, σ, '→')", "", "été(日本語,A,σ,'→')"},
	{"f( /* ) **/ a % )\n)", "", "f(a)"},
	{"f(a-1, b - -1, [k=v], table-1, a-table)", "f(-(a,1),-(b,-1),'[|]'(=(k,v),[]),table(-1),-(a,table))", "f(a-1,b- -1,[k=v],(table -1),a-(table))"},
	{"'/*'", "", "'/*'"},
}

func TestTermsAreReadAndWritten(t *testing.T) {
	for _, row := range syntax {
		term, err := parser.Term(row.text)
		if err != nil {
			t.Errorf("%s: %v", row.text, err)
			continue
		}
		if row.structure != "" && structure(term) != row.structure {
			t.Errorf("%s is read as %s, want %s", row.text, structure(term), row.structure)
		}
		if term.String() != row.written {
			t.Errorf("%s is written as %v, want %s", row.text, term, row.written)
		}
		if again, err := parser.Term(term.String()); err != nil || !again.Equal(term) {
			t.Errorf("%v reads back as %v, %v", term, again, err)
		}
	}
}

func TestClauses(t *testing.T) {
	clauses, err := parser.Clauses("p.pl", `#!swipl
/* note **/ ok.
:- op(700, xfx, likes), op(100, yf, squared).
even(s(s(X))) :-
    even(X).
  a likes b squared :- (p, q), (r ; s), X = # .
t :- true.`)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, clause := range clauses {
		got.WriteString(clause.Position.String() + " " + clause.String() + "\n")
	}
	want := `p.pl:2:13 ok.
p.pl:4:1 even(s(s(A))) :- even(A).
p.pl:6:3 likes(a,squared(b)) :- p, q, (r;s), A=(#).
p.pl:7:1 t.
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}

func TestErrorsSayWhereAndWhy(t *testing.T) {
	for _, row := range []struct{ text, want string }{
		{"p(a", "f:1:4: syntax error: expected `,` or `)` but found the end of the text"},
		{"p(a)", "f:1:5: syntax error: expected a full stop but found the end of the text"},
		{"p(a)\np(b).", "f:2:1: syntax error: expected a full stop but found `p`; is something missing at the end of line 1?"},
		{"p(a,).", "f:1:5: syntax error: expected a term but found `)`"},
		{"é(é é).", "f:1:5: syntax error: expected `,` or `)` but found `é`"},
		{"p(a).p(b).", "a full stop needs a space"},
		{"p (a).", "no space may come between a name and its arguments"},
		{"Parent(a).", "Parent is a variable"},
		{"a = b = c.", "operators of one priority need brackets"},
		{"p([a|b,c]).", "f:1:7: syntax error: expected `]`"},
		{"ok.\np('a).\n", "f:2:3: syntax error: the quoted text is never closed"},
		{"ok. /* a\n", "f:1:5: syntax error: the comment is never closed"},
		{`p('\z').`, "is not an escape"},
		{`p('\xD800\').`, "does not give the code of a character"},
		{"p(“a”).", "typographic quote"},
		{"p(caf\xe9).", "f:1:6: this is not UTF-8 text"},
		{"p('caf\xe9').", "not UTF-8 text"},
		{"p(1e999).", "too large for a float"},
		{"X :- a.", "X cannot be the head of a clause"},
		{"a, b.", "a clause has one head"},
		{"a :- 3.", "3 cannot be a goal"},
		{":- op(1300, xfx, a).", "from 0 to 1200"},
		{":- op(a, b, c).", "op/3 takes a priority"},
	} {
		if _, err := parser.Clauses("f", row.text); err == nil || !strings.Contains(err.Error(), row.want) {
			t.Errorf("%q gives %v, want %s", row.text, err, row.want)
		}
	}
}
