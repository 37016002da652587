package brute

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

// CheckOnline gives one search of f the examples one by one, and compares its
// Least, Bound, Count and Members with the oracle's after each.
func (o Oracle) CheckOnline(ctx context.Context, f thickness.Framework, examples []thickness.Example) error {
	sample := new(thickness.Sample)
	search := f.NewSearch(sample, thickness.Options{})
	for n, stage := range o.Stages(examples) {
		if _, err := sample.Add(examples[n]); err != nil {
			return err
		}
		if stage.Level == 0 {
			continue
		}
		if err := o.checkStage(ctx, search, stage); err != nil {
			return fmt.Errorf("after %v: %w", examples[:n+1], err)
		}
	}
	return nil
}

// CheckBatch compares a search of f over all the examples with the oracle: its
// least program and that program's level, and then Min of the positive examples.
func (o Oracle) CheckBatch(ctx context.Context, f thickness.Framework, examples []thickness.Example) error {
	sample, err := thickness.NewSample(examples...)
	if err != nil || sample.Positives() == 0 {
		return err
	}
	level, z := o.Level(examples)
	if err := o.checkStage(ctx, f.NewSearch(sample, thickness.Options{}), Stage{level, z}); err != nil {
		return fmt.Errorf("on %v: %w", examples, err)
	}
	x := Positives(examples)
	if sample, err = thickness.NewSample(x...); err != nil {
		return err
	}
	search := f.NewSearch(sample, thickness.Options{})
	for j := 1; j <= o.MaxRules; j++ {
		if err := CheckMembers(ctx, search, j, o.Min(x, j)); err != nil {
			return fmt.Errorf("for Min of %v: %w", x, err)
		}
	}
	return nil
}

func (o Oracle) checkStage(ctx context.Context, search thickness.Search, want Stage) error {
	result, err := search.Least(thickness.NewBudget(ctx, thickness.Unlimited))
	if err != nil {
		return err
	}
	least := o.LeastOf(want.Z)
	if result.Program == nil && least == nil {
		return nil
	}
	found, err := o.Adopt(result.Program)
	if err != nil || !slices.ContainsFunc(least, func(p thickness.Program) bool { return thickness.ByRules.Compare(p, found) == 0 }) {
		return fmt.Errorf("the least program is {%v}, but brute force finds %v", result.Program, least)
	}
	return CheckMembers(ctx, search, want.Level, want.Z)
}

// CheckMembers compares the Members, Count and Bound of a search at level j with want.
func CheckMembers(ctx context.Context, search thickness.Search, j int, want []thickness.Program) error {
	budget := thickness.NewBudget(ctx, thickness.Unlimited)
	bound := search.Bound(j) // asked first, so that it cannot lean on the count
	count, err := search.Count(budget, j)
	if err != nil {
		return err
	}
	listed, err := List(ctx, search, j)
	if err != nil {
		return err
	}
	if err := SameSet(listed, want); err != nil {
		return fmt.Errorf("with %d rules, %w", j, err)
	}
	if count.Cmp(big.NewInt(int64(len(want)))) != 0 {
		return fmt.Errorf("with %d rules the count is %v, but brute force finds %d", j, count, len(want))
	}
	if bound != nil && bound.Cmp(count) < 0 {
		return fmt.Errorf("with %d rules the bound %v is below the count %v", j, bound, count)
	}
	return nil
}

// List collects the members that a search yields at level j.
func List(ctx context.Context, search thickness.Search, j int) ([]thickness.Program, error) {
	var listed []thickness.Program
	for p, err := range search.Members(thickness.NewBudget(ctx, thickness.Unlimited), j) {
		if err != nil {
			return nil, err
		}
		listed = append(listed, thickness.NewProgram(p...))
	}
	return listed, nil
}

// Adopt returns the program of the oracle's own rules that has the texts of p.
func (o Oracle) Adopt(p thickness.Program) (thickness.Program, error) {
	adopted := make(thickness.Program, len(p))
	for i, rule := range p {
		text := o.name(rule)
		place := slices.IndexFunc(o.Rules, func(r thickness.Rule) bool { return r.Size() == rule.Size() && o.name(r) == text })
		if place < 0 {
			return nil, fmt.Errorf("%s is no rule of the class", text)
		}
		adopted[i] = o.Rules[place]
	}
	return adopted, nil
}

// name identifies a rule. A search that breaks ties in its own way also orders bodies so.
func (o Oracle) name(rule thickness.Rule) string {
	if clause, ok := rule.(*definite.Rule); ok && o.AnyTie {
		return clause.Clause().Canonical().String()
	}
	return rule.String()
}

// SameSet returns an error unless got lists exactly the programs of want, each once.
func SameSet(got, want []thickness.Program) error {
	key := func(p thickness.Program) string { return thickness.NewProgram(p...).String() }
	unlisted := make(map[string]bool, len(want))
	for _, p := range want {
		unlisted[key(p)] = true
	}
	for _, p := range got {
		if !unlisted[key(p)] {
			return fmt.Errorf("{%v} is listed twice, or is no member", p)
		}
		delete(unlisted, key(p))
	}
	for _, p := range want {
		if unlisted[key(p)] {
			return fmt.Errorf("the member {%v} is not listed", p)
		}
	}
	return nil
}
