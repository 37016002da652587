package revise

import (
	"fmt"
	"math"
	"math/bits"
	"strings"
)

// Bound returns the most queries, of both kinds together, that the reviser asks
// when the target is e edits away.
func (p Problem) Bound(e int) int {
	_, bound := p.bound(float64(e))
	return int(min(bound, math.MaxInt>>1))
}

// ExplainBound returns [Problem.Bound] with its expression and the values in it.
func (p Problem) ExplainBound(e int) string {
	text, _ := p.bound(float64(e))
	var values []string
	for i, value := range []int{e, p.terms(), p.Universe.Len(), log2(p.Universe.Len())} {
		if name := "emnL"[i : i+1]; strings.Contains(text, name) {
			values = append(values, fmt.Sprintf("%s = %d", name, value))
		}
	}
	if len(values) == 0 {
		return text
	}
	return fmt.Sprintf("%d = %s, for %s", p.Bound(e), text, strings.Join(values, ", "))
}

func (p Problem) bound(e float64) (text string, value float64) {
	n, l := float64(p.Universe.Len()), float64(log2(p.Universe.Len()))
	m := float64(max(1, p.terms()))
	switch {
	case p.Algorithm == Angluin:
		return "(m+1)(n+1)", (m + 1) * (n + 1)
	case e == 0:
		return "1", 1
	case p.Algorithm == Default && p.Class == ReadOnce:
		return "e(2L+1) + 1", e*(2*l+1) + 1
	case p.Algorithm == Default:
		return "7m²e(L+3) + 24m³", 7*m*m*e*(l+3) + 24*m*m*m
	case p.Class == ReadOnce:
		return "e(9L+6) + 1", e*(9*l+6) + 1
	case p.Class == MonotoneDNF:
		return "m³e(4L+23) + 1", m*m*m*e*(4*l+23) + 1
	}
	return "12e(2L+3) + 2", 12*e*(2*l+3) + 2
}

// farthest bounds the distance to any target in the class.
func (p Problem) farthest() int {
	if p.Class == ReadOnce {
		return max(1, p.Universe.Len())
	}
	return max(1, p.terms()*p.Universe.Len())
}

// log2 returns L for n variables.
func log2(n int) int { return bits.Len(uint(max(n, 2) - 1)) }
