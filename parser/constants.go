package parser

import (
	"encoding/binary"

	"github.com/thicket/thicket/herbrand"
)

// constants makes terms, sharing the names and small integers among them.
type constants struct {
	arena    herbrand.Arena
	names    map[string]*name
	integers []*herbrand.Term
	// recent, indexed by slotOf, answers most look-ups in a third of the time of names.
	recent [1 << recentBits]*name
}

// name caches what has been made of one name.
type name struct {
	text string
	term *herbrand.Term
	// symbol is the one last applied, and arity is its arity, or 0.
	symbol herbrand.Symbol
	arity  int
}

const (
	// cachedNames bounds the cache, so that an endless stream needs no more memory.
	cachedNames    = 1 << 16
	cachedIntegers = 1 << 16
	recentBits     = 11
)

func (c *constants) name(text []byte) *name {
	recent := &c.recent[slotOf(text)]
	if *recent == nil || (*recent).text != string(text) {
		*recent = c.intern(text)
	}
	return *recent
}

// slotOf hashes the two ends of a name.
func slotOf(text []byte) uint64 {
	var ends uint64
	switch n := len(text); {
	case n >= 8:
		ends = 31*binary.LittleEndian.Uint64(text) + binary.LittleEndian.Uint64(text[n-8:])
	case n >= 4:
		ends = uint64(binary.LittleEndian.Uint32(text))<<32 | uint64(binary.LittleEndian.Uint32(text[n-4:]))
	case n > 0:
		ends = uint64(text[0])<<16 | uint64(text[n/2])<<8 | uint64(text[n-1])
	}
	return (ends + uint64(len(text))) * 0x9e3779b97f4a7c15 >> (64 - recentBits)
}

func (c *constants) intern(text []byte) *name {
	if n := c.names[string(text)]; n != nil {
		return n
	}
	if c.names == nil || len(c.names) == cachedNames {
		c.names = map[string]*name{}
	}
	n := &name{text: string(text)}
	c.names[n.text] = n
	return n
}

// apply returns the name applied to args, or alone if there are none.
func (c *constants) apply(n *name, args ...*herbrand.Term) *herbrand.Term {
	if len(args) == 0 {
		if n.term == nil {
			n.term = herbrand.Name(n.text)
		}
		return n.term
	}
	if n.arity != len(args) {
		n.symbol, n.arity = herbrand.NewSymbol(n.text, len(args)), len(args)
	}
	return c.arena.Apply(n.symbol, args...)
}

func (c *constants) compound(text string, args ...*herbrand.Term) *herbrand.Term {
	return c.apply(c.name([]byte(text)), args...)
}

// integer takes a value that is not negative.
func (c *constants) integer(value int64) *herbrand.Term {
	if value >= cachedIntegers {
		return c.arena.Int(value)
	}
	if missing := int(value) + 1 - len(c.integers); missing > 0 {
		c.integers = append(c.integers, make([]*herbrand.Term, missing)...)
	}
	if c.integers[value] == nil {
		c.integers[value] = herbrand.Int(value)
	}
	return c.integers[value]
}

func (c *constants) list(elements []*herbrand.Term, tail *herbrand.Term) *herbrand.Term {
	return c.arena.PartialList(elements, tail)
}
