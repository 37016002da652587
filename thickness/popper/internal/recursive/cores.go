package recursive

import (
	"context"
	"slices"
	"sync"

	"github.com/thicket/thicket/herbrand"
)

// Every clause of the space is built in three stages. Its core gives the outputs
// of the head. Its frame adds the other calls of learned predicates, with the
// literals that they need. The rest are guards. Cores and frames are few, so this
// file lists them, by length and on demand.

// origin places a core among cores, or a frame among those of its core.
type origin struct {
	core          *clause
	length, index int
	// frames is used on a core, and leaves out the core itself.
	frames shelf
}

// shelf holds lists of clauses by length, each made once for all workers.
type shelf struct {
	mutex sync.Mutex
	lists map[int][]*clause
}

func (s *shelf) get(ctx context.Context, length int, list func() []*clause) []*clause {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	clauses, ok := s.lists[length]
	if ok {
		return clauses
	}
	clauses = list()
	if ctx.Err() != nil {
		return nil // the list was cut short, and so is the round that asked for it
	}
	if s.lists == nil {
		s.lists = map[int][]*clause{}
	}
	s.lists[length] = clauses
	return clauses
}

// cores returns the recursive or the other cores that have a body of some length.
func (w *worker) cores(d *definition, recursive bool, length int) []*clause {
	shelf := &d.bases
	if recursive {
		shelf = &d.recursive
	}
	return shelf.get(w.ctx, length, func() []*clause {
		b := builder{worker: w, forOutputs: true}
		for _, head := range d.heads {
			for _, closed := range subsets(head.outputs &^ head.required) {
				b.build(draft{clause: newClause(w.rootScope(d, head, closed|head.merged))}, nil, length)
			}
		}
		cores := slices.DeleteFunc(b.built, func(c *clause) bool { return c.recursion > 0 != recursive })
		for i, core := range cores {
			core.origin = &origin{core: core, length: length, index: i}
		}
		return cores
	})
}

// frames returns the frames that add some positive number of literals to a core.
func (w *worker) frames(core *clause, length int) []*clause {
	return core.origin.frames.get(w.ctx, length, func() []*clause {
		b := builder{worker: w}
		b.build(draft{clause: core}, nil, length)
		for i, frame := range b.built {
			frame.origin = &origin{core: core, length: length, index: i}
		}
		return b.built
	})
}

// longestCore is a bound on the body of a core: each literal binds a variable.
func (g *grammar) longestCore(d *definition) int {
	if !slices.ContainsFunc(d.heads, func(head *predicate) bool { return head.outputs != 0 }) {
		return 0
	}
	return min(g.maxBody, g.maxVars)
}

// longestFrame is a bound on the literals that a frame adds to a core.
func (g *grammar) longestFrame(core *clause) int {
	calls := g.callsLeft(core)
	if calls == 0 {
		return 0
	}
	return min(g.maxBody-len(core.body), g.maxVars-core.width+calls)
}

// callsLeft is a bound on the learned calls that a clause can gain.
func (g *grammar) callsLeft(c *clause) int {
	calls := 0
	for _, p := range c.scope.definition.callable {
		if p.rank != c.head.rank {
			return g.maxBody
		}
		calls = g.maxRecursion - c.recursion
	}
	return calls
}

func subsets(s set) []set {
	all := []set{0}
	for part := s; part != 0; part = (part - 1) & s {
		all = append(all, part)
	}
	return all
}

// builder lists the ways to extend a clause such that each new literal is an end
// in itself, or introduces a variable that a later one needs.
type builder struct {
	*worker
	// The ends are the literals that bind an output of the head if forOutputs is
	// set, and else the calls of learned predicates.
	forOutputs bool
	built      []*clause
	room       [maxSet]set
}

// build adds exactly length literals. Idle holds the fresh variables of each
// literal that has served no purpose so far.
func (b *builder) build(d draft, idle []set, length int) {
	unbound := d.head.outputs &^ d.scope.closed &^ d.scope.ready
	if length == 0 {
		if len(idle) == 0 && unbound == 0 {
			b.built = append(b.built, d.clause)
		}
		return
	}
	for _, s := range b.open(d, length == 1 && !b.forOutputs) {
		end := s.vars&unbound != 0 || !b.forOutputs && s.predicate.learned()
		if !end && s.fresh == 0 {
			continue
		}
		uses := s.vars
		if b.directed {
			uses = s.inputs
		}
		left := slices.DeleteFunc(append(b.room[:0], idle...), func(fresh set) bool { return fresh&uses != 0 })
		if !end {
			left = append(left, s.fresh)
		}
		ends := (unbound &^ s.vars).count()
		if !b.forOutputs {
			ends = b.callsLeft(d.clause)
			if s.predicate.rank == d.head.rank {
				ends--
			}
		}
		// A literal can put at most maxUses others to use, and is then idle itself
		// unless it is an end.
		if rest := length - 1; (ends > 0 || rest == 0) && len(left) <= rest*(b.maxUses-1)+min(rest, ends) && b.ctx.Err() == nil {
			if longer := d.with(s); b.possible(longer) {
				b.build(draft{longer, d.bans}, slices.Clone(left), rest)
			}
		}
		if length > 1 {
			d = d.banning(s)
		}
	}
}

// possible reports whether the literals that depend on no input, such as
// empty(A), tail(A,B), can hold together, given that all but the last can.
func (b *builder) possible(c *clause) bool {
	var known set
	closed := &clause{head: &predicate{}, width: c.width}
	for _, l := range c.body {
		if b.directed && !l.predicate.learned() && l.inputs.within(known) {
			closed.body, known = append(closed.body, l), known|l.vars
		}
	}
	if len(closed.body) == 0 || closed.body[len(closed.body)-1] != c.body[len(c.body)-1] {
		return true
	}
	// The work is not the job's: another worker might have made this list.
	steps, tally := b.prover.steps, b.prover.tally
	o := b.prover.prove(query{program: []*clause{closed}, example: &example{key: []value{0}}}, quickSteps)
	b.prover.steps, b.prover.tally = steps, tally
	return o.verdict() != herbrand.Fails
}
