package recursive

import "slices"

// addCore branches on the next clause. Clauses come by rank, bases before
// recursive cores, and then in the order of their origins.
func (w *worker) addCore(n node) {
	if len(n.drafts) == 0 {
		w.tryCores(n, 0, false, &origin{})
		return
	}
	last := n.drafts[len(n.drafts)-1]
	rank := last.head.rank
	if rank+1 < len(n.scheme) {
		w.tryCores(n, rank+1, false, &origin{})
	}
	if last.recursion == 0 {
		w.tryCores(n, rank, false, last.origin)
		w.tryCores(n, rank, true, &origin{})
	} else {
		w.tryCores(n, rank, true, last.origin)
	}
}

func (w *worker) tryCores(n node, rank int, recursive bool, from *origin) {
	later := len(n.scheme) - 1 - rank
	if len(n.drafts)+1+later > w.maxClauses {
		return
	}
	needed := 1 + later*(1+w.minBody)
	for _, d := range n.drafts {
		needed += 1 + len(d.body) + w.owed(d.clause)
	}
	for length := from.length; length <= w.longestCore(n.scheme[rank]) && w.affords(needed+length); length++ {
		cores := w.cores(n.scheme[rank], recursive, length)
		if length == from.length {
			cores = cores[min(from.index, len(cores)):]
		}
		for _, core := range cores {
			if w.defers(core) {
				continue
			}
			child := node{scheme: n.scheme, drafts: append(slices.Clip(n.drafts), draft{clause: core})}
			if later == 0 && len(child.drafts) >= w.minClauses {
				w.consider(node{scheme: n.scheme, drafts: child.drafts, stage: choosingFrames})
			}
			if later > 0 || len(child.drafts) < w.maxClauses && w.affords(needed+length+w.owed(core)+1+w.minBody) {
				w.visit(child)
			}
		}
	}
}

// addFrame branches on the frame of the clause at the cursor. Clauses that have
// the same core take theirs in order.
func (w *worker) addFrame(n node) {
	i := n.cursor
	if i == len(n.drafts) {
		if n.wellFounded() && w.left == slices.ContainsFunc(n.drafts, func(d draft) bool { return d.left }) {
			w.addGuard(node{scheme: n.scheme, drafts: n.drafts, stage: choosingGuards})
		}
		return
	}
	n.cursor++
	core, from := n.drafts[i].clause, &origin{length: 1}
	if i > 0 && n.drafts[i-1].origin.core == core && n.drafts[i-1].clause != core {
		from = n.drafts[i-1].origin
	} else {
		w.addFrame(n)
	}
	needed := -w.owed(core)
	for _, d := range n.drafts {
		needed += 1 + len(d.body) + w.owed(d.clause)
	}
	longest, mayRecur := w.longestFrame(core), n.hasOtherBase(i)
	if !mayRecur && core.head.rank == len(n.scheme)-1 {
		return
	}
	if w.unopposed() {
		longest = min(longest, len(core.head.types))
	}
	for length := from.length; length <= longest && w.affords(needed+length); length++ {
		frames := w.frames(core, length)
		if length == from.length {
			frames = frames[min(from.index, len(frames)):]
		}
		for _, frame := range frames {
			if (mayRecur || frame.recursion == 0) && !w.defers(frame) {
				w.consider(n.replacing(i, draft{clause: frame}))
			}
		}
	}
}

// hasOtherBase reports whether the predicate of clause i can have a clause that is
// not recursive if that one gets a frame.
func (n node) hasOtherBase(i int) bool {
	core := n.drafts[i].clause
	lastRank := core.head.rank == len(n.scheme)-1
	for j, d := range n.drafts {
		// A later clause with the same core gets a frame too, and the last predicate
		// has only itself to call.
		follows := j > i && d.clause == core && lastRank
		if j != i && d.head.rank == core.head.rank && d.recursion == 0 && !follows {
			return true
		}
	}
	return false
}

// wellFounded reports whether each learned predicate has a clause that is not
// recursive, and each invented one is called by another.
func (n node) wellFounded() bool {
	based, called := set(0), only(0)
	for _, d := range n.drafts {
		if d.recursion == 0 {
			based |= only(d.head.rank)
		}
		called |= d.called &^ only(d.head.rank)
	}
	return based&called == upTo(len(n.scheme))
}
