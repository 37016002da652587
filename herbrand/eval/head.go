package eval

import "github.com/thicket/thicket/herbrand"

// pattern is a part of a clause's head, with what is known about its variables
// when unification reaches it. A variable met for the first time is unbound and
// occurs nowhere else yet, so it takes any value without a check.
type pattern struct {
	kind   patternKind
	slot   int32 // of a first occurrence
	symbol herbrand.Symbol
	term   *herbrand.Term
	args   []pattern
	met    []int32 // the variables of a compound that occur before it
}

type patternKind uint8

const (
	patternFirst    patternKind = iota // the first occurrence of a variable
	patternCompound                    // a small compound with variables
	patternOther                       // left to general unification
)

// maxPatternSize bounds the recursion on patterns.
const maxPatternSize = 64

// compilePatterns returns the patterns of terms, and marks their variables as met.
func compilePatterns(terms []*herbrand.Term, met []bool) []pattern {
	patterns := make([]pattern, len(terms))
	for i, t := range terms {
		p := &patterns[i]
		p.kind, p.term, p.symbol = patternOther, t, t.Symbol()
		switch {
		case t.IsVar() && !met[t.Index()]:
			p.kind, p.slot = patternFirst, int32(t.Index())
		case !t.IsVar() && !t.Ground() && t.Size() <= maxPatternSize:
			for v := range t.Variables() {
				if met[v.Index()] {
					p.met = append(p.met, int32(v.Index()))
				}
			}
			p.kind, p.args = patternCompound, compilePatterns(t.Args(), met)
		}
		for v := range t.Variables() {
			met[v.Index()] = true
		}
	}
	return patterns
}

// unifyHead unifies m.args with the head of a clause whose slots start at m.env.
func (m *Machine) unifyHead(patterns []pattern) bool {
	args := m.args[:len(patterns)]
	for i := range patterns {
		if p := &patterns[i]; p.kind == patternFirst {
			m.slots[m.env+p.slot] = args[i]
		} else if !m.unifyPattern(p, args[i]) {
			return false
		}
	}
	return true
}

// unifyFact is unifyHead for a ground head.
func (m *Machine) unifyFact(head []*herbrand.Term) bool {
	args := m.args[:len(head)]
	for i, t := range head {
		switch arg := m.deref(args[i]); {
		case arg.term == t:
		case arg.term.IsVar():
			m.set(arg.slot(), ground(t))
		case !m.unify(ground(t), arg):
			return false
		}
	}
	return true
}

func (m *Machine) unifyPattern(p *pattern, v value) bool {
	if p.kind == patternOther {
		return m.unify(value{p.term, m.env}, v)
	}
	if v = m.deref(v); v.term.IsVar() {
		return m.bindPattern(v, p)
	}
	if v.term.Symbol() != p.symbol {
		return false
	}
	args := v.term.Args()[:len(p.args)]
	for i := range p.args {
		if inner, arg := &p.args[i], (value{args[i], v.env}); inner.kind == patternFirst {
			m.slots[m.env+inner.slot] = m.deref(arg)
		} else if !m.unifyPattern(inner, arg) {
			return false
		}
	}
	return true
}

// bindPattern needs the occurs check only if a variable met before is not ground.
func (m *Machine) bindPattern(variable value, p *pattern) bool {
	for _, slot := range p.met {
		if held := m.slots[m.env+slot].term; held == nil || !held.Ground() {
			return m.bind(variable, value{p.term, m.env})
		}
	}
	m.pin()
	m.set(variable.slot(), value{p.term, m.env})
	return true
}
