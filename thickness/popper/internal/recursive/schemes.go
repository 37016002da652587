package recursive

import (
	"context"
	"slices"
	"strconv"

	"github.com/thicket/thicket/thickness/popper/space"
)

// definition is a learned predicate with the learned predicates that it may call:
// itself under recursion, and those invented after it.
type definition struct {
	heads, callable  []*predicate
	bases, recursive shelf
}

// scheme lists the predicates that a program defines, by rank.
type scheme []*definition

// schemes returns those with the given number of invented predicates. They are
// built from the last predicate back, so that they share definitions.
func (g *grammar) schemes(ctx context.Context, invented int) ([]scheme, error) {
	schemes, names := []scheme{nil}, g.inventedNames(invented)
	for rank := invented; rank >= 0; rank-- {
		choices := [][]*predicate{g.heads}
		if rank > 0 {
			choices = nil
			for _, mode := range g.signatures(names[rank-1]) {
				choices = append(choices, []*predicate{g.newPredicate(mode, rank)})
			}
		}
		var longer []scheme
		for _, later := range schemes {
			if err := context.Cause(ctx); err != nil {
				return nil, err
			}
			for _, heads := range choices {
				longer = append(longer, append(scheme{g.define(heads, later)}, later...))
			}
		}
		schemes = longer
	}
	return schemes, nil
}

func (g *grammar) define(heads []*predicate, later scheme) *definition {
	d := &definition{heads: heads}
	switch {
	case g.maxRecursion == 0 || g.maxProof < 2:
	case heads[0].rank == 0:
		d.callable = slices.Clone(g.targets)
	default:
		d.callable = slices.Clone(heads)
	}
	for _, other := range later {
		d.callable = append(d.callable, other.heads...)
	}
	return d
}

// signatures returns the modes that an invented predicate may have. The order of
// its arguments makes no difference, so their kinds are sorted.
func (g *grammar) signatures(name string) []space.Mode {
	roles := []space.Role{space.Undirected}
	if g.directed {
		roles = []space.Role{space.Input, space.Output}
	}
	var kinds []space.Place
	for _, role := range roles {
		for _, t := range g.types {
			kinds = append(kinds, space.Place{Type: t, Role: role})
		}
	}
	var modes []space.Mode
	var extend func(places, kinds []space.Place)
	extend = func(places, kinds []space.Place) {
		for i := 0; i < len(kinds) && len(places) < min(g.maxArity, g.maxVars); i++ {
			longer := append(slices.Clip(places), kinds[i])
			modes = append(modes, space.NewMode(name, longer...))
			extend(longer, kinds[i:])
		}
	}
	extend(nil, kinds)
	return modes
}

// inventedNames returns the first n of inv1, inv2, ... that the task does not use.
func (g *grammar) inventedNames(n int) []string {
	used := map[string]bool{g.heads[0].atom.Symbol().Name(): true}
	for i := 0; i < len(g.bias.Background) && n > 0; i++ {
		used[g.bias.Background[i].Head.Symbol().Name()] = true
	}
	var names []string
	for i := 1; len(names) < n; i++ {
		if name := "inv" + strconv.Itoa(i); !used[name] {
			names = append(names, name)
		}
	}
	return names
}
