package eval

import (
	"strings"
	"sync"

	"github.com/thicket/thicket/herbrand"
)

// builtin is a predicate written in Go. It has at most one answer, and gets its
// arguments dereferenced.
type builtin struct {
	purity   purity
	run      func(m *Machine, args []value) bool
	ordering func(order int) bool // set for a comparison of numbers
}

type builtinKey struct {
	name  string
	arity int
}

type builtinTable map[builtinKey]*builtin

func (b builtinTable) add(name string, arity int, purity purity, run func(*Machine, []value) bool) {
	b[builtinKey{name, arity}] = &builtin{purity: purity, run: run}
}

var builtins = sync.OnceValue(func() builtinTable {
	b := builtinTable{}
	b.addLogic()
	b.addTypeTests()
	b.addComparisons()
	b.addIntegerRelations()
	b.addTermAccess()
	b.addSorting()
	b.addText()
	return b
})

func findBuiltin(symbol herbrand.Symbol) *builtin {
	return builtins()[builtinKey{symbol.Name(), symbol.Arity()}]
}

func isBuiltIn(symbol herbrand.Symbol) bool { return isCompiled(symbol) || findBuiltin(symbol) != nil }

func (m *Machine) runBuiltin(b *builtin, symbol herbrand.Symbol) bool {
	if b.purity == procedural {
		m.grace = 0
	}
	if b.run(m, m.args) && m.err == nil {
		m.goal = m.goal.next
		return true
	}
	return m.err != nil && m.blame(symbol, m.args)
}

func (b builtinTable) addLogic() {
	b.add("true", 0, definite, func(*Machine, []value) bool { return true })
	b.add("fail", 0, definite, func(*Machine, []value) bool { return false })
	b.add("false", 0, definite, func(*Machine, []value) bool { return false })
	unify := func(m *Machine, args []value) bool { return m.unify(args[0], args[1]) }
	b.add("=", 2, definite, unify)
	b.add("unify_with_occurs_check", 2, definite, unify)
	b.add(`\=`, 2, comparing, func(m *Machine, args []value) bool { return !m.unifiable(args[0], args[1]) })
	b.add("dif", 2, comparing, different)
	b.add("$mistyped", 2, comparing, func(m *Machine, args []value) bool {
		return m.mistyped(strings.Trim(excerpt(args[0].term), "'"), args[1])
	})
}

func (m *Machine) unifiable(a, b value) bool {
	if a.term.Ground() && b.term.Ground() {
		return m.unify(a, b)
	}
	c := m.push(choiceGoal, nil)
	unifies := m.unify(a, b)
	m.restore(c)
	m.dropChoice()
	return unifies
}

// different is dif/2 where it need not wait for more bindings.
func different(m *Machine, args []value) bool {
	if !m.unifiable(args[0], args[1]) {
		return true
	}
	return m.order(args[0], args[1]) != 0 && m.stop(&CallError{Kind: Instantiation})
}

func (b builtinTable) addTypeTests() {
	test := func(name string, holds func(*herbrand.Term) bool) {
		b.add(name, 1, comparing, func(_ *Machine, args []value) bool { return holds(args[0].term) })
	}
	// As in SWI-Prolog, [] is a constant but no atom.
	isAtom := func(t *herbrand.Term) bool { return t.Kind() == herbrand.KindName && !t.IsNil() }
	test("var", (*herbrand.Term).IsVar)
	test("nonvar", func(t *herbrand.Term) bool { return !t.IsVar() })
	test("atom", isAtom)
	test("number", (*herbrand.Term).IsNumber)
	test("integer", isInteger)
	test("float", func(t *herbrand.Term) bool { return t.Kind() == herbrand.KindFloat })
	test("string", func(t *herbrand.Term) bool { return t.Kind() == herbrand.KindString })
	test("atomic", isAtomic)
	test("compound", func(t *herbrand.Term) bool { return t.Arity() > 0 })
	test("callable", func(t *herbrand.Term) bool { return isAtom(t) || t.Arity() > 0 })
	b.add("ground", 1, comparing, func(m *Machine, args []value) bool { return m.settle(&args[0]) })
	b.add("is_list", 1, comparing, func(m *Machine, args []value) bool {
		_, tail := m.skipList(args[0])
		return tail.term.IsNil()
	})
}

func isInteger(t *herbrand.Term) bool {
	return t.Kind() == herbrand.KindInteger || t.Kind() == herbrand.KindBigInteger
}

func isAtomic(t *herbrand.Term) bool { return !t.IsVar() && t.Arity() == 0 }

// addComparisons adds each ordering relation for terms, numbers and integers.
func (b builtinTable) addComparisons() {
	for _, relation := range []struct {
		terms, numbers, integers string
		holds                    func(order int) bool
	}{
		{"==", "=:=", "", func(order int) bool { return order == 0 }},
		{`\==`, `=\=`, `#\=`, func(order int) bool { return order != 0 }},
		{"@<", "<", "#<", func(order int) bool { return order < 0 }},
		{"@>", ">", "#>", func(order int) bool { return order > 0 }},
		{"@=<", "=<", "#=<", func(order int) bool { return order <= 0 }},
		{"@>=", ">=", "#>=", func(order int) bool { return order >= 0 }},
	} {
		b.add(relation.terms, 2, comparing, func(m *Machine, args []value) bool {
			return relation.holds(m.order(args[0], args[1]))
		})
		b.add(relation.numbers, 2, comparing, func(m *Machine, args []value) bool {
			return relation.holds(compareNumbers(m.evaluate(args[0]), m.evaluate(args[1])))
		})
		b[builtinKey{relation.numbers, 2}].ordering = relation.holds
		if relation.integers != "" {
			b.add(relation.integers, 2, comparing, func(m *Machine, args []value) bool {
				return relation.holds(compareNumbers(m.evaluateInteger(args[0]), m.evaluateInteger(args[1])))
			})
		}
	}
	b.add("compare", 3, procedural, func(m *Machine, args []value) bool {
		sign := [...]string{"<", "=", ">"}[1+m.order(args[1], args[2])]
		return m.unify(args[0], ground(herbrand.Name(sign)))
	})
	b.add("=@=", 2, comparing, variants)
	b.add(`\=@=`, 2, comparing, func(m *Machine, args []value) bool { return !variants(m, args) })
}

// order compares two values in the standard order of terms.
func (m *Machine) order(a, b value) int {
	terms := m.comparable([]value{a, b})
	if terms == nil {
		return 0
	}
	return m.compareTerms(terms[0], terms[1])
}

func (m *Machine) compareTerms(s, t *herbrand.Term) int {
	if m.equal(s, t) || s.SameRoot(t) && !m.spend(min(s.Size(), t.Size())/cheapPerStep) {
		return 0
	}
	return herbrand.Compare(s, t)
}

// comparable returns copies in which variables are numbered by their slots, and
// so ordered by age, or nil if one is too large.
func (m *Machine) comparable(values []value) []*herbrand.Term {
	terms, variables, _ := m.copyAll(values)
	if m.err != nil || !m.manageable(terms...) {
		return nil
	}
	if len(variables) > 0 {
		for i, t := range terms {
			if !m.shallow(t) || !m.spend(t.Size()) {
				return nil
			}
			terms[i] = t.MapVariables(func(v *herbrand.Term) *herbrand.Term {
				return herbrand.Var(int(variables[v.Index()].slot()))
			})
		}
	}
	return terms
}

func variants(m *Machine, args []value) bool {
	s, t := m.resolve(args[0]), m.resolve(args[1])
	return m.manageable(s, t) && m.compareTerms(s, t) == 0
}
