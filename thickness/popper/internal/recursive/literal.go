package recursive

import (
	"iter"
	"math/bits"
	"slices"
	"sync"
)

// variable numbers the variables of a clause from 0, those of the head first.
type variable = int8

// set holds small numbers: variables, places or the literals of a body.
type set uint64

func only[T variable | int](member T) set { return 1 << (member & 63) }

// upTo returns the numbers below n.
func upTo(n int) set { return 1<<n - 1 }

func (s set) has(member int) bool   { return s&only(member) != 0 }
func (s set) within(other set) bool { return s&^other == 0 }
func (s set) count() int            { return bits.OnesCount64(uint64(s)) }
func (s set) first() int            { return bits.TrailingZeros64(uint64(s)) }

func (s set) each() iter.Seq[int] {
	return func(yield func(int) bool) {
		for s != 0 && yield(s.first()) {
			s &= s - 1
		}
	}
}

// literal is a body atom.
type literal struct {
	predicate *predicate
	args      []variable
	// vars are the arguments, and inputs those at input places.
	vars, inputs set
}

func newLiteral(p *predicate, args []variable) literal {
	l := literal{predicate: p, args: slices.Clone(args)}
	for place, v := range args {
		l.vars |= only(v)
		if p.inputs.has(place) {
			l.inputs |= only(v)
		}
	}
	return l
}

// step is a literal that may be added to the clauses of some scope.
type step struct {
	literal
	// fresh are the variables that it introduces.
	fresh set
	// left marks a recursive call that has just the inputs of its head.
	left bool
	// pattern leaves the fresh variables open, and exact does not.
	pattern, exact *pattern
	next           *scope
}

// scope is what the steps open to a clause depend on.
type scope struct {
	definition *definition
	head       *predicate
	types      []typeID // of each variable
	// ready variables may be inputs. Closed ones are outputs of the head that the
	// body leaves unbound.
	ready, closed set

	listed sync.Once
	steps  []*step // learned predicates first
	calls  int     // how many of them are learned
}

type scopeKey struct {
	definition    *definition
	head          *predicate
	types         string
	ready, closed set
}

// pattern is a literal in which some places are open: they stand for variables
// that a clause does not have yet.
type pattern struct {
	id int
	// coarser also opens the places of top, the last variable outside the head.
	coarser *pattern
	top     variable
}

type patternKey struct {
	predicate *predicate
	arity     int // of the head
	args      string
}

// catalogue keeps one copy of each scope and pattern, for all workers.
type catalogue struct {
	*grammar
	mutex    sync.Mutex
	scopes   map[scopeKey]*scope
	patterns map[patternKey]*pattern
}

func newCatalogue(g *grammar) *catalogue {
	return &catalogue{grammar: g, scopes: map[scopeKey]*scope{}, patterns: map[patternKey]*pattern{}}
}

// rootScope returns the scope of a clause with an empty body.
func (c *catalogue) rootScope(d *definition, head *predicate, closed set) *scope {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	ready := upTo(len(head.types))
	if c.directed {
		ready = head.inputs
	}
	return c.scope(d, head, head.types, ready, closed)
}

func (c *catalogue) scope(d *definition, head *predicate, types []typeID, ready, closed set) *scope {
	key := scopeKey{d, head, string(types), ready, closed}
	if c.scopes[key] == nil {
		c.scopes[key] = &scope{definition: d, head: head, types: types, ready: ready, closed: closed}
	}
	return c.scopes[key]
}

// list makes sure that the steps of a scope are there.
func (c *catalogue) list(s *scope) {
	s.listed.Do(func() {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		for _, p := range s.definition.callable {
			c.fill(s, p, nil, s.types)
		}
		s.calls = len(s.steps)
		for _, p := range c.background {
			c.fill(s, p, nil, s.types)
		}
	})
}

// fill lists the steps of p whose first arguments are args. Types includes the
// fresh variables among them.
func (c *catalogue) fill(s *scope, p *predicate, args []variable, types []typeID) {
	place := len(args)
	if place == len(p.types) {
		c.addStep(s, newLiteral(p, args), types)
		return
	}
	wanted, input := p.types[place], p.inputs.has(place)
	for v, t := range types {
		if t == wanted && !s.closed.has(v) && (!input || s.ready.has(v)) && p.allows(place, v, len(s.head.types)) &&
			(c.repeats || !slices.Contains(args, variable(v))) {
			c.fill(s, p, append(args, variable(v)), types)
		}
	}
	taken := slices.Contains(c.single, wanted) && slices.Contains(types, wanted)
	if !input && !taken && len(types) < c.maxVars && p.allows(place, len(types), len(s.head.types)) {
		c.fill(s, p, append(args, variable(len(types))), append(slices.Clip(types), wanted))
	}
}

func (c *catalogue) addStep(s *scope, l literal, types []typeID) {
	fresh := l.vars &^ upTo(len(s.types))
	unlinked := !c.directed && fresh != 0 && fresh == l.vars
	recursive := l.predicate.rank == s.head.rank
	if unlinked || recursive && slices.Equal(l.args, s.head.aliases) {
		return
	}
	arity := len(s.head.types)
	s.steps = append(s.steps, &step{
		literal: l,
		fresh:   fresh,
		left:    recursive && l.inputs != 0 && l.inputs == s.head.inputs && l.inputs.count() == l.predicate.inputs.count(),
		pattern: c.pattern(l, arity, len(s.types)),
		exact:   c.pattern(l, arity, len(types)),
		next:    c.scope(s.definition, s.head, types, s.ready|l.vars, s.closed),
	})
}

// pattern returns l with the variables from open on left open.
func (c *catalogue) pattern(l literal, arity, open int) *pattern {
	args, top := make([]byte, len(l.args)), variable(-1)
	for place, v := range l.args {
		if int(v) < open {
			args[place], top = byte(v), max(top, v)
		} else {
			args[place] = byte(maxSet + slices.Index(l.args, v))
		}
	}
	key := patternKey{l.predicate, arity, string(args)}
	if p := c.patterns[key]; p != nil {
		return p
	}
	p := &pattern{id: len(c.patterns), top: top}
	c.patterns[key] = p
	if int(top) >= arity {
		p.coarser = c.pattern(l, arity, int(top))
	}
	return p
}
