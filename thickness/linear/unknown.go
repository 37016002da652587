package linear

import (
	"cmp"
	"errors"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// A task that declares no symbols has every element of its lists for a constant, and
// most bodies then differ only in which of those they pass on. So a call first gets an
// unknown constant, which equals nothing. If that leads to no program, neither does a
// real constant. The walk tells real constants apart only at the places where it matters
// which one it is: see assumeEach and divide.

// fewestGrouped is the number of constants from which trying an unknown one pays.
const fewestGrouped = 3

// errInconclusive ends a count in which an unknown constant has not been refuted. Its branches
// overlap, so the count starts again with each real constant.
var errInconclusive = errors.New("every constant has to be tried")

// choice holds constants of one sort that are not in a head.
type choice struct {
	sort      lattice.Sort
	constants []herbrand.Root
}

// unknown is an unknown constant in use, with the constants that it stands for. It has none
// while an equation has taken its place.
type unknown struct {
	root   herbrand.Root
	values []herbrand.Root
}

func (w *walk) unknown(root herbrand.Root) *unknown {
	return &w.unknowns[w.store.Sample(root).Index()]
}

// groupConstants puts one hole in place of the built constants that end a list of terms.
func (w *walk) groupConstants(sort lattice.Sort, terms []*part) []*part {
	first := slices.IndexFunc(terms, func(p *part) bool { return p.node == built })
	// These two ask whether a term is in the head, which depends on the constant.
	if first < 0 || len(terms)-first < fewestGrouped || w.overloaded || w.class == classes.Hereditary {
		return terms
	}
	hole := *terms[first]
	hole.choice = &choice{sort: sort}
	for _, constant := range terms[first:] {
		hole.choice.constants = append(hole.choice.constants, constant.root)
	}
	return append(terms[:first], &hole)
}

func hasHole(p *part) bool { return p.choice != nil || slices.ContainsFunc(p.args, hasHole) }

// withOwnHoles copies a part so that each hole in it can be filled on its own.
func withOwnHoles(p *part, holes *[]*part) *part {
	if !hasHole(p) {
		return p
	}
	own := *p
	own.args = make([]*part, len(p.args))
	for i, arg := range p.args {
		own.args[i] = withOwnHoles(arg, holes)
	}
	if p.choice != nil {
		*holes = append(*holes, &own)
	}
	return &own
}

// compareFillings orders two copies of a part by the constants in their holes.
func compareFillings(a, b *part) int {
	return cmp.Or(int(a.root-b.root), slices.CompareFunc(a.args, b.args, compareFillings))
}

// fillHoles goes on from a slot whose body has just been decided, with each filling
// of its holes that may lead to a program.
func (w *walk) fillHoles(s *slot) {
	open := s.body
	if !slices.ContainsFunc(open, func(atom *part) bool { return atom.serial == 0 }) {
		w.afterCalling(s, 0)
		return
	}
	var holes []*part
	own, named := make([]*part, len(open)), make([]*part, len(open))
	for k, atom := range open {
		own[k] = withOwnHoles(atom, &holes)
	}
	w.fill(holes, func() {
		for k := range own {
			// A body is a set, so copies of one atom are filled in ascending order only.
			if k > 0 && len(w.unknowns) == 0 && open[k-1] == open[k] && open[k].serial == 0 && compareFillings(own[k-1], own[k]) >= 0 {
				return
			}
			named[k] = w.namedAtom(s.serial, own[k])
		}
		s.body = named
		w.afterCalling(s, 0)
	})
	s.body = open
}

func (w *walk) fill(holes []*part, visit func()) {
	if w.err != nil {
		return
	}
	if len(holes) == 0 {
		visit()
		return
	}
	hole, n := holes[0], len(w.unknowns)
	try := func(root herbrand.Root) {
		hole.root, hole.constant = root, w.store.Build(root)
		w.fill(holes[1:], visit)
	}
	w.unknowns = append(w.unknowns, unknown{w.signature.Unknown(hole.choice.sort, n), hole.choice.constants})
	try(w.unknowns[n].root)
	w.unknowns, w.unsure = w.unknowns[:n], 0
	if n == 0 && errors.Is(w.err, errInconclusive) {
		w.err = nil
		for _, root := range hole.choice.constants {
			try(root)
		}
	}
}

// fillIn goes on from a leaf that has been reached with unknown constants.
func (w *walk) fillIn() {
	k := slices.IndexFunc(w.unknowns, func(u unknown) bool { return u.values != nil })
	switch {
	case w.ordered:
		w.err = errInconclusive
	case k < 0:
		w.covered()
	default:
		for _, value := range w.unknowns[k].values {
			w.assuming(lattice.Equation{Unknown: w.unknowns[k].root, Value: value}, func() { w.cover(0) })
		}
	}
}
