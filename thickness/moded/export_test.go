package moded

import (
	"context"
	"math"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
)

// NewWithGivenBase is New, but lets the background hold a base case of the target.
// Brute force can then afford long recursive rules, since it needs only one.
var NewWithGivenBase = newFramework

// Floor returns the floor of a draft whose one fact proves an atom, with so many facts to come.
func (f *framework) Floor(atom *herbrand.Term, lacking int) int {
	w := walk{engine: newEngine(f, nil, nil), clauses: 1 + lacking, literals: 1 + lacking}
	w.budget = thickness.NewBudget(context.Background(), thickness.Unlimited)
	fact := w.widen(nil, w.add(atom))
	w.flows(fact)
	return w.floor(draft{facts: []draftFact{{fact: fact}}})
}

// WithoutWildcards makes the framework's searches write out each constant.
func (f *framework) WithoutWildcards() thickness.Framework {
	f.manyConstants = math.MaxInt
	return f
}
