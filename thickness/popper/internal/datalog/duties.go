package datalog

import (
	"slices"

	"github.com/thicket/thicket/thickness/popper/space"
)

// findDuties lists what the tests of a clause with this skeleton must mention: each
// required head variable that the skeleton lacks, and a new variable of each step
// that could otherwise be deleted to give a shorter clause that is as good.
func (x *explorer) findDuties(s *skeleton) {
	var once, twice variables
	for t := s; t.parent != nil; t = t.parent {
		twice |= once & t.extension.step.variables
		once |= t.extension.step.variables
	}
	for v := range (x.head.required &^ once).each() {
		s.duties = append(s.duties, 1<<v)
	}
	if !x.db.deletable {
		return
	}
	for t := s; t.parent != nil; t = t.parent {
		created := t.extension.created
		isLeaf := created&twice == 0 && t.via.variables.in(t.parent.catalog.available)
		if isLeaf && (s.repeats(t.extension) || x.alwaysSucceeds(s, t, twice)) {
			s.duties = append(s.duties, created)
		}
	}
}

// repeats reports whether another step of the skeleton implies a leaf.
func (s *skeleton) repeats(leaf *extension) bool {
	for t := s; t.parent != nil; t = t.parent {
		if t.extension != leaf && t.extension.step.implies(leaf.step, leaf.created) {
			return true
		}
	}
	return false
}

// alwaysSucceeds reports whether the last step of leaf, a part of s, has a tuple
// for every value that its one old variable can take on a negative example.
func (x *explorer) alwaysSucceeds(s, leaf *skeleton, shared variables) bool {
	in := leaf.via
	if len(in.keys) != 1 || in.relation.computed != nil {
		return false
	}
	v := in.keys[0]
	if x.head.variables().has(v) {
		mayGo := shared.has(v) || !x.head.required.has(v) && (s.depth > 1 || x.db.bias.Dialect == space.Aleph)
		return mayGo && x.total(totality{in.index, &x.head.negatives, v})
	}
	source := leaf.parent
	for !source.extension.created.has(v) {
		source = source.parent
	}
	step := source.extension.step
	column := variable(slices.Index(step.args, v))
	return step.relation.facts != nil && x.total(totality{in.index, step.relation.facts, column})
}

// totality asks whether an index has a key for every value in a column.
type totality struct {
	index  *index
	source *tuples
	column variable
}

func (x *explorer) total(question totality) bool {
	answer, ok := x.totals[question]
	if !ok {
		answer = question.index.hasKeys(question.source, []variable{question.column})
		x.totals[question] = answer
	}
	return answer
}
