package linear

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// maxParts bounds the terms or atoms that are listed for one head, at about 150
// bytes each. Trying them all would take minutes in any case.
const maxParts = 1 << 20

var errTooManyParts = fmt.Errorf("one clause head allows more than %d body atoms or terms: "+
	"lower max_depth or max_build, or declare types or fewer symbols", maxParts)

// calls lists the atoms of learned predicates that the head in scope allows, in a
// clause of at most room symbols.
func (w *walk) calls(room int) []*part {
	return w.atoms(w.signature.Symbols(lattice.Atoms)[:len(w.bias.Heads)], w.terms(room, true), room)
}

// tests is like calls for the background, which cannot be asked about unknown constants.
func (w *walk) tests(room int) []*part {
	return w.atoms(w.signature.Symbols(lattice.Atoms)[len(w.bias.Heads):], w.terms(room, false), room)
}

// atoms applies predicates to terms, cheapest first.
func (w *walk) atoms(predicates []*lattice.Symbol, terms [][]*part, room int) []*part {
	var atoms []*part
	for _, predicate := range predicates {
		atoms = w.applications(atoms, lattice.Atoms, predicate.Root, choices(terms, predicate), room)
	}
	head := w.scope.head
	slices.SortStableFunc(atoms, func(a, b *part) int { return a.floor.total(head) - b.floor.total(head) })
	return atoms
}

// terms lists by sort the arguments that a body atom may have.
func (w *walk) terms(room int, withHoles bool) [][]*part {
	terms := make([][]*part, w.signature.Sorts())
	for node, n := range w.scope.head.Nodes[1:] {
		terms[n.Sort] = append(terms[n.Sort], w.scope.subterm(int32(node+1)))
	}
	for depth, grown := 0, true; grown && (depth == 0 || w.builds); depth++ {
		shallower := slices.Clone(terms)
		for sort := lattice.Atoms + 1; int(sort) < len(terms); sort++ {
			for _, symbol := range w.signature.Symbols(sort) {
				if (len(symbol.Args) == 0) == (depth == 0) {
					fresh := w.applications(nil, sort, symbol.Root, choices(shallower, symbol), room)
					terms[sort] = append(terms[sort], slices.DeleteFunc(fresh, func(p *part) bool { return p.nesting() < depth })...)
				}
			}
			if depth == 0 && withHoles {
				terms[sort] = w.groupConstants(sort, terms[sort])
			}
		}
		grown = depth == 0 || !slices.EqualFunc(terms, shallower, func(a, b []*part) bool { return len(a) == len(b) })
	}
	return terms
}

func choices(terms [][]*part, symbol *lattice.Symbol) [][]*part {
	byArg := make([][]*part, len(symbol.Args))
	for i, sort := range symbol.Args {
		byArg[i] = terms[sort]
	}
	return byArg
}

// preimages lists the parts of the head in scope that become p when that head is
// instantiated to old, the pattern that it was made from.
func (w *walk) preimages(old *lattice.Pattern, sort lattice.Sort, p *part, room int) []*part {
	if p.node != built {
		return w.nodePreimages(old, p.node, room)
	}
	byArg := make([][]*part, len(p.args))
	for i, argSort := range w.signature.Declared(sort, p.root).Args {
		if byArg[i] = w.preimages(old, argSort, p.args[i], room); len(byArg[i]) == 0 {
			return nil
		}
	}
	return w.applications(nil, sort, p.root, byArg, room)
}

func (w *walk) nodePreimages(old *lattice.Pattern, origin int32, room int) []*part {
	var parts []*part
	for node, n := range w.scope.head.Nodes {
		if n.Origin == origin {
			parts = append(parts, w.scope.subterm(int32(node)))
		}
	}
	n, args := old.Nodes[origin], old.Args(origin)
	if n.Root == lattice.Variable || len(args) > 0 && !w.builds {
		return parts
	}
	byArg := make([][]*part, len(args))
	for i, arg := range args {
		byArg[i] = w.nodePreimages(old, arg, room)
	}
	return w.applications(parts, n.Sort, n.Root, byArg, room)
}

// applications appends what the class allows of a symbol applied to one choice for
// each argument.
func (w *walk) applications(parts []*part, sort lattice.Sort, root herbrand.Root, byArg [][]*part, room int) []*part {
	s := &w.scope
	// In every class a term is ≼ the head, and in the linear class so is an atom.
	bounded := sort != lattice.Atoms || w.class == classes.Linear
	args := make([]*part, 0, len(byArg))
	var extend func(size, builds int, f floor)
	extend = func(size, builds int, f floor) {
		switch {
		case !w.spend(1) || builds > w.maxBuild || bounded && size > s.nodes[0].size || f.total(s.head) > room:
		case len(parts) > maxParts:
			w.err = errTooManyParts
		case len(args) == len(byArg) && sort == lattice.Atoms && w.idle(root, args):
		case len(args) == len(byArg):
			if p := s.apply(sort, root, args); w.spend(3) && p != nil && p.floor.total(s.head) <= room {
				parts = append(parts, p)
			}
		default:
			for _, arg := range byArg[len(args)] {
				args = append(args, arg)
				if s.take(arg, 1) || !bounded {
					extend(size+arg.size, builds+arg.builds, f.plus(arg.floor))
				}
				s.take(arg, -1)
				args = args[:len(args)-1]
			}
		}
	}
	extend(1, 0, floor{symbols: 1})
	return parts
}

// idle reports whether no program of interest has an atom in the body of the head in
// scope. No member of Min has a clause that calls its own head, and the least program
// has no ground atom, which could be dropped, alone or with its clause.
func (w *walk) idle(predicate herbrand.Root, args []*part) bool {
	return !w.ordered && !slices.ContainsFunc(args, usesHead) || w.scope.repeatsHead(predicate, args)
}

func usesHead(p *part) bool { return p.node != built || slices.ContainsFunc(p.args, usesHead) }

// bodies gives slot i, in turn, the head of a clause with each body that takes at least
// one atom from every group, and calls visit.
func (w *walk) bodies(i int, bare clause, groups [][]*part, visit func()) {
	s := &w.slots[i]
	old := s.clause
	b := bodyMaker{walk: w, slot: i, bare: bare, most: w.literalRoom(i), mostCalls: w.maxCalls}
	b.bounded = b.most < w.maxBody
	if s.quota != anyCalls {
		b.mostCalls = 1
	}
	// Room is kept for the calls that come later.
	if s.quota == moreCalls || s.kind == guarded && !slices.ContainsFunc(groups[len(groups)-1], w.isCall) {
		b.most--
	}
	base := len(w.atomStack)
	w.atomStack = append(w.atomStack, make([]*part, min(max(b.most, 0), len(groups)+1))...)
	b.extend(w.atomStack[base:base:len(w.atomStack)], groups[1:], groups[0], tally{}, visit)
	s.clause, w.atomStack = old, w.atomStack[:base]
}

type bodyMaker struct {
	*walk
	slot            int
	bare            clause
	most, mostCalls int
	bounded         bool // by the other slots, and not by the class
}

// tally sums up the atoms of a body.
type tally struct {
	calls, builds int
	floor         floor
}

// extend adds one or more of the atoms to a body, and then goes on with the groups.
func (b *bodyMaker) extend(body []*part, groups [][]*part, atoms []*part, sum tally, visit func()) {
	if len(body)+len(groups) >= b.most {
		b.cutLiterals = b.cutLiterals || len(atoms) > 0 && b.bounded
		return
	}
	if len(atoms) > 0 && b.isCall(atoms[0]) { // a group holds only calls, or none
		if sum.calls++; sum.calls > b.mostCalls {
			return
		}
	}
	for k := 0; k < len(atoms) && b.spend(1); k++ {
		atom := atoms[k]
		sum := tally{sum.calls, sum.builds + atom.builds, sum.floor.plus(atom.floor)}
		symbols := sum.floor.total(b.bare.head)
		if sum.builds > b.maxBuild || symbols > b.symbolRoom(b.slot) {
			continue
		}
		body, rest := append(body, atom), atoms[k+1:]
		if len(groups) > 0 {
			b.extend(body, groups[1:], groups[0], sum, visit)
		} else {
			b.slots[b.slot].clause = clause{b.bare.head, body, sum.calls, symbols, b.bare.serial}
			visit()
		}
		if atom.serial == 0 && hasHole(atom) {
			rest = atoms[k:] // it stands for several atoms
		}
		b.extend(body, groups, rest, sum, visit)
	}
}

func (s *search) isCall(atom *part) bool { return !s.isBackground(atom.root) }

// successors lists, for each atom in the body of a clause, its preimages under the
// head in scope.
func (w *walk) successors(old clause, room int) [][]*part {
	groups := make([][]*part, len(old.body))
	for k, atom := range old.body {
		groups[k] = w.preimages(old.head, lattice.Atoms, atom, room)
	}
	return groups
}
