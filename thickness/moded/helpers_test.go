package moded_test

import (
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/definite"
)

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

const (
	numerals   = "0, s(_)"
	digits     = "0, 1, 2, s(_)" // enough constants for a wildcard
	unary      = "[], s(_)"      // numerals whose zero has size 0
	lists      = "[], [_|_]"
	typedLists = "l = [], l = [e|l]"
	appendText = "app([],L,L). app([H|T],L,[H|R]) :- app(T,L,R). "
	plusText   = "plus([],Y,Y). plus(s(X),Y,s(Z)) :- plus(X,Y,Z). "
	belowText  = "below(X,X). below(s(X),Y) :- below(X,Y). "
	nextText   = "next(0,1). next(1,0). next(1,2). next(2,2). "
	halfText   = "half([],[]). half(s([]),[]). half(s(s(X)),s(Y)) :- half(X,Y). "
	splitText  = "split([],[],[]). split(s(X),s(A),B) :- split(X,B,A). "
)
