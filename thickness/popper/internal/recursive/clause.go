package recursive

import (
	"cmp"
	"slices"
)

// clause is an immutable clause. Variable i is argument i of its head.
type clause struct {
	head *predicate
	body []*step
	// width counts the variables, and seen are those of the body.
	width int
	seen  set
	// recursion counts the calls of the head's own predicate, and called holds the
	// ranks of all the learned predicates in the body.
	recursion int
	called    set
	// passed are the inputs of the recursive calls.
	passed set
	// left says that one of them is left recursive.
	left bool
	// twins are two variables that one function gives for the same inputs. Merging them
	// gives a shorter clause, unless some literal has both; until then they stay here.
	twins set

	scope *scope
	// origin is set on the clauses that the first two stages choose from.
	origin *origin
}

func newClause(s *scope) *clause { return &clause{head: s.head, width: len(s.types), scope: s} }

// with returns the clause with one more literal.
func (c *clause) with(s *step) *clause {
	next := &clause{head: c.head, seen: c.seen | s.vars, recursion: c.recursion, called: c.called, passed: c.passed, left: c.left || s.left, scope: s.next}
	next.body = append(append(make([]*step, 0, len(c.body)+1), c.body...), s)
	next.width = len(s.next.types)
	if s.predicate.learned() {
		next.called |= only(s.predicate.rank)
	}
	if s.predicate.rank == c.head.rank {
		next.recursion++
		next.passed |= cmp.Or(s.inputs, s.vars)
	}
	if next.twins = c.twins; next.twins.within(s.vars) {
		next.twins = c.twinsBy(s)
	}
	return next
}

// twinsBy returns the output of a step and that of an earlier call like it, or nothing.
func (c *clause) twinsBy(s *step) set {
	if !s.predicate.function || s.fresh == 0 {
		return 0
	}
	output := s.predicate.outputs.first()
	for _, l := range c.body {
		if l.predicate == s.predicate && slices.Equal(l.args[:output], s.args[:output]) && slices.Equal(l.args[output+1:], s.args[output+1:]) {
			return s.fresh | only(l.args[output])
		}
	}
	return 0
}

func (c *clause) calls() bool { return c.called != 0 }

// missing returns the head variables that the body has yet to mention.
func (c *clause) missing() set { return c.head.required &^ c.seen }

// owed is a lower bound on the literals that a clause needs to be in the space,
// and in a least program.
func (g *grammar) owed(c *clause) int {
	if c.missing()|c.twins != 0 || len(c.body) < g.minBody {
		return 1
	}
	return 0
}

// depth returns Aleph's depth of the deepest variable.
func (c *clause) depth() int {
	depth := 0
	for reached := c.head.inputs; ; depth++ {
		next := reached
		for _, l := range c.body {
			if l.inputs.within(reached) {
				next |= l.vars
			}
		}
		if next == reached {
			return depth
		}
		reached = next
	}
}

// ban is a list of the literals that a clause may not gain, because an earlier
// branch has tried them.
type ban struct {
	pattern *pattern
	// width is how many variables the clause had then. The open places of the
	// pattern stand for any later ones.
	width variable
	rest  *ban
}

// draft is a clause that is being specialised.
type draft struct {
	*clause
	bans *ban
}

// equals also holds for drafts that have gained the same literals one after the other.
func (d draft) equals(e draft) bool {
	return d.bans == e.bans && d.scope == e.scope && slices.Equal(d.body, e.body)
}

func (d draft) banning(s *step) draft {
	return draft{d.clause, &ban{s.pattern, variable(d.width), d.bans}}
}

// sieve finds the steps that a draft may take. It is for one goroutine.
type sieve struct {
	*catalogue
	marks []mark // by pattern
	epoch int
}

type mark struct {
	epoch int
	width variable
}

// guards appends the background literals that a draft may gain.
func (s *sieve) guards(steps []*step, d draft) []*step {
	s.list(d.scope)
	return s.sift(steps, d, d.scope.steps[d.scope.calls:])
}

// open returns all the literals that a draft may gain, or only the learned ones.
func (s *sieve) open(d draft, learned bool) []*step {
	s.list(d.scope)
	if learned {
		return s.sift(nil, d, d.scope.steps[:d.scope.calls])
	}
	return s.sift(nil, d, d.scope.steps)
}

func (s *sieve) sift(kept []*step, d draft, steps []*step) []*step {
	if len(d.body) >= s.maxBody {
		return kept
	}
	s.epoch++
	for _, l := range d.body {
		s.mark(l.exact, variable(d.width))
	}
	for b := d.bans; b != nil; b = b.rest {
		s.mark(b.pattern, b.width)
	}
	for _, l := range steps {
		if !s.banned(l.pattern) && s.hasRoom(d.clause, l.predicate) {
			kept = append(kept, l)
		}
	}
	return kept
}

func (s *sieve) mark(p *pattern, width variable) {
	if p.id >= len(s.marks) {
		s.marks = append(s.marks, make([]mark, p.id+1)...)
	}
	s.marks[p.id] = mark{s.epoch, width}
}

func (s *sieve) banned(p *pattern) bool {
	for opened := variable(maxSet); p != nil; p, opened = p.coarser, p.top {
		if p.id < len(s.marks) && s.marks[p.id].epoch == s.epoch && s.marks[p.id].width <= opened {
			return true
		}
	}
	return false
}

// hasRoom reports whether a clause may call a predicate once more.
func (g *grammar) hasRoom(c *clause, p *predicate) bool {
	if p.rank == c.head.rank && c.recursion >= g.maxRecursion {
		return false
	}
	return !p.once || !slices.ContainsFunc(c.body, func(l *step) bool { return l.predicate.atom.SameRoot(p.atom) })
}
