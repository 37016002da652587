package herbrand_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

func term(t testing.TB, text string) *herbrand.Term {
	t.Helper()
	parsed, err := parser.Term(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func clause(t testing.TB, text string) herbrand.Clause {
	t.Helper()
	parsed, err := parser.Clauses("test", text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed[0]
}

func ExampleSubstitution_Match() {
	pattern, _ := parser.Term("append([H|T], L, [H|R])")
	atom, _ := parser.Term("append([1,2], [3], [1,2,3])")
	s := make(herbrand.Substitution, herbrand.CountVariables(pattern))
	fmt.Println(s.Match(pattern, atom), s)
	// Output: true [1 [2] [3] [2,3]]
}

func TestSizeAndDepth(t *testing.T) {
	for _, c := range []struct {
		text        string
		size, depth int
	}{{"X", 1, 0}, {"[]", 1, 0}, {"[H|T]", 3, 1}, {"[a,b]", 5, 2}, {"f(g(h(X)),a)", 5, 3}} {
		if got := term(t, c.text); got.Size() != c.size || got.Depth() != c.depth {
			t.Errorf("%s has size %d and depth %d, want %d and %d", c.text, got.Size(), got.Depth(), c.size, c.depth)
		}
	}
}

func TestSizeSaturates(t *testing.T) {
	tree := herbrand.Nil()
	for range 100 {
		tree = herbrand.Cons(tree, tree)
	}
	if tree.Size() != herbrand.MaxSize {
		t.Errorf("size %d", tree.Size())
	}
}

func TestTermsThatLookAlikeStayApart(t *testing.T) {
	huge := new(big.Int).Lsh(big.NewInt(1), 70)
	terms := []*herbrand.Term{
		herbrand.Var(1), herbrand.Int(1), herbrand.Float(1), herbrand.Name("1"), herbrand.String("1"),
		herbrand.BigInt(huge), herbrand.Name(huge.Text(16)), herbrand.Compound("1", herbrand.Int(1)),
	}
	var store herbrand.Store
	for i, a := range terms {
		for j, b := range terms {
			if same := i == j; a.Equal(b) != same || (herbrand.Compare(a, b) == 0) != same || (store.Add(a) == store.Add(b)) != same {
				t.Errorf("%v and %v are confused", a, b)
			}
		}
	}
}

func TestSubsumes(t *testing.T) {
	for _, c := range []struct {
		pattern, instance string
		want              bool
	}{
		{"p(X,Y)", "p(a,a)", true}, {"p(X,X)", "p(a,b)", false}, {"p(X,X)", "p(f(a),f(a))", true},
		{"p(a)", "p(X)", false}, {"p(X,Y)", "p(Y,Y)", true}, {"p([X|_])", "p([])", false},
	} {
		if got := herbrand.Subsumes(term(t, c.pattern), term(t, c.instance)); got != c.want {
			t.Errorf("Subsumes(%s, %s) = %t", c.pattern, c.instance, got)
		}
	}
}

func randomTerm(r *rand.Rand, depth int) *herbrand.Term {
	switch choice := r.IntN(6); {
	case depth == 0 || choice == 0:
		return []*herbrand.Term{herbrand.Nil(), herbrand.Int(0), herbrand.Var(0), herbrand.Var(1)}[r.IntN(4)]
	case choice < 3:
		return herbrand.Compound("s", randomTerm(r, depth-1))
	}
	return herbrand.Cons(randomTerm(r, depth-1), randomTerm(r, depth-1))
}

func TestStoreNumbersEachTermOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var store herbrand.Store
	ids := map[string]herbrand.ID{}
	for range 5000 {
		x := randomTerm(r, 4)
		id := store.Add(x)
		if old, ok := ids[x.String()]; ok && old != id {
			t.Fatalf("%v has IDs %d and %d", x, old, id)
		}
		ids[x.String()] = id
		if !store.Term(id).Equal(x) || store.Size(id) != x.Size() || store.Ground(id) != x.Ground() {
			t.Fatalf("%v comes back as %v", x, store.Term(id))
		}
		if built := store.Build(store.Root(id), store.Args(id)...); built != id {
			t.Fatalf("%v is built as %d, but added as %d", x, built, id)
		}
	}
}

func TestCanonicalIgnoresNamesOrderAndRepeats(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		variable := func() *herbrand.Term { return herbrand.Var(r.IntN(5)) }
		c := herbrand.Clause{Head: herbrand.Compound("p", variable())}
		for range r.IntN(6) {
			c.Body = append(c.Body, herbrand.Compound([]string{"q", "r"}[r.IntN(2)], variable(), variable()))
		}
		var renaming herbrand.Substitution
		for _, index := range r.Perm(5) {
			renaming = append(renaming, herbrand.Var(index))
		}
		variant := herbrand.Clause{Head: renaming.Apply(c.Head)}
		for _, i := range slices.Concat(r.Perm(len(c.Body)), r.Perm(len(c.Body)/2)) {
			variant.Body = append(variant.Body, renaming.Apply(c.Body[i]))
		}
		if a, b := c.Canonical().String(), variant.Canonical().String(); a != b {
			t.Fatalf("%v and %v have the forms %s and %s", c, variant, a, b)
		}
	}
}

func TestCanonicalInKeepsToTheAllowedOrders(t *testing.T) {
	c := clause(t, "p(X) :- a(Y), z(X,Y).")
	zFirst := func(before []*herbrand.Term, next *herbrand.Term) bool { return len(before) > 0 || next.Text() == "z" }
	if got, ok := c.CanonicalIn(zFirst); !ok || got.String() != "p(A) :- z(A,B), a(B)." {
		t.Errorf("got %v, %t", got, ok)
	}
	if _, ok := c.CanonicalIn(func([]*herbrand.Term, *herbrand.Term) bool { return false }); ok {
		t.Error("found an order where none is allowed")
	}
}
