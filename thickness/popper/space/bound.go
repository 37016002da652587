package space

import (
	"math"
	"math/big"
)

// maxBoundBody bounds the body length for which clauses are counted: the count has
// some digits for each literal, and the predictor multiplies such counts.
const maxBoundBody = 1 << 12

// BoundClauses returns a number that is at least that of the clauses in the space.
func (b *Bias) BoundClauses() (*big.Int, error) {
	limits := b.Limits()
	widest := 0
	for _, mode := range b.Body {
		widest = max(widest, len(mode.Places))
	}
	variables := min(limits.Vars, maxPlaces+limits.Body*max(widest, len(b.Heads[0].Places)))
	heads, literals := big.NewInt(1), countInstances(b.Body, variables)
	if b.Dialect == Aleph {
		heads = countInstances(b.Heads, variables)
	}
	if b.Recursion {
		literals.Add(literals, countInstances(b.Heads, variables))
	}
	if b.Invention {
		// Each clause may define a new predicate, of any arity up to the variables.
		invented := big.NewInt(int64(limits.Clauses) * int64(variables+1))
		heads.Add(heads, invented)
		each := big.NewInt(int64(min(variables, maxPlaces)))
		literals.Add(literals, invented.Mul(invented, each.Exp(big.NewInt(int64(variables)), each, nil)))
	}
	body := limits.Body
	if literals.IsInt64() {
		body = int(min(int64(body), literals.Int64()))
	}
	if body > maxBoundBody {
		return nil, b.Heads[0].Position.Errorf("the space is too large to describe: bodies may have at most %d literals", maxBoundBody)
	}
	bodies, ofLength := big.NewInt(1), big.NewInt(1)
	for n := range int64(body) {
		ofLength.Mul(ofLength, new(big.Int).Sub(literals, big.NewInt(n)))
		bodies.Add(bodies, ofLength.Quo(ofLength, big.NewInt(n+1)))
	}
	return bodies.Mul(bodies, heads), nil
}

// countInstances bounds the literals of some modes. A constant is one of the terms
// that a search can number.
func countInstances(modes []Mode, variables int) *big.Int {
	total := new(big.Int)
	for _, mode := range modes {
		count := big.NewInt(1)
		for _, place := range mode.Places {
			choices := int64(variables)
			if place.Role == Constant {
				choices = math.MaxInt32
			}
			count.Mul(count, big.NewInt(choices))
		}
		total.Add(total, count)
	}
	return total
}
