package lattice_test

import (
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// fixture is p/2 over lists and the constants a and b.
type fixture struct {
	*testing.T
	*lattice.Signature
	store *herbrand.Store
}

func newFixture(t *testing.T) fixture {
	f := fixture{T: t, store: new(herbrand.Store)}
	bias := definite.Bias{Heads: []definite.Predicate{{Symbol: herbrand.NewSymbol("p", 2)}}}
	for _, symbol := range f.atoms("[] [_|_] a b") {
		bias.Symbols = append(bias.Symbols, definite.Constructor{Term: f.store.Term(symbol)})
	}
	f.Signature = lattice.NewSignature(f.store, bias)
	return f
}

func (f fixture) atoms(texts string) []herbrand.ID {
	var ids []herbrand.ID
	for text := range strings.FieldsSeq(texts) {
		term, err := parser.Term(text)
		if err != nil {
			f.Fatal(err)
		}
		ids = append(ids, f.store.Add(term))
	}
	return ids
}

func (f fixture) widen(texts string, depth int) *lattice.Pattern {
	p := new(lattice.Pattern)
	for _, atom := range f.atoms(texts) {
		wide := new(lattice.Pattern)
		f.Widen(wide, p, atom, depth)
		if p = wide; !f.Match(p, atom) {
			f.Errorf("%v does not match %v", f.text(p), f.store.Term(atom))
		}
	}
	return p
}

func (f fixture) text(p *lattice.Pattern) string { return f.Term(p, 0).Renumber().String() }

func TestWiden(t *testing.T) {
	for _, c := range []struct {
		atoms string
		depth int
		want  string
	}{
		{"p(a,[a])", definite.Infinite, "p(a,[a])"},
		{"p(c,[c,f(a)])", definite.Infinite, "p(A,[A,B])"},
		{"p(a,[a]) p(b,[b,a])", definite.Infinite, "p(A,[A|B])"},
		{"p([a,b],[a,a])", 1, "p([a|A],[a|B])"},
		{"p([a,b,a],[b,a])", 1, "p([a,b|A],[b|A])"},
	} {
		f := newFixture(t)
		if got := f.text(f.widen(c.atoms, c.depth)); got != c.want {
			t.Errorf("%s at depth %d: got %s, want %s", c.atoms, c.depth, got, c.want)
		}
	}
}

func TestShapes(t *testing.T) {
	f := newFixture(t)
	p := f.widen("p([a],[a])", definite.Infinite)
	var got []string
	next := p.Shapes(definite.Infinite, 3, 5, func(labels []lattice.Label) bool {
		got = append(got, f.text(p.Relabel(labels)))
		return true
	})
	if want := "p(A,A) p(A,[a]) p([a],A)"; strings.Join(got, " ") != want || next != 7 {
		t.Errorf("got %v and then size %d, want %s and 7", got, next, want)
	}
}

func TestCount(t *testing.T) {
	for _, c := range []struct {
		atoms, avoided string
		want           int64
	}{
		{"p(a,a)", "", 5},
		{"p(c,c)", "", 2},
		{"p(a,a)", "p(a,b)", 3},
		{"p(a,a)", "p(a,b) p(b,b) p(b,a)", 1},
		{"p(a,a) p(b,b)", "p(c,c)", 0},
		{"p(a,[a])", "", 12},
	} {
		f := newFixture(t)
		budget := thickness.NewBudget(t.Context(), thickness.Unlimited)
		got, err := lattice.NewCounter(f.Signature).Count(budget, f.widen(c.atoms, definite.Infinite), f.atoms(c.avoided))
		if err != nil || got.Int64() != c.want {
			t.Errorf("%s avoiding %s: got %v, %v, want %d", c.atoms, c.avoided, got, err, c.want)
		}
	}
}
