package recursive

import (
	"context"
	"slices"

	"github.com/thicket/thicket/thickness/popper/internal/calls"
	"github.com/thicket/thicket/thickness/popper/space"
)

// level is a set of programs that is searched in one go. Workers only read it.
type level struct {
	// literals bounds the size of a program, and the others its clauses.
	literals, minClauses, maxClauses int
	examples                         []*example
	// whole is false in a search for part of a program, which only lasting
	// constraints can rule out.
	whole bool
	// padded says that a constraint has ruled out a program that fits, so that the
	// least one may have a clause that it does not need.
	padded bool
	// best is the least program so far that is known to fit.
	best *candidate
}

// node is a partial program. It stands for the programs that complete it.
type node struct {
	scheme scheme
	drafts []draft
	stage  stage
	// cursor is the clause that gets its frame next. Among guards, it counts the
	// working negatives that are known to fail.
	cursor int
}

type stage uint8

const (
	choosingCores stage = iota
	choosingFrames
	choosingGuards
)

// replacing returns the node with draft i changed.
func (n node) replacing(i int, d draft) node {
	n.drafts = slices.Clone(n.drafts)
	n.drafts[i] = d
	return n
}

// report is what a worker makes of a job.
type report struct {
	// postponed are the nodes that it had no steps left for.
	postponed []node
	// found may fit. The worker has checked those that it took for the best so far.
	found   []*candidate
	working workingSet
	// cut says that some program was left out only for the level's size.
	cut bool
	// broken is a constraint that has ruled out a program.
	broken *space.Constraint
	tally  calls.Tally
	spent  int64
	err    error
}

// jobSteps is a few milliseconds: enough to pay for handing out a job.
const jobSteps = 100_000

// worker searches below the nodes of one job at a time. What it reports depends on
// the job alone, and not on those that it did before.
type worker struct {
	sieve
	prover prover
	ctx    context.Context

	level
	report
	deadline int64

	distinct, chosen, fired []*clause
	parts                   [][]*clause
	proof                   []instance
	steps                   []*step
}

func newWorker(c *catalogue, w *world) *worker {
	// Each literal of a body can resume its clause once more.
	stack := make([]value, 0, (c.maxBody+1)*max(c.maxVars, c.maxArity))
	return &worker{sieve: sieve{catalogue: c}, prover: prover{oracle: oracle{world: w}, directed: c.directed, grows: c.grows, stack: stack}}
}

// begin readies the worker for a job, or for checking candidates.
func (w *worker) begin(ctx context.Context, l level, working workingSet) {
	w.ctx, w.level, w.report = ctx, l, report{working: working.clone()}
	w.prover.begin(ctx)
	w.prover.steps, w.deadline = 0, jobSteps
}

func (w *worker) run(ctx context.Context, l level, working workingSet, job []node) report {
	w.begin(ctx, l, working)
	for _, n := range job {
		w.visit(n)
	}
	w.spent, w.tally = w.prover.steps, w.prover.tally
	return w.report
}

// visit searches below a node, or postpones it once the job has had its steps.
func (w *worker) visit(n node) {
	if w.prover.steps += 2; w.prover.steps > w.deadline {
		if n.stage == choosingGuards {
			n.cursor = 0 // the next job has other working negatives
		}
		w.postponed = append(w.postponed, n)
		return
	}
	switch {
	case w.err != nil || w.ctx.Err() != nil:
	case n.stage == choosingCores:
		w.addCore(n)
	case n.stage == choosingFrames:
		w.addFrame(n)
	default:
		w.addGuard(n)
	}
}

// size returns the literals of a node, and a lower bound on those yet to come.
func (w *worker) size(n node) (literals, owed int) {
	uncalled := upTo(len(n.scheme)) &^ only(0)
	for _, d := range n.drafts {
		literals += 1 + len(d.body)
		owed += w.owed(d.clause)
		uncalled &^= d.called &^ only(d.head.rank)
	}
	return literals, owed + max(0, uncalled.count()-owed)
}

// affords reports whether the level has room for programs of some size.
func (w *worker) affords(literals int) bool {
	w.cut = w.cut || literals > w.literals
	return literals <= w.literals
}

// consider visits a node unless it is too large or has lost a positive, which more
// literals cannot bring back.
func (w *worker) consider(n node) {
	if w.unopposed() && slices.ContainsFunc(n.drafts, func(d draft) bool { return len(d.body)+w.owed(d.clause) > max(1, len(d.head.types)) }) {
		return
	}
	literals, owed := w.size(n)
	if w.affords(literals+owed) && w.passes(n, w.literals-literals) {
		w.visit(n)
	}
}

// unopposed reports whether nothing calls for a body to have more than one literal
// for each variable of its head: no negative, direction, constraint or growth.
func (w *worker) unopposed() bool {
	return len(w.working.negatives) == 0 && !w.directed && !w.grows && len(w.bias.Constraints)+len(w.single) == 0
}

func (w *worker) passes(n node, spare int) bool {
	if spare == 0 {
		return w.survives(n)
	}
	return w.coversPositives(n, spare)
}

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
	if len(n.drafts)+1+later > w.level.maxClauses {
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
			child := node{scheme: n.scheme, drafts: append(slices.Clip(n.drafts), draft{clause: core})}
			if later == 0 && len(child.drafts) >= w.minClauses {
				w.consider(node{scheme: n.scheme, drafts: child.drafts, stage: choosingFrames})
			}
			if later > 0 || len(child.drafts) < w.level.maxClauses && w.affords(needed+length+w.owed(core)+1+w.minBody) {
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
		if n.wellFounded() {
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
			if mayRecur || frame.recursion == 0 {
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
		// A later clause with the same core then gets a frame too.
		if j != i && d.head.rank == core.head.rank && d.recursion == 0 && !(j > i && d.clause == core && lastRank) {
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
