package moded

import (
	"slices"

	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// settle goes through the generalisations of a draft's facts, from place i on. The
// draft has all its clauses, its rules are finished, and it proves every positive
// example. The result says whether a consistent program was met.
func (w *walk) settle(d draft, i int) bool {
	if i == len(d.facts) {
		return w.record(d)
	}
	s := settler{walk: w, draft: d, place: i}
	recursive := w.framework.background.anyOpen || slices.ContainsFunc(d.rules, func(r draftRule) bool { return r.lastOpen >= 0 })
	s.interacts, s.greedy = recursive, w.least && (i == len(d.facts)-1 || !recursive)
	f, found := d.facts[i], false
	for size := f.fewestSymbols; size != lattice.NoShape && size-f.fewestSymbols <= w.spareSymbols(d) && !w.stopped(); {
		most := size
		if !w.least {
			most = definite.Infinite
		}
		size = f.pattern.ViableShapes(definite.Infinite, size, most, s.viable, func(labels []lattice.Label) bool {
			found = s.settleShape(labels) || found
			return !w.stopped()
		})
		if found && s.greedy {
			break
		}
	}
	return found
}

// settler chooses the generalisation of one fact: first a shape, and then what
// stands at each of the shape's leaves.
type settler struct {
	*walk
	draft draft
	place int
	// interacts means that rules may build on what the fact proves.
	interacts bool
	// greedy means that the least choice that is consistent is the only one to try.
	greedy bool

	shape  []lattice.Label
	leaves []leaf
}

func (s *settler) fact() draftFact { return s.draft.facts[s.place] }

// atom returns the shape with the choices made at the leaves that pass a test.
func (s *settler) atom(chosen func(k int) bool) id {
	pattern, position, k := s.fact().pattern, 0, 0
	var read func(node int32) id
	read = func(node int32) id {
		label := s.shape[position]
		if k < len(s.leaves) && s.leaves[k].position == position {
			if chosen(k) && s.leaves[k].choice != keep {
				label = lattice.Label(len(pattern.Nodes) + s.leaves[k].choice)
			}
			k++
		}
		if position++; label != lattice.Keep {
			return s.variable(int(label))
		}
		first := len(s.scratch)
		for _, arg := range pattern.Args(node) {
			term := read(arg)
			s.scratch = append(s.scratch, term)
		}
		return s.buildFrom(pattern.Nodes[node].Root, first)
	}
	_ = s.budget.Spend(len(s.shape))
	return read(0)
}

// with returns the draft with a generalisation in place of the fact, unless that
// is already too general.
func (s *settler) with(atom id) (draft, bool) {
	f := s.newFact(atom)
	if !s.sound(f) || s.matchesAny(f, s.fact().avoided) {
		return draft{}, false
	}
	d, ok := s.draft.narrowed(f.witnesses)
	d.facts = replaced(d.facts, s.place, draftFact{fact: f, settled: true})
	return d, ok && s.admits(d) && (!s.interacts || !s.refuted(d))
}

// viable reports false if a shape, and so any more general one, is outside the class
// or matches a negative example.
func (s *settler) viable(shape []lattice.Label) bool {
	s.shape, s.leaves = shape, s.leaves[:0]
	return !s.stopped() && s.sound(s.newFact(s.atom(nil)))
}

func (s *settler) settleShape(shape []lattice.Label) bool {
	if s.shape = shape; !s.findLeaves() {
		return false
	}
	d, ok := s.with(s.atom(func(int) bool { return false }))
	if !ok {
		return false
	}
	plain := d.facts[s.place]
	q := s.predicate(plain.head)
	t := tally{goal: -1, slack: s.psizeAt(plain.head, q.inputs) - s.psizeAt(plain.head, q.outputs)}
	for _, l := range s.leaves {
		if l.input {
			t.most++
		} else {
			t.slack += max(l.size, 0)
		}
	}
	if !s.least {
		return s.choose(0, t)
	}
	found := false
	for t.goal = t.most; t.goal >= plain.variables && (!found || !s.greedy); t.goal-- {
		found = s.choose(0, t) || found
	}
	return found
}
