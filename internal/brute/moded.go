package brute

import (
	"context"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// Moded returns the oracle of a linearly-moded or linearly-covering bias, with the
// objects that it serves: the target's atoms whose inputs have a parametric size of
// at most size, over the bias's symbols and some foreign constants. A limit that is
// not set counts as inf, except max_clauses and max_body. Every predicate must have
// modes, and the background no built-ins.
func Moded(bias definite.Bias, size int, foreign ...*herbrand.Term) (Oracle, []thickness.Object, error) {
	class, _ := classes.Named(bias.Class)
	m := modedRules{bias: bias, class: class, size: size, places: map[string]int{}, known: map[string]*groundRule{}}
	var learned, called []herbrand.Symbol
	for _, p := range bias.Heads {
		learned = append(learned, p.Symbol)
	}
	for _, p := range bias.Body {
		called = append(called, p.Symbol)
	}
	var err error
	if m.witnesses, err = class.Witnesses(context.Background(), bias.Background, bias.Modes, learned, called); err != nil {
		return Oracle{}, nil, err
	}
	m.listBase(foreign)
	for _, p := range bias.Heads {
		m.listClauses(p)
	}
	var universe []thickness.Object
	for _, atom := range m.base {
		if atom.Symbol() == learned[0] {
			universe = append(universe, atom)
		}
	}
	return Oracle{Rules: thickness.NewProgram(m.rules...), MaxRules: bias.MaxClauses.Or(0), Language: m.language()}, universe, m.err
}

type modedRules struct {
	bias      definite.Bias
	class     classes.Class
	witnesses []classes.Witness
	size      int

	base   []*herbrand.Term // the ground atoms that a proof may hold
	places map[string]int   // in base, by text
	rules  []thickness.Rule
	known  map[string]*groundRule // by the text of a rule
	err    error
}

type groundRule struct {
	// instances holds places in the base: that of the head, and then the body's.
	instances [][]int
	// serves says for each witness whether the rule is in the class under it.
	serves []bool
}

// psize returns the constant part of the parametric size of an atom's inputs or outputs.
func (m *modedRules) psize(atom *herbrand.Term, mode herbrand.Mode) int {
	size := 0
	for _, arg := range m.witnesses[0][atom.Symbol()].Arguments(atom, mode) {
		for t := range arg.Subterms() {
			if !t.IsVar() && !t.IsNil() {
				size++
			}
		}
	}
	return size
}

// atoms lists a predicate's atoms whose inputs and outputs are each within the size
// and the depth. Only the given modes may hold new variables.
func (m *modedRules) atoms(l linearRules, p definite.Predicate, depth int, variables []definite.Type, fresh []herbrand.Mode, visit func(*herbrand.Term, []definite.Type)) {
	widest, deepest := 0, 1
	for _, c := range l.bias.Symbols {
		widest = max(widest, c.Term.Arity())
	}
	for range min(depth, m.size) {
		deepest = 1 + widest*deepest
	}
	most := min(deepest, 1+m.size*widest)
	args := slices.Repeat([]*herbrand.Term{herbrand.Nil()}, p.Symbol.Arity())
	types, modes := typesOf(p.Types, len(args)), m.bias.Modes[p.Symbol]
	var fill func(i int, variables []definite.Type)
	fill = func(i int, variables []definite.Type) {
		atom := herbrand.Apply(p.Symbol, slices.Clone(args)...)
		switch {
		case atom.Depth() > depth+1 || max(m.psize(atom, herbrand.In), m.psize(atom, herbrand.Out)) > m.size:
		case i == len(args):
			visit(atom, variables)
		default:
			l.terms(types[i:i+1], most, most, variables, slices.Contains(fresh, modes[i]), func(terms []*herbrand.Term, variables []definite.Type) {
				args[i] = terms[0]
				fill(i+1, variables)
			})
			args[i] = herbrand.Nil()
		}
	}
	fill(0, variables)
}

// listBase ignores types, which bind rules but not examples.
func (m *modedRules) listBase(foreign []*herbrand.Term) {
	var untyped definite.Bias
	for _, c := range m.bias.Symbols {
		foreign = append(slices.Clip(foreign), c.Term)
	}
	for i, term := range foreign {
		if !slices.ContainsFunc(foreign[:i], term.Equal) {
			untyped.Symbols = append(untyped.Symbols, definite.Constructor{Term: term})
		}
	}
	for symbol := range m.witnesses[0] {
		m.atoms(linearRules{bias: untyped}, definite.Predicate{Symbol: symbol}, m.size, nil, nil, func(atom *herbrand.Term, _ []definite.Type) {
			if m.psize(atom, herbrand.Out) <= m.psize(atom, herbrand.In) {
				m.base = append(m.base, atom)
			}
		})
	}
	slices.SortFunc(m.base, herbrand.Compare)
	for place, atom := range m.base {
		m.places[atom.String()] = place
	}
}

// listClauses lists bodies from left to right. An input with a new variable would
// be unbounded, so only outputs get them.
func (m *modedRules) listClauses(p definite.Predicate) {
	l, maxDepth := linearRules{bias: m.bias}, m.bias.MaxDepth.Or(definite.Infinite)
	var extend func(c herbrand.Clause, variables []definite.Type, builds int)
	extend = func(c herbrand.Clause, variables []definite.Type, builds int) {
		m.add(c)
		if len(c.Body) == m.bias.MaxBody.Or(0) || c.Head.Depth() > maxDepth+1 {
			return
		}
		for _, q := range slices.Concat(m.bias.Heads, m.bias.Body) {
			m.atoms(l, q, maxDepth, variables, []herbrand.Mode{herbrand.Out}, func(atom *herbrand.Term, variables []definite.Type) {
				w, builds := m.witnesses[0], builds+builtSymbols(c.Head, atom.Args())
				if builds <= m.bias.MaxBuild.Or(definite.Infinite) && w.Binds(c.Head, c.Body, w[q.Symbol].Arguments(atom, herbrand.In)) {
					extend(herbrand.Clause{Head: c.Head, Body: append(slices.Clip(c.Body), atom)}, variables, builds)
				}
			})
		}
	}
	m.atoms(l, p, m.size, nil, []herbrand.Mode{herbrand.In, herbrand.Out}, func(head *herbrand.Term, variables []definite.Type) {
		extend(herbrand.Clause{Head: head}, variables, 0)
	})
}

// add keeps a clause that is in the class, unless it can derive nothing.
func (m *modedRules) add(c herbrand.Clause) {
	w := m.witnesses[0]
	if !w.Binds(c.Head, c.Body, w[c.Head.Symbol()].Arguments(c.Head, herbrand.Out)) || slices.ContainsFunc(c.Body, c.Head.Equal) {
		return
	}
	c, ok, err := m.class.Canonical(c, m.witnesses)
	if err != nil {
		m.err = err
	}
	if !ok || m.known[c.String()] != nil {
		return
	}
	g := &groundRule{instances: m.instances(c)}
	for _, w := range m.witnesses {
		_, ok, _ := m.class.Order(c, w) // Canonical has met any error
		g.serves = append(g.serves, ok)
	}
	if m.known[c.String()] = g; g.instances != nil {
		m.rules = append(m.rules, definite.NewRule(c))
	}
}

// instances returns the ground instances of a clause that lie in the base.
func (m *modedRules) instances(c herbrand.Clause) (all [][]int) {
	atoms := c.Atoms()
	var match func(s herbrand.Substitution, places []int)
	match = func(s herbrand.Substitution, places []int) {
		if len(places) == len(atoms) {
			all = append(all, slices.Clone(places))
			return
		}
		extended := make(herbrand.Substitution, len(s))
		for place, atom := range m.base {
			if copy(extended, s); extended.Match(atoms[len(places)], atom) {
				match(extended, append(places, place))
			}
		}
	}
	match(make(herbrand.Substitution, c.CountVariables()), nil)
	return all
}

// language computes least models by the naive fixpoint. Rules that no one J serves
// are no program, and get the empty language.
func (m *modedRules) language() func(thickness.Program) func(thickness.Object) bool {
	var background [][]int
	for _, c := range m.bias.Background {
		background = append(background, m.instances(c)...)
	}
	given := make([]bool, len(m.base))
	for derive(given, background) {
	}
	background = slices.DeleteFunc(background, func(instance []int) bool { return given[instance[0]] })
	places := map[thickness.Object]int{}
	for place, atom := range m.base {
		places[atom] = place
	}
	return func(p thickness.Program) func(thickness.Object) bool {
		rules, shared := make([]*groundRule, 0, 4), false
		for _, rule := range p {
			rules = append(rules, m.known[rule.String()])
		}
		for w := range m.witnesses {
			shared = shared || !slices.ContainsFunc(rules, func(g *groundRule) bool { return !g.serves[w] })
		}
		model := slices.Clone(given)
		for changed := shared; changed; {
			changed = derive(model, background)
			for _, g := range rules {
				changed = derive(model, g.instances) || changed
			}
		}
		return func(x thickness.Object) bool {
			place, ok := places[x]
			if !ok {
				place, ok = m.places[x.String()]
			}
			return ok && shared && model[place]
		}
	}
}

// derive adds to a model the heads of the instances whose bodies it holds, and
// reports whether any was new.
func derive(model []bool, instances [][]int) (changed bool) {
	for _, instance := range instances {
		if !model[instance[0]] && !slices.ContainsFunc(instance[1:], func(place int) bool { return !model[place] }) {
			model[instance[0]], changed = true, true
		}
	}
	return changed
}
