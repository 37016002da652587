package eval

import (
	"context"

	"github.com/thicket/thicket/herbrand"
)

// Proof shows why an atom holds. Proofs may share premises, and a chain of them
// is as long as the recursion was deep.
type Proof struct {
	Atom *herbrand.Term
	// Clause is the clause of which Atom and the premises are an instance. It is nil
	// for a built-in, a library predicate, a negation, findall/3 and call/N, which
	// have no premises, and for a query that is no single atom.
	Clause *herbrand.Clause
	// Premises has a proof of each goal of the body that was run and succeeded, cuts aside.
	Premises []*Proof
}

// proofCost is how many times the steps and memory of a verdict its proof may take.
const proofCost = 4

// Prove returns a proof of the goal or of an instance of it, or nil if there is
// none. Errors are as for [Program.Holds].
func (p *Program) Prove(ctx context.Context, goal *herbrand.Term) (*Proof, error) {
	m := p.borrow()
	defer p.release(m)
	// Asking p first gives any error in the terms of the user's clauses.
	if verdict, err := m.Holds(ctx, goal); verdict != herbrand.Holds {
		return nil, err
	}
	w := p.layer.witnesses()
	query := herbrand.Clause{Head: herbrand.Compound("$query", goal), Body: []*herbrand.Term{goal}}
	proving := *p
	proving.layer = &layer{below: w.layer}
	proving.layer.add([]herbrand.Clause{w.rewrite(&query, -1)}, p.forgive != nil)
	m.Use(&proving)
	m.Limits = Limits{proofCost * (m.steps + DefaultSteps), proofCost * m.memoryLimit()}
	m.wantsProof = true
	defer func() { m.wantsProof, m.proof = false, nil }()
	if err := m.Solve(ctx, withProof(query.Head, herbrand.Var(query.CountVariables())), nil); err != nil || !m.found {
		return nil, err
	}
	proof := w.read(m.proof)
	proof.Atom = proof.Atom.Arg(0)
	if len(proof.Premises) == 1 && proof.Premises[0].Atom.Equal(proof.Atom) {
		return proof.Premises[0], nil
	}
	return proof, nil
}

// witnesses is a program rewritten so that each predicate builds its proof in a
// further argument: step(Number, Atom, Premises...) for clause Number, or for no
// clause if that is negative. A premise in a branch that was not taken stays unbound.
type witnesses struct {
	original, layer *layer
	clauses         []*herbrand.Clause
}

func (l *layer) witnesses() *witnesses {
	l.proving.Do(func() {
		w := &witnesses{original: l, layer: &layer{below: l}}
		for _, p := range l.ownPredicates() {
			var rewritten []herbrand.Clause
			for _, c := range p.source {
				rewritten = append(rewritten, w.rewrite(c, len(w.clauses)))
				w.clauses = append(w.clauses, c)
			}
			w.layer.add(rewritten, p.forgiving)
			twin := w.layer.define(withProof(p.symbol.MostGeneral(), herbrand.Nil()).Symbol())
			twin.witnessed, twin.declaredTabled = true, p.declaredTabled
		}
		l.witnessed = w
	})
	return l.witnessed
}

func withProof(atom, proof *herbrand.Term) *herbrand.Term {
	return herbrand.Compound("$proof "+atom.Text(), append(atom.Args()[:atom.Arity():atom.Arity()], proof)...)
}

func proofStep(number int, atom *herbrand.Term, premises ...*herbrand.Term) *herbrand.Term {
	return herbrand.Compound("step", append([]*herbrand.Term{herbrand.Int(int64(number)), atom}, premises...)...)
}

func (w *witnesses) rewrite(c *herbrand.Clause, number int) herbrand.Clause {
	var premises []*herbrand.Term
	variables := c.CountVariables()
	var rewriteGoal func(t *herbrand.Term, depth int) *herbrand.Term
	rewriteGoal = func(t *herbrand.Term, depth int) *herbrand.Term {
		var callee *predicate
		if t.IsCallable() {
			callee = w.original.find(t.Symbol())
		}
		if callee == nil && depth < maxNesting && isTransparent(t) {
			args := make([]*herbrand.Term, t.Arity())
			for i := range args {
				args[i] = rewriteGoal(t.Arg(i), depth+1)
			}
			return herbrand.Apply(t.Symbol(), args...)
		}
		premise := herbrand.Var(variables + len(premises))
		premises = append(premises, premise)
		if callee != nil && !callee.library {
			return withProof(t, premise)
		}
		return herbrand.Compound(",", herbrand.Compound("unify_with_occurs_check", premise, proofStep(-1, t)), t)
	}
	body := make([]*herbrand.Term, len(c.Body))
	for i, t := range c.Body {
		body[i] = rewriteGoal(t, 0)
	}
	return herbrand.Clause{Head: withProof(c.Head, proofStep(number, c.Head, premises...)), Body: body, Position: c.Position}
}

// isTransparent reports whether t is a construct whose proof is that of its parts.
func isTransparent(t *herbrand.Term) bool {
	return t.IsCallable() && isControl(t.Symbol()) && !t.Is(`\+`, 1) || t.Is("once", 1) || t.Is("ignore", 1)
}

// read turns a proof term into a Proof.
func (w *witnesses) read(root *herbrand.Term) *Proof {
	proofs := map[*herbrand.Term]*Proof{root: {}}
	for pending := []*herbrand.Term{root}; len(pending) > 0; {
		step := pop(&pending)
		proof := proofs[step]
		proof.Atom = step.Arg(1)
		if number := step.Arg(0).Int(); number >= 0 {
			proof.Clause = w.clauses[number]
		}
		for _, premise := range step.Args()[2:] {
			if premise.IsVar() {
				continue
			}
			if proofs[premise] == nil {
				proofs[premise], pending = &Proof{}, append(pending, premise)
			}
			proof.Premises = append(proof.Premises, proofs[premise])
		}
	}
	return proofs[root]
}
