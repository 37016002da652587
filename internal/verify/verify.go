// Package verify checks the claims of the papers on finite cases. Each check
// computes the two sides of its claim independently, as a rule one with the
// library and one by brute force. A check that passes is evidence about this
// implementation, not a proof of the theorem.
package verify

import (
	"context"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/thicket/thicket/revise"
)

// Claim is a statement with the check that carries it.
type Claim struct {
	// Name is the claim's name on the command line, such as lemma-1.
	Name string
	// Statement says in a line what is checked.
	Statement string
	// check returns a counterexample as an error.
	check func(*run) error
}

// Claims returns every claim, in the order of the papers.
func Claims() []Claim {
	return slices.Concat(
		product().claims(),
		revisionClaims(revise.Revise),
	)
}

// MaxDepth is the greatest depth, at which a run takes hours.
const MaxDepth = 1000

// Settings choose the cases. Equal settings give equal cases.
type Settings struct {
	Seed uint64
	// Depth, from 1, multiplies the number of cases. Above 1 it adds larger classes.
	Depth int
}

// Result is the outcome of checking a claim.
type Result struct {
	// Cases is the number of cases checked, a failed one included.
	Cases int
	// Counterexample is empty if every case passed.
	Counterexample string
}

// A run is the checking of one claim.
type run struct {
	ctx    context.Context
	random *rand.Rand
	depth  int
	cases  int
}

// count records that one more case is being checked, and returns the context's
// cause if it has ended.
func (r *run) count() error {
	r.cases++
	return context.Cause(r.ctx)
}

// Check runs the claim's check. It fails only if the context ends.
func (c Claim) Check(ctx context.Context, settings Settings) (Result, error) {
	name := fnv.New64a() // a claim's cases do not depend on which others are checked
	name.Write([]byte(c.Name))
	r := &run{ctx: ctx, random: rand.New(rand.NewPCG(settings.Seed, name.Sum64())), depth: max(settings.Depth, 1)}
	if err := c.check(r); err != nil {
		if ctx.Err() != nil {
			return Result{Cases: r.cases}, context.Cause(ctx)
		}
		return Result{r.cases, err.Error()}, nil
	}
	return Result{Cases: r.cases}, nil
}
