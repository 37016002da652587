package predictor

import (
	"fmt"
	"math/big"
)

// Ordinal is ω×Omega + Finite, an ordinal below ω². Ordinals may share their
// finite part, which must not be changed.
type Ordinal struct {
	Omega  int
	Finite *big.Int
}

// OmegaTimes returns ω×k.
func OmegaTimes(k int) Ordinal { return Ordinal{k, new(big.Int)} }

// Compare returns -1, 0 or +1 as a is below, equal to or above b.
func (a Ordinal) Compare(b Ordinal) int {
	if a.Omega != b.Omega {
		return max(-1, min(a.Omega-b.Omega, 1))
	}
	return a.Finite.Cmp(b.Finite)
}

// String writes the ordinal in full, as in ω×2 + 3.
func (a Ordinal) String() string { return a.format(a.Finite.String()) }

// Short is like String, but rounds a long finite part up, as in ω + 1.3e42.
func (a Ordinal) Short() string { return a.format(ShortCount(a.Finite)) }

func (a Ordinal) format(finite string) string {
	limit := fmt.Sprintf("ω×%d", a.Omega)
	switch a.Omega {
	case 0:
		return finite
	case 1:
		limit = "ω"
	}
	if a.Finite.Sign() == 0 {
		return limit
	}
	return limit + " + " + finite
}

// ShortCount writes a count of up to 12 digits in full. It rounds a longer one up
// to two digits, so that a bound stays a bound.
func ShortCount(n *big.Int) string {
	digits := len(n.String())
	if digits <= 12 {
		return n.String()
	}
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(digits-2)), nil)
	leading := new(big.Int).Quo(predecessor(n), unit).Int64() + 1
	if leading == 100 {
		leading, digits = 10, digits+1
	}
	return fmt.Sprintf("%d.%de%d", leading/10, leading%10, digits-1)
}

// predecessor returns n - 1, or 0 for 0.
func predecessor(n *big.Int) *big.Int {
	if n.Sign() == 0 {
		return n
	}
	return new(big.Int).Sub(n, big.NewInt(1))
}

// Counter is a value of the mistake counter F.
type Counter struct {
	Ordinal
	// Exact says that this is the value that Theorem 1 defines, or that halving
	// does. Otherwise it is a proven upper bound on that value. Definition 5 holds
	// for both kinds, and across any change from one to the other.
	Exact bool
}

// String writes the counter briefly, with ≤ before a bound or a rounded value.
func (c Counter) String() string {
	short := c.Short()
	if c.Exact && short == c.Ordinal.String() {
		return short
	}
	return "≤ " + short
}
