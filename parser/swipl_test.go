package parser_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/swipl"
	"github.com/thicket/thicket/parser"
)

// dumper prints each term of a file on a line, in a form that owes nothing to
// either side's writer: texts as codes, floats as fractions, compounds in prefix order.
const dumper = `
:- op(700, xfx, [#=, #\=, #<, #>, #=<, #>=]).
dump_file(File) :-
	open(File, read, In, [encoding(utf8)]),
	( peek_char(In, #) -> skip(In, 10) ; true ),
	repeat, read(In, Term),
	( Term == end_of_file -> ! ; term_variables(Term, Vars), dump(Term, Vars), nl, fail ).
dump(T, Vars) :- var(T), !, nth0(I, Vars, V), V == T, !, format("v~d ", [I]).
dump(T, _) :- integer(T), !, format("i~d ", [T]).
dump(T, _) :- float(T), !, ( abs(T) =:= inf -> format("f~w ", [T]) ; R is rational(T), rational(R, N, D), format("f~d/~d ", [N, D]) ).
dump(T, _) :- string(T), !, string_codes(T, Codes), format("s~w ", [Codes]).
dump(T, _) :- atomic(T), !, format(codes(Codes), "~w", [T]), format("n~w ", [Codes]).
dump(T, Vars) :- compound_name_arguments(T, Name, Args), length(Args, N), format("c~d", [N]), dump(Name, Vars), dump_all(Args, Vars).
dump_all([], _).
dump_all([T|Ts], Vars) :- dump(T, Vars), dump_all(Ts, Vars).
`

func dump(term *herbrand.Term) string {
	var out []byte
	text := func(tag string, t *herbrand.Term) {
		out = append(out, tag+"["...)
		for i, c := range t.Text() {
			if i > 0 {
				out = append(out, ',')
			}
			out = strconv.AppendInt(out, int64(c), 10)
		}
		out = append(out, "] "...)
	}
	for t := range term.Subterms() {
		switch t.Kind() {
		case herbrand.KindVariable:
			out = fmt.Appendf(out, "v%d ", t.Index())
		case herbrand.KindInteger, herbrand.KindBigInteger:
			out = fmt.Appendf(out, "i%v ", t.BigInt())
		case herbrand.KindFloat:
			if fraction := new(big.Rat).SetFloat64(t.Float()); fraction != nil {
				out = fmt.Appendf(out, "f%v ", fraction)
			} else {
				out = fmt.Appendf(out, "f%.0f.0Inf ", math.Copysign(1, t.Float()))
			}
		case herbrand.KindString:
			text("s", t)
		case herbrand.KindName:
			text("n", t)
		case herbrand.KindCompound:
			text(fmt.Sprintf("c%dn", t.Arity()), t)
		}
	}
	return string(out)
}

// checkAgainstSWI requires both readers to find the same terms in the files.
func checkAgainstSWI(t *testing.T, files ...string) {
	t.Helper()
	var goals []string
	for _, file := range files {
		goals = append(goals, herbrand.Compound("dump_file", herbrand.Name(file)).String())
	}
	theirs := strings.Split(swipl.Run(t, dumper, strings.Join(goals, ",")), "\n")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		err = parser.NewReader(file, bytes.NewReader(text), parser.Prolog).Each(func(s parser.Sentence) error {
			if len(theirs) == 0 || theirs[0] != dump(s.Term) {
				return s.Position.Errorf("SWI-Prolog does not read %s", s.Excerpt(s.Term))
			}
			theirs = theirs[1:]
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(theirs) != 1 {
		t.Errorf("SWI-Prolog reads %d more terms", len(theirs)-1)
	}
}

func TestSWIPrologReadsTheSameTerms(t *testing.T) {
	var text strings.Builder
	for _, row := range syntax {
		fmt.Fprintf(&text, "t((%s)).\n", row.text)
	}
	for _, term := range randomTerms(5000) {
		fmt.Fprintln(&text, herbrand.Clause{Head: herbrand.Compound("t", term), Body: []*herbrand.Term{term}})
	}
	file := filepath.Join(t.TempDir(), "terms.pl")
	if err := os.WriteFile(file, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	checkAgainstSWI(t, file)
}

var allTasks = flag.Bool("all-tasks", false, "compare with SWI-Prolog on the large task files too")

func TestSWIPrologReadsPopperTasksAlike(t *testing.T) {
	const large = 50 << 10
	var files []string
	for _, name := range []string{"bk.pl", "exs.pl", "test.pl"} {
		found, _ := filepath.Glob("../../shared/tasks/popper/*/" + name)
		for _, file := range found {
			absolute, _ := filepath.Abs(file)
			if info, err := os.Stat(file); err == nil && (*allTasks || info.Size() < large) {
				files = append(files, absolute)
			}
		}
	}
	if files == nil {
		t.Skip("Popper's tasks are not beside the checkout")
	}
	checkAgainstSWI(t, files...)
}
