package recursive

import (
	"cmp"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

// candidate is a program of the space, as it will be printed.
type candidate struct {
	program thickness.Program
	// clauses have their bodies in the printed order.
	clauses              []*clause
	literals, singletons int
	// checked counts the examples that do not refute it, and undecided is one of
	// them that it may yet get wrong.
	checked   int
	undecided *example
}

// compare is the order of programs. Among those of one size it prefers few
// singleton variables, as a variable that occurs once is mostly an accident of
// the examples. A descent compares only programs that its own order ties.
func (c *candidate) compare(d *candidate) int {
	if order := cmp.Or(c.literals-d.literals, c.singletons-d.singletons); order != 0 {
		return order
	}
	return thickness.ByRules.Compare(c.program, d.program)
}

// newCandidate returns the program of some clauses, which may repeat.
func (g *grammar) newCandidate(clauses []*clause) *candidate {
	c := new(candidate)
	for _, from := range clauses {
		canonical, ordered := g.canonical(from)
		rule := definite.NewRule(canonical)
		if slices.Contains(c.program.Texts(), rule.String()) {
			continue
		}
		c.program, c.clauses = append(c.program, rule), append(c.clauses, ordered)
		c.literals += canonical.Literals()
		c.singletons += singletons(canonical)
	}
	c.program = thickness.NewProgram(c.program...)
	return c
}

// singletons counts the variables that occur once.
func singletons(c herbrand.Clause) int {
	var once, again set
	for _, atom := range c.Atoms() {
		for t := range atom.Subterms() {
			if t.IsVar() {
				again |= once & only(t.Index())
				once |= only(t.Index())
			}
		}
	}
	return (once &^ again).count()
}

// canonical returns the text of a clause, with the body in an order that Prolog
// can run, and the clause in that order.
func (g *grammar) canonical(c *clause) (herbrand.Clause, *clause) {
	atoms := make([]*herbrand.Term, len(c.body))
	for i, l := range c.body {
		atoms[i] = l.predicate.atom.MapVariables(func(place *herbrand.Term) *herbrand.Term {
			return herbrand.Var(int(l.args[place.Index()]))
		})
	}
	given := c.head.inputs
	if !g.directed {
		given = upTo(len(c.head.types))
	}
	canonical, _ := herbrand.Clause{Head: c.head.atom, Body: atoms}.CanonicalIn(func(before []*herbrand.Term, next *herbrand.Term) bool {
		bound, left := given, upTo(len(atoms))
		for i, atom := range atoms {
			if slices.ContainsFunc(before, atom.Equal) {
				bound, left = bound|c.body[i].vars, left&^only(i)
			}
		}
		own, least := unready, unready
		for i := range left.each() {
			u := c.body[i].urgency(bound, g.directed)
			if least = min(least, u); atoms[i].Equal(next) {
				own = min(own, u)
			}
		}
		return own == least
	})
	ordered := *c
	ordered.body, ordered.passed = nil, upTo(c.width) // the variables have new numbers
	// The canonical clause has no numbers for the merged places of the head.
	numbers := slices.Collect((upTo(c.width) &^ c.head.merged).each())
	for _, atom := range canonical.Body {
		l := c.literalOf(atom, numbers, given)
		ordered.body = append(ordered.body, &step{literal: l})
		given |= l.vars
	}
	return canonical, &ordered
}

// literalOf returns an atom as a literal in one of the modes that the clause uses.
func (c *clause) literalOf(atom *herbrand.Term, numbers []int, bound set) literal {
	for _, s := range c.body {
		places := make(herbrand.Substitution, len(s.args))
		if !places.Match(s.predicate.atom, atom) || slices.ContainsFunc(places, func(t *herbrand.Term) bool { return !t.IsVar() }) {
			continue
		}
		args := make([]variable, len(places))
		for place, v := range places {
			args[place] = variable(numbers[v.Index()])
		}
		if l := newLiteral(s.predicate, args); l.inputs.within(bound) {
			return l
		}
	}
	panic("recursive: a canonical clause has an atom that the clause has not")
}

// inSpace tests what the steps that built a candidate leave open.
func (g *grammar) inSpace(c *candidate) bool {
	if g.bias.Dialect == space.Aleph {
		return !slices.ContainsFunc(c.clauses, func(c *clause) bool { return c.depth() > g.maxDepth })
	}
	clauses, _ := definite.Clauses(c.program)
	return !slices.ContainsFunc(clauses, func(c herbrand.Clause) bool { return !space.Linked(c) || !g.bias.Meets(c) })
}

// judgement says what is to be done with a node that fits the working set.
type judgement uint8

const (
	// settled: no program below it can be the least.
	settled judgement = iota
	// counterexample: the working set has gained an example that it gets wrong.
	counterexample
	// unfit: it will not do, though no proof shows why; more literals may help.
	unfit
)

// judge reports a node as a candidate if it may be the least program.
func (w *worker) judge(n node, spare int) judgement {
	const cost = 400 // of canonical forms
	w.prover.steps += cost
	c := w.newCandidate(w.program(n))
	if len(c.clauses) < len(n.drafts) || !w.inSpace(c) {
		return unfit
	}
	// A tie that cannot win now is checked only if its turn comes.
	if w.best == nil || spare > 0 || c.compare(w.best) < 0 {
		if e := w.check(c); e != nil && w.working.add(e) {
			return counterexample
		} else if e != nil {
			w.working.promote(e, fairSteps)
			return unfit
		}
	}
	if broken, lasting := w.breaks(c); lasting {
		return settled
	} else if broken {
		return unfit
	}
	w.found, w.cut = append(w.found, c), true
	if c.undecided != nil {
		return unfit
	}
	if c.checked > 0 {
		w.best = c
	}
	return settled
}

// breaks reports whether a candidate breaks a constraint of the user's, and
// whether it still would with more literals.
func (w *worker) breaks(c *candidate) (broken, lasting bool) {
	const cost = 1000 // of each constraint
	w.prover.steps += int64(cost * len(w.bias.Constraints))
	clauses, _ := definite.Clauses(c.program)
	constraint, err := w.bias.Broken(clauses)
	if w.err = cmp.Or(w.err, err); constraint == nil || !w.whole && !constraint.Lasting {
		return false, false
	}
	w.broken = cmp.Or(w.broken, constraint)
	return true, constraint.Lasting
}

// finalSteps, about a fifth of a second, is where a candidate's verdict on one
// example becomes unknown.
const finalSteps = 1 << 22

// check tries a candidate on the examples that are new to it. It returns one that
// refutes it, or on which it leaves the class.
func (w *worker) check(c *candidate) *example {
	w.split(c.clauses)
	pending := w.examples[c.checked:]
	for _, steps := range [...]int64{4 * quickSteps, fairSteps, finalSteps} {
		var slow []*example
		for _, e := range pending {
			switch verdict := w.evaluate(c, e, steps); {
			case w.ctx.Err() != nil:
				return nil
			case verdict == herbrand.Decided(!e.label):
				return e
			case verdict == herbrand.Unknown:
				slow = append(slow, e)
			}
			if steps == finalSteps && slow != nil {
				c.undecided = e
				break
			}
		}
		pending = slow
		slices.SortStableFunc(pending, bySize)
	}
	c.checked = len(w.examples)
	return nil
}

// evaluate runs a candidate to the end on an example, as Prolog will. Leaving the
// class counts as the wrong verdict.
func (w *worker) evaluate(c *candidate, e *example, steps int64) herbrand.Verdict {
	// Over ground facts every order ends, and with the same verdict.
	o := w.prover.prove(query{program: c.clauses, example: e, asWritten: w.grows, final: w.grows}, steps)
	if o.escaped || !e.label && o.proved && !o.assumed {
		return herbrand.Decided(!e.label)
	}
	if e.label && len(c.clauses) > w.maxProof && o.verdict() != herbrand.Fails {
		if verdict := w.covers(query{example: e}, steps); verdict != herbrand.Holds {
			return verdict
		}
	}
	if o.assumed && !e.label {
		return herbrand.Unknown // Prolog may never get past that call
	}
	return o.verdict()
}
