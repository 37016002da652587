package parser

import "github.com/thicket/thicket/herbrand"

// constants makes terms, sharing the names and small integers among them.
type constants struct {
	arena    herbrand.Arena
	names    map[string]*name
	integers []*herbrand.Term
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
)

func (c *constants) name(text []byte) *name {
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
	for i := len(elements) - 1; i >= 0; i-- {
		tail = c.arena.Apply(herbrand.ConsSymbol(), elements[i], tail)
	}
	return tail
}
