package main

import (
	"context"
	"math/big"
	"slices"

	"github.com/thicket/thicket/thickness"
)

// decimal returns a count as JSON has it: a string, or null if it is unknown.
func decimal(n *big.Int) any {
	if n == nil {
		return nil
	}
	return n.String()
}

func (c *census) print(sample *thickness.Sample) error {
	class := c.framework.Class()
	if c.json {
		return c.emit(c.summary(class))
	}
	c.printf("%v\n%d positive and %d negative examples\n\n", class, sample.Positives(), sample.Len()-sample.Positives())
	for _, set := range c.min {
		c.printf("%-18v %s\n", set, set.size())
	}
	switch {
	case c.flags.only.value == minSet:
	case !c.levelKnown:
		c.printf("%-18s unknown\n", "least level")
	case c.z == nil:
		c.printf("%-18s none: no program of the class fits\n", "least level")
	default:
		c.printf("%-18s %d\n%-18v %s\n", "least level", c.z.rules, c.z, c.z.size())
	}
	if c.doubt != "" {
		c.printf("The level is not proven: %s\n", c.doubt)
	}
	return nil
}

// summary gives bounds only beside counts that are unknown. Where there is no
// level, z is 0; where the level is unknown, so is z.
func (c *census) summary(class thickness.Class) map[string]any {
	summary := map[string]any{"class": class.Name, "settings": settingsOf(class)}
	if c.min != nil {
		var counts, bounds []any
		for _, set := range c.min {
			counts, bounds = append(counts, decimal(set.count)), append(bounds, decimal(set.bound))
		}
		if summary["min"] = counts; slices.Contains(counts, nil) {
			summary["min_bound"] = bounds
		}
	}
	switch {
	case c.z != nil:
		if summary["level"], summary["z"] = c.z.rules, decimal(c.z.count); c.z.count == nil {
			summary["z_bound"] = decimal(c.z.bound)
		}
	case c.levelKnown:
		summary["level"], summary["z"] = nil, "0"
	case c.flags.only.value != minSet:
		summary["level"], summary["z"] = nil, nil
	}
	if c.doubt != "" {
		summary["doubt"] = c.doubt
	}
	return summary
}

// list streams the members of each set, having first said which will be cut short.
func (c *census) list(ctx context.Context) error {
	sets := slices.Clone(c.min)
	if c.z != nil {
		sets = append(sets, *c.z)
	}
	// Past the first level of Min that was too large to count, a listing would only repeat that.
	if first := slices.IndexFunc(c.min, programSet.uncounted); first >= 0 && first+1 < len(c.min) {
		sets = slices.Delete(sets, first+1, len(c.min))
		c.notef("Min is not listed beyond %s", plural(first+1, "rule"))
	}
	for _, set := range sets {
		if limit := new(big.Int).SetUint64(c.flags.limit); set.count != nil && c.flags.limit > 0 && set.count.Cmp(limit) > 0 {
			c.incomplete = true
			c.notef("%v is too large to list; it has %v members, of which %v follow", set, set.count, limit)
		}
	}
	for _, set := range sets {
		if set.empty() || ctx.Err() != nil {
			continue
		}
		if !c.json {
			c.printf("\n%% %v: %s\n", set, set.size())
		}
		if err := c.listSet(ctx, set); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

// flushInterval is how many members may wait in the buffer before a closed pipe is noticed.
const flushInterval = 1024

func (c *census) listSet(ctx context.Context, set programSet) error {
	if set.rules == 0 {
		return c.printMember(set, thickness.Program{})
	}
	steps := int64(thickness.Unlimited) // for a set that was counted, --limit is bound enough
	if set.uncounted() {
		steps = set.steps
	}
	c.progress.setf("listing %v", set)
	var listed uint64
	for p, err := range set.search.Members(thickness.NewBudget(ctx, steps), set.rules) {
		if err != nil {
			return c.reached(ctx, err, "the listing of %v stops after %d of %s members", set, listed, set.size())
		}
		if listed == c.flags.limit && listed > 0 {
			return c.reached(ctx, thickness.ErrBudget, "the listing of %v stops after %d of %s members", set, listed, set.size())
		}
		if err := c.printMember(set, p); err != nil {
			return err
		}
		if listed++; listed%flushInterval == 1 {
			if err := c.out.Flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *census) printMember(set programSet, p thickness.Program) error {
	if !c.json {
		c.printf("%v\n", p)
		return nil
	}
	return c.emit(struct {
		Set     setKind  `json:"set"`
		Program []string `json:"program"`
	}{set.kind, p.Texts()})
}
