package thickness

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strconv"

	"github.com/thicket/thicket/herbrand"
)

// Definition is the least that it takes to add a framework: its semantic mapping
// and a witness of effective bounded finite thickness.
type Definition struct {
	// Name names the class.
	Name string
	// MaxRules is m.
	MaxRules int
	// Check returns an error that says why x is not in U. If it is nil, every
	// ground term is.
	Check func(x Object) error
	// Contains reports whether x is in Lang(p). It must be monotonic in p, and
	// false for the empty program.
	Contains func(p Program, x Object) bool
	// Candidates returns, each once, the rules that occur in the members of
	// Min_{x}. Further rules cost time but change no result.
	Candidates func(x Object) []Rule
}

// Define returns the framework of a definition. Its search is a [CandidateSearch].
func Define(d Definition) Framework { return defined{d} }

type defined struct{ d Definition }

func (f defined) Class() Class { return NewClass(f.d.Name, f.d.MaxRules) }

// NewClass describes an infinite class of at most m rules. The setting
// max_clauses comes before the others.
func NewClass(name string, m int, others ...Setting) Class {
	settings := append([]Setting{{"max_clauses", strconv.Itoa(m)}}, others...)
	return Class{Name: name, MaxRules: m, Settings: settings}
}

// maxRules is the greatest m. Bounds are m-th powers, and no search comes near it.
const maxRules = 1000

// CheckMaxRules returns an error unless m can bound the rules of a program.
func CheckMaxRules(m int) error {
	if m < 1 || m > maxRules {
		return fmt.Errorf("max_clauses must be a number from 1 to %d", maxRules)
	}
	return nil
}

func (f defined) Check(x Object) error {
	if f.d.Check == nil {
		return nil
	}
	return f.d.Check(x)
}

func (f defined) Language(p Program) Language {
	return Decidable(func(x Object) bool { return f.d.Contains(p, x) })
}

func (f defined) NewSearch(sample *Sample, options Options) Search {
	return NewCandidateSearch(f, sample, options)
}

func (f defined) Candidates(_ *Budget, need *Need) iter.Seq[Rule] {
	return slices.Values(f.d.Candidates(need.Missing[0]))
}

func (f defined) Relevant(x Object) *big.Int { return big.NewInt(int64(len(f.d.Candidates(x)))) }

// Decidable is a [Language] whose membership test always ends quickly.
type Decidable func(x Object) bool

// Contains calls the test.
func (d Decidable) Contains(_ context.Context, x Object) (Verdict, error) {
	return herbrand.Decided(d(x)), nil
}
