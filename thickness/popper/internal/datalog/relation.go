package datalog

import (
	"encoding/binary"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/thicket/thicket/thickness/popper/internal/calls"
	"github.com/thicket/thicket/thickness/popper/space"
)

// relation is a form of body literal whose places take distinct variables. Its
// tuples are listed, or else computed on demand by the evaluator.
type relation struct {
	space.Mode
	number   int
	facts    *tuples
	computed *calls.Relation

	// swaps are the pairs of places in which the relation is symmetric.
	swaps [][2]int
	// once says that the predicate may occur only once in a body.
	once bool
	// mayLead says that a literal may have to come before anything links it to the head.
	mayLead bool
	// pins fix some places to head variables.
	pins []space.Pin

	building sync.Mutex
	indexes  atomic.Pointer[[]*index]
}

// index finds the tuples of a relation that have given values in the bound places.
type index struct {
	relation *relation
	bound    variables
	free     int // places that are not bound

	keys    *keyTable
	starts  []int32 // by key: its first tuple in outputs
	outputs []value // the free places of each tuple

	// fanOut is the mean number of tuples for a key that has any.
	fanOut float64
	// functional says that no key has two.
	functional bool

	sieveOnce sync.Once
	sieve     *sieve
	alikeOnce sync.Once
	alike     []int32 // by key: the first key that has the same tuples
}

// sieve holds, for each key of an index with one free place, a bit for each value.
type sieve struct {
	low   value
	words int
	bits  []uint64
}

// maxSieveWords bounds the memory of one sieve, at 4 MB.
const maxSieveWords = 1 << 19

// asSieve returns the index as a sieve, or nil if it is computed or too sparse.
func (x *index) asSieve() *sieve {
	x.sieveOnce.Do(func() {
		if x.keys == nil {
			return
		}
		keys, values := x.keys.keys.count, rangeOf(&tuples{1, len(x.outputs), x.outputs}, 0)
		s := &sieve{low: values.low, words: wordsFor(int(values.span))}
		if keys*s.words > maxSieveWords {
			return
		}
		s.bits = make([]uint64, keys*s.words)
		for key := range keys {
			for _, v := range x.outputs[x.starts[key]:x.starts[key+1]] {
				s.of(key).add(int(v - s.low))
			}
		}
		x.sieve = s
	})
	return x.sieve
}

func (s *sieve) of(key int) mask { return s.bits[key*s.words : (key+1)*s.words] }

// computedFanOut is a guess, which only orders literals.
const computedFanOut = 1.5

func (r *relation) places() variables { return firstVariables(len(r.Places)) }

// orderly reports whether the answers of a call may depend on which arguments
// are bound, with no direction to say which must be.
func (r *relation) orderly() bool {
	return r.computed != nil && r.Undirected()
}

// index returns the index on the bound places, building it on first use.
func (r *relation) index(bound variables) *index {
	if found := r.builtIndex(bound); found != nil {
		return found
	}
	r.building.Lock()
	defer r.building.Unlock()
	if found := r.builtIndex(bound); found != nil {
		return found
	}
	all := []*index{r.newIndex(bound)}
	if old := r.indexes.Load(); old != nil {
		all = append(all, *old...)
	}
	r.indexes.Store(&all)
	return all[0]
}

func (r *relation) builtIndex(bound variables) *index {
	if all := r.indexes.Load(); all != nil {
		for _, built := range *all {
			if built.bound == bound {
				return built
			}
		}
	}
	return nil
}

func (r *relation) newIndex(bound variables) *index {
	free := columnsOf(r.places() &^ bound)
	x := &index{relation: r, bound: bound, free: len(free), fanOut: computedFanOut}
	if r.computed != nil {
		return x
	}
	var numbers []int32
	x.keys, numbers = newKeyTable(r.facts, columnsOf(bound))
	keys := x.keys.keys.count
	x.fanOut, x.functional = float64(r.facts.count)/float64(keys), r.facts.count == keys

	x.starts = make([]int32, keys+1)
	for _, key := range numbers {
		x.starts[key]++
	}
	for key := range keys {
		x.starts[key+1] += x.starts[key]
	}
	x.outputs = make([]value, r.facts.count*len(free))
	for i, key := range slices.Backward(numbers) {
		x.starts[key]--
		tuple, output := r.facts.at(i), x.outputs[int(x.starts[key])*len(free):]
		for j, c := range free {
			output[j] = tuple[c]
		}
	}
	return x
}

// listed returns the free places of the tuples whose key row has in keys, and
// their number. The relation must be a listed one.
func (x *index) listed(row []value, keys []variable) ([]value, int) {
	key := x.keys.find(row, keys)
	if key < 0 {
		return nil, 0
	}
	from, to := int(x.starts[key]), int(x.starts[key+1])
	return x.outputs[from*x.free : to*x.free], to - from
}

// likeness returns a number that two rows share if a listed relation has the same
// tuples for their keys.
func (x *index) likeness(row []value, keys []variable) int {
	x.alikeOnce.Do(x.findAlike)
	key := x.keys.find(row, keys)
	if key < 0 {
		return -1
	}
	return int(x.alike[key])
}

// findAlike misses keys whose tuples were listed in different orders, which only prunes less.
func (x *index) findAlike() {
	x.alike = make([]int32, x.keys.keys.count)
	first := map[string]int32{}
	var text []byte
	for key := range x.alike {
		text = text[:0]
		for _, v := range x.outputs[int(x.starts[key])*x.free : int(x.starts[key+1])*x.free] {
			text = binary.LittleEndian.AppendUint32(text, uint32(v))
		}
		if _, ok := first[string(text)]; !ok {
			first[string(text)] = int32(key)
		}
		x.alike[key] = first[string(text)]
	}
}

// hasKeys reports whether every one of some tuples gives a key of a listed relation.
func (x *index) hasKeys(all *tuples, columns []variable) bool {
	for i := range all.count {
		if x.keys.find(all.at(i), columns) < 0 {
			return false
		}
	}
	return true
}

// findSwaps records the symmetries of a listed relation.
func (r *relation) findSwaps() {
	for i, a := range r.Places {
		for j := i + 1; j < len(r.Places); j++ {
			columns := columnsOf(r.places())
			columns[i], columns[j] = columns[j], columns[i]
			if a == r.Places[j] && r.index(r.places()).hasKeys(r.facts, columns) {
				r.swaps = append(r.swaps, [2]int{i, j})
			}
		}
	}
}

// normalise puts args in the one order that is kept of those that swaps equate.
// It moves the members of along, if that is not nil, in the same way.
func (r *relation) normalise(args, along []variable) {
	for _, swap := range r.swaps {
		if i, j := swap[0], swap[1]; args[i] > args[j] {
			if args[i], args[j] = args[j], args[i]; along != nil {
				along[i], along[j] = along[j], along[i]
			}
		}
	}
}

// mayRepeat reports whether some tuple may have one value in both places.
func (r *relation) mayRepeat(i, j int) bool {
	if r.computed != nil {
		return true
	}
	for n := range r.facts.count {
		if tuple := r.facts.at(n); tuple[i] == tuple[j] {
			return true
		}
	}
	return false
}

// equivalent reports whether two listed relations can stand for each other.
func (r *relation) equivalent(other *relation) bool {
	return r.facts.count == other.facts.count && slices.Equal(r.Places, other.Places) &&
		r.index(r.places()).hasKeys(other.facts, columnsOf(r.places()))
}
