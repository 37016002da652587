package datalog

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

// head is one form of head, with the examples that match it as values of its variables.
type head struct {
	space.Mode
	// given holds the variables that a body may use as inputs from the start, and
	// required those that it must mention.
	given, required variables
	catalog         *catalog

	// rowOf holds the row in positives of each positive example, or -1.
	positives tuples
	rowOf     []int32
	// negativePlaces holds the place in the sample of each row of negatives.
	negatives      tuples
	negativePlaces []int32
	// working lists the negatives that have refuted a clause, the latest first.
	working []int
	// checked counts the negatives that every kept clause is known to miss.
	checked int
	// seen counts the examples read.
	seen int
}

func (h *head) variables() variables { return firstVariables(len(h.Places)) }

func (h *head) positive(example int) ([]value, bool) {
	if h.rowOf[example] < 0 {
		return nil, false
	}
	return h.positives.at(int(h.rowOf[example])), true
}

func newHead(mode space.Mode, bias *space.Bias) *head {
	h := &head{Mode: mode}
	h.positives.width, h.negatives.width = len(mode.Places), len(mode.Places)
	for v, place := range mode.Places {
		if place.Role != space.Output {
			h.given |= 1 << v
		}
	}
	switch {
	case bias.Dialect == space.Aleph:
		h.required = h.variables() &^ h.given
	case !bias.NonDatalog:
		h.required = h.variables()
	}
	for _, v := range bias.Required {
		h.required |= 1 << v
	}
	return h
}

// possible reports whether the head alone is within the bounds on variables.
func (h *head) possible(db *database) bool {
	types := typesOf(h.Places)
	return len(types) <= db.limits.Vars && !slices.ContainsFunc(db.bias.Single, func(t definite.Type) bool {
		first := slices.Index(types, t)
		return first >= 0 && slices.Contains(types[first+1:], t)
	})
}

// examples holds a sample as the rows of every head that a positive matches.
type examples struct {
	db     *database
	sample *thickness.Sample
	heads  []*head
	// positivePlaces holds the place in the sample of each positive.
	positivePlaces []int
	seen           int

	known map[string]bool // the heads, by their text and places
	// values holds, by a term's number in the sample, its value plus 1.
	values []value
}

// update reads the new examples. It returns the new positives as tuples of each
// head mode.
func (e *examples) update() ([]variant, error) {
	e.values = append(e.values, make([]value, e.sample.Store().Len()-len(e.values))...)
	first := len(e.positivePlaces)
	for ; e.seen < e.sample.Len(); e.seen++ {
		if e.sample.Label(e.seen) {
			e.positivePlaces = append(e.positivePlaces, e.seen)
		}
	}
	var arrivals []variant
	for _, mode := range e.db.bias.Heads {
		arrived, row := variant{mode, &tuples{width: len(mode.Places)}}, make([]value, len(mode.Places))
		for _, place := range e.positivePlaces[first:] {
			if e.match(mode.Atom, place, row) {
				arrived.tuples.add(row)
			}
		}
		if err := e.addHeads(arrived); err != nil {
			return nil, err
		}
		arrivals = append(arrivals, arrived)
	}
	for _, h := range e.heads {
		e.read(h)
	}
	return arrivals, nil
}

func (e *examples) addHeads(arrived variant) error {
	variants, err := e.db.variantsOf(arrived)
	for _, v := range variants {
		if key := modeKey(v.Mode); !e.known[key] {
			e.known[key] = true
			if h := newHead(v.Mode, e.db.bias); h.possible(e.db) {
				e.heads = append(e.heads, h)
			}
		}
	}
	return err
}

func modeKey(mode space.Mode) string {
	key := mode.Atom.String()
	for _, place := range mode.Places {
		key += "\x00" + string(place.Type) + string(rune(place.Role))
	}
	return key
}

func (e *examples) read(h *head) {
	row := make([]value, len(h.Places))
	negatives := e.sample.Len() - e.sample.Positives() - h.negatives.count
	h.negatives.values = slices.Grow(h.negatives.values, negatives*len(row))
	h.negativePlaces = slices.Grow(h.negativePlaces, negatives)
	for ; h.seen < e.seen; h.seen++ {
		matches := e.match(h.Atom, h.seen, row)
		switch positive := e.sample.Label(h.seen); {
		case positive && matches:
			h.rowOf = append(h.rowOf, int32(h.positives.count))
			h.positives.add(row)
		case positive:
			h.rowOf = append(h.rowOf, -1)
		case matches:
			h.negativePlaces = append(h.negativePlaces, int32(h.seen))
			h.negatives.add(row)
		}
	}
}

// match puts in row the values that take pattern to the example at a place.
func (e *examples) match(pattern *herbrand.Term, place int, row []value) bool {
	var bound variables
	return e.matchTerm(pattern, e.sample.ID(place), row, &bound)
}

func (e *examples) matchTerm(pattern *herbrand.Term, id herbrand.ID, row []value, bound *variables) bool {
	store := e.sample.Store()
	if pattern.IsVar() {
		if e.values[id] == 0 {
			e.values[id] = e.db.store.Add(store.Term(id)) + 1
		}
		v, found := variable(pattern.Index()), e.values[id]-1
		agrees := !bound.has(v) || row[v] == found
		row[v], *bound = found, *bound|1<<v
		return agrees
	}
	if !pattern.SameRoot(store.Sample(store.Root(id))) {
		return false
	}
	for i, arg := range pattern.Args() {
		if !e.matchTerm(arg, store.Arg(id, i), row, bound) {
			return false
		}
	}
	return true
}
