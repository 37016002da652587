package brute

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// Linear returns the oracle of a linear, hereditary or reductive bias, for examples
// that have at most so many symbols. A limit that is not set counts as inf, except
// max_clauses. The background must be clauses of the class, with no built-ins.
func Linear(bias definite.Bias, size int) Oracle {
	class, _ := classes.Named(bias.Class)
	l := linearRules{bias: bias, class: class, size: size, argSize: size}
	if class != classes.Linear {
		// Here it is each argument that cannot grow.
		l.size, l.argSize = definite.Infinite, size-bias.Heads[0].Symbol.Arity()
	}
	var rules []thickness.Rule
	for _, predicate := range bias.Heads {
		l.atoms(predicate, nil, true, func(head *herbrand.Term, variables []definite.Type) {
			rules = append(rules, l.withHead(head, variables)...)
		})
	}
	return Oracle{
		Rules:    thickness.NewProgram(rules...),
		MaxRules: bias.MaxClauses.Or(0),
		Language: func(p thickness.Program) func(thickness.Object) bool {
			clauses, _ := definite.Clauses(p)
			clauses = append(clauses, bias.Background...)
			return func(x thickness.Object) bool { return Derives(clauses, x) }
		},
	}
}

// Derives reports whether a ground atom has a proof from clauses that have no local
// variables. It tries every proof in which no goal is its own ancestor.
func Derives(clauses []herbrand.Clause, goal *herbrand.Term, ancestors ...*herbrand.Term) bool {
	if slices.ContainsFunc(ancestors, goal.Equal) {
		return false
	}
	return slices.ContainsFunc(clauses, func(c herbrand.Clause) bool {
		var buffer [16]*herbrand.Term
		s := append(herbrand.Substitution(buffer[:0]), make([]*herbrand.Term, c.Head.Size())...)
		return s.Match(c.Head, goal) && !slices.ContainsFunc(c.Body, func(atom *herbrand.Term) bool {
			return !Derives(clauses, s.Apply(atom), append(ancestors, goal)...)
		})
	})
}

type linearRules struct {
	bias          definite.Bias
	class         classes.Class
	size, argSize int // of the largest goal, and of its largest argument
}

// typedVisitor receives terms with the types of the variables so far.
type typedVisitor func(terms []*herbrand.Term, variables []definite.Type)

// atoms lists the well-typed atoms of a predicate over some variables and, if
// fresh, over new ones, which are numbered in order of first occurrence.
func (l linearRules) atoms(p definite.Predicate, variables []definite.Type, fresh bool, visit func(*herbrand.Term, []definite.Type)) {
	l.terms(typesOf(p.Types, p.Symbol.Arity()), l.size-1, l.argSize, variables, fresh, func(args []*herbrand.Term, variables []definite.Type) {
		visit(herbrand.Apply(p.Symbol, args...), variables)
	})
}

func typesOf(declared []definite.Type, arity int) []definite.Type {
	if declared == nil {
		return make([]definite.Type, arity)
	}
	return declared
}

// terms lists the sequences of terms with given types, within a size for all and for each.
func (l linearRules) terms(types []definite.Type, all, each int, variables []definite.Type, fresh bool, visit typedVisitor) {
	if len(types) == 0 {
		visit(nil, variables)
		return
	}
	room := min(each, all-len(types)+1)
	if room < 1 {
		return
	}
	rest := func(first *herbrand.Term, variables []definite.Type) {
		l.terms(types[1:], all-first.Size(), each, variables, fresh, func(rest []*herbrand.Term, variables []definite.Type) {
			visit(append([]*herbrand.Term{first}, rest...), variables)
		})
	}
	for i, t := range variables {
		if t == types[0] {
			rest(herbrand.Var(i), variables)
		}
	}
	if fresh {
		rest(herbrand.Var(len(variables)), append(slices.Clip(variables), types[0]))
	}
	for _, c := range l.bias.Symbols {
		switch {
		case c.Type != types[0]:
		case c.Term.Arity() == 0:
			rest(c.Term, variables)
		default:
			l.terms(typesOf(c.ArgTypes, c.Term.Arity()), room-1, room-1, variables, fresh, func(args []*herbrand.Term, variables []definite.Type) {
				rest(herbrand.Apply(c.Term.Symbol(), args...), variables)
			})
		}
	}
}

// withHead lists the clauses of the class that have a given head.
func (l linearRules) withHead(head *herbrand.Term, variables []definite.Type) []thickness.Rule {
	shallow := func(atom *herbrand.Term) bool { return atom.Depth()-1 <= l.bias.MaxDepth.Or(definite.Infinite) }
	var atoms []*herbrand.Term
	for _, predicate := range slices.Concat(l.bias.Heads, l.bias.Body) {
		if !shallow(head) {
			break
		}
		l.atoms(predicate, variables, false, func(atom *herbrand.Term, _ []definite.Type) {
			if shallow(atom) && l.class.AdmitsCall(head, atom) {
				atoms = append(atoms, atom)
			}
		})
	}
	var rules []thickness.Rule
	var extend func(body, atoms []*herbrand.Term, builds int)
	extend = func(body, atoms []*herbrand.Term, builds int) {
		if len(body) > l.bias.MaxBody.Or(definite.Infinite) || builds > l.bias.MaxBuild.Or(definite.Infinite) {
			return
		}
		if l.countCalls(body) > l.bias.MaxCalls.Or(definite.Infinite) {
			return
		}
		rules = append(rules, definite.NewRule(herbrand.Clause{Head: head, Body: slices.Clone(body)}.Canonical()))
		for i, atom := range atoms {
			extend(append(body, atom), atoms[i+1:], builds+builtSymbols(head, atom.Args()))
		}
	}
	extend(nil, atoms, 0)
	return rules
}

func (l linearRules) countCalls(body []*herbrand.Term) int {
	calls := 0
	for _, atom := range body {
		if slices.ContainsFunc(l.bias.Heads, func(p definite.Predicate) bool { return p.Symbol == atom.Symbol() }) {
			calls++
		}
	}
	return calls
}

// builtSymbols counts the function symbols of some terms that are in no subterm of a head.
func builtSymbols(head *herbrand.Term, terms []*herbrand.Term) int {
	n := 0
	for _, t := range terms {
		if t.Arity() > 0 && !slices.ContainsFunc(slices.Collect(head.Subterms())[1:], t.Equal) {
			n += 1 + builtSymbols(head, t.Args())
		}
	}
	return n
}
