package datalog

import (
	"maps"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

// oracle knows every clause of a task's space. It tries each typing of the
// variables and each set of literals, and evaluates them on every assignment.
type oracle struct {
	*task
	// atoms holds the target's ground atoms; a coverage has a bit for each.
	atoms []*herbrand.Term
	// smallest holds the least size for each coverage, and coverages its keys.
	smallest  map[uint64]int
	coverages []uint64
	// admitted holds the coverage of each clause, by its fingerprint.
	admitted map[uint64]uint64
	// visit, if set, sees each clause that covers anything, under each naming.
	visit     func(herbrand.Clause)
	instances map[string]assignments
}

// assignments is a set of assignments to all variables.
type assignments [4]uint64

type instance struct {
	atom            *herbrand.Term
	inputs, outputs variables
	holds           assignments
}

func fingerprint(c herbrand.Clause) (sum uint64) {
	for _, atom := range c.Atoms() {
		sum += uint64(atom.Hash()) * uint64(atom.Hash())
	}
	return sum
}

func newOracle(t *task, visit func(herbrand.Clause)) *oracle {
	o := &oracle{task: t, visit: visit, smallest: map[uint64]int{}, admitted: map[uint64]uint64{}, instances: map[string]assignments{}}
	eachTuple(len(t.bias.Heads[0].Places), t.domain, func(values []int) { o.atoms = append(o.atoms, groundAtom("f", values)) })
	eachTuple(t.bias.Limits().Vars, len(t.types), func(typing []int) {
		var literals []instance
		for _, mode := range t.bias.Body {
			for _, l := range o.instancesOf(mode, typing) {
				l.holds = o.where(l.atom, "", func(ground *herbrand.Term) bool { return t.truths[ground.String()] })
				literals = append(literals, l)
			}
		}
		for _, head := range o.instancesOf(t.bias.Heads[0], typing) {
			if head.atom.Equal(head.atom.Renumber()) {
				o.addClauses(head, literals)
			}
		}
	})
	o.coverages = slices.Sorted(maps.Keys(o.smallest))
	return o
}

func (o *oracle) instancesOf(mode space.Mode, typing []int) (all []instance) {
	eachTuple(len(mode.Places), max(len(typing), o.domain), func(choices []int) {
		var l instance
		args := make(herbrand.Substitution, len(choices))
		for i, place := range mode.Places {
			n := choices[i]
			switch {
			case place.Role == space.Constant && n < o.domain:
				args[i] = herbrand.Int(int64(n))
				continue
			case place.Role == space.Constant || n >= len(typing) || o.types[typing[n]] != place.Type:
				return
			case o.bias.Dialect == space.Popper && slices.Contains(choices[:i], n):
				return
			case place.Role == space.Input:
				l.inputs |= 1 << n
			default:
				l.outputs |= 1 << n
			}
			args[i] = herbrand.Var(n)
		}
		l.atom = args.Apply(mode.Atom)
		all = append(all, l)
	})
	return all
}

// where returns the assignments under which an atom passes the test of that name.
func (o *oracle) where(atom *herbrand.Term, name string, test func(*herbrand.Term) bool) assignments {
	key := name + atom.String()
	found, ok := o.instances[key]
	if ok {
		return found
	}
	n, verdicts := 0, map[int]bool{}
	eachTuple(o.bias.Limits().Vars, o.domain, func(values []int) {
		code := 0
		for v := range atom.Variables() {
			code = code*o.domain + values[v.Index()]
		}
		if _, ok := verdicts[code]; !ok {
			verdicts[code] = test(herbrand.Substitution(groundAtom("values", values).Args()).Apply(atom))
		}
		if verdicts[code] {
			found[n/64] |= 1 << (n % 64)
		}
		n++
	})
	o.instances[key] = found
	return found
}

func (o *oracle) addClauses(head instance, literals []instance) {
	giving := make([]assignments, len(o.atoms))
	for i, atom := range o.atoms {
		giving[i] = o.where(head.atom, atom.String(), atom.Equal)
	}
	var grow func(body []instance, from int, holds assignments)
	grow = func(body []instance, from int, holds assignments) {
		var coverage uint64
		for i, g := range giving {
			if g[0]&holds[0]|g[1]&holds[1]|g[2]&holds[2]|g[3]&holds[3] != 0 {
				coverage |= 1 << i
			}
		}
		if coverage == 0 {
			return
		}
		o.addClause(head, body, coverage)
		for i := from; i < len(literals) && len(body) < o.bias.Limits().Body; i++ {
			l := literals[i].holds
			grow(append(body, literals[i]), i+1, assignments{l[0] & holds[0], l[1] & holds[1], l[2] & holds[2], l[3] & holds[3]})
		}
	}
	grow(make([]instance, 0, 8), 0, assignments{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1})
}

func (o *oracle) addClause(head instance, body []instance, coverage uint64) {
	if !o.wellFormed(head, body) {
		return
	}
	c := herbrand.Clause{Head: head.atom}
	for _, l := range body {
		c.Body = append(c.Body, l.atom)
	}
	if broken, _ := o.bias.Broken([]herbrand.Clause{c}); broken != nil || !o.bias.Meets(c) {
		return
	}
	if o.admitted[fingerprint(c)] = coverage; o.visit != nil {
		o.visit(c)
	}
	if size, ok := o.smallest[coverage]; !ok || c.Literals() < size {
		o.smallest[coverage] = c.Literals()
	}
}

func (o *oracle) wellFormed(head instance, body []instance) bool {
	var used variables
	for _, l := range body {
		used |= l.inputs | l.outputs
	}
	if all := used | head.inputs | head.outputs; all&(all+1) != 0 {
		return false // the same clause comes with its variables numbered without gaps
	}
	given, linked := head.inputs, head.inputs|head.outputs
	for depth := 1; depth <= len(body); depth++ {
		before := given
		for _, l := range body {
			if l.inputs.in(before) && depth <= o.bias.MaxDepth.Or(definite.Infinite) {
				given |= l.outputs
			}
			if (l.inputs|l.outputs)&linked != 0 {
				linked |= l.inputs | l.outputs
			}
		}
	}
	if o.bias.Dialect == space.Aleph {
		return (used | head.outputs).in(given)
	}
	return len(body) > 0 && used.in(given) && used.in(linked) && (o.bias.NonDatalog || (head.inputs | head.outputs).in(used))
}

func (o *oracle) split(examples []thickness.Example) (positive, negative uint64) {
	for _, example := range examples {
		if bit := uint64(1) << slices.IndexFunc(o.atoms, example.Object.Equal); example.Label {
			positive |= bit
		} else {
			negative |= bit
		}
	}
	return positive, negative
}

// least returns the least cost of a consistent program, or 0 if there is none.
func (o *oracle) least(examples []thickness.Example, weight cost) (least cost) {
	positive, negative := o.split(examples)
	sizes := map[uint64]int{}
	for coverage, size := range o.smallest {
		if known, ok := sizes[coverage&positive]; coverage&negative == 0 && (!ok || size < known) {
			sizes[coverage&positive] = size
		}
	}
	costs := map[uint64]cost{0: 0}
	for range min(o.bias.Limits().Clauses, len(examples)) {
		for covered, before := range maps.Clone(costs) {
			for coverage, size := range sizes {
				if known, ok := costs[covered|coverage]; !ok || before+weight+cost(size) < known {
					costs[covered|coverage] = before + weight + cost(size)
				}
			}
		}
	}
	return costs[positive]
}

// fits reports whether a program is in the space and consistent.
func (o *oracle) fits(p thickness.Program, examples []thickness.Example) bool {
	clauses, _ := definite.Clauses(p)
	var covered uint64
	for _, c := range clauses {
		coverage, ok := o.admitted[fingerprint(c)]
		if !ok {
			return false
		}
		covered |= coverage
	}
	positive, negative := o.split(examples)
	return len(p) <= o.bias.Limits().Clauses && positive&^covered == 0 && negative&covered == 0
}
