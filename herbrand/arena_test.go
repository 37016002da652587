package herbrand

import "testing"

func TestArenaListsAreOrdinaryLists(t *testing.T) {
	var arena Arena
	for _, tail := range []*Term{Nil(), Var(0)} {
		for _, elements := range [][]*Term{nil, {Int(1), Compound("f", Name("a"))}, {Var(1), Int(2)}} {
			got, want := arena.PartialList(elements, tail), PartialList(elements, tail)
			if !got.Equal(want) || got.Size() != want.Size() || got.Ground() != want.Ground() {
				t.Errorf("got %v of size %d, want %v of size %d", got, got.Size(), want, want.Size())
			}
		}
	}
}
