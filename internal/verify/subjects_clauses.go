package verify

import (
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/internal/specimen"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper"
	"github.com/thicket/thicket/thickness/popper/space"
)

// program reads clauses that stand in this package's source, where an error is a bug.
func program(text string) []herbrand.Clause {
	clauses, err := parser.Clauses("verify", text)
	if err != nil {
		panic(err)
	}
	return clauses
}

// terms reads the elements of a list.
func terms(list string) []*herbrand.Term {
	elements, _ := program("list([" + list + "]).")[0].Head.Arg(0).Elements()
	return elements
}

// A clauseClass declares a small class of clauses in a line. Predicates are written
// as atoms, with in and out for their arguments in a moded class.
type clauseClass struct {
	class                            classes.Class
	heads, body, symbols, background string
	m, k, depth, build               int
}

const (
	numbers = "0, s(_)"
	lists   = "[], [_|_]"
	inf     = definite.Infinite
)

func (c clauseClass) bias() definite.Bias {
	bias := definite.Bias{
		Class: c.class.String(), Background: program(c.background), Modes: herbrand.Modes{},
		MaxClauses: definite.AtMost(c.m), MaxBody: definite.AtMost(c.k), MaxDepth: definite.AtMost(c.depth), MaxBuild: definite.AtMost(c.build),
	}
	declare := func(text string) (predicates []definite.Predicate) {
		for _, atom := range terms(text) {
			predicates = append(predicates, definite.Predicate{Symbol: atom.Symbol()})
			for _, argument := range atom.Args() {
				if mode, ok := map[string]herbrand.Mode{"in": herbrand.In, "out": herbrand.Out}[argument.String()]; ok {
					bias.Modes[atom.Symbol()] = append(bias.Modes[atom.Symbol()], mode)
				}
			}
		}
		return predicates
	}
	bias.Heads, bias.Body = declare(c.heads), declare(c.body)
	for _, t := range terms(c.symbols) {
		bias.Symbols = append(bias.Symbols, definite.Constructor{Term: t.Renumber()})
	}
	return bias
}

func (c clauseClass) specimen(size int) specimen.Specimen {
	if c.class.IsModed() {
		return specimen.Moded(c.bias(), size)
	}
	return specimen.Linear(c.bias(), size)
}

func (c clauseClass) subject(size, tasks int) subject {
	return subject{build: c.specimen, size: size, tasks: tasks}
}

func linearSubjects() []subject {
	const evens = "e(0). e(s(s(X))) :- e(X)."
	return []subject{
		clauseClass{classes.Linear, "p(_)", "", numbers, "", 2, inf, inf, inf}.subject(4, 3),
		clauseClass{classes.Linear, "p(_)", "", numbers, "", 3, 1, 2, 0}.subject(6, 4),
		clauseClass{classes.Linear, "p(_,_)", "", numbers, "", 2, 1, 1, 0}.subject(5, 2),
		clauseClass{classes.Linear, "p(_), q(_)", "", numbers, "", 2, 1, 1, 0}.subject(5, 3),
		clauseClass{classes.Linear, "p(_)", "e(_)", numbers, evens, 2, 2, 1, 0}.subject(6, 3),
		clauseClass{classes.Hereditary, "p(_)", "", lists, "", 2, 2, 1, inf}.subject(6, 3),
		clauseClass{classes.Reductive, "p(_,_)", "", numbers, "", 2, 1, 1, 0}.subject(4, 2),
		deep(clauseClass{classes.Hereditary, "p(_,_)", "", numbers, "", 2, 1, 1, inf}.subject(6, 1)),
		deep(clauseClass{classes.Reductive, "p(_,_)", "", numbers, "", 2, 1, 1, 1}.subject(5, 1)),
	}
}

func modedSubjects() []subject {
	return []subject{
		clauseClass{classes.LinearlyModed, "p(in,out)", "", numbers, "", 2, 1, 1, 0}.subject(3, 3),
		clauseClass{classes.LinearlyModed, "p(in)", "q(in,out)", numbers, "q(s(X),X).", 2, 2, 0, 0}.subject(4, 3),
		clauseClass{classes.LinearlyCovering, "p(in,out)", "", numbers, "", 2, 1, 1, 1}.subject(3, 3),
		deep(clauseClass{classes.LinearlyModed, "p(in,out)", "", numbers, "", 2, 1, 2, 1}.subject(4, 1)),
		deep(clauseClass{classes.LinearlyCovering, "p(in,out)", "", numbers, "", 2, 2, 1, 0}.subject(3, 1)),
	}
}

// popperSubject is a space over a graph with so many coloured nodes.
func popperSubject() subject {
	return subject{size: 6, tasks: 4, build: func(nodes int) specimen.Specimen {
		var node space.Place
		bias := popper.Bias{
			Heads:      []space.Mode{space.NewMode("p", node)},
			Body:       []space.Mode{space.NewMode("edge", node, node), space.NewMode("red", node), space.NewMode("big", node)},
			Background: program("edge(0,1). edge(1,2). edge(2,0). edge(3,2). edge(4,3). edge(2,5). red(0). red(3). red(5). big(1). big(3). big(4)."),
			MaxClauses: definite.AtMost(2), MaxBody: definite.AtMost(2), MaxVars: definite.AtMost(2),
		}
		var universe []thickness.Object
		for i := range int64(nodes) {
			universe = append(universe, herbrand.Compound("p", herbrand.Int(i)))
		}
		return specimen.Popper(bias, universe)
	}}
}
