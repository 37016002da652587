package eval

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

func (b builtinTable) addTermAccess() {
	b.add("functor", 3, procedural, functor)
	b.add("=..", 2, procedural, univ)
	b.add("copy_term", 2, procedural, func(m *Machine, args []value) bool {
		copies, variables, bytes := m.copyAll(args[:1])
		m.built += bytes
		return m.unify(args[1], value{copies[0], m.allocate(int32(len(variables)))})
	})
	b.add("term_variables", 2, procedural, func(m *Machine, args []value) bool {
		_, variables, _ := m.copyAll(args[:1])
		return m.unify(args[1], m.list(slices.Clone(variables)))
	})
	// The library builds arg/3 and length/2, which can have many answers, on these.
	b.add("$arg", 3, procedural, func(m *Machine, args []value) bool {
		n, ok := m.smallInteger(args[0])
		if ok && args[1].term.Arity() == 0 {
			return m.mistyped("a compound term", args[1])
		}
		return ok && n >= 1 && n <= int64(args[1].term.Arity()) && m.unify(args[2], args[1].arg(int(n-1)))
	})
	b.add("$skip_list", 3, procedural, func(m *Machine, args []value) bool {
		length, tail := m.skipList(args[1])
		return m.unify(args[0], m.integer(length)) && m.unify(args[2], tail)
	})
}

func (m *Machine) integer(n int) value { return ground(m.arena.Int(int64(n))) }

func (m *Machine) smallInteger(v value) (int64, bool) {
	if v.term.Kind() != herbrand.KindInteger {
		return 0, m.mistyped("an integer of at most 64 bits", v)
	}
	return v.term.Int(), true
}

// skipList returns the number of list cells at the start of v, and what follows them.
func (m *Machine) skipList(v value) (length int, tail value) {
	for v = m.deref(v); v.term.IsCons(); v = m.deref(v.arg(1)) {
		length++
	}
	m.steps += int64(length / cheapPerStep)
	return length, v
}

// elements returns the dereferenced elements of v, which must be a proper list.
func (m *Machine) elements(v value) ([]value, bool) {
	length, tail := m.skipList(v)
	if tail.term.IsVar() {
		v = tail
	}
	if !tail.term.IsNil() {
		return nil, m.mistyped("a list", v)
	}
	elements := make([]value, 0, length)
	for v = m.deref(v); v.term.IsCons(); v = m.deref(v.arg(1)) {
		elements = append(elements, m.deref(v.arg(0)))
	}
	return elements, true
}

func (m *Machine) list(elements []value) value {
	list := ground(herbrand.Nil())
	for _, element := range slices.Backward(elements) {
		list = m.compound(herbrand.ConsSymbol(), element, list)
	}
	return list
}

// principal returns a constant itself, and the name of a compound.
func principal(t *herbrand.Term) value {
	if t.Arity() > 0 {
		t = herbrand.Name(t.Text())
	}
	return ground(t)
}

// construct unifies v with name applied to args.
func (m *Machine) construct(v, name value, args []value) bool {
	switch {
	case len(args) == 0 && isAtomic(name.term):
		return m.unify(v, name)
	case name.term.Kind() != herbrand.KindName:
		return m.mistyped("a name", name)
	}
	return m.unify(v, m.compound(herbrand.NewSymbol(name.term.Text(), len(args)), args...))
}

func functor(m *Machine, args []value) bool {
	if t := args[0].term; !t.IsVar() {
		return m.unify(args[1], principal(t)) && m.unify(args[2], m.integer(t.Arity()))
	}
	arity, ok := m.smallInteger(args[2])
	if ok && arity < 0 {
		return m.mistyped("a natural number", args[2])
	}
	if !ok || !m.afford(arity) || !m.spend(int(arity)) {
		return false
	}
	return m.construct(args[0], args[1], m.appendSlots(nil, m.allocate(int32(arity)), int32(arity)))
}

func univ(m *Machine, args []value) bool {
	if t := args[0].term; !t.IsVar() {
		parts := []value{principal(t)}
		for i := range t.Arity() {
			parts = append(parts, args[0].arg(i))
		}
		return m.unify(args[1], m.list(parts))
	}
	parts, ok := m.elements(args[1])
	if ok && len(parts) == 0 {
		return m.mistyped("a list that is not empty", args[1])
	}
	return ok && m.construct(args[0], parts[0], parts[1:])
}

// sorting says how to sort, as the first two arguments of sort/4 do.
type sorting struct {
	key                  int // the argument to sort on, from 1; 0 is the whole element
	descending, distinct bool
}

func (b builtinTable) addSorting() {
	for name, how := range map[string]sorting{"sort": {distinct: true}, "msort": {}, "keysort": {key: 1}} {
		b.add(name, 2, procedural, how.run)
	}
	b.add("sort", 4, procedural, func(m *Machine, args []value) bool {
		key, ok := m.smallInteger(args[0])
		order := args[1].term
		how := sorting{int(key), order.Is("@>", 0) || order.Is("@>=", 0), order.Is("@<", 0) || order.Is("@>", 0)}
		switch {
		case ok && key < 0:
			return m.mistyped("a natural number", args[0])
		case !how.descending && !how.distinct && !order.Is("@=<", 0):
			return m.mistyped("one of @<, @=<, @> and @>=", args[1])
		}
		return ok && how.run(m, args[2:])
	})
}

func (how sorting) run(m *Machine, args []value) bool {
	elements, ok := m.elements(args[0])
	if !ok {
		return false
	}
	keys := slices.Clone(elements)
	for i, element := range elements {
		if element.term.Arity() < how.key {
			return m.mistyped("an element with a key", element)
		} else if how.key > 0 {
			keys[i] = element.arg(how.key - 1)
		}
	}
	type item struct {
		key     *herbrand.Term
		element value
	}
	items := make([]item, 0, len(elements))
	for i, key := range m.comparable(keys) {
		items = append(items, item{key, elements[i]})
	}
	slices.SortStableFunc(items, func(a, b item) int {
		if m.steps++; how.descending {
			a, b = b, a
		}
		return m.compareTerms(a.key, b.key)
	})
	if how.distinct {
		items = slices.CompactFunc(items, func(a, b item) bool { return m.compareTerms(a.key, b.key) == 0 })
	}
	for i, sorted := range items {
		elements[i] = sorted.element
	}
	return m.unify(args[1], m.list(elements[:len(items)]))
}
