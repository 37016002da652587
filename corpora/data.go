package corpora

import (
	"math/rand/v2"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// datum is an argument of an atom that an informant draws.
type datum interface {
	term() *herbrand.Term
	// edit returns a copy with one small change.
	edit(r *rand.Rand) datum
}

func terms[D datum](data []D) []*herbrand.Term {
	all := make([]*herbrand.Term, len(data))
	for i, d := range data {
		all[i] = d.term()
	}
	return all
}

type numeral int

func (n numeral) term() *herbrand.Term {
	t, successor := herbrand.Int(0), herbrand.NewSymbol("s", 1)
	for range n {
		t = herbrand.Apply(successor, t)
	}
	return t
}

func (n numeral) edit(r *rand.Rand) datum {
	step := numeral(1 + r.IntN(3)/2)
	if n >= step && r.IntN(2) == 0 {
		return n - step
	}
	return n + step
}

type digit int

func drawDigit(r *rand.Rand) digit { return digit(r.IntN(10)) }

func (d digit) term() *herbrand.Term { return herbrand.Int(int64(d)) }

func (d digit) edit(r *rand.Rand) datum { return (d + 1 + digit(r.IntN(9))) % 10 }

type digits []digit

func drawDigits(r *rand.Rand, shortest, longest int) digits {
	list := make(digits, shortest+r.IntN(longest-shortest+1))
	for i := range list {
		list[i] = drawDigit(r)
	}
	return list
}

func (l digits) sorted() digits { return slices.Sorted(slices.Values(l)) }

func (l digits) term() *herbrand.Term { return herbrand.List(terms(l)...) }

func (l digits) edit(r *rand.Rand) datum { return digits(editList(r, l, drawDigit(r))) }

type digitLists []digits

func (l digitLists) term() *herbrand.Term { return herbrand.List(terms(l)...) }

func (l digitLists) edit(r *rand.Rand) datum { return digitLists(editList(r, l, drawDigits(r, 0, 2))) }

// editList inserts extra, or drops an element, edits one, or swaps two neighbours.
func editList[D datum](r *rand.Rand, list []D, extra D) []D {
	list = slices.Clone(list)
	choice := r.IntN(4)
	if choice == 0 || len(list) == 0 {
		return slices.Insert(list, r.IntN(len(list)+1), extra)
	}
	switch i := r.IntN(len(list)); {
	case choice == 1:
		return slices.Delete(list, i, i+1)
	case choice == 2 || i == 0:
		list[i] = list[i].edit(r).(D)
	default:
		list[i-1], list[i] = list[i], list[i-1]
	}
	return list
}

// tree is a labelled binary tree; nil is the empty one.
type tree struct {
	left, right *tree
	label       digit
}

func drawTree(r *rand.Rand, size int) *tree {
	if size == 0 {
		return nil
	}
	left := r.IntN(size)
	return &tree{drawTree(r, left), drawTree(r, size-1-left), drawDigit(r)}
}

func (t *tree) size() int {
	if t == nil {
		return 0
	}
	return t.left.size() + 1 + t.right.size()
}

// node returns node i, counting from the left.
func (t *tree) node(i int) *tree {
	switch left := t.left.size(); {
	case i < left:
		return t.left.node(i)
	case i > left:
		return t.right.node(i - left - 1)
	}
	return t
}

func (t *tree) mirror() *tree {
	if t == nil {
		return nil
	}
	return &tree{t.right.mirror(), t.left.mirror(), t.label}
}

func (t *tree) term() *herbrand.Term {
	if t == nil {
		return herbrand.Name("nil")
	}
	return herbrand.Compound("t", t.left.term(), t.label.term(), t.right.term())
}

// edit changes a label, swaps two children, cuts off a subtree or adds a leaf.
func (t *tree) edit(r *rand.Rand) datum {
	if t == nil {
		return drawTree(r, 1)
	}
	changed := t.mirror().mirror()
	switch n := changed.node(r.IntN(t.size())); r.IntN(4) {
	case 0:
		n.label = n.label.edit(r).(digit)
	case 1:
		n.left, n.right = n.right, n.left
	case 2:
		n.left = drawTree(r, 1-min(n.left.size(), 1))
	default:
		n.right = drawTree(r, 1-min(n.right.size(), 1))
	}
	return changed
}
