package datalog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

// task is a small random task over the integers below domain, which all types share.
type task struct {
	bias   space.Bias
	types  []definite.Type
	domain int
	// truths holds the text of each true background atom.
	truths   map[string]bool
	examples []thickness.Example
}

func (t *task) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%v %+v non_datalog=%v single=%v required=%v pins=%v once=%v constraints=%d\n", t.bias.Dialect, t.bias.Limits(),
		t.bias.NonDatalog, t.bias.Single, t.bias.Required, t.bias.Pins, t.bias.Once, len(t.bias.Constraints))
	for _, mode := range slices.Concat(t.bias.Heads, t.bias.Body) {
		fmt.Fprintln(&text, mode.Atom, mode.Places)
	}
	fmt.Fprintln(&text, t.bias.Background)
	return text.String()
}

// eachTuple calls use with every list of n numbers below base, in memory that it reuses.
func eachTuple(n, base int, use func([]int)) {
	tuple := make([]int, n)
	for {
		use(tuple)
		i := 0
		for ; i < n && tuple[i] == base-1; i++ {
			tuple[i] = 0
		}
		if i == n {
			return
		}
		tuple[i]++
	}
}

func groundAtom(name string, values []int) *herbrand.Term {
	args := make([]*herbrand.Term, len(values))
	for i, v := range values {
		args[i] = herbrand.Int(int64(v))
	}
	return herbrand.Compound(name, args...)
}

func randomTask(random *rand.Rand) *task {
	t := &task{types: []definite.Type{"a", "b"}[:1+random.IntN(2)], domain: 4, truths: map[string]bool{}}
	vars, body := 2+random.IntN(3), 2+random.IntN(3)
	roles := []space.Role{space.Undirected}
	switch random.IntN(4) {
	case 0:
		roles = []space.Role{space.Input, space.Output}
	case 1:
		roles = []space.Role{space.Input, space.Input, space.Output, space.Output, space.Constant}
		t.bias.Dialect, t.bias.MaxDepth, body = space.Aleph, definite.AtMost(1+random.IntN(2)), min(body, 3)
	}
	if len(t.types) == 2 && random.IntN(3) == 0 {
		t.domain, vars = 3, 5
	}
	t.bias.MaxVars, t.bias.MaxBody = definite.AtMost(vars), definite.AtMost(body)
	t.bias.MaxClauses = definite.AtMost([]int{1, 2, 3, 64}[random.IntN(4)])
	mode := func(name string, arity int) space.Mode {
		places := make([]space.Place, arity)
		for i := range places {
			places[i] = space.Place{Type: t.types[random.IntN(len(t.types))], Role: roles[random.IntN(len(roles))]}
		}
		return space.NewMode(name, places...)
	}
	t.bias.Heads = []space.Mode{mode("f", []int{1, 2, 2, 2}[random.IntN(4)])}
	for i, arity := range []int{2, 1, 2, 1, 3}[:2+random.IntN(2+len(t.types))] {
		name := string(rune('p' + i))
		t.bias.Body = append(t.bias.Body, mode(name, arity))
		t.define(random, t.bias.Body[i])
	}
	if t.bias.Dialect == space.Popper {
		t.constrain(random)
	} else if second := mode("p", 2); !slices.ContainsFunc(second.Places, isConstant) {
		t.bias.Body = append(t.bias.Body, second)
	}
	return t
}

// define gives a predicate random facts, often with a property that pruning uses.
// Some predicates get a rule, which hides their facts from the search.
func (t *task) define(random *rand.Rand, mode space.Mode) {
	name, arity := mode.Atom.Text(), len(mode.Places)
	stored := name
	if random.IntN(6) == 0 {
		stored += "_stored"
		copied := herbrand.Var(arity)
		t.bias.Background = append(t.bias.Background, herbrand.Clause{Head: mode.Atom, Body: []*herbrand.Term{
			herbrand.Compound(stored, append([]*herbrand.Term{copied}, mode.Atom.Args()[1:]...)...),
			herbrand.Compound("=", copied, herbrand.Var(0)),
		}})
	}
	add := func(values []int) {
		t.truths[groundAtom(name, values).String()] = true
		t.bias.Background = append(t.bias.Background, herbrand.Clause{Head: groundAtom(stored, values)})
	}
	symmetric, functional, irreflexive := random.IntN(4) == 0, random.IntN(3) == 0, random.IntN(3) > 0
	image, density := random.Perm(t.domain), 0.2+0.4*random.Float64()
	add([]int{image[0], image[1], image[2]}[:arity])
	eachTuple(arity, t.domain, func(values []int) {
		holds := random.Float64() < density
		if arity > 1 && functional {
			holds = values[1] == image[values[0]] && (arity == 2 || holds)
		}
		if holds && (!irreflexive || len(slices.Compact(slices.Sorted(slices.Values(values)))) == arity) {
			add(values)
		}
	})
	eachTuple(arity, t.domain, func(values []int) {
		if symmetric && t.truths[groundAtom(name, values).String()] {
			mirrored := slices.Clone(values)
			slices.Reverse(mirrored)
			add(mirrored)
		}
	})
}

func (t *task) constrain(random *rand.Rand) {
	b, first := &t.bias, t.bias.Body[0].Atom.Symbol()
	b.NonDatalog = random.IntN(3) == 0
	switch random.IntN(12) {
	case 0:
		b.Single = t.types[len(t.types)-1:]
	case 1:
		b.Required = []int{0}
	case 2:
		b.Pins = []space.Pin{{Predicate: first, Place: random.IntN(2)}}
	case 3:
		b.Once = []herbrand.Symbol{first}
	case 4, 5:
		lasting := random.IntN(2) == 0
		b.Constraints = []space.Constraint{{Lasting: lasting, Broken: func(program []herbrand.Clause) (bool, error) {
			calls := func(name string) bool {
				return slices.ContainsFunc(program[0].Body, func(atom *herbrand.Term) bool { return atom.Text() == name })
			}
			return calls("p") && calls("q") == lasting, nil
		}}}
	}
}

// label draws examples, mostly from a program of the space, so that many tasks have one.
func (t *task) label(random *rand.Rand, o *oracle) {
	var target uint64
	for range 1 + random.IntN(3) {
		if len(o.coverages) > 0 {
			target |= o.coverages[random.IntN(len(o.coverages))]
		}
	}
	if random.IntN(5) == 0 {
		target ^= 1 << random.IntN(len(o.atoms))
	}
	positives := 0
	for _, i := range random.Perm(len(o.atoms)) {
		label := target>>i&1 != 0
		if label {
			positives++
		}
		if !label || positives <= 7 {
			t.examples = append(t.examples, thickness.Example{Object: o.atoms[i], Label: label})
		}
	}
}
