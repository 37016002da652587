package formula

import "slices"

// fate is what simplification makes of a node.
type fate uint8

const (
	becomesFalse fate = iota
	becomesTrue
	vanishes // no leaf under it is kept
	passesOn // a gate with one operand left, which takes its place
	stays
	intact // it stays, and so does everything under it
)

func becomes(value bool) fate {
	if value {
		return becomesTrue
	}
	return becomesFalse
}

// Only returns f without the variables that are not in kept, as if they had
// never been written; false if none is left. Any way of fixing variables of a
// read-once formula gives a constant or Only of the variables that still matter.
func (f Formula) Only(kept Set) Formula { return f.simplified(&kept) }

// simplified folds constants and merges gates, and drops any leaf outside kept.
func (f Formula) simplified(kept *Set) Formula {
	if len(f.cells) == 0 {
		return f
	}
	s := simplifier{from: f, fates: make([]fate, len(f.cells))}
	most := 0
	for u := Node(len(f.cells)) - 1; u >= Root; u-- {
		s.fates[u] = s.fateOf(u, kept)
		if s.fates[u] >= stays {
			most++
		}
	}
	if s.fates[Root] < passesOn {
		return Constant(s.fates[Root] == becomesTrue)
	}
	s.to = make([]cell, 0, most)
	s.copy(Root, Leaf)
	return Formula{slices.Clip(s.to)}
}

type simplifier struct {
	from  Formula
	fates []fate
	to    []cell
}

// fateOf needs the fates of the operands of u.
func (s *simplifier) fateOf(u Node, kept *Set) fate {
	f := s.from
	if f.Kind(u) == Leaf {
		if kept == nil || kept.Has(f.Literal(u).Variable()) {
			return intact
		}
		return vanishes
	}
	neutral, left, same := f.Kind(u).Neutral(), 0, true
	for v, end := u+1, f.End(u); v < end; v = f.End(v) {
		same = same && s.fates[v] == intact && f.Kind(v) != f.Kind(u)
		if s.fates[v] >= passesOn {
			left++
		} else if s.fates[v] == becomes(!neutral) {
			return s.fates[v]
		}
	}
	switch {
	case left > 1 && same:
		return intact
	case left > 1:
		return stays
	case left == 1:
		return passesOn
	case kept != nil && f.End(u) > u+1:
		return vanishes
	}
	return becomes(neutral)
}

// copy appends what is left of u as operands of a gate of the kind above.
func (s *simplifier) copy(u Node, above Kind) {
	f := s.from
	if s.fates[u] == intact && (f.Kind(u) == Leaf || f.Kind(u) != above) {
		s.to = append(s.to, f.cells[u:f.End(u)]...)
		return
	}
	gate, opens := Node(len(s.to)), s.fates[u] >= stays && f.Kind(u) != above
	if opens {
		above = f.Kind(u)
		s.to = append(s.to, gateCell(above, 0))
	}
	for v, end := u+1, f.End(u); v < end; v = f.End(v) {
		if s.fates[v] >= passesOn {
			s.copy(v, above)
		}
	}
	if opens {
		closeGate(s.to, gate)
	}
}

// Equal reports whether f and g are written alike, operands in the same order.
func (f Formula) Equal(g Formula) bool {
	if f.IsConstant() || g.IsConstant() {
		return f.cell(Root) == g.cell(Root)
	}
	return slices.Equal(f.cells, g.cells)
}
