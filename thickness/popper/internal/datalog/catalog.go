package datalog

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

// maxLiterals bounds the literals over one list of variables. Their number is
// exponential in the arity, and beyond this the list alone would fill memory.
const maxLiterals = 1 << 20

// catalog lists the literals over one list of typed variables. All skeletons that
// reach that list by the same steps share it.
type catalog struct {
	db     *database
	head   *head
	parent *catalog
	types  []definite.Type
	depths []int
	// available holds the variables that literals may use as inputs: all but the
	// head's outputs that no literal has given yet.
	available variables

	// tests are the literals over available variables, by their bit in a mask. The
	// parent's keep their bits, and a bit that has no test is nil.
	tests []*literal
	words int
	// groups holds the tests that the parent lacks, and origins their origins.
	groups  []*group
	origins []testOrigin
	// mentions holds, for each variable, the tests that mention it.
	mentions []mask

	// introducers are in the order of their rank.
	introducers []*introducer
	ranks       map[string]int
	// pending holds the variables that a later literal may mention although it is
	// no introducer yet.
	pending variables

	children map[string]*catalog
	// filled counts the literals tried, against maxLiterals.
	filled int
	// billed says that the lead explorer has been charged for the catalog. Whoever
	// happened to build it, that is the same on every run.
	billed bool
}

// An origin is the rank of the introducer that a literal would have been one step
// earlier, with that step's variables fresh, or noOrigin.
const noOrigin = -1

type testOrigin struct{ bit, origin int }

// introducer is a literal that makes a variable available.
type introducer struct {
	*literal
	index *index
	keys  []variable
	// depth is that of the variables that it gives, or 0 if depth is unbounded.
	depth        int
	rank, origin int

	extension atomic.Pointer[extension]
}

func newCatalog(db *database, h *head, parent *catalog, types []definite.Type, depths []int, available variables) (*catalog, error) {
	if len(types) > maxVariables {
		return nil, fmt.Errorf("a clause would need more than %d variables: set max_vars", maxVariables)
	}
	c := &catalog{db: db, head: h, parent: parent, types: types, depths: depths, available: available}
	if parent != nil {
		c.tests = slices.Clone(parent.tests)
	}
	args := make([]variable, 0, maxVariables)
	for _, s := range db.signatures {
		if places := s.relations[0].Places; parent == nil || slices.ContainsFunc(places, c.hasNew) {
			c.fill(places, args, false, func(args []variable) { c.addGroup(s, args) })
		}
	}
	if len(types) < db.limits.Vars || available != firstVariables(len(types)) {
		for _, r := range db.relations {
			c.fill(r.Places, args, true, func(args []variable) { c.addIntroducer(r, args) })
			c.addPending(r)
		}
	}
	if c.filled > maxLiterals {
		return nil, fmt.Errorf("the bias allows more than %d literals over %d variables: declare types, or lower max_vars",
			maxLiterals, len(types))
	}
	c.finish()
	return c, nil
}

// hasNew reports whether a variable that the parent could not use fits a place.
func (c *catalog) hasNew(place space.Place) bool {
	for v := range (c.available &^ c.parent.available).each() {
		if c.types[v] == place.Type {
			return true
		}
	}
	return false
}

// fill calls use, in memory that it reuses, with each way to extend args to distinct
// variables of the right types: available ones, or if introducing any that a
// place's role allows.
func (c *catalog) fill(places []space.Place, args []variable, introducing bool, use func([]variable)) {
	if c.filled > maxLiterals {
		return
	}
	if len(args) == len(places) {
		c.filled++
		use(args)
		return
	}
	place, used := places[len(args)], variablesOf(args)
	gives := introducing && place.Role != space.Input
	for i, t := range c.types {
		if v := variable(i); t == place.Type && !used.has(v) && (gives || c.available.has(v)) {
			c.fill(places, append(args, v), introducing, use)
		}
	}
	if gives && c.mayCreate(place.Type, places, args) {
		c.fill(places, append(args, fresh), introducing, use)
	}
}

// mayCreate reports whether a literal that starts with args may create another variable.
func (c *catalog) mayCreate(t definite.Type, places []space.Place, args []variable) bool {
	count, present := len(c.types), slices.Contains(c.types, t)
	for i, v := range args {
		if v == fresh {
			count++
			present = present || places[i].Type == t
		}
	}
	return count < c.db.limits.Vars && (!present || !slices.Contains(c.db.bias.Single, t))
}

// admits reports whether args obey the pins, in the order kept of a symmetric relation.
func (r *relation) admits(args []variable) bool {
	return !slices.ContainsFunc(r.pins, func(pin space.Pin) bool { return int(args[pin.Place]) != pin.HeadPlace }) &&
		!slices.ContainsFunc(r.swaps, func(swap [2]int) bool { return args[swap[0]] > args[swap[1]] })
}

func (c *catalog) addGroup(s *signature, args []variable) {
	if c.parent != nil && variablesOf(args).in(c.parent.available) {
		return
	}
	if !slices.ContainsFunc(s.relations, func(r *relation) bool { return r.admits(args) }) {
		return
	}
	for len(c.tests)%64+len(s.relations) > 64 {
		c.tests = append(c.tests, nil)
	}
	args = slices.Clone(args)
	g := &group{signature: s, args: args, word: len(c.tests) / 64, shift: uint8(len(c.tests) % 64)}
	for _, r := range s.relations {
		var test *literal
		if r.admits(args) {
			test = newLiteral(r, args, c.available)
			g.bits |= 1 << (len(c.tests) % 64)
			c.origins = append(c.origins, testOrigin{len(c.tests), c.originOf(test)})
		}
		c.tests = append(c.tests, test)
	}
	c.groups = append(c.groups, g)
}

func (c *catalog) addIntroducer(r *relation, args []variable) {
	named := variablesOf(args)
	if (named&c.available).count() == len(args) || !r.admits(args) || named == 0 && !r.mayLead {
		return
	}
	l := newLiteral(r, slices.Clone(args), c.available)
	in := &introducer{literal: l, origin: c.originOf(l)}
	if c.db.limits.Depth < definite.Infinite {
		for v := range l.needs.each() {
			in.depth = max(in.depth, c.depths[v])
		}
		if in.depth++; in.depth > c.db.limits.Depth {
			return
		}
	}
	in.index = r.index(l.placesOf(l.variables))
	in.keys = slices.DeleteFunc(slices.Clone(args), func(v variable) bool { return v == fresh })
	c.introducers = append(c.introducers, in)
}

// addPending notes the variables that a literal of r may hold beside one that
// it cannot introduce.
func (c *catalog) addPending(r *relation) {
	for i, place := range r.Places {
		for j, other := range r.Places {
			if i == j || other.Role != space.Input && c.db.limits.Depth >= definite.Infinite {
				continue
			}
			for v, t := range c.types {
				if t == place.Type {
					c.pending |= 1 << v
				}
			}
		}
	}
}

// originOf gives an orderly literal no origin: a later call of it is a different
// call, so passing over the earlier one must not forbid it.
func (c *catalog) originOf(l *literal) int {
	if c.parent == nil || l.relation.orderly() {
		return noOrigin
	}
	args := append(make([]variable, 0, maxVariables), l.args...)
	for i, v := range args {
		if int(v) >= len(c.parent.types) {
			args[i] = fresh
		}
	}
	l.relation.normalise(args, nil)
	if rank, ok := c.parent.rankOf(l.relation, args); ok {
		return rank
	}
	return noOrigin
}

// rankOf finds an introducer.
func (c *catalog) rankOf(r *relation, args []variable) (int, bool) {
	var buffer [40]byte
	rank, ok := c.ranks[string(appendKey(buffer[:0], r, args))]
	return rank, ok
}

func appendKey(to []byte, r *relation, args []variable) []byte {
	return append(binary.AppendUvarint(to, uint64(r.number)), args...)
}

func (c *catalog) finish() {
	slices.SortStableFunc(c.introducers, compareRanks)
	c.ranks = make(map[string]int, len(c.introducers))
	for rank, in := range c.introducers {
		in.rank, c.ranks[string(appendKey(nil, in.relation, in.args))] = rank, rank
	}
	c.words = max(1, wordsFor(len(c.tests)))
	c.mentions = make([]mask, len(c.types))
	for v := range c.mentions {
		c.mentions[v] = make(mask, c.words)
	}
	for bit, test := range c.tests {
		if test != nil {
			for _, v := range test.args {
				c.mentions[v].add(bit)
			}
		}
	}
}

// compareRanks puts shallow introducers first, so that a skeleton gives each
// variable its least depth, and then those that keep tables small.
func compareRanks(a, b *introducer) int {
	late := func(in *introducer) int {
		if in.relation.orderly() {
			return 1
		}
		return 0
	}
	return cmp.Or(a.depth-b.depth, late(a)-late(b), cmp.Compare(a.index.fanOut, b.index.fanOut),
		a.relation.number-b.relation.number, cmp.Compare(a.index.bound, b.index.bound))
}

// complete reports whether the variables include exactly one of each single type.
func (c *catalog) complete() bool {
	return !slices.ContainsFunc(c.db.bias.Single, func(t definite.Type) bool { return !slices.Contains(c.types, t) })
}
