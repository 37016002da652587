package thickness

import "github.com/thicket/thicket/herbrand"

// CompareObjects puts small objects, which as a rule have few candidate rules,
// first: it orders by symbols and letters, and then as Prolog does.
func CompareObjects(a, b Object) int {
	if order := weight(a) - weight(b); order != 0 {
		return order
	}
	return herbrand.Compare(a, b)
}

func weight(x Object) int {
	n := 0
	for t := range x.Subterms() {
		if n++; t.Kind() == herbrand.KindString {
			n += len(t.Text())
		}
	}
	return n
}
