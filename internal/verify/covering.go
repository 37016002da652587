package verify

import (
	"errors"
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes"
)

const (
	// coveringTerms fill the input and the output of p/2 in the clauses tried.
	coveringTerms = "X, Y, Z, [], a, [X|Y], [Y|Z], [X|X]"
	// coveringVariables are those among them, and sizesTried the sizes given to each.
	coveringVariables, sizesTried = 3, 4
	// twoAtomBodies is how many clauses with two body atoms are drawn at depth 1.
	twoAtomBodies = 4000
)

// separating is naive reverse, whose call of append takes an input that it builds.
const separating = `
	reverse([], []).
	reverse([X|Xs], Ys) :- reverse(Xs, Zs), append(Zs, [X], Ys).
	append([], Ys, Ys).
	append([X|Xs], Ys, [X|Zs]) :- append(Xs, Ys, Zs).`

// coveringInclusion tries all clauses with at most one body atom over a few terms,
// and random ones with two.
func (p parts) coveringInclusion(r *run) error {
	var atoms []*herbrand.Term
	for _, input := range terms(coveringTerms) {
		for _, output := range terms(coveringTerms) {
			atoms = append(atoms, herbrand.Compound("p", input, output))
		}
	}
	var clauses []herbrand.Clause
	for _, head := range atoms {
		clauses = append(clauses, herbrand.Clause{Head: head})
		for _, atom := range atoms {
			clauses = append(clauses, herbrand.Clause{Head: head, Body: []*herbrand.Term{atom}})
		}
	}
	draw := func() *herbrand.Term { return atoms[r.random.IntN(len(atoms))] }
	for range twoAtomBodies * r.depth {
		clauses = append(clauses, herbrand.Clause{Head: draw(), Body: []*herbrand.Term{draw(), draw()}})
	}
	modes := herbrand.Modes{atoms[0].Symbol(): {herbrand.In, herbrand.Out}}
	for _, c := range clauses {
		covering, moded, err := p.classesOf(r, []herbrand.Clause{c}, modes)
		if err != nil {
			return err
		}
		if covering && (!moded || !meetsDefinition11(c)) {
			return fmt.Errorf("%v, with the mode p(+,-), is linearly-covering but not linearly-moded", c)
		}
	}
	covering, moded, err := p.classesOf(r, program(separating), herbrand.Modes{
		herbrand.NewSymbol("reverse", 2): {herbrand.In, herbrand.Out},
		herbrand.NewSymbol("append", 3):  {herbrand.In, herbrand.In, herbrand.Out},
	})
	if err == nil && (covering || !moded) {
		err = errors.New("naive reverse should be linearly-moded and not linearly-covering")
	}
	return err
}

func (p parts) classesOf(r *run, clauses []herbrand.Clause, modes herbrand.Modes) (covering, moded bool, err error) {
	err = r.count()
	accepts := func(class classes.Class) bool {
		_, refusal := p.classify(class, r.ctx, clauses, modes)
		if _, rejected := errors.AsType[*classes.Rejection](refusal); !rejected {
			err = errors.Join(err, refusal)
		}
		return refusal == nil
	}
	covering, moded = accepts(classes.LinearlyCovering), accepts(classes.LinearlyModed)
	return covering, moded, err
}

// meetsDefinition11 tests a clause of p(+,-) with J = {1}, in both orders of its
// body, on each way to give the variables small sizes.
func meetsDefinition11(c herbrand.Clause) bool {
	reversed := slices.Clone(c.Body)
	slices.Reverse(reversed)
	return holdsForSizes(c.Head, c.Body, nil) || holdsForSizes(c.Head, reversed, nil)
}

func holdsForSizes(head *herbrand.Term, body []*herbrand.Term, sizes []int) bool {
	if len(sizes) < coveringVariables {
		for size := range sizesTried {
			if !holdsForSizes(head, body, append(sizes, size)) {
				return false
			}
		}
		return true
	}
	for _, atom := range body {
		if psize(atom.Arg(0), sizes) > psize(head.Arg(0), sizes) {
			return false
		}
		if psize(atom.Arg(0), sizes) < psize(atom.Arg(1), sizes) {
			return true // what follows may assume otherwise
		}
	}
	return psize(head.Arg(0), sizes) >= psize(head.Arg(1), sizes)
}

// psize is Definition 8, with a size for each variable.
func psize(t *herbrand.Term, sizes []int) int {
	n := 0
	for part := range t.Subterms() {
		if part.IsVar() {
			n += sizes[part.Index()]
		} else if !part.IsNil() {
			n++
		}
	}
	return n
}
