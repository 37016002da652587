package linear_test

import (
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/linear"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func clauses(text string) []herbrand.Clause { return must(parser.Clauses("test.pl", text)) }

// newBias reads a short form of a bias, in which types stand in the places of
// arguments: head(p(l)). body(q(l)). l_type([], [e|l]). An untyped bias
// has variables there, and symbols(...). Any other clause is background.
func newBias(text string) definite.Bias {
	bias := definite.Bias{Class: "linear"}
	limits := map[string]*definite.Limit{
		"max_clauses": &bias.MaxClauses, "max_body": &bias.MaxBody, "max_depth": &bias.MaxDepth, "max_build": &bias.MaxBuild,
		"max_recursive_calls": &bias.MaxCalls,
	}
	for _, c := range clauses(text) {
		switch name, first := c.Head.Symbol().Name(), c.Head.Arg(0); {
		case name == "class":
			bias.Class = first.String()
		case name == "head":
			bias.Heads = append(bias.Heads, definite.Predicate{Symbol: first.Symbol(), Types: argumentTypes(first)})
		case name == "body":
			bias.Body = append(bias.Body, definite.Predicate{Symbol: first.Symbol(), Types: argumentTypes(first)})
		case limits[name] != nil && first.IsNumber():
			*limits[name] = definite.AtMost(int(first.Int()))
		case limits[name] != nil:
			*limits[name] = definite.AtMost(definite.Infinite)
		case name == "symbols" || strings.HasSuffix(name, "_type"):
			for _, symbol := range c.Head.Args() {
				bias.Symbols = append(bias.Symbols, constructor(strings.TrimSuffix(strings.TrimSuffix(name, "symbols"), "_type"), symbol))
			}
		default:
			bias.Background = append(bias.Background, c)
		}
	}
	return bias
}

func argumentTypes(t *herbrand.Term) []definite.Type {
	var types []definite.Type
	for _, arg := range t.Args() {
		if !arg.IsVar() {
			types = append(types, definite.Type(arg.String()))
		}
	}
	return types
}

func constructor(typeName string, symbol *herbrand.Term) definite.Constructor {
	c := definite.Constructor{Term: symbol, Type: definite.Type(typeName), ArgTypes: argumentTypes(symbol)}
	if symbol.Arity() > 0 {
		variables := make([]*herbrand.Term, symbol.Arity())
		for i := range variables {
			variables[i] = herbrand.Var(i)
		}
		c.Term = herbrand.Apply(symbol.Symbol(), variables...)
	}
	return c
}

func newFramework(t testing.TB, bias string) thickness.Framework {
	t.Helper()
	f, err := linear.New(newBias(bias))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// examples reads pos(...) and neg(...) clauses.
func examples(text string) []thickness.Example {
	var all []thickness.Example
	for _, c := range clauses(text) {
		all = append(all, thickness.Example{Object: c.Head.Arg(0), Label: c.Head.Is("pos", 1)})
	}
	return all
}

func unlimited(t testing.TB) *thickness.Budget {
	return thickness.NewBudget(t.Context(), thickness.Unlimited)
}
