package union

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/thicket/thicket/thickness"
)

const (
	// lastRequired is how many of the uncovered positive examples the search for
	// a last rule is given. Covers that differ only later on share that search.
	lastRequired = 6
	// classSteps prices trying one class of rules.
	classSteps = 4
)

// A tiling is one pass over the minimal ways to cover the positive examples with
// j classes of rules. Two rules of one class never share a minimal program.
type tiling struct {
	budget    *thickness.Budget
	j         int
	positives uint
	// classes yields the classes that cover the positive examples at these places.
	classes func(required []uint) iter.Seq[Class]
	visit   func([]Class) bool

	chosen    []Class
	chosenFor []uint // the first uncovered example when each class was chosen
}

// extend chooses the next class, and reports whether to go on.
func (t *tiling) extend(uncovered *bitset.BitSet) bool {
	n := len(t.chosen)
	if n == t.j || uncovered.None() {
		return n < t.j || uncovered.Any() || !t.minimal() || t.visit(t.chosen)
	}
	required := uncovered.AppendTo(nil)
	if n < t.j-1 {
		required = required[:1]
	} else if t.j > 1 {
		required = required[:min(len(required), lastRequired)]
	}
	for class := range t.classes(required) {
		if t.budget.Spend(classSteps) != nil {
			return false
		}
		if !t.inOrder(class) {
			continue
		}
		t.chosen, t.chosenFor = append(t.chosen[:n], class), append(t.chosenFor[:n], required[0])
		more := t.extend(uncovered.Difference(class.Cover))
		t.chosen, t.chosenFor = t.chosen[:n], t.chosenFor[:n]
		if !more {
			return false
		}
	}
	return t.budget.Err() == nil
}

// inOrder reaches each program once: of its classes that cover an example, the
// least must be the one chosen for it.
func (t *tiling) inOrder(class Class) bool {
	for i, earlier := range t.chosen {
		if class.Cover.Test(t.chosenFor[i]) && slices.Compare(class.Cover.Words(), earlier.Cover.Words()) < 0 {
			return false
		}
	}
	return true
}

// minimal reports whether each chosen class covers an example that no other does.
func (t *tiling) minimal() bool {
	for i := range t.chosen[:t.j-1] {
		others := bitset.New(t.positives)
		for k, class := range t.chosen {
			if k != i {
				others.InPlaceUnion(class.Cover)
			}
		}
		if others.All() {
			return false
		}
	}
	return true
}

func (s *Search[X]) tile(budget *thickness.Budget, j int, classes func([]uint) iter.Seq[Class], visit func([]Class) bool) error {
	s.refresh()
	if j <= len(s.positive) {
		t := tiling{budget: budget, j: j, positives: uint(len(s.positive)), classes: classes, visit: visit}
		t.extend(bitset.New(t.positives).SetAll())
	}
	return budget.Err()
}

func (s *Search[X]) query(required []uint) Query[X] {
	q := Query[X]{Positive: s.positive, Negative: s.negative}
	for _, place := range required {
		q.Required = append(q.Required, s.positive[place])
	}
	return q
}

// Count implements [thickness.Search]. It lists no program: it multiplies the
// sizes of the classes of rules that cover the same positive examples.
func (s *Search[X]) Count(budget *thickness.Budget, j int) (*big.Int, error) {
	known := map[string][]Class{}
	classes := func(required []uint) iter.Seq[Class] {
		key := fmt.Sprint(required)
		if _, ok := known[key]; !ok {
			known[key] = merged(s.space.Classes(budget, s.query(required)))
		}
		return slices.Values(known[key])
	}
	total, product := new(big.Int), new(big.Int)
	err := s.tile(budget, j, classes, func(chosen []Class) bool {
		product.SetInt64(1)
		for _, class := range chosen {
			product.Mul(product, class.Count)
		}
		total.Add(total, product)
		return true
	})
	if err != nil {
		return nil, err
	}
	return total, nil
}

// merged joins the classes that have the same cover.
func merged(classes iter.Seq[Class]) []Class {
	var t Tally
	for class := range classes {
		t.Add(class.Cover, class.Count)
	}
	return t.Classes
}

// Tally adds up counts of rules by their cover. The zero value is empty.
type Tally struct {
	// Classes has each cover once, in order of arrival.
	Classes []Class

	places map[string]int
	key    []byte
}

// Add counts more rules with the given cover, which it may keep.
func (t *Tally) Add(cover *bitset.BitSet, count *big.Int) {
	t.key = t.key[:0]
	for _, word := range cover.Words() {
		t.key = binary.LittleEndian.AppendUint64(t.key, word)
	}
	if place, ok := t.places[string(t.key)]; ok {
		t.Classes[place].Count.Add(t.Classes[place].Count, count)
		return
	}
	if t.places == nil {
		t.places = map[string]int{}
	}
	t.places[string(t.key)] = len(t.Classes)
	t.Classes = append(t.Classes, Class{Cover: cover, Count: new(big.Int).Set(count)})
}

// Members implements [thickness.Search]. It keeps nothing but the program at hand.
func (s *Search[X]) Members(budget *thickness.Budget, j int) iter.Seq2[thickness.Program, error] {
	return func(yield func(thickness.Program, error) bool) {
		rules := func(required []uint) iter.Seq[Class] { return s.space.Rules(budget, s.query(required)) }
		wanted := true
		err := s.tile(budget, j, rules, func(chosen []Class) bool {
			p := make([]thickness.Rule, j)
			for i, class := range chosen {
				p[i] = class.Rule
			}
			wanted = yield(thickness.NewProgram(p...), nil)
			return wanted
		})
		if wanted && err != nil {
			yield(nil, err)
		}
	}
}
