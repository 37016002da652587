package eval

import (
	"slices"
	"sync"

	"github.com/thicket/thicket/herbrand"
)

// layer is the predicates that one call of New or With defined. No layer calls
// into one above it, except through call/N, so each is compiled on its own.
type layer struct {
	below      *layer
	library    bool
	load       func() *layer // if set, the layer only stands in for the one that this gives
	predicates []*predicate
	bySymbol   map[herbrand.Symbol]*predicate // nil while a scan is quicker

	linked sync.Once
	called func() map[herbrand.Symbol]bool // set by link

	proving   sync.Once
	witnessed *witnesses // set by proving

	reversing  sync.Once
	backward   *layer // set by reversing: all layers down to the library, with their bodies reversed
	isBackward bool
}

// predicate is the clauses of one symbol.
type predicate struct {
	symbol         herbrand.Symbol
	source         []*herbrand.Clause
	hasRules       bool
	library        bool
	forgiving      bool // its ill-typed calls fail
	declaredTabled bool
	witnessed      bool // its last argument is a proof, of which one is enough

	compiled sync.Once // for facts, which wait for their first call; link compiles rules
	clauses  []*clause
	indexes  *indexes // nil for a few clauses
	traits
}

// fewPredicates is as many as a scan searches faster than a map.
const fewPredicates = 8

func (l *layer) add(clauses []herbrand.Clause, forgiving bool) {
	var p *predicate
	for i := range clauses {
		c := &clauses[i]
		if symbol := c.Head.Symbol(); p == nil || symbol != p.symbol {
			p = l.define(symbol)
			p.forgiving = forgiving
		}
		p.source = append(p.source, c)
		p.hasRules = p.hasRules || !c.IsFact()
	}
}

// define returns the layer's own predicate for symbol, which it adds if need be.
func (l *layer) define(symbol herbrand.Symbol) *predicate {
	p := l.own(symbol)
	if p == nil {
		p = &predicate{symbol: symbol, library: l.library}
		l.insert(p)
	}
	return p
}

func (l *layer) insert(p *predicate) {
	l.predicates = append(l.predicates, p)
	switch {
	case l.bySymbol != nil:
		l.bySymbol[p.symbol] = p
	case len(l.predicates) > fewPredicates:
		l.bySymbol = map[herbrand.Symbol]*predicate{}
		for _, p := range l.predicates {
			l.bySymbol[p.symbol] = p
		}
	}
}

func (l *layer) own(symbol herbrand.Symbol) *predicate {
	if l.bySymbol != nil {
		return l.bySymbol[symbol]
	}
	for _, p := range l.predicates {
		if p.symbol == symbol {
			return p
		}
	}
	return nil
}

// find returns the predicate that symbol means in l, or nil.
func (l *layer) find(symbol herbrand.Symbol) *predicate {
	for ; l != nil; l = l.below {
		if p := l.own(symbol); p != nil {
			return p
		}
		if l.load != nil && !isBuiltIn(symbol) {
			return l.load().own(symbol)
		}
	}
	return nil
}

// link compiles and analyses the rules of l and of the layers below it.
func (l *layer) link() {
	l.linked.Do(func() {
		if l.below != nil {
			l.below.link()
		}
		var rules []*predicate
		for _, p := range l.predicates {
			if p.hasRules {
				p.compile(l)
				rules = append(rules, p)
			}
		}
		analyse(rules)
		l.called = sync.OnceValue(func() map[herbrand.Symbol]bool { return calledBy(rules) })
	})
}

func calledBy(rules []*predicate) map[herbrand.Symbol]bool {
	called := map[herbrand.Symbol]bool{}
	for _, p := range rules {
		for g := range p.goals() {
			if g.term != nil {
				called[g.term.Symbol()] = true
			}
		}
	}
	return called
}

// mentions reports whether the program defines or calls the symbol of p.
func (l *layer) mentions(p *predicate) bool {
	for ; l != nil && !l.library; l = l.below {
		l.link()
		if l.own(p.symbol) != nil || l.called()[p.symbol] {
			return true
		}
	}
	return false
}

// upward returns the layers above the library, lowest first, and the library.
func (l *layer) upward() (layers []*layer, library *layer) {
	for ; l != nil && !l.library; l = l.below {
		layers = append(layers, l)
	}
	slices.Reverse(layers)
	return layers, l
}

// flatten returns one layer with the clauses of all those above the library.
// Tables of facts that gain no clause keep their indexes.
func (l *layer) flatten() *layer {
	layers, library := l.upward()
	flat := &layer{below: library}
	for _, lower := range layers {
		for _, p := range lower.predicates {
			if !p.hasRules && l.find(p.symbol) == p && flat.own(p.symbol) == nil {
				flat.insert(p)
				continue
			}
			merged := flat.define(p.symbol)
			merged.source = append(merged.source, p.source...)
			merged.hasRules = merged.hasRules || p.hasRules
			merged.forgiving = merged.forgiving || p.forgiving
			merged.declaredTabled = merged.declaredTabled || p.declaredTabled
		}
	}
	return flat
}
