package herbrand

// Arena makes terms in blocks, which is several times faster than one at a
// time. A live term keeps its whole block alive, so an Arena suits terms that
// die together. The zero value is ready; it is not safe for concurrent use.
type Arena struct {
	terms []Term
	args  []*Term
	block int
}

// Blocks start small, for the many arenas that make few terms.
const (
	firstBlock   = 8
	largestBlock = 512
)

// Apply is like [Apply], but copies args.
func (a *Arena) Apply(symbol Symbol, args ...*Term) *Term {
	t, own := a.term(), a.arguments(len(args))
	for i := range own { // quicker than copy, for so few
		own[i] = args[i]
	}
	t.apply(symbol, own)
	return t
}

// PartialList is like [PartialList].
func (a *Arena) PartialList(elements []*Term, tail *Term) *Term {
	seed := cons.hash()
	for i := len(elements) - 1; i >= 0; i-- {
		cell, args, head := a.term(), a.arguments(2), elements[i]
		args[0], args[1] = head, tail
		cell.symbol, cell.args, cell.kind = cons, args, KindCompound
		cell.hash, cell.open = mix(mix(seed, head.hash), tail.hash), head.open || tail.open
		cell.value = min(1+int64(head.Size())+int64(tail.Size()), MaxSize)
		tail = cell
	}
	return tail
}

func (a *Arena) arguments(n int) []*Term {
	if len(a.args) < n {
		a.args = make([]*Term, max(n, 2*a.block))
	}
	own := a.args[:n:n]
	a.args = a.args[n:]
	return own
}

// Int is like [Int].
func (a *Arena) Int(n int64) *Term {
	t := a.term()
	*t = scalar(KindInteger, n)
	return t
}

// Cut starts new blocks. Each block holds terms whose arguments are in the one
// before, so without a cut now and then the latest keeps all others alive.
func (a *Arena) Cut() { a.terms, a.args = nil, nil }

func (a *Arena) term() *Term {
	if len(a.terms) == 0 {
		a.block = min(max(2*a.block, firstBlock), largestBlock)
		a.terms = make([]Term, a.block)
	}
	t := &a.terms[0]
	a.terms = a.terms[1:]
	return t
}
