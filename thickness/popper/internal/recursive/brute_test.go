package recursive_test

import (
	"cmp"
	"slices"
	"strings"
)

// The oracle lists every clause of a tiny task, grounds it over a few constants,
// and tries every set of clauses. It shares nothing with the search.

const constants = 5

type relation struct {
	name string
	// types and roles have a letter for each argument.
	types, roles string
	// rank is as in the search, and negative in the background.
	rank int
	// facts has a bit for each tuple. The atoms of a learned predicate are
	// numbered from offset instead.
	facts  uint64
	offset int
}

type atom struct {
	*relation
	args []int
}

func (a atom) tuple(values []int) int {
	n := 0
	for _, v := range a.args {
		n = n*constants + values[v]
	}
	return n
}

type instance struct{ head, body uint64 }

type rule struct {
	head       *relation
	body       []atom
	instances  []instance
	singletons int
	left       bool
}

type tinyTask struct {
	target                     *relation
	background, invented       []*relation
	vars, body, proof          int
	recursion, directed, typed bool
	// loose is non_datalog, and computed puts a rule in the background.
	loose, computed bool
	// once keeps e to one literal in a body, and needsQ makes a program use q.
	once, needsQ         bool
	positives, negatives uint64
	listed               map[[2]*relation][]*rule
}

// tuples lists the sequences of n numbers below some bound.
func tuples(n, below int) [][]int {
	all := [][]int{nil}
	for range n {
		var longer [][]int
		for _, tuple := range all {
			for v := range below {
				longer = append(longer, append(slices.Clip(tuple), v))
			}
		}
		all = longer
	}
	return all
}

func (t *tinyTask) rules(head *relation, invented *relation) []*rule {
	if rules, ok := t.listed[[2]*relation{head, invented}]; ok {
		return rules
	}
	callable := slices.Clone(t.background)
	if t.recursion {
		callable = append(callable, head)
	}
	if invented != nil && head != invented {
		callable = append(callable, invented)
	}
	var atoms []atom
	for _, r := range callable {
		for _, args := range tuples(len(r.types), t.vars) {
			if len(args) < 2 || args[0] != args[1] {
				atoms = append(atoms, atom{r, args})
			}
		}
	}
	var rules []*rule
	var extend func(body, rest []atom)
	extend = func(body, rest []atom) {
		if r := (&rule{head: head, body: body}); t.admits(r) {
			t.ground(r)
			r.left = t.directed && slices.ContainsFunc(body, func(a atom) bool { return a.relation == head && a.keepsInputs() })
			if r.singletons = r.countSingletons(); !slices.ContainsFunc(rules, r.sameAs) {
				rules = append(rules, r)
			}
		}
		for i := 0; i < len(rest) && len(body) < t.body; i++ {
			extend(append(slices.Clip(body), rest[i]), rest[i+1:])
		}
	}
	extend(nil, atoms)
	t.listed[[2]*relation{head, invented}] = slices.Clip(rules)
	return slices.Clip(rules)
}

func (r *rule) sameAs(other *rule) bool {
	return len(r.body) == len(other.body) && r.singletons == other.singletons && r.left == other.left && r.usesQ() == other.usesQ() &&
		slices.Equal(r.instances, other.instances)
}

func (r *rule) occurrences() []int {
	counts := make([]int, 8)
	for _, a := range r.body {
		for _, v := range a.args {
			counts[v]++
		}
	}
	return counts
}

func (r *rule) usesQ() bool {
	return slices.ContainsFunc(r.body, func(a atom) bool { return a.name == "q" })
}

func (r *rule) countSingletons() (n int) {
	for v, count := range r.occurrences() {
		if v < len(r.head.types) {
			count++
		}
		if count == 1 {
			n++
		}
	}
	return n
}

func (t *tinyTask) admits(r *rule) bool {
	arity, recursion, edges := len(r.head.types), 0, 0
	types := map[int]byte{}
	for v := range arity {
		types[v] = r.head.types[v]
	}
	for _, a := range r.body {
		if a.relation == r.head {
			recursion++
		}
		if a.name == "e" {
			edges++
		}
		for i, v := range a.args {
			if types[v] = cmp.Or(types[v], a.types[i]); types[v] != a.types[i] {
				return false
			}
		}
	}
	if len(r.body) == 0 || recursion > 2 || t.once && edges > 1 || !t.loose && slices.Contains(r.occurrences()[:arity], 0) {
		return false
	}
	linked := r.reaches(func(int) bool { return true }, func(a atom, known []bool) bool {
		return slices.ContainsFunc(a.args, func(v int) bool { return known[v] })
	})
	return linked && (!t.directed || r.reaches(func(v int) bool { return r.head.roles[v] == '+' }, atom.isReady))
}

// keepsInputs reports whether a recursive call has the inputs of its head.
func (a atom) keepsInputs() bool {
	for i, v := range a.args {
		if a.roles[i] == '+' && (v >= len(a.args) || a.roles[v] != '+') {
			return false
		}
	}
	return strings.Contains(a.roles, "+")
}

func (a atom) isReady(known []bool) bool {
	for i, v := range a.args {
		if a.roles[i] == '+' && !known[v] {
			return false
		}
	}
	return true
}

// reaches reports whether every literal is reached from some head variables.
func (r *rule) reaches(given func(v int) bool, follows func(a atom, known []bool) bool) bool {
	known := make([]bool, 8)
	for v := range len(r.head.types) {
		known[v] = given(v)
	}
	for left := slices.Clone(r.body); len(left) > 0; {
		i := slices.IndexFunc(left, func(a atom) bool { return follows(a, known) })
		if i < 0 {
			return false
		}
		for _, v := range left[i].args {
			known[v] = true
		}
		left = slices.Delete(left, i, i+1)
	}
	return true
}

func (t *tinyTask) ground(r *rule) {
	head := atom{r.head, []int{0, 1}[:len(r.head.types)]}
	values := make([]int, t.vars)
	var assign func(v int)
	assign = func(v int) {
		if slices.ContainsFunc(r.body, func(a atom) bool {
			return a.rank < 0 && slices.Max(a.args) == v-1 && a.facts>>a.tuple(values)&1 == 0
		}) {
			return
		}
		if v < t.vars {
			for values[v] = range constants {
				assign(v + 1)
			}
			return
		}
		use := instance{head: 1 << (head.offset + head.tuple(values))}
		for _, a := range r.body {
			if a.rank >= 0 {
				use.body |= 1 << (a.offset + a.tuple(values))
			}
		}
		r.instances = append(r.instances, use)
	}
	assign(0)
	slices.SortFunc(r.instances, func(a, b instance) int { return cmp.Or(cmp.Compare(a.head, b.head), cmp.Compare(a.body, b.body)) })
	r.instances = slices.Compact(r.instances)
}

func leastModel(program []*rule) (model uint64) {
	for before := ^model; model != before; {
		before = model
		for _, r := range program {
			for _, use := range r.instances {
				if use.body&^model == 0 {
					model |= use.head
				}
			}
		}
	}
	return model
}

// provable returns the atoms that some t.proof clauses of a program derive.
func (t *tinyTask) provable(program []*rule) (atoms uint64) {
	if len(program) <= t.proof {
		return leastModel(program)
	}
	for i := range program {
		atoms |= t.provable(slices.Delete(slices.Clone(program), i, i+1))
	}
	return atoms
}

// cost is what the order of programs compares before their texts.
type cost struct {
	clauses, literals, singletons int
	// left is 1 for a program with left recursion.
	left int
}

// optimum returns the least cost of a program within some bounds, and whether
// there is one.
func (t *tinyTask) optimum(byClauses bool, maxClauses, maxLiterals int) (best cost, found bool) {
	var extend func(program, rest []*rule, c cost)
	extend = func(program, rest []*rule, c cost) {
		model := leastModel(program)
		if model&t.negatives != 0 {
			return
		}
		if t.positives&^model == 0 && t.positives&^t.provable(program) == 0 && (!found || c.before(best, byClauses)) &&
			(!t.needsQ || slices.ContainsFunc(program, (*rule).usesQ)) {
			best, found = c, true
		}
		for i := 0; i < len(rest) && c.clauses < maxClauses; i++ {
			next := cost{c.clauses + 1, c.literals + 1 + len(rest[i].body), c.singletons, c.left}
			if next.literals > maxLiterals || found && !byClauses && next.literals > best.literals {
				break
			}
			if next.singletons += rest[i].singletons; rest[i].left {
				next.left = 1
			}
			extend(append(program, rest[i]), rest[i+1:], next)
		}
	}
	for _, invented := range append([]*relation{nil}, t.invented...) {
		rules := slices.Clone(t.rules(t.target, invented))
		if invented != nil {
			rules = append(rules, t.rules(invented, invented)...)
		}
		slices.SortStableFunc(rules, func(a, b *rule) int { return len(a.body) - len(b.body) })
		extend(nil, rules, cost{})
	}
	return best, found
}

func (c cost) before(d cost, byClauses bool) bool {
	if byClauses && c.clauses != d.clauses {
		return c.clauses < d.clauses
	}
	return cmp.Or(c.literals-d.literals, c.left-d.left, c.singletons-d.singletons, c.clauses-d.clauses) < 0
}
