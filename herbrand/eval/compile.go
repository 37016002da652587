package eval

import (
	"iter"

	"github.com/thicket/thicket/herbrand"
)

// clause is a clause whose body has become a graph of goals.
type clause struct {
	head     []*herbrand.Term // the arguments
	patterns []pattern        // of the arguments; nil if they are ground
	guard    *guard
	body     *goal            // nil for a fact
	slots    int32            // its variables, then the marks of its control constructs
	telling  uint32           // the set of its first arguments that are not variables
	number   int32            // among the clauses of its predicate
	source   *herbrand.Clause // nil for the query
	owner    *predicate
	goals    []*goal // those that come from a term, last first
}

type operation uint8

const (
	opCall      operation = iota // call a predicate
	opBuiltin                    // run a built-in
	opMetaCall                   // call the first argument, with the others added
	opUndefined                  // call a predicate that does not exist
	opCut                        // drop the choices made since the clause was called
	opTry                        // go on, and on failure go to the alternative
	opMark                       // like opTry, noting in a slot where the choice is
	opCommit                     // drop the marked choice and those after it
	opPrune                      // drop the choices after the marked one
	opDisarm                     // make the marked choice fail
	opFail
	opOpenBag // start a findall/3, whose bag is noted in a slot
	opCollect
	opCloseBag
	opAnswer // add an answer to a table
	opYield  // hand an answer to the query's caller
)

// demand is what a goal's surroundings can tell about its answers, besides
// which ones there are. Tabling would change what they can tell.
type demand uint8

const (
	demandNothing demand = iota
	demandOrder          // a cut or condition takes the first
	demandRepeats        // findall/3 takes them all
)

// goal is a node in the graph of a body. A nil next ends the body.
type goal struct {
	op          operation
	demand      demand
	negated     bool // only whether it has an answer matters
	guarded     bool // some cut acts on its choices, so it cannot wait for a table
	slot        int32
	args        []*herbrand.Term
	next        *goal
	alternative *goal
	callee      *predicate
	builtin     *builtin
	clause      *clause
	term        *herbrand.Term
}

// maxNesting bounds what the evaluator walks on Go's stack: control constructs
// and arithmetic expressions. It is well inside the 1 GB that a stack may have.
const maxNesting = 250_000

// compile makes the clauses of p, whose calls mean what they do in l.
func (p *predicate) compile(l *layer) {
	clauses := make([]clause, len(p.source))
	p.clauses = make([]*clause, len(p.source))
	for i, source := range p.source {
		c := &clauses[i]
		*c = clause{head: source.Head.Args(), number: int32(i), source: source, owner: p}
		for k, arg := range c.head[:min(len(c.head), 32)] {
			if !arg.IsVar() {
				c.telling |= 1 << k
			}
		}
		if !source.IsFact() || !source.Head.Ground() {
			c.slots = int32(source.CountVariables())
			if !source.Head.Ground() {
				c.patterns = compilePatterns(c.head, make([]bool, c.slots))
			}
			if c.compileBody(l, source.Body); i > 0 { // the first clause is never the one left to try
				c.guard = findGuard(c)
			}
		}
		p.clauses[i] = c
	}
	p.indexes = newIndexes(p.clauses)
}

// compileFacts compiles p if it is one that link passes over.
func (p *predicate) compileFacts() {
	p.compiled.Do(func() {
		if !p.hasRules {
			p.compile(nil)
		}
	})
}

func (c *clause) compileBody(l *layer, body []*herbrand.Term) {
	k := compiler{layer: l, clause: c}
	for i := len(body) - 1; i >= 0; i-- {
		c.body = k.goal(body[i], c.body)
	}
}

// goals yields the goals of p's rules that come from a term.
func (p *predicate) goals() iter.Seq[*goal] {
	return func(yield func(*goal) bool) {
		if !p.hasRules {
			return
		}
		for _, c := range p.clauses {
			for _, g := range c.goals {
				if !yield(g) {
					return
				}
			}
		}
	}
}

// compiler turns a body into goals, from its end to its start.
type compiler struct {
	layer  *layer
	clause *clause
	depth  int
	surroundings
}

type surroundings struct {
	demand           demand
	negated, guarded bool
	mark             *goal // a cut reaches back to this choice; if nil, to the clause's call
}

// isControl reports whether symbol is a construct that no program may define.
func isControl(symbol herbrand.Symbol) bool {
	switch symbol.Name() {
	case ",", ";", "->", "*->":
		return symbol.Arity() == 2
	case `\+`:
		return symbol.Arity() == 1
	case "!":
		return symbol.Arity() == 0
	}
	return false
}

// isCompiled reports whether symbol is a built-in that the compiler expands.
func isCompiled(symbol herbrand.Symbol) bool {
	switch symbol.Name() {
	case "not", "once", "ignore":
		return symbol.Arity() == 1
	case "forall":
		return symbol.Arity() == 2
	case "findall":
		return symbol.Arity() == 3
	case "call":
		return symbol.Arity() > 0
	}
	return isControl(symbol)
}

// goal returns the goal that proves t and goes on to next.
func (k *compiler) goal(t *herbrand.Term, next *goal) *goal {
	if !t.IsCallable() || k.depth > maxNesting {
		return k.leaf(goal{op: opMetaCall, term: t, args: []*herbrand.Term{t}, next: next})
	}
	symbol := t.Symbol()
	if callee := k.layer.find(symbol); callee != nil && !isControl(symbol) {
		return k.leaf(goal{op: opCall, term: t, args: t.Args(), callee: callee, next: next})
	}
	if b := findBuiltin(symbol); b != nil {
		return k.leaf(goal{op: opBuiltin, term: t, args: t.Args(), builtin: b, next: next})
	}
	if !isCompiled(symbol) {
		return k.leaf(goal{op: opUndefined, term: t, args: t.Args(), next: next})
	}
	k.depth++
	defer func() { k.depth-- }()
	return k.construct(t, next)
}

func (k *compiler) construct(t *herbrand.Term, next *goal) *goal {
	args := t.Args()
	switch t.Text() {
	case ",":
		return k.goal(args[0], k.goal(args[1], next))
	case ";":
		otherwise := k.goal(args[1], next)
		if left := args[0]; left.Is("->", 2) || left.Is("*->", 2) {
			return k.conditional(left, next, otherwise)
		}
		return k.leaf(goal{op: opTry, next: k.goal(args[0], next), alternative: otherwise})
	case "->", "*->":
		return k.conditional(t, next, k.fail())
	case "!":
		return k.cut(t, next)
	case "once":
		return k.branch(args[0], opCommit, next, k.fail())
	case "ignore":
		return k.branch(args[0], opCommit, next, next)
	case `\+`, "not":
		return k.negation(t, args[0], next)
	case "forall":
		return k.negation(t, herbrand.Compound(",", args[0], herbrand.Compound(`\+`, args[1])), next)
	case "findall":
		return k.findall(t, next)
	}
	return k.leaf(goal{op: opMetaCall, term: t, args: args, next: next})
}

func (k *compiler) node(g goal) *goal {
	g.clause, g.demand, g.negated, g.guarded = k.clause, k.demand, k.negated, k.guarded
	return &g
}

// leaf is like node, for a goal that the analyses look at.
func (k *compiler) leaf(g goal) *goal {
	node := k.node(g)
	k.clause.goals = append(k.clause.goals, node)
	return node
}

func (k *compiler) fail() *goal { return k.node(goal{op: opFail}) }

func (k *compiler) newSlot() int32 {
	k.clause.slots++
	return k.clause.slots - 1
}

// cut also guards every goal before it, which are those yet to be compiled.
func (k *compiler) cut(t *herbrand.Term, next *goal) *goal {
	k.demand, k.guarded = max(k.demand, demandOrder), true
	if k.mark == nil {
		return k.leaf(goal{op: opCut, term: t, next: next})
	}
	return k.leaf(goal{op: opPrune, term: t, slot: k.mark.slot, next: next})
}

// enclose compiles t after the given mark, in surroundings of its own.
func (k *compiler) enclose(mark *goal, t *herbrand.Term, next *goal, demand demand, negated bool) *goal {
	outer := k.surroundings
	k.surroundings = surroundings{demand: demand, negated: negated, guarded: true, mark: mark}
	mark.next = k.goal(t, next)
	k.surroundings = outer
	return mark
}

func (k *compiler) conditional(arrow *herbrand.Term, next, otherwise *goal) *goal {
	commit := opCommit
	if arrow.Text() == "*->" {
		commit = opDisarm
	}
	return k.branch(arrow.Arg(0), commit, k.goal(arrow.Arg(1), next), otherwise)
}

func (k *compiler) branch(condition *herbrand.Term, commit operation, then, otherwise *goal) *goal {
	mark := k.leaf(goal{op: opMark, slot: k.newSlot(), alternative: otherwise})
	demand := demandOrder
	if commit == opDisarm {
		demand = max(demand, k.demand)
	}
	return k.enclose(mark, condition, k.node(goal{op: commit, slot: mark.slot, next: then}), demand, false)
}

func (k *compiler) negation(t, negated *herbrand.Term, next *goal) *goal {
	mark := k.leaf(goal{op: opMark, term: t, slot: k.newSlot(), alternative: next})
	refute := k.node(goal{op: opCommit, slot: mark.slot, next: k.fail()})
	return k.enclose(mark, negated, refute, demandNothing, true)
}

func (k *compiler) findall(t *herbrand.Term, next *goal) *goal {
	bag := k.newSlot()
	finish := k.node(goal{op: opCloseBag, slot: bag, args: t.Args()[2:], next: next})
	collect := k.node(goal{op: opCollect, slot: bag, args: t.Args()[:1]})
	mark := k.node(goal{op: opMark, slot: k.newSlot(), alternative: finish})
	return k.leaf(goal{op: opOpenBag, term: t, slot: bag, next: k.enclose(mark, t.Arg(1), collect, demandRepeats, false)})
}
