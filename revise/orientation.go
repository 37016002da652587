package revise

import "github.com/thicket/thicket/revise/formula"

// orientation holds the variables whose sign is known. Among assignments that
// agree on the others, it orders them so that the target is monotone.
type orientation struct {
	known   formula.Set
	negated formula.Set // within known; also the least assignment
}

// orientation returns what is known before any query.
func (p Problem) orientation() orientation {
	if p.Class == MonotoneDNF {
		return orientation{known: p.Universe.All()}
	}
	return orientation{p.Initial.Variables(), p.Initial.Filled(false)}
}

// add records that l can only help an assignment to satisfy the target.
func (o *orientation) add(l formula.Literal) {
	o.known = o.known.With(l.Variable())
	if l.Negated() {
		o.negated = o.negated.With(l.Variable())
	}
}

// on returns the known variables whose literal x satisfies.
func (o orientation) on(x formula.Set) formula.Set { return x.Flip(o.negated).Intersect(o.known) }

// assignment returns the least assignment that satisfies the literals of the
// given known variables.
func (o orientation) assignment(on formula.Set) formula.Set { return on.Flip(o.negated) }
