package recursive

import (
	"cmp"
	"context"
	"slices"
	"sync"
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

func (o *origin) compare(p *origin) int { return cmp.Or(o.length-p.length, o.index-p.index) }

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
func (s *sieve) cores(ctx context.Context, d *definition, recursive bool, length int) []*clause {
	shelf := &d.bases
	if recursive {
		shelf = &d.recursive
	}
	return shelf.get(ctx, length, func() []*clause {
		b := builder{ctx: ctx, sieve: s, forOutputs: true}
		for _, head := range d.heads {
			for _, closed := range subsets(head.outputs &^ head.required) {
				b.build(draft{clause: newClause(s.rootScope(d, head, closed))}, nil, length)
			}
		}
		cores := slices.DeleteFunc(b.found, func(c *clause) bool { return c.recursion > 0 != recursive })
		for i, core := range cores {
			core.origin = &origin{core: core, length: length, index: i}
		}
		return cores
	})
}

// frames returns the frames that add some positive number of literals to a core.
func (s *sieve) frames(ctx context.Context, core *clause, length int) []*clause {
	return core.origin.frames.get(ctx, length, func() []*clause {
		b := builder{ctx: ctx, sieve: s}
		b.build(draft{clause: core}, nil, length)
		for i, frame := range b.found {
			frame.origin = &origin{core: core, length: length, index: i}
		}
		return b.found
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
	ctx context.Context
	*sieve
	// The ends are the literals that bind an output of the head if forOutputs is
	// set, and else the calls of learned predicates.
	forOutputs bool
	found      []*clause
}

// build adds exactly length literals. Idle holds the fresh variables of each
// literal that has served no purpose so far.
func (b *builder) build(d draft, idle []set, length int) {
	unbound := d.head.outputs &^ d.scope.closed &^ d.scope.ready
	if length == 0 {
		if len(idle) == 0 && unbound == 0 {
			b.found = append(b.found, d.clause)
		}
		return
	}
	ends := unbound.count()
	if !b.forOutputs {
		ends = b.callsLeft(d.clause)
	}
	// A literal can put at most maxUses others to use, and is then idle itself
	// unless it is an end.
	if ends == 0 || len(idle) > length*(b.maxUses-1)+min(length, ends) || b.ctx.Err() != nil {
		return
	}
	for _, s := range b.open(d) {
		end := s.vars&unbound != 0 || !b.forOutputs && s.predicate.learned()
		if !end && (s.fresh == 0 || length == 1) {
			continue
		}
		uses := s.vars
		if b.directed {
			uses = s.inputs
		}
		left := slices.DeleteFunc(slices.Clone(idle), func(fresh set) bool { return fresh&uses != 0 })
		if !end {
			left = append(left, s.fresh)
		}
		if length > 1 || len(left) == 0 {
			b.build(draft{d.with(s), d.bans}, left, length-1)
		}
		d = d.banning(s)
	}
}
