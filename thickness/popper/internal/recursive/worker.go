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
	// left tells apart the two levels of a size: programs with left recursion come
	// after those without, which are far fewer and need no table in Prolog.
	left     bool
	examples []*example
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
	// cut says that some program was left out only for the level's size, and
	// deferred that one was for its left recursion.
	cut, deferred bool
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

// defers reports whether a clause has to wait for the level with left recursion.
func (w *worker) defers(c *clause) bool {
	waits := c.left && !w.left
	w.deferred = w.deferred || waits
	return waits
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
