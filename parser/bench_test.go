package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/thicket/thicket/parser"
)

func BenchmarkRead(b *testing.B) {
	const size = 4 << 20
	for _, kind := range []struct{ name, format string }{
		{"facts", "neg(worked_with(person_%d,person_%d)).\n"},
		{"mixed facts", "atm(d%d, 'Atom %d', c, 22, -0.117, [1,2,3]).\n"},
		{"facts with operators", "edge(n%d-n%d, 2+3).\n"},
		{"rules", "path_%d(X, Y) :- edge_%d(X, Z), Z > 0, path(Z, Y).\n"},
	} {
		var text strings.Builder
		for i := 0; text.Len() < size; i++ {
			fmt.Fprintf(&text, kind.format, i%997, i%1009)
		}
		b.Run(kind.name, func(b *testing.B) {
			b.SetBytes(int64(text.Len()))
			for b.Loop() {
				if err := reader(text.String()).Each(func(parser.Sentence) error { return nil }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkLongList(b *testing.B) {
	for _, length := range []int{20_000, 200_000} {
		text := "p([" + strings.Repeat("12,", length) + "end])."
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			for b.Loop() {
				if term, err := parser.Term(text); err != nil || len(term.String()) != len(text)-1 {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkWrite(b *testing.B) {
	for name, text := range map[string]string{
		"lists": "append([1,2,3,4],[a,b,c],[1,2,3,4,a,b,c])", "names": "parent(elizabeth,charles)",
		"numeral": "even(s(s(s(s(s(s(0)))))))", "operators": "A is B+1*C",
	} {
		term, err := parser.Term(text)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			var buffer []byte
			for b.Loop() {
				buffer = term.Append(buffer[:0])
			}
		})
	}
}
