package eval

// traits is what analysis finds out about a predicate. Facts have the zero traits.
type traits struct {
	component *predicate // the same for predicates that call each other; nil until analysed
	purity    purity
	recursive bool
	tablable  bool   // tabling keeps its meaning, and may be needed
	branching bool   // a clause calls its component twice, so plain calls may double at each level
	descent   uint64 // if any of these arguments is ground, it needs no table
	expansion int    // bounds the calls that one call makes, a tablable callee counting as one
}

// purity is the worst of what a predicate reaches.
type purity uint8

const (
	definite   purity = iota // definite clauses and unification
	comparing                // also built-ins that bind nothing
	procedural               // also those that make terms, and control constructs
)

// maxExpansion is where a predicate without recursion becomes tablable: layer
// upon layer of shared subgoals is exponential too.
const maxExpansion = 1024

// analyse sets the traits of predicates whose other callees have theirs. It finds
// components by Gabow's path-based method, on a stack of its own.
func analyse(rules []*predicate) {
	type visit struct {
		place   int
		callees []*predicate
	}
	var (
		path   []visit
		open   []*predicate
		starts []int // of the components that are still growing, in open
		places = make(map[*predicate]int, len(rules))
	)
	reach := func(p *predicate) {
		place, seen := places[p]
		switch {
		case !p.hasRules || p.component != nil:
		case seen:
			for starts[len(starts)-1] > place {
				starts = starts[:len(starts)-1]
			}
		default:
			places[p] = len(open)
			path, starts = append(path, visit{len(open), p.callees()}), append(starts, len(open))
			open = append(open, p)
		}
	}
	for _, root := range rules {
		for reach(root); len(path) > 0; {
			top := &path[len(path)-1]
			if len(top.callees) > 0 {
				callee := pop(&top.callees)
				reach(callee)
			} else if place := pop(&path).place; starts[len(starts)-1] == place {
				describe(open[place:])
				open, starts = open[:place], starts[:len(starts)-1]
			}
		}
	}
}

func (p *predicate) callees() []*predicate {
	var callees []*predicate
	for g := range p.goals() {
		if g.callee != nil {
			callees = append(callees, g.callee)
		}
	}
	return callees
}

// describe sets the traits of one component.
func describe(members []*predicate) {
	shared := traits{component: members[0], expansion: 1}
	for _, p := range members {
		p.component = members[0]
	}
	cuts := false
	for _, p := range members {
		for _, c := range p.clauses {
			cuts = shared.include(c) || cuts
		}
	}
	shared.tablable = !cuts && !members[0].library && (shared.recursive || shared.expansion > maxExpansion)
	shared.branching = shared.branching || !shared.recursive
	if shared.tablable || shared.expansion > maxExpansion {
		shared.expansion = 1
	}
	for _, p := range members {
		p.traits = shared
	}
	if p := members[0]; len(members) == 1 && p.recursive {
		p.descent = descendingArguments(p)
	}
}

// include adds what a clause of the component shows, and reports whether it has
// a cut or a recursive call that a cut acts on.
func (t *traits) include(c *clause) (cuts bool) {
	recursiveCalls := 0
	for _, g := range c.goals {
		switch {
		case g.callee != nil && g.callee.component == t.component:
			recursiveCalls++
			cuts = cuts || g.guarded
		case g.callee != nil:
			t.purity = max(t.purity, g.callee.purity)
			t.expansion += g.callee.expansion
		case g.builtin != nil:
			t.purity = max(t.purity, g.builtin.purity)
		case g.op != opTry:
			t.purity = procedural
			cuts = cuts || g.op == opCut
		}
	}
	t.recursive = t.recursive || recursiveCalls > 0
	t.branching = t.branching || recursiveCalls > 1
	return cuts
}

// doubtful reports whether plain resolution of p may repeat work.
func (p *predicate) doubtful() bool { return p.tablable && p.descent == 0 }
