package datalog

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// variable numbers a variable of a clause, the head's first.
type variable = uint8

// fresh stands in an introducer for each variable that it will create.
const fresh variable = 255

// maxVariables is the width of a variables set. Enumerating skeletons is out of
// reach at a quarter of it.
const maxVariables = 64

// variables is a set of variables, or of the places of a literal.
type variables uint64

func firstVariables(n int) variables     { return 1<<n - 1 }
func (s variables) has(v variable) bool  { return s>>v&1 != 0 }
func (s variables) count() int           { return bits.OnesCount64(uint64(s)) }
func (s variables) each() iter.Seq[int]  { return mask{uint64(s)}.each() }
func (s variables) in(of variables) bool { return s&^of == 0 }

// variablesOf returns the variables among args; shifting by fresh gives nothing.
func variablesOf(args []variable) (s variables) {
	for _, v := range args {
		s |= 1 << v
	}
	return s
}

// mask is a set of tests or introducers. Masks that meet have one length.
type mask []uint64

func wordsFor(n int) int      { return (n + 63) >> 6 }
func (m mask) has(i int) bool { return m[i>>6]>>(i&63)&1 != 0 }
func (m mask) add(i int)      { m[i>>6] |= 1 << (i & 63) }
func (m mask) remove(i int)   { m[i>>6] &^= 1 << (i & 63) }

// cleared returns an empty mask of the given length, in m's memory if it fits.
func (m mask) cleared(words int) mask {
	m = slices.Grow(m[:0], words)[:words]
	clear(m)
	return m
}

func (m mask) empty() bool {
	for _, word := range m {
		if word != 0 {
			return false
		}
	}
	return true
}

func (m mask) in(other mask) bool {
	for w, word := range m {
		if word&^other[w] != 0 {
			return false
		}
	}
	return true
}

// inAmong reports whether the members of m that are in among are all in other.
func (m mask) inAmong(other, among mask) bool {
	for w, word := range m {
		if word&among[w]&^other[w] != 0 {
			return false
		}
	}
	return true
}

func (m mask) unite(other mask) {
	for w, word := range other {
		m[w] |= word
	}
}

func (m mask) intersect(other mask) {
	for w, word := range other {
		m[w] &= word
	}
}

func (m mask) subtract(other mask) {
	for w, word := range other {
		m[w] &^= word
	}
}

func (m mask) each() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range m {
			for ; word != 0; word &= word - 1 {
				if !yield(w<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// positives is a set of working positive examples. It is a comparable value. One
// word holds the first 64, which few tasks pass; the bytes of rest hold the others.
type positives struct {
	word uint64
	rest string
}

func (s positives) empty() bool { return s.word == 0 && s.rest == "" }

func (s positives) has(p int) bool {
	if p < 64 {
		return s.word>>p&1 != 0
	}
	return p/8-8 < len(s.rest) && s.rest[p/8-8]>>(p%8)&1 != 0
}

func (s positives) with(p int) positives {
	if p < 64 {
		s.word |= 1 << p
		return s
	}
	return s.setBeyond(p, true)
}

func (s positives) without(p int) positives {
	if p < 64 {
		s.word &^= 1 << p
		return s
	}
	return s.setBeyond(p, false)
}

func (s positives) in(t positives) bool { return s.minus(t).empty() }

func (s positives) setBeyond(p int, member bool) positives {
	if s.has(p) == member {
		return s
	}
	rest := make([]byte, p/8-7)
	rest[p/8-8] = 1 << (p % 8)
	return positives{s.word, combine(s.rest, string(rest), func(a, b byte) byte { return a ^ b })}
}

func (s positives) union(t positives) positives {
	if t.rest != "" {
		s.rest = combine(s.rest, t.rest, func(a, b byte) byte { return a | b })
	}
	return positives{s.word | t.word, s.rest}
}

func (s positives) minus(t positives) positives {
	if t.rest != "" {
		s.rest = combine(s.rest, t.rest, func(a, b byte) byte { return a &^ b })
	}
	return positives{s.word &^ t.word, s.rest}
}

// combine applies op to each pair of bytes. It trims the result, so that equal
// sets are equal strings.
func combine(a, b string, op func(a, b byte) byte) string {
	result := make([]byte, max(len(a), len(b)))
	copy(result, a)
	for i := range len(b) {
		result[i] = op(result[i], b[i])
	}
	return strings.TrimRight(string(result), "\x00")
}

// next returns the least member that is at least from, or -1.
func (s positives) next(from int) int {
	if word := s.word >> from; word != 0 {
		return from + bits.TrailingZeros64(word)
	}
	for p := max(from, 64); p < 64+8*len(s.rest); p++ {
		if s.has(p) {
			return p
		}
	}
	return -1
}

func (s positives) each() iter.Seq[int] {
	return func(yield func(int) bool) {
		for p := s.next(0); p >= 0 && yield(p); {
			p = s.next(p + 1)
		}
	}
}

// scattered yields 0 to n-1 in an order of which every prefix is spread evenly.
// Example files are sorted, so that examples of one kind lie together.
func scattered(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		const goldenSection = 0.6180339887
		stride := int(float64(n)*goldenSection) + 1
		for n > 0 && gcd(stride, n) != 1 {
			stride++
		}
		for i, at := 0, 0; i < n && yield(at); i++ {
			if at += stride; at >= n {
				at -= n
			}
		}
	}
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
