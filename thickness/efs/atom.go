package efs

import (
	"encoding/binary"
	"slices"

	"github.com/thicket/thicket/thickness/internal/angluin"
)

// An atom has its arguments in one pattern, with separators between them. The
// variables of a body atom are named as in the head.
type atom struct {
	predicate int
	pattern   angluin.Pattern
}

func (a atom) compare(b atom) int {
	if a.predicate != b.predicate {
		return a.predicate - b.predicate
	}
	return slices.Compare(a.pattern, b.pattern)
}

// key identifies a ground atom in a map.
func (a atom) key() string {
	key := binary.AppendUvarint(make([]byte, 0, 32), uint64(a.predicate))
	for _, s := range a.pattern {
		key = binary.AppendUvarint(key, uint64(s))
	}
	return string(key)
}

// fewAtoms is how many atoms are quicker to go through again than to put in a map.
const fewAtoms = 16

// atomSet holds ground atoms in their order of arrival.
type atomSet struct {
	atoms []atom
	later map[string]bool // all but the first few
}

func (s *atomSet) add(a atom) {
	if slices.ContainsFunc(s.atoms[:min(len(s.atoms), fewAtoms)], func(b atom) bool { return a.compare(b) == 0 }) {
		return
	}
	if len(s.atoms) >= fewAtoms {
		if s.later == nil {
			s.later = map[string]bool{}
		}
		key := a.key()
		if s.later[key] {
			return
		}
		s.later[key] = true
	}
	s.atoms = append(s.atoms, a)
}
