package recursive

import (
	"context"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/popper/internal/calls"
	"github.com/thicket/thicket/thickness/popper/space"
)

const unbound = calls.Unbound

// world is the background, as all workers share it.
type world struct {
	background *eval.Program
	calls      *calls.Memo
	// extent covers the ground terms of the clauses that candidates can reach.
	extent extent
}

func newWorld(bias *space.Bias, background *eval.Program, store *herbrand.Store) (*world, error) {
	w := &world{background: background, calls: calls.New(background, store)}
	var called []herbrand.Symbol
	for _, mode := range bias.Body {
		if symbol := mode.Atom.Symbol(); background.Defines(symbol) {
			called = append(called, symbol)
		}
	}
	clauses, err := background.Reachable(called...)
	for _, c := range clauses {
		w.cover(c.Head)
		for _, goal := range c.Body {
			w.cover(goal)
		}
	}
	return w, err
}

func (w *world) cover(atom *herbrand.Term) {
	for t := range atom.Subterms() {
		if t != atom && t.Ground() {
			w.extent = w.extent.join(extent{t.Size(), magnitude(t)})
		}
	}
}

// instances returns a mode for each way to fill the # places of one with the
// constants of a true atom, and whether those could be listed.
func (w *world) instances(ctx context.Context, mode space.Mode) (modes []space.Mode, complete bool) {
	if !slices.ContainsFunc(mode.Places, isConstant) {
		return []space.Mode{mode}, true
	}
	answers := w.calls.Relation(mode.Atom).Call(ctx, slices.Repeat([]value{unbound}, len(mode.Places)))
	seen := map[string]bool{}
	for tuple := range slices.Chunk(answers.Values, len(mode.Places)) {
		var places []space.Place
		filling := make(herbrand.Substitution, len(tuple))
		for i, place := range mode.Places {
			if isConstant(place) {
				w.calls.Use(func(store *herbrand.Store) { filling[i] = store.Term(tuple[i]) })
			} else {
				filling[i], places = herbrand.Var(len(places)), append(places, place)
			}
		}
		if atom := filling.Apply(mode.Atom); !seen[atom.String()] {
			seen[atom.String()] = true
			modes = append(modes, space.Mode{Atom: atom, Places: places})
		}
	}
	return modes, answers.Complete() && answers.IllTyped == nil
}

// maxCached calls fill some tens of megabytes. A worker then forgets them.
const maxCached = 1 << 19

// oracle is one worker's view of the world, which it reads without locks.
type oracle struct {
	*world
	ctx     context.Context
	asked   table
	replies []*calls.Answers
	extents []extent // by value
	call    []value
	tally   calls.Tally
}

func (o *oracle) begin(ctx context.Context) {
	if len(o.replies) > maxCached || o.ctx != nil && o.ctx.Err() != nil { // the latter cut some replies short
		o.asked.reset()
		o.replies = o.replies[:0]
	}
	o.ctx, o.tally = ctx, calls.Tally{}
}

// lookUp returns the answers to a background literal.
func (o *oracle) lookUp(l *literal, bindings []value) *calls.Answers {
	o.call = append(o.call[:0], value(l.predicate.rank))
	for _, v := range l.args {
		o.call = append(o.call, bindings[v])
	}
	n, isNew := o.asked.add(o.call)
	if isNew {
		o.replies = append(o.replies, l.predicate.relation.Call(o.ctx, o.call[1:]))
	}
	answers := o.replies[n]
	if answers.IllTyped != nil {
		o.tally.Add(answers)
	}
	return answers
}

// mayStop reports whether a literal can keep a clause from firing with some bindings.
func (o *oracle) mayStop(s *step, bindings []value) bool {
	var extended [maxSet]value
	for v := range s.vars.each() {
		if s.fresh.has(v) {
			extended[v] = unbound
		} else if extended[v] = bindings[v]; extended[v] == unbound {
			return true
		}
	}
	repeats := s.fresh != 0 && s.vars.count() < len(s.args)
	return repeats || o.lookUp(&s.literal, extended[:]).Count == 0
}

func (o *oracle) extent(v value) extent {
	if int(v) >= len(o.extents) {
		o.calls.Use(o.measure)
	}
	return o.extents[v]
}

// measure catches up with a store, in which arguments come before their terms.
func (o *oracle) measure(store *herbrand.Store) {
	for id := value(len(o.extents)); int(id) < store.Len(); id++ {
		e := extent{store.Size(id), magnitude(store.Sample(store.Root(id)))}
		for _, arg := range store.Args(id) {
			e.magnitude = max(e.magnitude, o.extents[arg].magnitude)
		}
		o.extents = append(o.extents, e)
	}
}

func (o *oracle) newExample(sample *thickness.Sample, place int) *example {
	id := sample.ID(place)
	own := o.extent(id)
	size := own.size + o.world.extent.size
	return &example{
		key:    append([]value{0}, sample.Store().Args(id)...),
		label:  sample.Label(place),
		place:  place,
		size:   own.size + int(min(own.magnitude, 1<<20))/4,
		extent: extent{size, float64(size) + own.magnitude + o.world.extent.magnitude},
	}
}
