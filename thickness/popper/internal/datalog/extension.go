package datalog

import (
	"fmt"
	"slices"
)

// extension is what follows from adding one introducer to any skeleton of a catalog.
type extension struct {
	catalog *catalog
	// step is the introducer with its new variables numbered.
	step *literal
	// created holds the variables that the step creates.
	created variables
	// tests and introducers hold the literals of catalog that may follow the step.
	tests, introducers mask
}

// extend returns the extension by the introducer of the given rank.
func (c *catalog) extend(rank int) (*extension, error) {
	in := c.introducers[rank]
	if e := in.extension.Load(); e != nil {
		return e, nil
	}
	c.db.building.Lock()
	defer c.db.building.Unlock()
	child, args, err := c.child(in)
	if err != nil {
		return nil, err
	}
	e := &extension{catalog: child, step: newLiteral(in.relation, args, c.available)}
	e.created = e.step.variables &^ in.variables
	e.admitFollowers(rank)
	in.extension.Store(e)
	return e, nil
}

// child returns the catalog after an introducer, and the introducer's arguments in it.
func (c *catalog) child(in *introducer) (*catalog, []variable, error) {
	types, depths, args := slices.Clone(c.types), slices.Clone(c.depths), slices.Clone(in.args)
	for i, v := range args {
		switch {
		case v == fresh:
			args[i] = variable(len(types))
			types, depths = append(types, in.relation.Places[i].Type), append(depths, in.depth)
		case !c.available.has(v):
			depths[v] = in.depth
		}
	}
	available := c.available | variablesOf(args)
	key := fmt.Sprintf("%q %d %d", types[len(c.types):], in.depth, available)
	if c.children[key] == nil {
		child, err := newCatalog(c.db, c.head, c, types, depths, available)
		if err != nil {
			return nil, nil, err
		}
		if c.children == nil {
			c.children = map[string]*catalog{}
		}
		c.children[key] = child
	}
	return c.children[key], args, nil
}

// admitFollowers gives each clause one skeleton, the one that takes the introducer
// of least rank at every step: what would have ranked lower may not follow.
func (e *extension) admitFollowers(rank int) {
	c := e.catalog
	e.tests, e.introducers = make(mask, c.words), make(mask, wordsFor(len(c.introducers)))
	for bit, test := range c.tests {
		if test != nil && !e.excludes(test) {
			e.tests.add(bit)
		}
	}
	for _, test := range c.origins {
		if test.origin != noOrigin && test.origin < rank {
			e.tests.remove(test.bit)
		}
	}
	for i, in := range c.introducers {
		if (in.origin == noOrigin || in.origin >= rank) && !e.excludes(in.literal) {
			e.introducers.add(i)
		}
	}
}

// excludes reports whether no least clause has l beside the step. If the two agree
// on a key, their other variables have equal values, and merging two of those
// gives an equivalent clause with fewer variables.
func (e *extension) excludes(l *literal) bool {
	r := l.relation
	if r != e.step.relation {
		return false
	}
	agreed := agreement(l.args, e.step.args)
	if r.once || agreed == r.places() {
		return true
	}
	heads := e.catalog.head.variables()
	for i := range (r.places() &^ agreed).each() {
		if e.catalog.db.mergeable[r.Places[i].Type] && (!heads.has(l.args[i]) || !heads.has(e.step.args[i])) {
			return r.index(agreed).functional
		}
	}
	return false
}
