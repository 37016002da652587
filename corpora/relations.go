package corpora

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness"
)

// tuple draws the arguments of an atom of a relation.
type tuple func(r *rand.Rand, scale int) []datum

func linearCorpora() []Corpus {
	return []Corpus{
		relation("even", "even numbers, written 0, s(0), ...", func(r *rand.Rand, scale int) []datum {
			return []datum{numeral(2 * r.IntN(scale))}
		}),
		relation("plus", "addition of numerals", func(r *rand.Rand, scale int) []datum {
			m, n := numeral(r.IntN(scale)), numeral(r.IntN(scale))
			return []datum{m, n, m + n}
		}),
		relation("leq", "the order on numerals", func(r *rand.Rand, scale int) []datum {
			m := numeral(r.IntN(scale))
			return []datum{m, m + numeral(r.IntN(scale))}
		}),
		relation("member", "an element of a list", func(r *rand.Rand, scale int) []datum {
			list := drawDigits(r, 1, scale)
			return []datum{list[r.IntN(len(list))], list}
		}),
		relation("append", "two lists, and one after the other", func(r *rand.Rand, scale int) []datum {
			front, back := drawDigits(r, 0, scale/2), drawDigits(r, 0, scale/2)
			return []datum{front, back, slices.Concat(front, back)}
		}),
		relation("last", "the last element of a list", func(r *rand.Rand, scale int) []datum {
			list := drawDigits(r, 1, scale)
			return []datum{list, list[len(list)-1]}
		}),
		relation("prefix", "an initial part of a list", func(r *rand.Rand, scale int) []datum {
			list := drawDigits(r, 0, scale)
			return []datum{list[:r.IntN(len(list)+1)], list}
		}),
		relation("subsequence", "some elements of a list, in order", func(r *rand.Rand, scale int) []datum {
			list := drawDigits(r, 0, scale)
			return []datum{slices.DeleteFunc(slices.Clone(list), func(digit) bool { return r.IntN(2) == 0 }), list}
		}),
		relation("tree_member", "a label in a binary tree", func(r *rand.Rand, scale int) []datum {
			t := drawTree(r, 1+r.IntN(scale))
			return []datum{t.node(r.IntN(t.size())).label, t}
		}),
		relation("mirror", "a binary tree and its reflection", func(r *rand.Rand, scale int) []datum {
			t := drawTree(r, r.IntN(scale))
			return []datum{t, t.mirror()}
		}),
		relation("merge", "two sorted lists and their merge, given leq", func(r *rand.Rand, scale int) []datum {
			a, b := drawDigits(r, 0, scale/2).sorted(), drawDigits(r, 0, scale/2).sorted()
			return []datum{a, b, slices.Concat(a, b).sorted()}
		}),
	}
}

func modedCorpora() []Corpus {
	sorting := func(r *rand.Rand, scale int) []datum {
		list := drawDigits(r, 0, scale)
		return []datum{list, list.sorted()}
	}
	return []Corpus{
		relation("reverse", "list reversal, given append", func(r *rand.Rand, scale int) []datum {
			list := drawDigits(r, 0, scale)
			reversed := slices.Clone(list)
			slices.Reverse(reversed)
			return []datum{list, reversed}
		}),
		relation("isort", "insertion sort, given merge", sorting),
		relation("permutation", "a list in any order, given interleave", func(r *rand.Rand, scale int) []datum {
			list := drawDigits(r, 0, scale-2)
			other := slices.Clone(list)
			r.Shuffle(len(other), func(i, j int) { other[i], other[j] = other[j], other[i] })
			return []datum{list, other}
		}),
		relation("flatten", "the elements of a list of lists, given append", func(r *rand.Rand, scale int) []datum {
			nested := make(digitLists, r.IntN(scale/2+1))
			for i := range nested {
				nested[i] = drawDigits(r, 0, 3)
			}
			return []datum{nested, slices.Concat(nested...)}
		}),
		// This class has programs that try every order of a list, so its lists are short too.
		relation("qsort", "sorting, given partition and append", func(r *rand.Rand, scale int) []datum {
			return sorting(r, scale-2)
		}),
	}
}

// relation returns the corpus of a predicate that its target.pl defines.
func relation(name, summary string, draw tuple) Corpus {
	return Corpus{name, summary, func(c Corpus) (informant, error) {
		clauses, err := parser.Clauses(c.path("target.pl"), c.Target()+c.text("bk.pl"))
		if err != nil {
			return informant{}, err
		}
		target, err := library.Load(clauses)
		if err != nil {
			return informant{}, err
		}
		atom := func(args []datum) thickness.Object { return herbrand.Compound(name, terms(args)...) }
		return informant{
			member:   func(r *rand.Rand, scale int) thickness.Object { return atom(draw(r, scale)) },
			nearMiss: func(r *rand.Rand, scale int) thickness.Object { return atom(perturb(r, draw(r, scale))) },
			holds: func(x thickness.Object) (bool, error) {
				verdict, err := target.Holds(context.Background(), x)
				return verdict == herbrand.Holds, err
			},
		}, nil
	}}
}

// perturb edits one argument, or swaps two of one type, or copies one over the other.
func perturb(r *rand.Rand, args []datum) []datum {
	i, j := r.IntN(len(args)), r.IntN(len(args))
	switch {
	case i == j || reflect.TypeOf(args[i]) != reflect.TypeOf(args[j]) || r.IntN(2) == 0:
		args[i] = args[i].edit(r)
	case r.IntN(2) == 0:
		args[i], args[j] = args[j], args[i]
	default:
		args[i] = args[j]
	}
	return args
}
