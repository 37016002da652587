package bias_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/corpora/internal/bias"
	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/definite"
)

// describe returns the predicates, symbols and modes of a class, or its error.
func describe(t *testing.T, text, background, atoms string) string {
	t.Helper()
	loader := consult.NewLoader(fstest.MapFS{"bk.pl": {Data: []byte(background)}}, parser.Prolog)
	examples, err := parser.Clauses("exs.pl", atoms)
	if err != nil || loader.Load("bk.pl") != nil {
		t.Fatal("bad test case", background, atoms)
	}
	var b definite.Bias
	file, err := bias.Read("bias.pl", "class(linearly_moded). "+text)
	if err == nil {
		err = file.Definite(&b, loader, func(yield func(*herbrand.Term, herbrand.Position) bool) {
			for i := 0; i < len(examples) && yield(examples[i].Head, examples[i].Position); {
				i++
			}
		})
	}
	if err != nil {
		return err.Error()
	}
	var words []string
	for _, p := range append(b.Heads, b.Body...) {
		words = append(words, fmt.Sprintf("%v %v %d", p.Symbol, p.Types, b.Modes[p.Symbol]))
	}
	for _, c := range b.Symbols {
		words = append(words, fmt.Sprintf("%v%s%v", c.Term, c.Type, c.ArgTypes))
	}
	return strings.NewReplacer(" []", "", "[][]", "[]").Replace(strings.Join(words, ";"))
}

func TestClauseClasses(t *testing.T) {
	for _, row := range []struct{ bias, background, examples, want string }{
		{"", "", "even(s(s(0))). even(z).", "even/1;0[];z[];s(A)[]"},
		{"symbols([0, _+_, s/1, 0]).", "", "p(a).", "p/1;0[];A+B[];s(A)[]"},
		{"direction(p,(in,out)).", ":- mode(q(+)). q(a). r(b).", "p(a,a).", "p/2 [0 1];q/1 [0];r/1;a[]"},
		{"body_pred(r,1).", "q(a). r(b).", "p(a).", "p/1;r/1;a[]"},
		{"type(p,(e,list)). symbols(list,[[],[e|list]]).", "", "p(a,[a]).", "p/2 [e list];[]list[];[A|B]list[e list]"},
		// Types of symbols that only the examples give.
		{"type(p,(e,list)).", "", "p(a,[b,a]). p(c,[]).", "p/2 [e list];[]list[];ae[];be[];ce[];[A|B]list[e list]"},
		{"type(p,(list,list)). symbols([[],[_|_]]).", "", "p([a],[]).", "p/2 [list list];[]list[];[A|B]list['part 1' list]"},
		{"type(p,(x,y)).", "", "p(0,0).", "p/2 [x y];0x[];0y[]"},
		{"type(p,(x,y)).", "", "p(s(0),s(0)).", "exs.pl:1:1: the examples do not settle the types of the symbols: s(0) would be both y and x"},
		{"symbols(list,[[]]).", "", "p([]).", "bias.pl:1:24: these symbols have a type, so the predicates need theirs"},
		{"symbols([s(0)]).", "", "p(0).", "bias.pl:1:24: symbols([s(0)]): a symbol is a constant, or has _ for each argument"},
		{"direction(p,(in,out)).", "", "p(0).", "bias.pl:1:24: direction(p,(in,out)) has a tuple of length 2"},
		{"direction(q,(out,)).", ":- mode(q(+)). q(a).", "p(0).", "bias.pl:1:24: q/1 has another mode already"},
	} {
		got := describe(t, row.bias, row.background, row.examples)
		if got != row.want && (!strings.Contains(row.want, ".pl:") || !strings.HasPrefix(got, row.want)) {
			t.Errorf("%s %s gives\n%s, want\n%s", row.bias, row.examples, got, row.want)
		}
	}
}
