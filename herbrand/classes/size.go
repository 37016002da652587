package classes

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/classes/internal/omega"
)

// parametricSize is Psize of Definition 8, a linear expression: a constant, and
// then a coefficient for each variable of a clause.
type parametricSize []int

func newSize(variables int) parametricSize { return make(parametricSize, 1+variables) }

func (p parametricSize) addTerm(t *herbrand.Term) {
	for u := range t.Subterms() {
		switch {
		case u.IsVar():
			p[1+u.Index()]++
		case !u.IsNil():
			p[0]++
		}
	}
}

// plus returns p + factor·q.
func (p parametricSize) plus(factor int, q parametricSize) parametricSize {
	sum := slices.Clone(p)
	for i := range q {
		sum[i] += factor * q[i]
	}
	return sum
}

func (p parametricSize) neverNegative() bool { return slices.Min(p) >= 0 }

func (p parametricSize) String() string {
	var parts []string
	for i, coefficient := range p[1:] {
		switch {
		case coefficient == 1:
			parts = append(parts, fmt.Sprint(herbrand.Var(i)))
		case coefficient != 0:
			parts = append(parts, fmt.Sprint(coefficient, "*", herbrand.Var(i)))
		}
	}
	if p[0] != 0 || parts == nil {
		parts = append(parts, fmt.Sprint(p[0]))
	}
	return strings.Join(parts, " + ")
}

// inequality is larger ≥ smaller.
type inequality struct{ larger, smaller parametricSize }

func (q inequality) slack() parametricSize { return q.larger.plus(-1, q.smaller) }

func (q inequality) String() string { return fmt.Sprintf("%v >= %v", q.larger, q.smaller) }

// counterexample returns sizes of the variables, placed like their coefficients,
// that satisfy the premises and break q. It returns nil if the premises imply q.
func (q inequality) counterexample(premises []inequality) ([]*big.Int, error) {
	if q.followsByAddition(premises) {
		return nil, nil
	}
	broken := q.smaller.plus(-1, q.larger)
	broken[0]--
	system := []omega.Inequality{omega.Inequality(broken)}
	for _, premise := range premises {
		system = append(system, omega.Inequality(premise.slack()))
	}
	return omega.Solve(system)
}

// followsByAddition tries the usual proof: going backwards through the body,
// replace each atom's outputs by its inputs.
func (q inequality) followsByAddition(premises []inequality) bool {
	slack := q.slack()
	for _, premise := range slices.Backward(premises) {
		for x := 1; x < len(slack); x++ {
			if slack[x] < 0 && premise.smaller[x] > premise.larger[x] {
				slack = slack.plus(-1, premise.slack())
				break
			}
		}
	}
	return slack.neverNegative()
}

// explain says that q fails at the given sizes although the premises hold.
func (q inequality) explain(premises []inequality, sizes []*big.Int) string {
	var assumed, values []string
	mentioned := q.larger.plus(1, q.smaller)
	for _, premise := range premises {
		if !premise.slack().neverNegative() {
			assumed = append(assumed, premise.String())
			mentioned = mentioned.plus(1, premise.larger).plus(1, premise.smaller)
		}
	}
	for x := 1; x < len(mentioned); x++ {
		if mentioned[x] != 0 {
			values = append(values, fmt.Sprintf("%v = %v", herbrand.Var(x-1), sizes[x]))
		}
	}
	text := q.String() + " fails"
	if assumed != nil {
		text = fmt.Sprintf("%v does not follow from %s: it fails", q, strings.Join(assumed, " and "))
	}
	if values != nil {
		text += " for the sizes " + strings.Join(values, ", ")
	}
	return text
}
