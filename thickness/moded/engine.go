package moded

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// engine holds a class and a sample in one store, with all that a search has
// worked out about them and could work out again.
type engine struct {
	*prover
	examples
	framework *framework
	signature *lattice.Signature
	machine   *eval.Machine // or nil
	callable  []*predicate  // what rules may call
	anyClosed bool          // rules may call some predicate that is not open
	link      herbrand.Root // joins the atoms of a clause into one term

	rules    map[id]*rule
	facts    map[id]*fact
	widened  map[widening]*fact
	answers  map[widening][]id
	cores    map[coreKey]coreList
	accepted map[argument]bool                  // see engine.accepts
	toWrite  map[lattice.Sort][]*lattice.Symbol // see engine.symbolsToWrite
	paddings map[id]bool                        // see engine.padsAlways
	verdicts map[trial]int                      // see guesser.mayProveExamples
	visits   int                                // branchings on cores so far
	err      error                              // a question that could not be decided
}

func newEngine(f *framework, sample *thickness.Sample, focus *focus) *engine {
	e := &engine{
		prover: newProver(newTerms()), examples: examples{sample: sample, focus: focus}, framework: f,
		rules: map[id]*rule{}, facts: map[id]*fact{}, widened: map[widening]*fact{},
		answers: map[widening][]id{}, cores: map[coreKey]coreList{}, accepted: map[argument]bool{}, verdicts: map[trial]int{},
		toWrite: map[lattice.Sort][]*lattice.Symbol{}, paddings: map[id]bool{},
	}
	e.possible = new(big.Int).Lsh(big.NewInt(1), uint(len(f.background.witnesses)))
	e.possible.Sub(e.possible, big.NewInt(1))
	e.signature = lattice.NewSignature(&e.Store, f.bias)
	e.link = e.RootOf(herbrand.Compound(",", herbrand.Nil(), herbrand.Nil()))
	e.findWritable()
	e.catchUp()
	e.decide = e.test
	for _, symbol := range f.background.predicates {
		e.declare(symbol)
	}
	for _, symbol := range e.signature.Symbols(lattice.Atoms) {
		q := e.predicates[symbol.Root]
		q.sorts, e.callable = symbol.Args, append(e.callable, q)
		e.anyClosed = e.anyClosed || !q.open
	}
	for _, given := range f.background.clauses {
		e.give(given)
	}
	if equality := classes.Equality(); f.background.builtIn[equality.Head.Symbol()] {
		e.predicates[e.RootOf(equality.Head)].builtIn = false
		e.give(equality)
	}
	e.findDiscerning()
	return e
}

// findWritable finds the symbols that a clause can pass to an output. The clauses of
// a predicate without outputs only test.
func (e *engine) findWritable() {
	f := e.framework
	for _, symbol := range f.bias.Symbols {
		e.allowWriting(symbol.Term)
	}
	for _, given := range f.background.clauses {
		if slices.Contains(f.background.witnesses[0][given.Head.Symbol()].Modes, herbrand.Out) {
			for _, atom := range given.Atoms() {
				e.allowWriting(atom)
			}
		}
	}
}

// test asks the evaluator about a ground atom of a built-in predicate.
func (e *engine) test(atom *herbrand.Term) bool {
	if e.machine == nil {
		e.machine = e.framework.Background.NewMachine()
	}
	verdict, err := e.machine.Holds(e.budget.Context(), atom)
	if e.budget.Spend(int(e.machine.Steps())+10) == nil && err != nil {
		e.fail(fmt.Errorf("cannot decide %v: %w", atom, err))
	}
	return verdict == herbrand.Holds
}

func (e *engine) declare(symbol herbrand.Symbol) {
	b := e.framework.background
	q := &predicate{learned: b.learned[symbol], open: b.open[symbol], builtIn: b.builtIn[symbol]}
	q.root = e.RootOf(symbol.MostGeneral())
	e.catchUp()
	for i, mode := range b.witnesses[0][symbol].Modes {
		if mode == herbrand.In {
			q.inputs = append(q.inputs, i)
		} else {
			q.outputs = append(q.outputs, i)
		}
	}
	for len(e.predicates) <= int(q.root) {
		e.predicates = append(e.predicates, nil)
	}
	e.predicates[q.root] = q
}

// give adds a clause of the background.
func (e *engine) give(given herbrand.Clause) {
	c := e.newClause(e.add(given.Head), e.addAll(given.Body), given.CountVariables())
	q := e.predicate(c.head)
	q.given = append(q.given, &c)
	if len(q.inputs) == 0 || e.depth(e.Arg(c.head, q.inputs[0])) > 0 || e.psize(e.Arg(c.head, q.inputs[0])) == 0 {
		q.unkeyed = append(q.unkeyed, &c)
		return
	}
	if q.keyed == nil {
		q.keyed = map[id][]*clause{}
	}
	key := e.Arg(c.head, q.inputs[0])
	q.keyed[key] = append(q.keyed[key], &c)
}

// rule is a well-typed clause over the declared symbols, with its variables
// numbered by first occurrence. An engine has one rule for each such clause.
type rule struct {
	clause
	key     id             // its atoms as one term
	sorts   []lattice.Sort // of its variables
	symbols int

	roles      []role         // see engine.roles
	witnesses  *big.Int       // see engine.witnessesOf
	canonical  *definite.Rule // see engine.canonical
	unpadded   *rule          // see engine.unpadded
	tightening *tightening    // see walk.tighten
	visit      int            // the latest branching that has taken it as a core
}

// newRule returns the rule with the given atoms, the head first. It may overwrite them.
func (e *engine) newRule(atoms []id) *rule {
	var sorts []lattice.Sort
	var renaming []id
	var number func(x id, sort lattice.Sort)
	number = func(x id, sort lattice.Sort) {
		v := e.number(x)
		if e.Ground(x) {
			return
		}
		if v < 0 {
			for i, arg := range e.Args(x) {
				number(arg, e.signature.Declared(sort, e.Root(x)).Args[i])
			}
			return
		}
		renaming = append(renaming, make([]id, max(v+1-len(renaming), 0))...)
		if renaming[v] == unknown {
			renaming[v], sorts = e.variable(len(sorts)), append(sorts, sort)
		}
	}
	key, symbols := unknown, 0
	for i, atom := range atoms {
		number(atom, lattice.Atoms)
		atoms[i] = e.substitute(atom, renaming)
		key, symbols = e.build(e.link, key, atoms[i]), symbols+e.Size(atom)
	}
	_ = e.budget.Spend(4 + symbols) // the callers' loops look at the budget
	r := e.rules[key]
	if r == nil {
		r = &rule{clause: e.newClause(atoms[0], slices.Clone(atoms[1:]), len(sorts)), key: key, sorts: sorts, symbols: symbols}
		e.rules[key] = r
	}
	return r
}

func (c *clause) atoms() []id { return append([]id{c.head}, c.body...) }

func (e *engine) asTerms(c *clause) herbrand.Clause {
	body := make([]*herbrand.Term, len(c.body))
	for i, atom := range c.body {
		body[i] = e.Term(atom)
	}
	return herbrand.Clause{Head: e.Term(c.head), Body: body}
}

// classSteps is about what the class test costs for each atom and witness.
const classSteps = 30

// witnessesOf returns a bit for each witness that was still possible and under
// which a rule is in the class.
func (e *engine) witnessesOf(r *rule) *big.Int {
	if r.witnesses == nil {
		r.witnesses = new(big.Int)
		clause := e.asTerms(&r.clause)
		for i, w := range e.framework.background.witnesses {
			if e.possible.Bit(i) == 0 {
				continue
			}
			_ = e.budget.Spend(classSteps*clause.Literals() + r.symbols)
			_, ok, err := e.framework.class.Order(clause, w)
			if e.fail(err); ok {
				r.witnesses.SetBit(r.witnesses, i, 1)
			}
		}
	}
	return r.witnesses
}

// canonical returns a rule of the class as the user sees it.
func (e *engine) canonical(r *rule) *definite.Rule {
	if r.canonical == nil {
		clause, _, err := e.framework.class.Canonical(e.asTerms(&r.clause), e.framework.background.witnesses)
		_ = e.budget.Spend(3*classSteps*clause.Literals() + 4*r.symbols)
		e.fail(err)
		r.canonical = definite.NewRule(clause)
	}
	return r.canonical
}

func (e *engine) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

// failure returns what has cut the engine's work short. Its tables are then not
// to be trusted.
func (e *engine) failure() error {
	if e.err != nil {
		return e.err
	}
	return e.budget.Err()
}
