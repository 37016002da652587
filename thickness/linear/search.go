package linear

import (
	"cmp"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// search holds what lasts from one call to the next.
type search struct {
	*framework
	sample  *thickness.Sample
	store   *herbrand.Store
	options thickness.Options

	signature *lattice.Signature
	// overloaded says that some function symbol is declared for two types, and
	// builds that a body can therefore, or by max_build, hold a compound of its own.
	overloaded, builds bool
	manyConstants      bool // in some sort
	// smallestHead and smallestAtom are the fewest symbols of a head and of a body atom.
	smallestHead, smallestAtom, smallestArity int

	taken     int           // the examples that are in the two lists
	positives []herbrand.ID // smallest first
	negatives []herbrand.ID // the latest to have refuted a program first

	// No consistent program has fewer clauses than level or, with that many, fewer
	// body atoms than bodyAtoms.
	level, bodyAtoms int
	// lastPass is the steps of the latest whole pass of Least, at lastTaken examples.
	lastPass  int64
	lastTaken int

	kept       kept
	finalists  finalists
	background background
	prover     prover
	// A count allows more body atoms than the least program can have, so each has its own.
	leastMemos, countMemos memos
	scope                  scope
	counter                *lattice.Counter
}

func (f *framework) NewSearch(sample *thickness.Sample, options thickness.Options) thickness.Search {
	s := &search{framework: f, sample: sample, store: sample.Store(), options: options, level: 1, smallestArity: definite.Infinite}
	s.signature = lattice.NewSignature(s.store, f.bias)
	s.scope.search, s.counter = s, lattice.NewCounter(s.signature)

	declared := map[herbrand.Root]bool{}
	for sort := lattice.Atoms + 1; int(sort) < s.signature.Sorts(); sort++ {
		constants := 0
		for _, symbol := range s.signature.Symbols(sort) {
			s.overloaded = s.overloaded || len(symbol.Args) > 0 && declared[symbol.Root]
			declared[symbol.Root] = true
			if len(symbol.Args) > 0 {
				s.smallestArity = min(s.smallestArity, len(symbol.Args))
			} else {
				constants++
			}
		}
		s.manyConstants = s.manyConstants || constants >= fewestGrouped
	}
	s.builds = s.overloaded || f.maxBuild > 0

	s.smallestHead, s.smallestAtom = f.bias.FewestSymbols()
	for _, predicate := range s.signature.Symbols(lattice.Atoms)[len(f.bias.Heads):] {
		s.background.predicates = append(s.background.predicates, predicate.Root)
	}
	return s
}

// takeExamples catches up with the sample.
func (s *search) takeExamples() {
	if s.taken == s.sample.Len() {
		return
	}
	var negatives []herbrand.ID
	for ; s.taken < s.sample.Len(); s.taken++ {
		if id := s.sample.ID(s.taken); s.sample.Label(s.taken) {
			s.positives = append(s.positives, id)
		} else {
			negatives = append(negatives, id)
		}
	}
	bySize := func(a, b herbrand.ID) int { return cmp.Or(s.store.Size(a)-s.store.Size(b), int(a-b)) }
	slices.SortFunc(s.positives, bySize)
	slices.SortFunc(negatives, bySize)
	s.negatives = append(s.negatives, negatives...)
}
