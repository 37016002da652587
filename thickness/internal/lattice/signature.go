// Package lattice works with the generalisations of ground atoms: it matches
// them, widens them to least general generalisations, and lists and counts them.
//
// Everything is relative to a [Signature]. A pattern holds only declared symbols,
// each at its declared type, and a variable has one type. Any other part of a
// ground atom can be matched only by a variable.
package lattice

import (
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/definite"
)

// Sort numbers a type. The terms of an untyped bias are all of one sort.
type Sort int32

// Atoms is the sort whose symbols are the predicates.
const Atoms Sort = 0

// Symbol is a constant, function symbol or predicate as declared for one sort.
type Symbol struct {
	Root herbrand.Root
	Args []Sort
}

// Signature holds the symbols of a bias as roots of a store, with the scratch
// space that operations on patterns need. It is for use by one goroutine.
type Signature struct {
	store  *herbrand.Store
	sorts  map[definite.Type]Sort
	bySort [][]*Symbol
	byRoot [][]*Symbol // by sort, then root; nil where not declared

	bound []herbrand.ID
	pairs pairTable
	// effort is the work since the last call of Steps, in nodes matched.
	effort int
}

// Matching a node takes an eighth of a budget's step, and widening one takes longer.
const (
	effortPerStep = 8
	widenEffort   = 3
)

// Steps returns the steps that matching and widening have taken since it was last asked.
func (s *Signature) Steps() int {
	steps := s.effort / effortPerStep
	s.effort %= effortPerStep
	return steps
}

// NewSignature declares the predicates and symbols of a bias, for ground atoms of
// the given store. The predicates keep their order: heads, then background.
func NewSignature(store *herbrand.Store, bias definite.Bias) *Signature {
	s := &Signature{store: store, sorts: map[definite.Type]Sort{}, bySort: [][]*Symbol{nil}, byRoot: [][]*Symbol{nil}}
	for _, predicates := range [][]definite.Predicate{bias.Heads, bias.Body} {
		for _, predicate := range predicates {
			args := make([]*herbrand.Term, predicate.Symbol.Arity())
			for i := range args {
				args[i] = herbrand.Var(i)
			}
			s.declare(Atoms, herbrand.Apply(predicate.Symbol, args...), predicate.Types)
		}
	}
	for _, constructor := range bias.Symbols {
		s.declare(s.sort(constructor.Type), constructor.Term, constructor.ArgTypes)
	}
	return s
}

func (s *Signature) sort(name definite.Type) Sort {
	sort, ok := s.sorts[name]
	if !ok {
		sort = Sort(len(s.bySort))
		s.sorts[name] = sort
		s.bySort, s.byRoot = append(s.bySort, nil), append(s.byRoot, nil)
	}
	return sort
}

func (s *Signature) declare(sort Sort, term *herbrand.Term, types []definite.Type) {
	symbol := &Symbol{Root: s.store.RootOf(term), Args: make([]Sort, term.Arity())}
	if s.Declared(sort, symbol.Root) != nil {
		return
	}
	for i := range symbol.Args {
		var name definite.Type
		if types != nil {
			name = types[i]
		}
		symbol.Args[i] = s.sort(name)
	}
	s.bySort[sort] = append(s.bySort[sort], symbol)
	s.enter(sort, symbol)
}

func (s *Signature) enter(sort Sort, symbol *Symbol) {
	for len(s.byRoot[sort]) <= int(symbol.Root) {
		s.byRoot[sort] = append(s.byRoot[sort], nil)
	}
	s.byRoot[sort][symbol.Root] = symbol
}

// Sorts returns the number of sorts, which count from 0.
func (s *Signature) Sorts() int { return len(s.bySort) }

// Symbols returns the symbols of a sort, in the order of their declarations.
func (s *Signature) Symbols(sort Sort) []*Symbol { return s.bySort[sort] }

// Declared returns the symbol that a sort has with the given root, or nil.
func (s *Signature) Declared(sort Sort, root herbrand.Root) *Symbol {
	if symbols := s.byRoot[sort]; uint(root) < uint(len(symbols)) {
		return symbols[root]
	}
	return nil
}

// Apply returns the term with the given root and arguments.
func (s *Signature) Apply(root herbrand.Root, args []*herbrand.Term) *herbrand.Term {
	sample := s.store.Sample(root)
	if s.IsUnknown(root) {
		return herbrand.Name("?")
	}
	if len(args) == 0 {
		return sample
	}
	return herbrand.Apply(sample.Symbol(), args...)
}
