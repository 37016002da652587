package moded

import (
	"math/big"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
)

// focus holds the places of the examples that have refuted a draft. Most drafts
// are tried on these alone, which can only prune less.
type focus struct {
	positives []int // smallest first, since a small goal has few proofs to try
	negatives []int // the latest to refute a draft first
	// used holds the examples that have pruned in other ways.
	used map[int]bool
}

// places returns the examples on which all pruning so far rests.
func (f *focus) places() []int {
	places := slices.Concat(f.positives, f.negatives)
	for place := range f.used {
		places = append(places, place)
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// examples holds a copy of a sample in a search's own store.
type examples struct {
	sample *thickness.Sample
	focus  *focus

	// possible has a bit for each of the background's witnesses that the examples allow.
	possible *big.Int

	// complete and consistent hold the meanings of programs that prove all the positive
	// examples, and of those that also prove no negative one.
	complete, consistent map[id]bool

	// generic holds the first examples with variables for their foreign constants, and
	// noneBlind means that a positive one of them matches a negative example.
	generic   []clause
	noneBlind bool

	atoms           []id  // by place
	copies          []id  // by the sample's ID
	positives       []int // smallest first
	negatives       []int // in order of arrival
	negativesBySize []int
}

// readSample copies the examples that are new.
func (e *engine) readSample() {
	if len(e.atoms) == e.sample.Len() {
		return
	}
	e.complete, e.consistent = map[id]bool{}, map[id]bool{}
	source := e.sample.Store()
	e.copies = append(e.copies, make([]id, source.Len()-len(e.copies))...)
	for place := len(e.atoms); place < e.sample.Len(); place++ {
		atom := e.copyTerm(source, e.sample.ID(place))
		e.atoms = append(e.atoms, atom)
		e.largest = max(e.largest, e.psize(atom))
		if e.sample.Label(place) {
			e.positives = append(e.positives, place)
			e.dropWitnesses(place)
		} else {
			e.negatives, e.negativesBySize = append(e.negatives, place), append(e.negativesBySize, place)
		}
	}
	slices.SortFunc(e.positives, e.bySize)
	slices.SortFunc(e.negativesBySize, e.bySize)
	if len(e.focus.positives) == 0 {
		e.focus.positives = []int{e.positives[0]}
	}
}

// dropWitnesses rules out each J whose inequality a positive example breaks, since
// every atom that a program proves satisfies that of its J.
func (e *engine) dropWitnesses(place int) {
	atom, target := e.atoms[place], e.framework.Heads[0]
	for i, w := range e.framework.background.witnesses {
		if e.possible.Bit(i) == 1 && e.psizeAt(atom, w[target].J) < e.psizeAt(atom, e.predicate(atom).outputs) {
			e.possible = new(big.Int).SetBit(e.possible, i, 0)
			e.focus.used[place] = true
		}
	}
}

func (e *engine) copyTerm(source *herbrand.Store, x id) id {
	if e.copies[x] == unknown {
		root, first := e.RootOf(source.Sample(source.Root(x))), len(e.scratch)
		for _, arg := range source.Args(x) {
			copied := e.copyTerm(source, arg)
			e.scratch = append(e.scratch, copied)
		}
		e.copies[x] = e.buildFrom(root, first)
	}
	return e.copies[x]
}

func (e *engine) bySize(a, b int) int {
	if order := e.Size(e.atoms[a]) - e.Size(e.atoms[b]); order != 0 {
		return order
	}
	return a - b
}

// firstWrong returns the index among places of the first example that a
// table is seen to get wrong, or -1.
func (e *engine) firstWrong(t *table, places []int) int {
	for i, place := range places {
		if proved := len(e.ask(t, e.atoms[place])) > 0; e.tired && !proved {
			break
		} else if proved != e.sample.Label(place) {
			return i
		}
	}
	return -1
}

// unproved returns a positive example that a table misses, if there is one
// in the focus or, when thorough, anywhere.
func (e *engine) unproved(t *table, thorough bool) (id, bool) {
	if i := e.firstWrong(t, e.focus.positives); i >= 0 {
		return e.atoms[e.focus.positives[i]], true
	}
	if thorough {
		if i := e.firstWrong(t, e.positives); i >= 0 {
			place := e.positives[i]
			e.focusOn(place)
			return e.atoms[place], true
		}
	}
	return unknown, false
}

func (e *engine) focusOn(positive int) {
	if at, known := slices.BinarySearchFunc(e.focus.positives, positive, e.bySize); !known {
		e.focus.positives = slices.Insert(e.focus.positives, at, positive)
	}
}

// unprovedBy is a thorough unproved, for a finished hypothesis with the given meaning.
func (e *engine) unprovedBy(meaning id) (goal id, found bool) {
	if !e.complete[meaning] {
		if goal, found = e.unproved(&e.exact, true); !found && !e.tired {
			e.complete[meaning] = true
		}
	}
	return goal, found
}

// provesNegative is like unproved, for a negative example that the hypothesis proves.
func (e *engine) provesNegative(thorough bool) bool {
	negatives := e.focus.negatives
	if i := e.firstWrong(&e.exact, negatives); i >= 0 {
		place := negatives[i]
		copy(negatives[1:], negatives[:i])
		negatives[0] = place
		return true
	}
	if thorough {
		// A focus example that tired the prover must not hide the small ones.
		e.exact.clear()
		e.tired = false
		if i := e.firstWrong(&e.exact, e.negativesBySize); i >= 0 {
			place := e.negativesBySize[i]
			e.focus.negatives = slices.Insert(slices.DeleteFunc(negatives, func(p int) bool { return p == place }), 0, place)
			return true
		}
	}
	return false
}
