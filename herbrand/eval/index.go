package eval

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/thicket/thicket/herbrand"
)

// fewClauses is as many as a scan searches faster than an index.
const fewClauses = 8

// indexes holds a predicate's hash indexes, one for each set of bound arguments
// that it has been called with. A set of arguments is a bit mask.
type indexes struct {
	clauses []*clause
	whole   uint64 // arguments that are mostly ground, and are hashed whole
	rooted  uint64 // other arguments that are mostly not variables, hashed by their root

	building sync.Mutex
	built    atomic.Pointer[[]*index]
}

// maxKeyArguments keeps a wide table of facts from getting an index for every
// subset of its arguments: a key has only the first few that are bound.
const maxKeyArguments = 4

// bucketsPerClause makes it rare for two keys to share a bucket.
const bucketsPerClause = 4

type index struct {
	arguments uint64
	starts    []int32   // of each bucket in sorted
	sorted    []*clause // by bucket, then in program order
	general   []*clause // those that no key describes
}

func newIndexes(clauses []*clause) *indexes {
	if len(clauses) <= fewClauses {
		return nil
	}
	x := &indexes{clauses: clauses}
	x.built.Store(new([]*index))
	for k := range min(len(clauses[0].head), 64) {
		ground, bound := 0, 0
		for _, c := range clauses {
			if arg := c.head[k]; arg.Ground() {
				ground++
			} else if !arg.IsVar() {
				bound++
			}
		}
		if 2*ground > len(clauses) && bound <= fewClauses {
			x.whole |= 1 << k
		} else if 2*(ground+bound) > len(clauses) {
			x.rooted |= 1 << k
		}
	}
	return x
}

// candidates returns, in order, clauses among which are all that match m.args.
func (m *Machine) candidates(p *predicate) []*clause {
	if !p.hasRules {
		p.compileFacts()
	}
	x := p.indexes
	if x == nil {
		return p.clauses
	}
	var arguments uint64
	for k := 0; k < min(len(m.args), 64) && bits.OnesCount64(arguments) < maxKeyArguments; k++ {
		if bit := uint64(1) << k; x.whole&bit != 0 && m.settle(&m.args[k]) || x.rooted&bit != 0 && !m.args[k].term.IsVar() {
			arguments |= bit
		}
	}
	if arguments == 0 {
		return p.clauses
	}
	found := x.on(arguments)
	var hash uint32
	for rest := arguments; rest != 0; rest &= rest - 1 {
		k := bits.TrailingZeros64(rest)
		hash = x.extend(hash, k, m.args[k].term)
	}
	bucket := found.bucket(hash)
	keyed := found.sorted[found.starts[bucket]:found.starts[bucket+1]]
	if len(found.general) == 0 {
		return keyed
	}
	m.steps += int64(len(keyed)+len(found.general)) / cheapPerStep
	return merge(keyed, found.general)
}

func merge(a, b []*clause) []*clause {
	merged := make([]*clause, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if b[0].number < a[0].number {
			a, b = b, a
		}
		merged, a = append(merged, a[0]), a[1:]
	}
	return append(append(merged, a...), b...)
}

// extend adds argument k to a key's hash.
func (x *indexes) extend(hash uint32, k int, arg *herbrand.Term) uint32 {
	if x.whole&(1<<k) != 0 || arg.Arity() == 0 {
		return combine(hash, arg.Hash())
	}
	root := uint32(arg.Arity())
	for _, b := range []byte(arg.Text()) {
		root = combine(root, uint32(b))
	}
	return combine(hash, root)
}

// combine relies on its words being hashes already.
func combine(hash, word uint32) uint32 { return bits.RotateLeft32(hash, 13)*0x9e3779b1 + word }

func (x *index) bucket(hash uint32) int { return int(uint64(hash) * uint64(len(x.starts)-1) >> 32) }

func (x *indexes) on(arguments uint64) *index {
	if found := x.lookUp(arguments); found != nil {
		return found
	}
	x.building.Lock()
	defer x.building.Unlock()
	found := x.lookUp(arguments)
	if found == nil {
		found = x.build(arguments)
		built := append(slices.Clip(*x.built.Load()), found)
		x.built.Store(&built)
	}
	return found
}

func (x *indexes) lookUp(arguments uint64) *index {
	for _, built := range *x.built.Load() {
		if built.arguments == arguments {
			return built
		}
	}
	return nil
}

func (x *indexes) build(arguments uint64) *index {
	built := &index{arguments: arguments, starts: make([]int32, bucketsPerClause*len(x.clauses)+1)}
	buckets := make([]int32, len(x.clauses))
	for i, c := range x.clauses {
		hash, ok := x.key(c, arguments)
		if !ok {
			built.general, buckets[i] = append(built.general, c), -1
			continue
		}
		buckets[i] = int32(built.bucket(hash))
		built.starts[buckets[i]]++
	}
	for i := 1; i < len(built.starts); i++ {
		built.starts[i] += built.starts[i-1]
	}
	built.sorted = make([]*clause, len(x.clauses)-len(built.general))
	for i, bucket := range slices.Backward(buckets) {
		if bucket >= 0 {
			built.starts[bucket]--
			built.sorted[built.starts[bucket]] = x.clauses[i]
		}
	}
	return built
}

func (x *indexes) key(c *clause, arguments uint64) (hash uint32, ok bool) {
	for rest := arguments; rest != 0; rest &= rest - 1 {
		k := bits.TrailingZeros64(rest)
		if arg := c.head[k]; arg.IsVar() || x.whole&(1<<k) != 0 && !arg.Ground() {
			return 0, false
		}
		hash = x.extend(hash, k, c.head[k])
	}
	return hash, true
}
