package brute

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
)

type coinitRule struct {
	named
	start int64
}

// Coinit returns COINIT with at most m rules, for numbers up to n.
func Coinit(m, n int) Oracle {
	o := Oracle{MaxRules: m, Language: Union(func(r coinitRule, x thickness.Object) bool { return r.start <= x.Int() })}
	for i := range n + 1 {
		digits := strconv.Itoa(i)
		o.Rules = append(o.Rules, coinitRule{named{digits, thickness.Size{Literals: 1, Symbols: len(digits)}}, int64(i)})
	}
	return o
}

type termRule struct {
	named
	variables []*herbrand.Term
}

// Assignments returns every subset of the named variables, as a list.
func Assignments(names []string) []thickness.Object {
	lists := []thickness.Object{herbrand.Nil()}
	for _, name := range slices.Backward(slices.Sorted(slices.Values(names))) {
		for _, list := range lists {
			lists = append(lists, herbrand.Cons(herbrand.Name(name), list))
		}
	}
	return lists
}

// MonotoneDNF returns the formulas of at most m terms over the named variables.
func MonotoneDNF(names []string, m int) Oracle {
	o := Oracle{MaxRules: m, Language: Union(func(r termRule, x thickness.Object) bool {
		assignment, _ := x.Elements()
		return !slices.ContainsFunc(r.variables, func(v *herbrand.Term) bool { return !slices.ContainsFunc(assignment, v.Equal) })
	})}
	for _, list := range Assignments(names) {
		variables, _ := list.Elements()
		var texts []string
		for _, v := range variables {
			texts = append(texts, v.String())
		}
		name := named{cmp.Or(strings.Join(texts, " & "), "true"), thickness.Size{Literals: 1, Symbols: len(variables)}}
		o.Rules = append(o.Rules, termRule{name, variables})
	}
	return o
}
