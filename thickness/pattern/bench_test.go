package pattern

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/angluin"
)

// A workload draws random targets, and strings with about half of them near misses.
type workload struct {
	alphabet          string
	patterns, symbols int
	shortest, longest int // the letters of a string
}

func (w workload) String() string {
	return fmt.Sprintf("%dx%d_symbols/%d-%d_letters/%s", w.patterns, w.symbols, w.shortest, w.longest, w.alphabet)
}

// pattern returns a pattern with a variable that occurs once, so that it has strings of every length.
func (w workload) pattern(random *rand.Rand) angluin.Pattern {
	p := make(angluin.Pattern, w.symbols)
	var variables []angluin.Symbol
	once := random.IntN(len(p))
	for i := range p {
		switch roll := random.IntN(10); {
		case i == once:
			p[i] = angluin.Variable(i)
		case roll < 6:
			p[i] = angluin.Symbol(1 + random.IntN(len(w.alphabet)))
		case roll < 8 || variables == nil:
			p[i] = angluin.Variable(i)
			variables = append(variables, p[i])
		default:
			p[i] = variables[random.IntN(len(variables))]
		}
	}
	return p
}

func (w workload) instance(random *rand.Rand, p angluin.Pattern) []byte {
	for length := w.shortest + random.IntN(w.longest-w.shortest+1); ; {
		values := map[angluin.Symbol][]byte{}
		var word []byte
		for _, s := range p {
			if !s.IsVariable() {
				values[s] = []byte{w.alphabet[s-1]}
			} else if values[s] == nil {
				for range 1 + random.IntN(1+random.IntN(length)) {
					values[s] = append(values[s], w.alphabet[random.IntN(len(w.alphabet))])
				}
			}
			word = append(word, values[s]...)
		}
		if len(word) == length {
			return word
		}
	}
}

func (w workload) task(seed uint64, n int) (thickness.Framework, []thickness.Example) {
	random := rand.New(rand.NewPCG(seed, 0))
	f, _ := New(w.alphabet, definite.AtMost(w.patterns))
	var target thickness.Program
	for range w.patterns {
		target = append(target, f.(framework).newRule(w.pattern(random)))
	}
	contains := f.Language(target).(thickness.Decidable)
	examples := make([]thickness.Example, n)
	for i := range examples {
		word := w.instance(random, target[random.IntN(len(target))].(rule).pattern)
		for tries := random.IntN(2) * 20; tries > 0 && contains(herbrand.String(string(word))); tries-- {
			word = slices.Clone(word)
			word[random.IntN(len(word))] = w.alphabet[random.IntN(len(w.alphabet))]
		}
		x := herbrand.String(string(word))
		examples[i] = thickness.Example{Object: x, Label: contains(x)}
	}
	return f, examples
}

func predictAll(t testing.TB, f thickness.Framework, examples []thickness.Example) {
	p, err := predictor.New(f, predictor.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range examples {
		if _, err := p.Observe(t.Context(), example); err != nil || p.Outside() {
			t.Fatalf("at %v: outside the class, or %v", example, err)
		}
	}
}

// BenchmarkPredict runs 500 examples of a new random target in each iteration,
// and reports the slowest run beside the mean.
func BenchmarkPredict(b *testing.B) {
	for _, w := range []workload{
		{"ab", 1, 6, 30, 30}, {"ab", 1, 8, 30, 30}, {"ab", 1, 10, 30, 30}, {"ab", 1, 10, 10, 30},
		{"abcd", 1, 8, 30, 30}, {"abcd", 1, 12, 30, 30}, {"abcdefghijklmnopqrstuvwxyz", 1, 12, 30, 30},
		{"ab", 2, 4, 12, 12}, {"ab", 2, 6, 12, 12}, {"ab", 2, 8, 12, 12}, {"ab", 2, 8, 8, 12},
		{"abcd", 2, 6, 12, 12}, {"abcd", 2, 8, 12, 12}, {"ab", 3, 5, 12, 12}, {"abc", 3, 5, 5, 12},
	} {
		b.Run(w.String(), func(b *testing.B) {
			var slowest float64
			for seed := uint64(0); b.Loop(); seed++ {
				b.StopTimer()
				f, examples := w.task(seed, 500)
				b.StartTimer()
				before := b.Elapsed()
				predictAll(b, f, examples)
				slowest = max(slowest, (b.Elapsed() - before).Seconds())
			}
			b.ReportMetric(slowest, "slowest-s")
		})
	}
}
