package asp

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// globals marks the variables that occur outside braces. Any other is local to
// its element of an aggregate.
func (r *Rule) globals(body []literal) []bool {
	global := make([]bool, len(r.Variables))
	for _, l := range body {
		bind(global, l.terms()...)
	}
	return global
}

// bind marks the variables of terms, and returns those that were not marked.
func bind(bound []bool, terms ...*herbrand.Term) []int {
	var fresh []int
	for _, t := range terms {
		for v := range t.Variables() {
			if !bound[v.Index()] {
				bound[v.Index()], fresh = true, append(fresh, v.Index())
			}
		}
	}
	return fresh
}

// unbound returns the first variable of terms that is needed and not bound, or nil.
func unbound(bound []bool, needed func(index int) bool, terms ...*herbrand.Term) *herbrand.Term {
	for _, t := range terms {
		for v := range t.Variables() {
			if !bound[v.Index()] && (needed == nil || needed(v.Index())) {
				return v
			}
		}
	}
	return nil
}

// unmatchable returns an unbound variable that matching the pattern cannot bind
// because it is inside arithmetic, or nil.
func unmatchable(bound []bool, pattern *herbrand.Term) *herbrand.Term {
	if isArithmetic(pattern) {
		return unbound(bound, nil, pattern)
	}
	for _, arg := range pattern.Args() {
		if v := unmatchable(bound, arg); v != nil {
			return v
		}
	}
	return nil
}

// order sorts literals so that each has the values that it needs, and updates bound.
func (r *Rule) order(rest []literal, bound, global []bool) ([]literal, error) {
	ordered := make([]literal, 0, len(rest))
	for len(rest) > 0 {
		next := slices.IndexFunc(rest, func(l literal) bool { return r.awaited(&l, bound, global) == nil })
		if next < 0 {
			return nil, r.unsafe(r.awaited(&rest[0], bound, global))
		}
		l := rest[next]
		rest = slices.Delete(rest, next, next+1)
		for i, e := range l.elements {
			local := slices.Clone(bound)
			conditions, err := r.order(e.conditions, local, global)
			if err == nil {
				err = r.requireBound(local, e.tuple...)
			}
			if err != nil {
				return nil, err
			}
			l.elements[i].conditions = conditions
		}
		if l.right != nil && unbound(bound, nil, l.right) != nil {
			l.left, l.right = l.right, l.left
		}
		l.binds = bind(bound, l.terms()...)
		ordered = append(ordered, l)
	}
	return ordered, nil
}

// awaited returns a variable that the literal must wait for, or nil.
func (r *Rule) awaited(l *literal, bound, global []bool) *herbrand.Term {
	switch {
	case l.atom != nil && l.negated:
		if v := unbound(bound, func(i int) bool { return r.Variables[i] != "_" }, l.atom); v != nil {
			return v
		}
		return unmatchable(bound, l.atom)
	case l.atom != nil:
		return unmatchable(bound, l.atom)
	case l.function != "":
		return awaitedByAggregate(l, bound, global)
	case l.relation != "=" && l.relation != "==" || l.negated:
		return unbound(bound, nil, l.left, l.right)
	case unbound(bound, nil, l.left) == nil:
		return unmatchable(bound, l.right)
	case unbound(bound, nil, l.right) == nil:
		return unmatchable(bound, l.left)
	}
	return unbound(bound, nil, l.left)
}

func awaitedByAggregate(l *literal, bound, global []bool) *herbrand.Term {
	for _, e := range l.elements {
		terms := slices.Clone(e.tuple)
		for _, condition := range e.conditions {
			terms = append(terms, condition.terms()...)
		}
		if v := unbound(bound, func(i int) bool { return global[i] }, terms...); v != nil {
			return v
		}
	}
	if g := l.guards[0]; len(l.guards) == 1 && !l.negated && g.bound.IsVar() && (g.relation == "=" || g.relation == "==") {
		return nil
	}
	return unbound(bound, nil, l.terms()...)
}

func (r *Rule) requireBound(bound []bool, terms ...*herbrand.Term) error {
	if v := unbound(bound, nil, terms...); v != nil {
		return r.unsafe(v)
	}
	return nil
}

func (r *Rule) unsafe(variable *herbrand.Term) error {
	if r.Goals == nil {
		return r.Position.Errorf("%s is a variable, since it starts with a capital or _; a name starts with a small letter, or stands in single quotes",
			r.Excerpt(variable))
	}
	return r.Position.Errorf("nothing in the body gives the variable %s a value", r.Excerpt(variable))
}
