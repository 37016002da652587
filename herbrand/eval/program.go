package eval

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/thicket/thicket/herbrand"
)

// Program is a set of clauses, ready for queries. It never changes, and is safe
// for concurrent use. Clauses are compiled and indexed when first needed.
type Program struct {
	layer    *layer
	limits   Limits
	forgive  func(*CallError) // nil unless ill-typed calls fail
	machines *sync.Pool       // shared with every program derived from this one
}

// Declaration says something about predicates that their clauses do not.
type Declaration struct {
	symbols []herbrand.Symbol
	tabled  bool
}

// Dynamic declares predicates that are defined even if they have no clauses.
func Dynamic(symbols ...herbrand.Symbol) Declaration { return Declaration{symbols: symbols} }

// Table declares predicates that are tabled wherever they are called, so that
// findall/3 sees each of their answers once. Termination never needs it.
func Table(symbols ...herbrand.Symbol) Declaration { return Declaration{symbols, true} }

// Library is a set of predicates that programs may call and may hide. They run
// as Prolog runs them, and their errors are laid to the clause that called them.
type Library struct{ layer *layer }

// NewLibrary returns the library whose clauses read gives. It calls read once,
// when a program first looks for a predicate that is neither its own nor built in.
func NewLibrary(read func() []herbrand.Clause) Library {
	return Library{&layer{library: true, load: sync.OnceValue(func() *layer {
		loaded := &layer{library: true}
		loaded.add(read(), false)
		loaded.link()
		return loaded
	})}}
}

// New returns the program of the given clauses, which the caller must not change
// afterwards. Its predicates hide those of the library, which may be the zero
// Library, and the built-in ones. Only control constructs cannot be defined.
func New(library Library, clauses []herbrand.Clause, declarations ...Declaration) (*Program, error) {
	l := &layer{below: library.layer}
	l.add(clauses, false)
	for _, p := range l.predicates {
		if first := p.source[0]; p.symbol.IsZero() || isControl(p.symbol) {
			return nil, first.Position.Errorf("%s cannot be the head of a clause", excerpt(first.Head))
		}
	}
	for _, declaration := range declarations {
		for _, symbol := range declaration.symbols {
			p := l.define(symbol)
			p.declaredTabled = p.declaredTabled || declaration.tabled
		}
	}
	return &Program{layer: l, machines: &sync.Pool{New: func() any { return new(Machine) }}}, nil
}

// With returns the program that has the given clauses too. It shares all that p
// has compiled, unless p defines or calls a predicate that the clauses define.
func (p *Program) With(clauses []herbrand.Clause) *Program {
	extended := *p
	extended.layer = &layer{below: p.layer}
	extended.layer.add(clauses, p.forgive != nil)
	if slices.ContainsFunc(extended.layer.predicates, p.layer.mentions) {
		extended.layer = extended.layer.flatten()
	}
	return &extended
}

// Limited returns p with other limits on its queries.
func (p *Program) Limited(limits Limits) *Program {
	limited := *p
	limited.limits = limits
	return &limited
}

// Forgiving returns p for a search, whose candidates may make ill-typed calls.
// A call by the query, or by a clause added later through [Program.With], that
// meets an instantiation, type or evaluation error has no further answers, as
// under catch(Call, _, fail). The error goes to report, which queries may call
// concurrently and more than once for a call.
func (p *Program) Forgiving(report func(*CallError)) *Program {
	forgiving := *p
	forgiving.forgive = report
	return &forgiving
}

// Holds reports whether the goal, or some instance of it, follows from p. The
// verdict is Unknown exactly when there is an error: one that wraps [ErrLimit],
// a [*CallError], or the cause of the context's end.
func (p *Program) Holds(ctx context.Context, goal *herbrand.Term) (herbrand.Verdict, error) {
	m := p.borrow()
	defer p.release(m)
	return m.Holds(ctx, goal)
}

// Answers yields each instance of goal that p proves, once. If there may be
// answers that it could not find, it yields an error last, as for [Program.Holds].
func (p *Program) Answers(ctx context.Context, goal *herbrand.Term) iter.Seq2[*herbrand.Term, error] {
	return func(yield func(*herbrand.Term, error) bool) {
		m := p.borrow()
		defer p.release(m)
		if err := m.Solve(ctx, goal, func(answer *herbrand.Term) bool { return yield(answer, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func (p *Program) borrow() *Machine {
	m := p.machines.Get().(*Machine)
	m.Use(p)
	m.Limits = p.limits
	return m
}

func (p *Program) release(m *Machine) { p.machines.Put(m) }
