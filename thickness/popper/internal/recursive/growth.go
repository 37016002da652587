package recursive

import (
	"cmp"
	"math"
	"math/big"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/popper/space"
)

// extent measures a term by its symbols and by its largest number.
//
// Counting up for ever cannot be told from a long proof, so each example bounds the
// recursion that shrinks no input. Its arguments may have as many symbols as the
// example and the largest ground term of the background together, and numbers up to
// the sum of that count and the largest numbers of both.
type extent struct {
	size      int
	magnitude float64
}

func (e extent) within(bound extent) bool {
	return e.size <= bound.size && e.magnitude <= bound.magnitude
}

func (e extent) less(f extent) bool {
	return e.size < f.size || e.size == f.size && e.magnitude < f.magnitude
}

func (e extent) join(f extent) extent {
	if f.magnitude > e.magnitude {
		e.magnitude = f.magnitude
	}
	return extent{max(e.size, f.size), e.magnitude}
}

// ceiling bounds the recursion that does shrink an input. That ends, but not in
// this world if each step squares a number or doubles a list.
func (e extent) ceiling() extent {
	const growth, longest = 16, 1 << 12
	return extent{growth * (e.size + int(min(e.magnitude, longest))), math.MaxFloat64}
}

func magnitude(t *herbrand.Term) float64 {
	switch t.Kind() {
	case herbrand.KindInteger:
		return math.Abs(float64(t.Int()))
	case herbrand.KindBigInteger:
		x, _ := new(big.Float).SetInt(t.BigInt()).Float64()
		return math.Abs(x)
	case herbrand.KindFloat:
		return math.Abs(t.Float())
	}
	return 0
}

// admits reports whether a learned atom keeps to the class: its arguments are within
// the example's extent, or else within its ceiling while the given calls of the
// activation's clause shrink an input.
func (p *prover) admits(args []value, c *clause, calls []*step, bindings []value) bool {
	var e extent
	for _, v := range args {
		if v != unbound {
			e = e.join(p.extent(v))
		}
	}
	if e.within(p.example.extent) || e.within(p.example.extent.ceiling()) && p.shrink(c.head, calls, bindings) {
		return true
	}
	p.escape()
	return false
}

// shrink reports whether each recursive call among some literals has an input that
// is within the extent and smaller than the head's. Without directions, the first
// argument stands in for the inputs.
func (p *prover) shrink(head *predicate, literals []*step, bindings []value) bool {
	for _, l := range literals {
		shrinks := l.predicate.rank != head.rank
		for place := range cmp.Or(head.inputs, only(0)).each() {
			if !shrinks && place < len(l.args) {
				outer, inner := bindings[place], bindings[l.args[place]]
				shrinks = outer != unbound && inner != unbound &&
					p.extent(inner).less(p.extent(outer)) && p.extent(inner).within(p.example.extent)
			}
		}
		if !shrinks {
			return false
		}
	}
	return true
}

// overgrown reports whether evaluation has met more atoms than the class allows.
func (p *prover) overgrown() bool {
	return p.grows && len(p.goals)+len(p.answers) > space.MaxAtoms+p.example.extent.ceiling().size
}
