package formula

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
)

func read(text string) (*Theory, error) {
	return new(Universe).Read(context.Background(), "f", strings.NewReader(text))
}

func mustRead(t testing.TB, text string) *Theory {
	t.Helper()
	theory, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	return theory
}

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		"x1 & x2 | !x3 & (x4 | x5)":       "x1 & x2 | !x3 & (x4 | x5)",
		"((a)) & (b & (c))":               "a & b & c",
		"!(a & !(b | c)) | !!d":           "!a | b | c | d",
		"a & true | false & b | !true":    "a",
		"a | true":                        "true",
		"% note\na % more\r& B_2 % end":   "a & B_2",
		`"true" & "a b" & "plain" & "\n"`: `"true" & "a b" & plain & "\n"`,
		"größe & 大きい | बड़ा & e\u0301":    "größe & 大きい | बड़ा & e\u0301",

		"ok :- a, b.\nok :- \\+ c.":                   "a & b | !c",
		"ok :- (a ; b), not((c, d)), true.":           "(a | b) & (!c | !d)",
		"p :- a. p :- b. ok :- p, c.":                 "(a | b) & c",
		"ok :- \\+ p. p :- a, b.":                     "!a | !b",
		"/* c */ :- dynamic a/0.\n'is ok' :- a, 'B'.": "a & B",
		"ok.":                         "true",
		"(table) :- legs, (dynamic).": "legs & dynamic",
		"ok :- fail.":                 "false",
	} {
		theory := mustRead(t, text)
		if got := theory.universe.Write(theory.Formula); got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
}

func TestRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "f:1:1: expected a variable",
		"a &":                           "f:1:4: expected a variable",
		"a && b":                        `f:1:4: expected a variable, true, false, "!" or "(", found "&"`,
		"é b":                           `f:1:3: expected "&", "|" or the end of the formula, found "b"`,
		"a &\n (b | (c)":                "f:2:2: this bracket is never closed",
		"a)":                            `f:1:2: expected "&", "|" or the end`,
		"(a b)":                         `f:1:4: expected "&", "|" or ")"`,
		"a | 1":                         `found "1"`,
		`a | "b`:                        "f:1:5: this quoted name has no closing quote",
		"caf\xe9":                       "f:1:4: the text is not in UTF-8",
		"ok :- a b.":                    "f:1:9:",
		"ok :- a.\nok :- p(X).":         "f:2:1: p(X) is not a propositional atom",
		"ok :- A.":                      "A is not a propositional atom",
		"ok :- a, !.":                   "! is not a propositional atom",
		"ok :- a.\nfine :- b.":          "f:2:1: a theory defines one concept, but neither ok nor fine",
		"ok :- p.\np :- a, p.":          "f:2:1: p is defined through itself",
		"ok :- a, ok.":                  "ok is defined through itself",
		"ok :- a.\np :- q.\nq :- p.":    "f:2:1: p is not used in the definition of ok",
		":- initialization(main).\nok.": "f:1:1: a theory cannot hold the directive",
		"/* nothing */":                 "f: the file has no clause",
		strings.Repeat("(", 2*MaxDepth): "f:1:200001: brackets are nested more than 200000 deep",
		doubling(40):                    "the theory grows by more than",
	} {
		_, err := read(text)
		if _, positioned := errors.AsType[*herbrand.Error](err); !positioned || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

// doubling returns clauses whose formula has 2^n leaves.
func doubling(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "p%d :- p%d, p%[2]d.\n", i, i+1)
	}
	return text.String()
}

func TestClosedUniverse(t *testing.T) {
	numbered, _ := Numbered(12)
	named, _ := Named("x1", "x12", "x1")
	for _, u := range []*Universe{numbered, named} {
		if f, err := u.Parse("x12 & x1"); err != nil || u.Write(f) != "x12 & x1" {
			t.Error(err)
		}
		for _, name := range []string{"x13", "x0", "x01", "x", "y1", `"x+1"`, `"x-1"`, "x99999999999999999999"} {
			if _, err := u.Parse("x1 & " + name); err == nil || !strings.Contains(err.Error(), "1:6: "+name+" is not one of the variables") {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}

func TestPosition(t *testing.T) {
	for text, want := range map[string]string{
		"a & b % b\n| \"b\"":          "f:2:3",
		"ok :- p, b.\n\n  p :- a, b.": "f:1:1",
	} {
		if got := mustRead(t, text).Position(1, 2).String(); got != want {
			t.Errorf("%q: the second b is at %s, want %s", text, got, want)
		}
	}
}

func TestDeepAndLong(t *testing.T) {
	text := strings.Repeat("a & (b | ", 100_000) + "c" + strings.Repeat(")", 100_000)
	theory := mustRead(t, text)
	if theory.universe.Write(theory.Formula) != text || !theory.Formula.Holds(SetOf(0, 2)) {
		t.Error("a deep formula does not read back, or has the wrong value")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := new(Universe).Read(ctx, "f", strings.NewReader(text)); !errors.Is(err, context.Canceled) {
		t.Errorf("reading went on after cancellation: %v", err)
	}
}

// randomText returns a formula over a to d, and its truth table.
func randomText(random *rand.Rand, depth int) (string, uint16) {
	if depth == 0 || random.IntN(6) == 0 {
		i := random.IntN(14) / 3
		if i == 4 {
			i += random.IntN(2)
		}
		return []string{"a", "b", "c", "d", "false", "true"}[i], []uint16{0xAAAA, 0xCCCC, 0xF0F0, 0xFF00, 0, 0xFFFF}[i]
	}
	left, x := randomText(random, depth-1)
	right, y := randomText(random, depth-1)
	switch random.IntN(5) {
	case 0:
		return "!" + left, ^x
	case 1, 2:
		return "(" + left + " & " + right + ")", x & y
	}
	return "(" + left + " | " + right + ")", x | y
}

func TestFormulasKeepTheirMeaning(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	u, _ := Named("a", "b", "c", "d")
	for range 1000 {
		text, table := randomText(random, 1+random.IntN(8))
		f, err := u.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		for bits := range uint64(16) {
			if f.Holds(SetFromWords(4, func() uint64 { return bits })) != (table>>bits&1 != 0) {
				t.Fatalf("%s reads as %s", text, u.Write(f))
			}
		}
		checkRoundTrip(t, text)
	}
}

// checkRoundTrip requires a text to be refused with a position, or to read back from either form.
func checkRoundTrip(t *testing.T, text string) {
	theory, err := read(text)
	if err != nil {
		if _, ok := errors.AsType[*herbrand.Error](err); !ok {
			t.Fatalf("%q: %v has no position", text, err)
		}
		return
	}
	u, f := theory.universe, theory.Formula
	for _, written := range []string{u.Write(f), strings.Join(theory.Lines(f), "\n")} {
		again, err := u.Read(t.Context(), "again", strings.NewReader(written))
		if err != nil || !again.Formula.Equal(f) {
			t.Fatalf("%q is written %q, which reads otherwise (%v)", text, written, err)
		}
	}
}

var fuzzSeeds = []string{
	"x1 & !(x2 | \"x 3\") | true % c\n", "\ufeffé & ü\r\n", "ok :- a, (b ; \\+ 'C').\nok :- p, fail.\np :- not(d).\n", ":- dynamic a/0. ok.", "(table) :- (mod).",
}

func FuzzRead(f *testing.F) {
	for _, seed := range fuzzSeeds {
		f.Add(seed)
	}
	f.Fuzz(checkRoundTrip)
}

func TestMutatedTexts(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for range 3000 {
		text := fuzzSeeds[random.IntN(len(fuzzSeeds))]
		for range 1 + random.IntN(3) {
			donor := fuzzSeeds[random.IntN(len(fuzzSeeds))]
			donor = donor[random.IntN(len(donor)):]
			cut := random.IntN(len(text) + 1)
			text = text[:cut] + donor[:min(len(donor), random.IntN(6))] + text[min(len(text), cut+random.IntN(4)):]
		}
		checkRoundTrip(t, text)
	}
}

func TestClausesComeBack(t *testing.T) {
	const cup = "cup :- stable, liftable.\nstable :- flat.\nliftable :- light, (handle ; small, \\+ hot).\n"
	for revised, want := range map[string]string{
		"flat & (handle | !hot)": "cup :- stable, liftable. stable :- flat. liftable :- (handle ; \\+hot).",
		"light & small":          "cup :- liftable. liftable :- light, small.",
		"flat & hot | !light":    "cup :- flat, hot. cup :- \\+light.",
		"true":                   "cup.",
		"false":                  "cup :- fail.",
	} {
		theory := mustRead(t, cup)
		f, err := theory.universe.Parse(revised)
		if got := strings.Join(theory.Lines(f), " "); err != nil || strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(want, " ", "") {
			t.Errorf("%s: got %s (%v), want %s", revised, got, err, want)
		}
	}
}
