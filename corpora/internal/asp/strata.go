package asp

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// Program holds rules by the predicate that they define.
type Program map[herbrand.Symbol][]*Rule

// Add adds a fact or a rule.
func (p Program) Add(r *Rule) {
	for _, symbol := range r.Defines() {
		if rules := p[symbol]; len(rules) == 0 || rules[len(rules)-1] != r {
			p[symbol] = append(rules, r)
		}
	}
}

// Stratum is a set of predicates that depend on each other, with their rules.
type Stratum struct {
	Symbols   []herbrand.Symbol
	Rules     []*Rule
	recursive bool
}

// Strata returns the wanted predicates and all that they depend on, each stratum
// after those that it uses. Recursion through negation or an aggregate is an error.
func (p Program) Strata(wanted ...herbrand.Symbol) ([]Stratum, error) {
	t := tarjan{program: p, low: map[herbrand.Symbol]int{}}
	for _, symbol := range wanted {
		t.visit(symbol)
	}
	for i := range t.strata {
		if err := t.strata[i].check(); err != nil {
			return nil, err
		}
	}
	return t.strata, nil
}

func (s *Stratum) check() error {
	own := map[herbrand.Symbol]bool{}
	for _, symbol := range s.Symbols {
		own[symbol] = true
	}
	for _, r := range s.Rules {
		for _, use := range r.Uses() {
			if !own[use.Symbol] {
				continue
			}
			if s.recursive = true; use.Complete {
				return r.Position.Errorf("%v depends on itself through not or an aggregate, so the bias has no single meaning", use.Symbol)
			}
		}
	}
	return nil
}

// tarjan finds the strongly connected components of the dependency graph.
type tarjan struct {
	program Program
	stack   []herbrand.Symbol
	// low is the lowest place on the stack that a predicate reaches.
	low    map[herbrand.Symbol]int
	strata []Stratum
}

func (t *tarjan) visit(symbol herbrand.Symbol) int {
	const finished = 1 << 30
	if low, seen := t.low[symbol]; seen {
		return low
	}
	place := len(t.stack)
	t.stack, t.low[symbol] = append(t.stack, symbol), place
	for _, r := range t.program[symbol] {
		for _, use := range r.Uses() {
			t.low[symbol] = min(t.visit(use.Symbol), t.low[symbol])
		}
	}
	if t.low[symbol] == place {
		stratum := Stratum{Symbols: slices.Clone(t.stack[place:])}
		for _, member := range stratum.Symbols {
			stratum.Rules, t.low[member] = append(stratum.Rules, t.program[member]...), finished
		}
		t.stack, t.strata = t.stack[:place], append(t.strata, stratum)
	}
	return t.low[symbol]
}
