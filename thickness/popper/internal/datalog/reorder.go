package datalog

import "slices"

// reordering looks for an order of a skeleton's literals whose ranks come earlier
// than its own. Every clause with that skeleton is then found under another. Only
// ties allow that, as in p(A,B), p(A,C), q(C,D), where C could have come first.
type reordering struct {
	steps []*skeleton
	// names holds the new number of each variable, or fresh.
	names        [maxVariables]variable
	own, renamed []variable
}

// hasEarlierOrder reports whether s has such an order.
func (r *reordering) hasEarlierOrder(s *skeleton) bool {
	r.steps = r.steps[:0]
	repeats := false
	for t := s; t.parent != nil; t = t.parent {
		if t.via.relation.orderly() {
			return false
		}
		repeats = repeats || slices.ContainsFunc(r.steps, func(later *skeleton) bool { return later.via.relation == t.via.relation })
		r.steps = append(r.steps, t)
	}
	if !repeats {
		return false
	}
	slices.Reverse(r.steps)
	for v := range s.catalog.types {
		if r.names[v] = fresh; s.catalog.head.variables().has(variable(v)) {
			r.names[v] = variable(v)
		}
	}
	return r.improves(0, 0, false)
}

// improves tries each literal that is not yet used at one position. Until the
// order has departed from the skeleton's, no literal can do better than tie.
func (r *reordering) improves(position int, used uint64, departed bool) bool {
	if position == len(r.steps) {
		return false
	}
	here := r.steps[position]
	for i, step := range r.steps {
		l := step.extension.step
		if used>>i&1 != 0 || !departed && l.relation != here.via.relation {
			continue
		}
		r.rename(l)
		rank, ok := here.parent.catalog.rankOf(l.relation, r.renamed)
		if !ok || rank > here.via.rank {
			continue
		}
		if rank < here.via.rank {
			return true
		}
		before := r.names
		for place, v := range r.own {
			r.names[v] = here.extension.step.args[place]
		}
		if r.improves(position+1, used|1<<i, departed || i != position) {
			return true
		}
		r.names = before
	}
	return false
}

// rename puts the arguments of l in own and their new names in renamed, both in
// the order that the catalog keeps.
func (r *reordering) rename(l *literal) {
	r.own, r.renamed = append(r.own[:0], l.args...), r.renamed[:0]
	for _, v := range l.args {
		r.renamed = append(r.renamed, r.names[v])
	}
	l.relation.normalise(r.renamed, r.own)
}
