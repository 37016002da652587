package herbrand

import "slices"

var (
	cons      = NewSymbol("[|]", 2)
	emptyList = Name("[]")
)

// ConsSymbol returns '[|]'/2, the symbol of a list cell.
func ConsSymbol() Symbol { return cons }

// Nil returns the empty list.
func Nil() *Term { return emptyList }

// Cons returns [head|tail].
func Cons(head, tail *Term) *Term { return Apply(cons, head, tail) }

// List returns the list of the given elements.
func List(elements ...*Term) *Term { return PartialList(elements, emptyList) }

// PartialList returns [elements...|tail].
func PartialList(elements []*Term, tail *Term) *Term {
	for _, element := range slices.Backward(elements) {
		tail = Cons(element, tail)
	}
	return tail
}

// IsNil reports whether t is the empty list.
func (t *Term) IsNil() bool { return t.kind == KindName && t.symbol == emptyList.symbol }

// IsCons reports whether t is a list cell.
func (t *Term) IsCons() bool { return t.symbol == cons }

// Elements splits t into its leading list elements and what follows them, which
// is the empty list exactly when t is a proper list.
func (t *Term) Elements() (elements []*Term, tail *Term) {
	for ; t.IsCons(); t = t.args[1] {
		elements = append(elements, t.args[0])
	}
	return elements, t
}
