package datalog

import (
	"slices"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/internal/calls"
	"github.com/thicket/thicket/thickness/popper/space"
)

// saturator finds the constants of computed modes as Aleph does: they are the
// answers of the calls whose inputs can be reached from a positive example.
type saturator struct {
	db *database
	// sources holds the open modes, and then those that lead to their inputs.
	sources []source
	known   map[string]bool // the variants added so far
	// waiting holds the positives that are not yet saturated.
	waiting []variant
}

type source struct {
	space.Mode
	relation *calls.Relation
	// found collects the answers of an open mode, and is nil for any other.
	found *tuples
}

// reached holds the terms of one example by type, in the order of their depth.
type reached map[definite.Type][]value

func (r reached) add(t definite.Type, v value) {
	if !slices.Contains(r[t], v) {
		r[t] = append(r[t], v)
	}
}

func newSaturator(db *database) *saturator {
	s := &saturator{db: db, known: map[string]bool{}}
	for _, mode := range db.open {
		s.sources = append(s.sources, source{mode, db.relationOf(mode), &tuples{width: len(mode.Places)}})
	}
	others := slices.Clone(db.bias.Body)
	for i := 0; i < len(s.sources); i++ {
		others = slices.DeleteFunc(others, func(mode space.Mode) bool {
			if !feeds(mode, s.sources[i].Mode) {
				return false
			}
			s.sources = append(s.sources, source{Mode: mode, relation: db.relationOf(mode)})
			return true
		})
	}
	return s
}

// feeds reports whether an output of one mode can be an input of another.
func feeds(from, to space.Mode) bool {
	return slices.ContainsFunc(from.Places, func(place space.Place) bool {
		return place.Role == space.Output && slices.Contains(to.Places, space.Place{Type: place.Type, Role: space.Input})
	})
}

// update adds the relations that new positives give, and reports whether there are any.
func (s *saturator) update(budget *thickness.Budget, arrivals []variant) (bool, error) {
	if len(s.sources) == 0 {
		return false, nil
	}
	s.waiting = append(s.waiting, arrivals...)
	for _, arrived := range s.waiting {
		for i := range arrived.tuples.count {
			if s.saturate(budget, arrived.Places, arrived.tuples.at(i)); budget.Err() != nil {
				return false, budget.Err()
			}
		}
	}
	s.waiting = nil
	before := len(s.db.relations)
	for _, from := range s.sources[:len(s.db.open)] {
		for _, v := range s.db.withConstants(variant{from.Mode, from.found}) {
			if key := modeKey(v.Mode); !s.known[key] {
				s.known[key] = true
				if err := s.db.addVariants(variant{Mode: v.Mode}); err != nil {
					return false, err
				}
			}
		}
		*from.found = tuples{width: from.found.width}
	}
	return len(s.db.relations) > before, nil
}

func (s *saturator) saturate(budget *thickness.Budget, places []space.Place, example []value) {
	terms := reached{}
	for i, place := range places {
		if place.Role == space.Input {
			terms.add(place.Type, example[i])
		}
	}
	deepest := min(s.db.limits.Depth, s.db.limits.Body-1)
	for depth := 0; depth <= deepest; depth++ {
		next, grown := reached{}, false
		for t, values := range terms {
			next[t] = slices.Clip(values)
		}
		for _, from := range s.sources {
			if depth < deepest || from.found != nil {
				from.callAll(budget, terms, next, nil)
			}
		}
		for t, values := range next {
			grown = grown || len(values) > len(terms[t])
		}
		if terms = next; !grown {
			return
		}
	}
}

// callAll makes every call that starts with args and takes its inputs from terms,
// and adds the outputs to next.
func (from source) callAll(budget *thickness.Budget, terms, next reached, args []value) {
	switch {
	case len(args) == len(from.Places):
		from.call(budget, next, args)
	case from.Places[len(args)].Role != space.Input:
		from.callAll(budget, terms, next, append(args, calls.Unbound))
	default:
		for _, input := range terms[from.Places[len(args)].Type] {
			if budget.Spend(callTicks/ticksPerStep) != nil {
				return
			}
			from.callAll(budget, terms, next, append(args, input))
		}
	}
}

func (from source) call(budget *thickness.Budget, next reached, args []value) {
	answers := from.relation.Call(budget.Context(), args)
	outputs, tuple := answers.Values, slices.Clone(args)
	for range answers.Count {
		for i, place := range from.Places {
			if place.Role != space.Input {
				tuple[i], outputs = outputs[0], outputs[1:]
			}
			if place.Role == space.Output {
				next.add(place.Type, tuple[i])
			}
		}
		if from.found != nil {
			from.found.add(tuple)
		}
	}
}
