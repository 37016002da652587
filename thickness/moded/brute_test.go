package moded_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/internal/specimen"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/moded"
)

var sweep = flag.Int("sweep", 0, "also try the slow classes, with this many tasks each")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const inf = definite.Infinite

// class is a bias in short. Predicates are written p(+list, -list) and symbols
// list = [element|list], where _ stands for no type.
type class struct {
	heads, body, symbols, background string
	m, k, depth, build               int
	covering                         bool
	// size bounds the inputs of the examples, which may also hold a foreign constant.
	size    int
	foreign bool
	tasks   int
}

func typeOf(t *herbrand.Term) definite.Type {
	if t.IsVar() {
		return ""
	}
	return definite.Type(t.String())
}

func list(text string) []*herbrand.Term {
	elements, _ := must(parser.Term("[" + text + "]")).Elements()
	return elements
}

func (c class) bias() definite.Bias {
	b := definite.Bias{
		Class: "linearly_moded", Modes: herbrand.Modes{}, Background: must(parser.Clauses("bk.pl", c.background)),
		MaxClauses: definite.AtMost(c.m), MaxBody: definite.AtMost(c.k), MaxDepth: definite.AtMost(c.depth), MaxBuild: definite.AtMost(c.build),
	}
	if c.covering {
		b.Class = "linearly_covering"
	}
	declare := func(text string) (predicates []definite.Predicate) {
		for _, atom := range list(text) {
			p := definite.Predicate{Symbol: atom.Symbol()}
			for _, arg := range atom.Args() {
				b.Modes[p.Symbol] = append(b.Modes[p.Symbol], herbrand.Mode(strings.Index("+-", arg.Text())))
				p.Types = append(p.Types, typeOf(arg.Arg(0)))
			}
			predicates = append(predicates, p)
		}
		return predicates
	}
	b.Heads, b.Body = declare(c.heads), declare(c.body)
	for _, symbol := range list(c.symbols) {
		constructor := definite.Constructor{Term: symbol}
		if symbol.Is("=", 2) {
			constructor = definite.Constructor{Term: symbol.Arg(1), Type: typeOf(symbol.Arg(0))}
		}
		for _, arg := range constructor.Term.Args() {
			constructor.ArgTypes = append(constructor.ArgTypes, typeOf(arg))
		}
		b.Symbols = append(b.Symbols, constructor)
	}
	return b
}

func (c class) check(t *testing.T, tasks int) {
	var foreign []*herbrand.Term
	if c.foreign {
		foreign = list("x")
	}
	oracle, universe, err := brute.Moded(c.bias(), c.size, foreign...)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d rules, %d objects", len(oracle.Rules), len(universe))
	universe = slices.DeleteFunc(universe, oracle.Language(nil))
	s := specimen.Specimen{Framework: must(moded.NewWithGivenBase(c.bias())), Oracle: oracle, Universe: universe}
	if err := s.Agrees(t.Context(), uint64(tasks), tasks); err != nil {
		t.Error(err)
	}
}

const (
	numerals   = "0, s(_)"
	unary      = "[], s(_)" // numerals whose zero has size 0
	lists      = "[], [_|_]"
	typedLists = "l = [], l = [e|l]"
	appendText = "app([],L,L). app([H|T],L,[H|R]) :- app(T,L,R). "
	plusText   = "plus([],Y,Y). plus(s(X),Y,s(Z)) :- plus(X,Y,Z). "
	belowText  = "below(X,X). below(s(X),Y) :- below(X,Y). "
	halfText   = "half([],[]). half(s([]),[]). half(s(s(X)),s(Y)) :- half(X,Y). "
	splitText  = "split([],[],[]). split(s(X),s(A),B) :- split(X,B,A). "
)

// classes are tried with their number of tasks, and those with none only in a sweep.
var classes = map[string]class{
	"one fact":         {heads: "p(+_,-_,+_)", symbols: lists, m: 1, size: 1, foreign: true, tasks: 60},
	"facts":            {heads: "p(+_,-_)", symbols: numerals, m: 3, size: 3, foreign: true, tasks: 30},
	"typed facts":      {heads: "p(+l,-l)", symbols: typedLists, m: 2, size: 2, foreign: true, tasks: 30},
	"one call":         {heads: "p(+_,-_)", symbols: unary, m: 2, k: 1, depth: 1, build: 1, size: 3, tasks: 30},
	"three clauses":    {heads: "p(+_,-_)", symbols: numerals, m: 3, k: 1, depth: 1, size: 2, foreign: true, tasks: 10},
	"covering":         {heads: "p(+_,-_)", symbols: unary, m: 2, k: 1, depth: 1, covering: true, size: 3, tasks: 30},
	"no outputs":       {heads: "p(+_)", body: "below(+_,-_)", background: belowText, symbols: unary, m: 2, k: 2, size: 3, tasks: 20},
	"background calls": {heads: "p(+_,-_)", body: "q(+_,-_)", background: "q(s(X),Y) :- p(X,Z), p(Z,Y).", symbols: unary, m: 2, k: 1, depth: 1, size: 3, tasks: 10},
	"given base":       {heads: "p(+_,-_)", symbols: unary, background: "p([],[]). p(s(s(X)),X).", m: 1, k: 2, depth: 1, build: 1, size: 4, tasks: 30},
	"many answers":     {heads: "p(+_,-_)", body: "below(+_,-_)", background: belowText, symbols: unary, m: 1, k: 1, depth: 2, build: 1, size: 4, tasks: 30},
	"several J":        {heads: "p(+_,+_,-_)", body: "same(+_,+_,-_)", background: "same(X,X,X).", symbols: unary, m: 1, k: 1, size: 2, tasks: 30},

	"half":           {heads: "p(+_,-_)", symbols: numerals, m: 2, k: 1, depth: inf, build: inf, size: 3},
	"two calls":      {heads: "p(+_,-_)", symbols: unary, m: 2, k: 2, depth: 1, size: 3},
	"two covering":   {heads: "p(+_,-_)", symbols: unary, m: 2, k: 2, depth: 1, build: 1, covering: true, size: 3},
	"two facts":      {heads: "p(+_,-_)", symbols: unary, m: 3, k: 2, size: 3},
	"three rules":    {heads: "p(+_,-_)", symbols: unary, m: 3, k: 1, depth: 1, size: 3},
	"two inputs":     {heads: "p(+_,+_,-_)", body: "same(+_,+_,-_)", background: "same(X,X,X).", symbols: unary, m: 2, k: 1, size: 2},
	"two outputs":    {heads: "p(+_,-_,-_)", symbols: numerals, m: 2, k: 1, depth: 1, size: 2, foreign: true},
	"two heads":      {heads: "p(+_), q(+_,-_)", symbols: unary, m: 3, k: 1, depth: 1, size: 2},
	"typed lists":    {heads: "p(+l,-l)", symbols: typedLists, m: 2, k: 1, depth: 1, size: 3, foreign: true},
	"guessed lists":  {heads: "p(+_,-_)", symbols: lists, m: 2, k: 2, size: 2, foreign: true},
	"reverse":        {heads: "p(+l,-l)", body: "app(+l,+l,-l)", background: appendText + "p([],[]).", symbols: typedLists, m: 1, k: 2, depth: 1, build: 1, size: 2},
	"deep sharing":   {heads: "p(+_,-_)", body: "below(+_,-_)", background: belowText, symbols: unary, m: 1, k: 2, depth: 2, size: 4},
	"shared outputs": {heads: "p(+_,-_,-_)", body: "split(+_,-_,-_)", background: splitText, symbols: unary, m: 1, k: 1, depth: 2, size: 3},
	"three calls":    {heads: "p(+_,-_)", body: "half(+_,-_)", background: halfText, symbols: unary, m: 1, k: 3, depth: 1, size: 4},
	"untyped lists":  {heads: "p(+_,-_)", symbols: lists, background: "p([],[]). p([X],X).", m: 1, k: 2, depth: 1, size: 2},
	"with plus":      {heads: "p(+_,-_)", body: "plus(+_,+_,-_)", background: plusText, symbols: unary, m: 1, k: 2, depth: 1, build: 1, size: 3},
	"with a test":    {heads: "p(+_,-_)", body: "even(+_)", background: "even([]). even(s(s(X))) :- even(X).", symbols: unary, m: 2, k: 1, depth: 2, size: 4},
}

func TestAgainstBruteForce(t *testing.T) {
	for name, c := range classes {
		if tasks := max(c.tasks, *sweep); tasks > 0 {
			t.Run(name, func(t *testing.T) { c.check(t, tasks) })
		}
	}
}
