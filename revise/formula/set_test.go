package formula

import (
	"hash/maphash"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomMembers are sorted, and cluster at the edges of words and blocks.
func randomMembers(random *rand.Rand) (members []Variable) {
	for _, v := range []Variable{0, 1, 63, 64, blockSize - 1, blockSize, blockSize + 70, 3 * blockSize, 9*blockSize + 5} {
		if random.IntN(2) == 0 {
			members = append(members, v)
		}
	}
	return members
}

func TestSetsAgreeWithLists(t *testing.T) {
	random, seed := rand.New(rand.NewPCG(1, 0)), maphash.MakeSeed()
	for range 2000 {
		a, b := randomMembers(random), randomMembers(random)
		s, u := SetOf(a...), SetOf(b...)
		where := func(wanted func(inA, inB bool) bool) []Variable {
			all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
			return slices.DeleteFunc(all, func(v Variable) bool { return !wanted(slices.Contains(a, v), slices.Contains(b, v)) })
		}
		expect := func(name string, got Set, want []Variable) {
			if !slices.Equal(slices.Collect(got.All()), want) || got.Len() != len(want) || got.Empty() != (len(want) == 0) ||
				!got.Equal(SetOf(want...)) || got.Hash(seed) != SetOf(want...).Hash(seed) {
				t.Fatalf("%s of %v and %v is %v", name, a, b, slices.Collect(got.All()))
			}
		}
		k := random.IntN(len(a) + 2)
		expect("first", s.First(k), a[:min(k, len(a))])
		expect("union", s.Union(u), where(func(x, y bool) bool { return x || y }))
		expect("intersection", s.Intersect(u), where(func(x, y bool) bool { return x && y }))
		expect("difference", s.Minus(u), where(func(x, y bool) bool { return x && !y }))
		expect("flip", s.Flip(u), where(func(x, y bool) bool { return x != y }))
		expect("the operand", s, a)
		lost, gained := SetOf(randomMembers(random)...), SetOf(randomMembers(random)...)
		if s.SubsetOf(u) != s.Minus(u).Empty() || s.Equal(u) != slices.Equal(a, b) ||
			s.DiffersOnly(u, lost, gained) != (s.Minus(u).SubsetOf(lost) && u.Minus(s).SubsetOf(gained)) {
			t.Fatalf("%v and %v compare wrongly", a, b)
		}
	}
}

func TestAllOfAUniverse(t *testing.T) {
	for _, n := range []int{1, 63, 64, 65, blockSize, blockSize + 1} {
		u, _ := Numbered(n)
		if all := u.All(); all.Len() != n || !all.Has(Variable(n-1)) {
			t.Errorf("n = %d: %d members", n, all.Len())
		}
	}
}
