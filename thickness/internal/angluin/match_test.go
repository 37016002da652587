package angluin

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// naive tries every value for every variable.
func naive(p Pattern, word []Symbol, values map[Symbol][]Symbol) bool {
	if len(p) == 0 {
		return len(word) == 0
	}
	value, bound := values[p[0]]
	if !p[0].IsVariable() {
		value, bound = p[:1], true
	}
	if bound {
		return len(value) <= len(word) && slices.Equal(value, word[:len(value)]) && naive(p[1:], word[len(value):], values)
	}
	defer delete(values, p[0])
	for n := 1; n <= len(word); n++ {
		if values[p[0]] = word[:n]; naive(p, word, values) {
			return true
		}
	}
	return false
}

// draw returns a pattern with at most three variables, and an instance that may have one letter changed.
func draw(random *rand.Rand) (p Pattern, word []Symbol) {
	values := map[Symbol][]Symbol{1: {1}, 2: {2}}
	symbols, longest := []Symbol{1, 2}, 1+random.IntN(14)
	for i := range 1 + random.IntN(8) {
		s := symbols[random.IntN(len(symbols))]
		if len(symbols) < 5 && random.IntN(3) == 0 {
			s, symbols = Variable(i), append(symbols, Variable(i))
			for range 1 + random.IntN(longest) {
				values[s] = append(values[s], Symbol(1+random.IntN(7)/3)) // 3 is foreign
			}
		}
		p, word = append(p, s), append(word, values[s]...)
	}
	word[random.IntN(len(word))] = Symbol(1 + random.IntN(2))
	return p, word
}

func TestBothMatchersAgreeWithTheDefinition(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 1)), NewAlphabet("ab")
	var m Matcher
	matched := 0
	const cases = 10_000
	for range cases {
		p, word := draw(random)
		want := naive(p, word, map[Symbol][]Symbol{})
		m.Load(p)
		if short, long := m.Match(alphabet.Word(word)), m.Each(word, nil); short != want || long != want {
			t.Fatalf("%v on %v: %v by masks and %v by backtracking, want %v", p, word, short, long, want)
		}
		if want {
			matched++
		}
	}
	if matched < cases/4 || matched > cases*3/4 {
		t.Errorf("%d of %d cases match, which tests one answer too little", matched, cases)
	}
}

func TestMatchesAtTheLongestShortWord(t *testing.T) {
	var m Matcher
	m.Load(Pattern{Variable(0), 2, Variable(0)})
	for n := maxShort - 2; n <= maxShort+2; n++ {
		word := slices.Repeat([]Symbol{2}, n)
		if got := m.Match(NewAlphabet("ab").Word(word)); got != (n%2 == 1) {
			t.Errorf("with %d letters: %v", n, got)
		}
	}
}
