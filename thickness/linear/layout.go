package linear

import "slices"

// kind says what the body of a slot's clause holds.
type kind uint8

const (
	fact    kind = iota // nothing
	testing             // background atoms only
	calling             // atoms of learned predicates only
	guarded             // both
	kinds
)

func (k kind) tests() bool { return k == testing || k == guarded }
func (k kind) calls() bool { return k == calling || k == guarded }

func (k kind) fewestAtoms() int { return [kinds]int{0, 1, 1, 2}[k] }

// layout gives the number of slots of each kind.
type layout [kinds]int

func (l layout) fewestAtoms() int { return l[testing] + l[calling] + 2*l[guarded] }

// mostAtoms returns the most body atoms that the class allows a program of a layout.
func (f *framework) mostAtoms(l layout) int {
	return (l[testing]+l[guarded])*f.maxBody + l[calling]*min(f.maxBody, f.maxCalls)
}

// layouts lists those of j slots. A program in which every clause has a call proves
// nothing. Those that need most atoms come first: for a given number of atoms they
// hold far fewer programs, and give the others a low ceiling.
func (f *framework) layouts(j int) []layout {
	allowed := func(k kind, slots int) bool {
		return slots == 0 || k.fewestAtoms() <= f.maxBody && (!k.tests() || len(f.bias.Body) > 0) && (!k.calls() || f.maxCalls > 0)
	}
	var all []layout
	for calls := j - 1; calls >= 0; calls-- {
		for tests := 0; tests <= j-calls && allowed(testing, tests); tests++ {
			for both := 0; both <= calls && allowed(guarded, both); both++ {
				if allowed(calling, calls-both) {
					all = append(all, layout{j - calls - tests, tests, calls - both, both})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b layout) int { return b.fewestAtoms() - a.fewestAtoms() })
	return all
}
