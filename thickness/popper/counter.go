package popper

import (
	"iter"
	"math/big"
	"slices"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

// maxListed is the largest bound on the clauses of a space at which listing them is
// tried. The bound counts every naming of the variables, so it is far too high.
const maxListed = 1 << 22

// counter gives a search its Bound, Count and Members. It can count only in a tiny
// space, by listing the clauses.
type counter struct {
	*framework
	sample     *thickness.Sample
	rules      []thickness.Rule
	candidates *thickness.CandidateSearch
}

func newCounter(f *framework, sample *thickness.Sample) *counter {
	return &counter{framework: f, sample: sample}
}

func (c *counter) Bound(j int) *big.Int {
	return thickness.BoundMinimal(j, c.Relevant(nil), c.Relevant(nil))
}

func (c *counter) Count(budget *thickness.Budget, j int) (*big.Int, error) {
	if err := c.list(budget); err != nil {
		return nil, err
	}
	return c.candidates.Count(budget, j)
}

func (c *counter) Members(budget *thickness.Budget, j int) iter.Seq2[thickness.Program, error] {
	if err := c.list(budget); err != nil {
		return func(yield func(thickness.Program, error) bool) { yield(nil, err) }
	}
	return c.candidates.Members(budget, j)
}

func (c *counter) list(budget *thickness.Budget) error {
	if c.candidates != nil {
		return nil
	}
	if c.class.Rules.Cmp(big.NewInt(min(maxListed, budget.Left()))) > 0 || !c.listable() {
		return thickness.ErrBudget
	}
	clauses, err := c.bias.Clauses(budget)
	if err != nil {
		return err
	}
	c.rules = definite.NewProgram(clauses...)
	c.candidates = thickness.NewCandidateSearch(c, c.sample, thickness.Options{})
	return nil
}

// listable reports whether the bias alone fixes the clauses and their meaning. It
// does not where constants come from the examples, or a body's order matters.
func (c *counter) listable() bool {
	return !c.bias.Recursion && !c.bias.Invention && !c.bias.HasConstants() &&
		!slices.ContainsFunc(c.bias.Body, func(mode space.Mode) bool {
			symbol := mode.Atom.Symbol()
			return !c.background.Defines(symbol) || mode.Undirected() && !c.background.Pure(symbol)
		})
}

// Candidates implements [thickness.Generator]: without recursion, one rule alone
// derives an object.
func (c *counter) Candidates(budget *thickness.Budget, need *thickness.Need) iter.Seq[thickness.Rule] {
	const languageSteps = 100
	return func(yield func(thickness.Rule) bool) {
		for _, rule := range c.rules {
			if budget.Spend(languageSteps) != nil {
				return
			}
			verdict, err := c.Language(thickness.Program{rule}).Contains(budget.Context(), need.Missing[0])
			if err != nil {
				need.Fail(err)
				return
			}
			if verdict == thickness.Holds && !yield(rule) {
				return
			}
		}
	}
}

// Relevant implements [thickness.Generator].
func (c *counter) Relevant(thickness.Object) *big.Int {
	if c.candidates != nil {
		return big.NewInt(int64(len(c.rules)))
	}
	return c.class.Rules
}
