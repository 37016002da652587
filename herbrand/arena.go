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
	t := a.term()
	if len(a.args) < len(args) {
		a.args = make([]*Term, max(len(args), 2*a.block))
	}
	own := a.args[:len(args):len(args)]
	a.args = a.args[len(args):]
	copy(own, args)
	t.apply(symbol, own)
	return t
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
