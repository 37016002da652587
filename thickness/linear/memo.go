package linear

import (
	"encoding/binary"
	"math/bits"
	"strconv"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// A walk meets the same rules and goals again and again, in other company. So heads and
// body atoms get serial numbers, and what one of them does with a goal is remembered.

// serial names a head, or an atom together with its head. It is 0 for one without a name.
type serial int32

// memos holds the named heads and atoms, and what is remembered of them.
type memos struct {
	heads   map[string]clause
	atoms   map[string]*part
	serials serial
	held    int // roughly, the nodes and parts in all of this
	key     []byte

	instances  memo[herbrand.ID] // by atom and goal
	widenings  memo[widening]    // by head and goal
	successors memo[[]*part]     // by atom, wider head and room
	calls      memo[[]*part]     // by head and room
}

// mostHeld keeps the memos to some tens of megabytes.
const mostHeld = 1 << 18

// hold makes room for so many nodes or parts. Forgetting names is safe, since none is
// used twice.
func (m *memos) hold(size int) {
	if m.held += size; m.held > mostHeld || m.heads == nil {
		m.heads, m.atoms, m.held = map[string]clause{}, map[string]*part{}, size
		clear(m.widenings.entries)
		clear(m.successors.entries)
		clear(m.calls.entries)
	}
}

// namedHead returns a clause with no body and a lasting copy of a head. If the head's
// shape is final, so is its size.
func (w *walk) namedHead(head *lattice.Pattern, final bool) clause {
	m := w.memos
	m.key = head.AppendKey(strconv.AppendBool(m.key[:0], final))
	w.spend(3 + len(head.Nodes)/2)
	named, ok := m.heads[string(m.key)]
	if !ok {
		m.hold(len(head.Nodes))
		m.serials++
		named = clause{head: head.Clone(), serial: m.serials, floor: flatSize(head)}
		if final {
			named.floor = len(head.Positions())
		}
		m.heads[string(m.key)] = named
	}
	return named
}

// namedAtom returns a lasting copy of an atom in the body of a named head, with any holes
// filled for good.
func (w *walk) namedAtom(head serial, atom *part) *part {
	if atom.serial != 0 {
		return atom
	}
	m := w.memos
	m.key = atom.appendKey(binary.AppendVarint(m.key[:0], int64(head)))
	w.spend(2)
	named, ok := m.atoms[string(m.key)]
	if !ok {
		m.hold(1 + len(atom.args))
		m.serials++
		var holes []*part
		own := *withOwnHoles(atom, &holes)
		for _, hole := range holes {
			hole.choice = nil
		}
		own.serial, named = m.serials, &own
		m.atoms[string(m.key)] = named
	}
	return named
}

func (p *part) appendKey(key []byte) []byte {
	key = binary.AppendVarint(binary.AppendVarint(key, int64(p.node)), int64(p.root))
	for _, arg := range p.args {
		key = arg.appendKey(key)
	}
	return key
}

// memo is a table in which a new entry takes the place of any with the same hash. It
// starts small, and grows while it is in use, but not out of a processor's cache.
type memo[V any] struct {
	entries []memoEntry[V]
	shift   int
	misses  int
}

type memoEntry[V any] struct {
	key   memoKey
	value V
}

type memoKey struct {
	serial serial
	a, b   int32
}

const (
	firstMemoSize = 1 << 6
	lastMemoSize  = 1 << 12
)

func (m *memo[V]) place(key memoKey) *memoEntry[V] {
	hash := (uint64(key.serial)<<32 + uint64(key.a) + uint64(key.b)<<20) * 0x9e3779b97f4a7c15
	return &m.entries[hash>>m.shift]
}

// find returns the value for a key until the next put, or nil.
func (m *memo[V]) find(key memoKey) *V {
	if len(m.entries) > 0 {
		if entry := m.place(key); entry.key == key {
			return &entry.value
		}
	}
	return nil
}

func (m *memo[V]) put(key memoKey, value V) *V {
	if m.misses++; m.misses > len(m.entries) && len(m.entries) < lastMemoSize {
		m.entries, m.misses = make([]memoEntry[V], max(firstMemoSize, 8*len(m.entries))), 0
		m.shift = 64 - bits.TrailingZeros(uint(len(m.entries)))
	}
	entry := m.place(key)
	*entry = memoEntry[V]{key, value}
	return &entry.value
}
