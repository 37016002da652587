package brute

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
)

// A text is a pattern: its letters are characters, and its variables are -1, -2, ...
type text []rune

// named is the text and size of a rule.
type named struct {
	text string
	size thickness.Size
}

func (r named) String() string       { return r.text }
func (r named) Size() thickness.Size { return r.size }

// texts returns every sequence of 1 to n of the symbols.
func texts(symbols []rune, n int) []text {
	all := []text{nil}
	for i := 0; i < len(all) && len(all[i]) < n; i++ {
		for _, s := range symbols {
			all = append(all, append(slices.Clone(all[i]), s))
		}
	}
	return all[1:]
}

// Words returns every string of 1 to n letters of the alphabet, shortest first.
func Words(alphabet string, n int) []string {
	var words []string
	for _, t := range texts([]rune(alphabet), n) {
		words = append(words, string(t))
	}
	return words
}

// patterns returns every pattern of 1 to n symbols whose variables first occur in order.
func patterns(alphabet string, n int) []text {
	all := []text{nil}
	for i := 0; i < len(all) && len(all[i]) < n; i++ {
		for _, s := range slices.Concat([]rune(alphabet), variablesUpTo(all[i].variables()+1)) {
			all = append(all, append(slices.Clone(all[i]), s))
		}
	}
	return all[1:]
}

func variablesUpTo(n int) (variables []rune) {
	for v := range rune(n) {
		variables = append(variables, -1-v)
	}
	return variables
}

func (t text) variables() int { return int(-slices.Min(append(text{0}, t...))) }

// term joins the variables and the runs of letters with +.
func (t text) term() *herbrand.Term {
	n := len(t) - 1
	last := herbrand.Var(int(max(-1-t[n], 0)))
	if t[n] >= 0 {
		for n > 0 && t[n-1] >= 0 {
			n--
		}
		last = herbrand.String(string(t[n:]))
	}
	if n == 0 {
		return last
	}
	return herbrand.Compound("+", t[:n].term(), last)
}

// match calls found with each way to give the unbound variables values that
// turn t into word, until it returns true.
func (t text) match(word string, values []string, found func() bool) bool {
	if len(t) == 0 {
		return word == "" && found()
	}
	value := string(t[0])
	if t[0] < 0 {
		value = values[-1-t[0]]
	}
	if value != "" {
		rest, ok := strings.CutPrefix(word, value)
		return ok && t[1:].match(rest, values, found)
	}
	defer func() { values[-1-t[0]] = "" }()
	for n := 1; n <= len(word); n++ {
		if values[-1-t[0]] = word[:n]; utf8.ValidString(word[:n]) && t.match(word, values, found) {
			return true
		}
	}
	return false
}

type patternRule struct {
	named
	pattern text
}

// Patterns returns the unions of at most m patterns, for strings of at most n letters.
func Patterns(alphabet string, m, n int) Oracle {
	o := Oracle{MaxRules: m, Language: Union(func(r patternRule, x thickness.Object) bool {
		return r.pattern.match(x.Text(), make([]string, r.size.Variables), func() bool { return true })
	})}
	for _, t := range patterns(alphabet, n) {
		size := thickness.Size{Literals: 1, Symbols: len(t), Variables: t.variables()}
		o.Rules = append(o.Rules, patternRule{named{t.term().String(), size}, t})
	}
	return o
}

// Union is the semantic mapping under which a program defines the union of its rules' languages.
func Union[R thickness.Rule](covers func(R, thickness.Object) bool) func(thickness.Program) func(thickness.Object) bool {
	return func(p thickness.Program) func(thickness.Object) bool {
		return func(x thickness.Object) bool {
			return slices.ContainsFunc(p, func(r thickness.Rule) bool { return covers(r.(R), x) })
		}
	}
}
