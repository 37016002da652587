package corpora

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
)

// frameworkCorpora are the corpora whose rules are not first-order clauses.
func frameworkCorpora() []Corpus {
	return []Corpus{
		drawnBy("coinit", "the numbers from some point on (COINIT)", coinitInformant),
		drawnBy("pattern", "a pattern language with a repeated variable", patternInformant),
		drawnBy("three_patterns", "a union of three pattern languages", unionInformant),
		drawnBy("anbn", "the strings aⁿbⁿ, as an elementary formal system", anbnInformant),
		drawnBy("dnf", "a monotone DNF formula of three terms", dnfInformant),
	}
}

func drawnBy(name, summary string, source func() informant) Corpus {
	return Corpus{Name: name, Summary: summary, informant: func(Corpus) (informant, error) { return source(), nil }}
}

func coinitInformant() informant {
	const start = 1_000_000_000
	distance := func(r *rand.Rand, scale int) int64 { return r.Int64N(min(int64(1)<<r.IntN(min(2*scale, 32)), start)) }
	return informant{
		member:   func(r *rand.Rand, scale int) thickness.Object { return herbrand.Int(start + distance(r, scale)) },
		nearMiss: func(r *rand.Rand, scale int) thickness.Object { return herbrand.Int(start - 1 - distance(r, scale)) },
		holds:    func(x thickness.Object) (bool, error) { return x.Int() >= start, nil },
	}
}

// letters is an alphabet of single bytes.
type letters string

// word draws a non-empty string of at most n letters.
func (l letters) word(r *rand.Rand, n int) string {
	word := make([]byte, 1+r.IntN(n))
	for i := range word {
		word[i] = l[r.IntN(len(l))]
	}
	return string(word)
}

// edit inserts, drops or replaces a letter of a word of two or more.
func (l letters) edit(r *rand.Rand, word string) string {
	i, change := r.IntN(len(word)), r.IntN(3)
	return word[:i] + l.word(r, 1)[:min(change, 1)] + word[i+1-change/2:]
}

// informant returns the informant of a language of strings.
func (l letters) informant(member func(r *rand.Rand, scale int) string, holds func(string) bool) informant {
	return informant{
		member:   func(r *rand.Rand, scale int) thickness.Object { return herbrand.String(member(r, scale)) },
		nearMiss: func(r *rand.Rand, scale int) thickness.Object { return herbrand.String(l.edit(r, member(r, scale))) },
		holds:    func(x thickness.Object) (bool, error) { return holds(x.Text()), nil },
	}
}

func patternInformant() informant {
	const ab letters = "ab"
	return ab.informant(func(r *rand.Rand, scale int) string {
		a := ab.word(r, scale)
		return a + "ab" + ab.word(r, scale) + a
	}, func(word string) bool {
		for n := 1; 2*n+2 < len(word); n++ {
			if word[n:n+2] == "ab" && strings.HasSuffix(word, word[:n]) {
				return true
			}
		}
		return false
	})
}

func unionInformant() informant {
	const abc letters = "abc"
	return abc.informant(func(r *rand.Rand, scale int) string {
		a, b := abc.word(r, scale/2), abc.word(r, scale/2)
		return [...]string{"ab" + a + "c", a + "cc" + a, "c" + a + "ba" + b}[r.IntN(3)]
	}, func(word string) bool {
		n := len(word)
		return n > 3 && (word[:2] == "ab" && word[n-1] == 'c' ||
			word == word[:n/2-1]+"cc"+word[:n/2-1] ||
			word[0] == 'c' && strings.Contains(word[2:n-1], "ba"))
	})
}

// anbnMembers is the greatest n shown. Before it takes a recursive clause, the
// search must rule out all patterns as long as the shortest positive examples.
const anbnMembers = 7

func anbnInformant() informant {
	const ab letters = "ab"
	anbn := func(n int) string { return strings.Repeat("a", n) + strings.Repeat("b", n) }
	atom := func(word string) thickness.Object { return herbrand.Compound("p", herbrand.String(word)) }
	return informant{
		members: anbnMembers,
		member:  func(r *rand.Rand, _ int) thickness.Object { return atom(anbn(1 + r.IntN(anbnMembers))) },
		nearMiss: func(r *rand.Rand, scale int) thickness.Object {
			word := anbn(1 + r.IntN(scale))
			for edits := 1 + r.IntN(scale/4); edits > 0 && len(word) > 1; edits-- {
				word = ab.edit(r, word)
			}
			return atom(word)
		},
		holds: func(x thickness.Object) (bool, error) { return x.Arg(0).Text() == anbn(len(x.Arg(0).Text())/2), nil },
	}
}

func dnfInformant() informant {
	terms := [][]int{{1, 2}, {2, 3, 7}, {4, 5, 6}}
	variable := func(i int) *herbrand.Term { return herbrand.Name("x" + strconv.Itoa(i)) }
	// draw makes the variables of a term true, or all but one, and other variables at random.
	draw := func(whole bool) func(*rand.Rand, int) thickness.Object {
		return func(r *rand.Rand, scale int) thickness.Object {
			term := terms[r.IntN(len(terms))]
			drop := r.IntN(len(term))
			var list []*herbrand.Term
			for i := 1; i <= scale+4; i++ {
				if place := slices.Index(term, i); place < 0 && r.IntN(3) == 0 || place >= 0 && (whole || place != drop) {
					list = append(list, variable(i))
				}
			}
			return herbrand.List(list...)
		}
	}
	return informant{member: draw(true), nearMiss: draw(false), holds: func(x thickness.Object) (bool, error) {
		list, _ := x.Elements()
		return slices.ContainsFunc(terms, func(term []int) bool {
			return !slices.ContainsFunc(term, func(i int) bool { return !slices.ContainsFunc(list, variable(i).Equal) })
		}), nil
	}}
}
