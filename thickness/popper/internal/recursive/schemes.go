package recursive

import (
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

// schemes returns those with the given number of invented predicates.
func (g *grammar) schemes(invented int, names []string) []scheme {
	lists := [][]*predicate{nil}
	for rank := 1; rank <= invented; rank++ {
		var longer [][]*predicate
		for _, mode := range g.signatures(names[rank-1]) {
			p := g.newPredicate(mode, rank)
			for _, list := range lists {
				longer = append(longer, append(slices.Clip(list), p))
			}
		}
		lists = longer
	}
	schemes := make([]scheme, len(lists))
	for i, list := range lists {
		schemes[i] = scheme{g.define(g.heads, g.targets, list)}
		for at := range list {
			schemes[i] = append(schemes[i], g.define(list[at:at+1], list[at:at+1], list[at+1:]))
		}
	}
	return schemes
}

func (g *grammar) define(heads, own, later []*predicate) *definition {
	if g.maxRecursion == 0 || g.maxProof < 2 {
		own = nil
	}
	return &definition{heads: heads, callable: slices.Concat(own, later)}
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
