package datalog

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/internal/calls"
	"github.com/thicket/thicket/thickness/popper/space"
)

// database holds the body modes of a bias as relations over numbered values.
type database struct {
	bias   *space.Bias
	limits space.Limits
	store  *herbrand.Store
	memo   *calls.Memo

	relations  []*relation
	signatures []*signature
	// open holds the computed modes with constants, which only examples can supply.
	open []space.Mode
	// fingerprints finds the listed relations that may equal a new one.
	fingerprints map[int][]*relation

	// deletable says that deleting a literal keeps a clause within the user's
	// constraints, and mergeable that merging two variables of a type keeps it in
	// the space.
	deletable bool
	mergeable map[definite.Type]bool

	// building guards the catalogs, which are made on first use.
	building sync.Mutex
}

func newDatabase(ctx context.Context, bias *space.Bias, background *eval.Program) (*database, error) {
	db := &database{bias: bias, limits: bias.Limits(), store: new(herbrand.Store), fingerprints: map[int][]*relation{}}
	db.memo = calls.New(background, db.store)
	for _, mode := range bias.Body {
		if !background.Defines(mode.Atom.Symbol()) || mode.Atom.SameRoot(bias.Heads[0].Atom) {
			continue
		}
		var err error
		facts, listed := calls.Extension(ctx, background, mode.Atom.Symbol())
		switch {
		case listed:
			err = db.addVariants(variant{mode, db.matching(mode, facts)})
		case slices.ContainsFunc(mode.Places, isConstant):
			db.open = append(db.open, mode)
		default:
			err = db.addVariants(variant{Mode: mode})
		}
		if err != nil {
			return nil, err
		}
	}
	db.organise()
	return db, context.Cause(ctx)
}

// matching returns the values of a mode's places in the facts that match it.
func (db *database) matching(mode space.Mode, facts []*herbrand.Term) *tuples {
	width := len(mode.Places)
	terms, binding := make([]*herbrand.Term, 0, width*len(facts)), make(herbrand.Substitution, width)
	matched := &tuples{width: width}
	for _, fact := range facts {
		if clear(binding); binding.Match(mode.Atom, fact) {
			terms = append(terms, binding...)
			matched.count++
		}
	}
	// Numbering a column at a time keeps its values close, for direct addressing.
	matched.values = make([]value, len(terms))
	for column := range width {
		for i := column; i < len(terms); i += width {
			matched.values[i] = db.store.Add(terms[i])
		}
	}
	distinct, _ := newKeyTable(matched, columnsOf(firstVariables(width)))
	return &distinct.keys
}

func (db *database) addVariants(v variant) error {
	variants, err := db.variantsOf(v)
	for _, v := range variants {
		db.add(v)
	}
	return err
}

// add makes a relation, unless it is empty or another can stand for it.
func (db *database) add(v variant) {
	symbol := v.Atom.Symbol()
	r := &relation{Mode: v.Mode, number: len(db.relations), facts: v.tuples, once: slices.Contains(db.bias.Once, symbol)}
	for _, pin := range db.bias.Pins {
		if pin.Predicate == symbol {
			r.pins = append(r.pins, pin)
		}
	}
	switch {
	case r.facts == nil:
		r.computed = db.relationOf(r.Mode)
	case r.facts.count == 0:
		return
	case !r.once && r.pins == nil && len(db.bias.Constraints) == 0:
		fingerprint, columns := 0, columnsOf(r.places())
		for i := range r.facts.count {
			fingerprint += hashColumns(r.facts.at(i), columns)
		}
		if slices.ContainsFunc(db.fingerprints[fingerprint], r.equivalent) {
			return
		}
		db.fingerprints[fingerprint] = append(db.fingerprints[fingerprint], r)
		r.findSwaps()
	}
	db.relations = append(db.relations, r)
}

// relationOf gives a directed call the evaluator's full patience: the user has said
// that it is a sensible one.
func (db *database) relationOf(mode space.Mode) *calls.Relation {
	r := db.memo.Relation(mode.Atom)
	if !mode.Undirected() {
		r.Steps = eval.DefaultSteps
	}
	return r
}

// organise derives all that depends on the whole list of relations.
func (db *database) organise() {
	db.signatures = nil
	filling := map[string]*signature{}
	for _, r := range db.relations {
		key := fmt.Sprintf("%q %t", typesOf(r.Places), r.computed == nil)
		if filling[key] == nil || len(filling[key].relations) == 64 {
			filling[key] = new(signature)
			db.signatures = append(db.signatures, filling[key])
		}
		filling[key].relations = append(filling[key].relations, r)
	}
	for _, s := range db.signatures {
		s.build()
	}

	bias := db.bias
	headTypes := typesOf(bias.Heads[0].Places)
	db.deletable = !slices.ContainsFunc(bias.Constraints, func(c space.Constraint) bool { return !c.Lasting }) &&
		!slices.ContainsFunc(bias.Single, func(t definite.Type) bool { return !slices.Contains(headTypes, t) })
	db.findMergeable()
	db.findLeaders()
}

// findLeaders marks the relations that can give another its input, as any
// argument of an orderly one may be. A literal of any
// other can wait until it is linked, unless it sets a variable's depth, or the
// user's constraints may call for a literal that is never linked.
func (db *database) findLeaders() {
	inputs := map[definite.Type]bool{}
	for _, r := range db.relations {
		for _, place := range r.Places {
			if place.Role == space.Input || r.orderly() {
				inputs[place.Type] = true
			}
		}
	}
	all := len(inputs) > 0 && db.limits.Depth < definite.Infinite || db.bias.Dialect == space.Aleph && !db.deletable
	for _, r := range db.relations {
		r.mayLead = all || slices.ContainsFunc(r.Places, func(place space.Place) bool { return inputs[place.Type] })
	}
}

// findMergeable leaves out the types of which a true literal may hold one value
// twice: merging its variables would repeat one, which Popper does not allow.
func (db *database) findMergeable() {
	db.mergeable = map[definite.Type]bool{}
	if len(db.bias.Constraints) > 0 {
		return
	}
	for _, r := range db.relations {
		for i, place := range r.Places {
			ok, seen := db.mergeable[place.Type]
			ok = ok || !seen
			for j := 0; j < i && ok && db.bias.Dialect == space.Popper; j++ {
				ok = r.Places[j].Type != place.Type || !r.mayRepeat(i, j)
			}
			db.mergeable[place.Type] = ok
		}
	}
}

func typesOf(places []space.Place) []definite.Type {
	types := make([]definite.Type, len(places))
	for i, place := range places {
		types[i] = place.Type
	}
	return types
}
