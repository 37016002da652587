// Package pattern is the framework of Angluin's pattern languages and their
// unions. An object is a non-empty string. A rule is a pattern such as
// "a"+A+"b"+A, in which a variable stands for the same non-empty string
// throughout, and a program of m patterns defines the union of their languages.
//
// The search is complete, and its time is exponential in the length of the
// least consistent patterns, not in that of the strings.
package pattern

import (
	"slices"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/angluin"
	"github.com/thicket/thicket/thickness/internal/union"
)

type framework struct {
	alphabet *angluin.Alphabet
	maxRules int
}

// New returns the unions of at most m patterns, by default one, whose letters
// are characters of alphabet. Only variables match any other character.
func New(alphabet string, m definite.Limit) (thickness.Framework, error) {
	f := framework{angluin.NewAlphabet(alphabet), m.Or(1)}
	return f, thickness.CheckMaxRules(f.maxRules)
}

// AlphabetOf returns the characters of the strings in the objects, at any depth.
func AlphabetOf(objects ...thickness.Object) string {
	var letters strings.Builder
	seen := map[rune]bool{}
	for _, x := range objects {
		for t := range x.Subterms() {
			if t.Kind() != herbrand.KindString {
				continue
			}
			for _, r := range t.Text() {
				if !seen[r] {
					seen[r] = true
					letters.WriteRune(r)
				}
			}
		}
	}
	return letters.String()
}

func (f framework) Class() thickness.Class {
	return thickness.NewClass("patterns", f.maxRules, thickness.Setting{Name: "alphabet", Value: f.alphabet.String()})
}

func (f framework) Check(x thickness.Object) error { return angluin.CheckString(x) }

func (f framework) Language(p thickness.Program) thickness.Language {
	matchers := make([]*angluin.Matcher, len(p))
	for i, r := range p {
		matchers[i] = new(angluin.Matcher)
		matchers[i].Load(r.(rule).pattern)
	}
	return thickness.Decidable(func(x thickness.Object) bool {
		w := f.alphabet.Word(f.letters(x))
		return slices.ContainsFunc(matchers, func(m *angluin.Matcher) bool { return m.Match(w) })
	})
}

func (f framework) letters(x thickness.Object) []angluin.Symbol { return f.alphabet.Append(nil, x) }

func (f framework) NewSearch(sample *thickness.Sample, options thickness.Options) thickness.Search {
	space := &angluin.Space{Alphabet: f.alphabet, Arity: 1, Letters: f.letters, NewRule: f.newRule}
	return union.NewSearch(space, f.maxRules, sample, options)
}

type rule struct {
	pattern angluin.Pattern
	text    string
}

func (f framework) newRule(p angluin.Pattern) angluin.Rule { return rule{p, f.alphabet.Format(p, p)} }

func (r rule) Pattern() angluin.Pattern { return r.pattern }
func (r rule) String() string           { return r.text }

func (r rule) Size() thickness.Size {
	return thickness.Size{Literals: 1, Symbols: len(r.pattern), Variables: r.pattern.Variables()}
}
