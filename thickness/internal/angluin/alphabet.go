package angluin

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thicket/thicket/herbrand"
)

// maxLetters is the longest string that is taken as an object. The number of
// patterns that a string may have is written out in the counter, and at this
// length it has over ten thousand digits.
const maxLetters = 4096

// Alphabet numbers the letters that patterns may use, from 1. Any other letter
// has a greater number, and only variables match it.
type Alphabet struct {
	letters []rune // sorted
	symbols []Symbol
}

// NewAlphabet returns the alphabet of the characters of text, which may be empty.
func NewAlphabet(text string) *Alphabet {
	a := &Alphabet{letters: slices.Compact(slices.Sorted(slices.Values([]rune(text))))}
	for i := range a.letters {
		a.symbols = append(a.symbols, Symbol(i+1))
	}
	return a
}

// Symbols returns the letters, which the caller must not change.
func (a *Alphabet) Symbols() []Symbol { return a.symbols }

// String returns the letters as a bias writes them.
func (a *Alphabet) String() string { return herbrand.String(string(a.letters)).String() }

// CheckString returns an error unless t is a non-empty string of at most maxLetters.
func CheckString(t *herbrand.Term) error {
	switch {
	case t.Kind() != herbrand.KindString:
		return fmt.Errorf(`%v is not a string in double quotes, such as "ab"`, t)
	case t.Text() == "":
		return errors.New("the empty string is in no language of this class: a variable stands for at least one letter")
	case utf8.RuneCountInString(t.Text()) > maxLetters:
		return fmt.Errorf("the string is longer than the limit of %d letters", maxLetters)
	}
	return nil
}

// Append appends the letters of the strings, with a Separator between each two.
func (a *Alphabet) Append(letters []Symbol, texts ...*herbrand.Term) []Symbol {
	for i, text := range texts {
		letters = slices.Grow(letters, len(text.Text())+1)
		if i > 0 {
			letters = append(letters, Separator)
		}
		for _, r := range text.Text() {
			n, known := slices.BinarySearch(a.letters, r)
			if !known {
				n = len(a.letters) + int(r)
			}
			letters = append(letters, Symbol(n+1))
		}
	}
	return letters
}

// Format writes p as Prolog terms such as "a"+A+"bb"+A, with commas for the
// separators. Variables are named in the order of their first occurrence in head.
func (a *Alphabet) Format(p, head Pattern) string {
	var text strings.Builder
	for i := 0; i < len(p); i++ {
		if p[i] == Separator {
			text.WriteByte(',')
			continue
		}
		if i > 0 && p[i-1] != Separator {
			text.WriteByte('+')
		}
		if p[i].IsVariable() {
			text.WriteString(herbrand.Var(head[:p[i].Position()].Variables()).String())
			continue
		}
		run := []rune{a.letters[p[i]-1]}
		for ; i+1 < len(p) && p[i+1] > Separator; i++ {
			run = append(run, a.letters[p[i+1]-1])
		}
		text.WriteString(herbrand.String(string(run)).String())
	}
	return text.String()
}

// BoundPatterns returns at least the number of patterns of up to n symbols. The
// i-th symbol is a letter, one of at most i-1 earlier variables, or a new one.
func (a *Alphabet) BoundPatterns(n int) *big.Int {
	total, factor := new(big.Int), new(big.Int)
	for i := n; i >= 1; i-- {
		total.Add(total, big.NewInt(1))
		total.Mul(total, factor.SetInt64(int64(len(a.letters)+i)))
	}
	return total
}
