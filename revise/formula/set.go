package formula

import (
	"cmp"
	"hash/maphash"
	"iter"
	"math/bits"
	"slices"
)

// Set is an immutable set of variables. As an assignment it makes its members
// true and every other variable false. The zero Set is empty.
//
// Sets share their unchanged blocks, so a run can keep every assignment that it
// asked about, over millions of variables.
type Set struct {
	blocks []*block // nil for an empty block; the last is never nil
}

const (
	blockWords = 32
	blockSize  = 64 * blockWords
)

type block [blockWords]uint64

// SetOf returns the set of the given variables.
func SetOf(variables ...Variable) Set {
	var b SetBuilder
	for _, v := range variables {
		b.Add(v)
	}
	return b.Set()
}

// SetBuilder collects variables into a [Set]. Its zero value is empty.
type SetBuilder struct{ blocks []*block }

// Add puts v in the set.
func (b *SetBuilder) Add(v Variable) {
	i := int(v / blockSize)
	if i >= len(b.blocks) {
		b.blocks = append(b.blocks, make([]*block, i+1-len(b.blocks))...)
	}
	if b.blocks[i] == nil {
		b.blocks[i] = new(block)
	}
	b.blocks[i][v%blockSize/64] |= 1 << (v % 64)
}

// Set returns the variables added, and empties the builder.
func (b *SetBuilder) Set() Set {
	s := Set{b.blocks}
	b.blocks = nil
	return s
}

// SetFromWords returns a set of variables below n. It calls next for each 64 of
// them in turn, and takes those whose bit is set.
func SetFromWords(n int, next func() uint64) Set {
	blocks := make([]*block, (n+blockSize-1)/blockSize)
	for i := range blocks {
		var b block
		for w, left := 0, n-i*blockSize; w < blockWords && left > 0; w, left = w+1, left-64 {
			b[w] = next() & (1<<min(left, 64) - 1)
		}
		blocks[i] = share(&b, nil, nil)
	}
	return trimmed(blocks)
}

// share returns a block equal to b: nil, p or q if possible, else a copy.
func share(b, p, q *block) *block {
	switch {
	case *b == block{}:
		return nil
	case p != nil && *b == *p:
		return p
	case q != nil && *b == *q:
		return q
	}
	return new(*b)
}

func trimmed(blocks []*block) Set {
	for len(blocks) > 0 && blocks[len(blocks)-1] == nil {
		blocks = blocks[:len(blocks)-1]
	}
	return Set{blocks}
}

func (s Set) block(i int) *block {
	if i < len(s.blocks) {
		return s.blocks[i]
	}
	return nil
}

// Has reports whether v is in s.
func (s Set) Has(v Variable) bool {
	b := s.block(int(v / blockSize))
	return b != nil && b[v%blockSize/64]>>(v%64)&1 != 0
}

// Empty reports whether s has no member.
func (s Set) Empty() bool { return len(s.blocks) == 0 }

// Len returns the number of members.
func (s Set) Len() int {
	n := 0
	for _, b := range s.blocks {
		n += b.len()
	}
	return n
}

func (b *block) len() int {
	n := 0
	if b != nil {
		for _, word := range b {
			n += bits.OnesCount64(word)
		}
	}
	return n
}

// All yields the members in ascending order.
func (s Set) All() iter.Seq[Variable] {
	return func(yield func(Variable) bool) {
		for i, b := range s.blocks {
			for w := 0; b != nil && w < blockWords; w++ {
				for word := b[w]; word != 0; word &= word - 1 {
					if !yield(Variable(i*blockSize + w*64 + bits.TrailingZeros64(word))) {
						return
					}
				}
			}
		}
	}
}

// Min returns the least member. The set must not be empty.
func (s Set) Min() Variable {
	for v := range s.All() {
		return v
	}
	panic("formula: Min of an empty Set")
}

// First returns the k least members, or s if it has no more.
func (s Set) First(k int) Set {
	for i, b := range s.blocks {
		if n := b.len(); n <= k {
			k -= n
			continue
		}
		var part block
		for w := 0; k > 0; w++ {
			for word := b[w]; word != 0 && k > 0; word, k = word&(word-1), k-1 {
				part[w] |= word & -word
			}
		}
		return trimmed(append(slices.Clip(s.blocks[:i]), share(&part, nil, nil)))
	}
	return s
}

// The regions of a Venn diagram, as masks for combine.
const (
	drop uint64 = 0
	keep        = ^drop
)

// combine returns the chosen ones of s − t, s ∩ t and t − s.
func combine(s, t Set, left, both, right uint64) Set {
	blocks := make([]*block, max(len(s.blocks), len(t.blocks)))
	for i := range blocks {
		switch p, q := s.block(i), t.block(i); {
		case p != nil && q != nil:
			var b block
			for w := range b {
				b[w] = p[w]&^q[w]&left | p[w]&q[w]&both | q[w]&^p[w]&right
			}
			blocks[i] = share(&b, p, q)
		case p != nil && left == keep:
			blocks[i] = p
		case q != nil && right == keep:
			blocks[i] = q
		}
	}
	return trimmed(blocks)
}

// Union returns s ∪ t.
func (s Set) Union(t Set) Set { return combine(s, t, keep, keep, keep) }

// Intersect returns s ∩ t.
func (s Set) Intersect(t Set) Set { return combine(s, t, drop, keep, drop) }

// Minus returns s − t.
func (s Set) Minus(t Set) Set { return combine(s, t, keep, drop, drop) }

// Flip returns s with the value of each member of t reversed: their symmetric difference.
func (s Set) Flip(t Set) Set { return combine(s, t, keep, drop, keep) }

// With returns s ∪ {v}.
func (s Set) With(v Variable) Set { return s.Union(SetOf(v)) }

// SubsetOf reports whether s ⊆ t.
func (s Set) SubsetOf(t Set) bool {
	if len(s.blocks) > len(t.blocks) {
		return false
	}
	for i, p := range s.blocks {
		q := t.blocks[i]
		if p == nil || p == q {
			continue
		}
		if q == nil {
			return false
		}
		for w := range p {
			if p[w]&^q[w] != 0 {
				return false
			}
		}
	}
	return true
}

// DiffersOnly reports whether s − t ⊆ lost and t − s ⊆ gained, without making a set.
func (s Set) DiffersOnly(t, lost, gained Set) bool {
	var empty block
	for i := range max(len(s.blocks), len(t.blocks)) {
		if s.block(i) == t.block(i) {
			continue
		}
		p, q := cmp.Or(s.block(i), &empty), cmp.Or(t.block(i), &empty)
		down, up := cmp.Or(lost.block(i), &empty), cmp.Or(gained.block(i), &empty)
		for w := range p {
			if p[w]&^q[w]&^down[w]|q[w]&^p[w]&^up[w] != 0 {
				return false
			}
		}
	}
	return true
}

// Equal reports whether s and t have the same members.
func (s Set) Equal(t Set) bool {
	return slices.EqualFunc(s.blocks, t.blocks, func(p, q *block) bool {
		return p == q || p != nil && q != nil && *p == *q
	})
}

// Hash returns a number that equal sets share.
func (s Set) Hash(seed maphash.Seed) uint64 {
	var sum uint64
	for i, b := range s.blocks {
		if b != nil {
			sum += maphash.Comparable(seed, *b) * uint64(2*i+1)
		}
	}
	return sum
}
