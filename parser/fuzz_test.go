package parser_test

import (
	"errors"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// randomTerm favours what is hard to write: operators in every role, signs and quotes.
func randomTerm(random *rand.Rand, depth int) *herbrand.Term {
	names := []string{
		"-", "-", "+", "*", "^", "**", "=", ",", "|", ";", ":-", "->", `\+`, `\`, "$", "mod", "dynamic", "table", "is", ":",
		"[|]", "{}", "!", "a", "f", "A", "_", "", "a b", "it's", `"`, "\n\x00\u200b", "é", "É", "日本", "→", "#", "#=", "/*", "%", "e", "x1",
	}
	name := names[random.IntN(len(names))]
	switch choice := random.IntN(5 + 8*min(depth, 1)); choice {
	case 0:
		return herbrand.Var(random.IntN(3))
	case 1:
		return herbrand.BigInt(new(big.Int).Lsh(big.NewInt(random.Int64N(7)-3), 63*random.UintN(2)))
	case 2:
		return []*herbrand.Term{
			herbrand.Float(random.NormFloat64() * math.Pow10(random.IntN(40)-20)), herbrand.Float(math.Inf(-1)),
			herbrand.String(name), herbrand.Nil(),
		}[random.IntN(4)]
	case 3, 4:
		return herbrand.Name(name)
	}
	args := make([]*herbrand.Term, []int{1, 1, 2, 2, 2, 3}[random.IntN(6)])
	for i := range args {
		args[i] = randomTerm(random, depth-1)
	}
	return herbrand.Compound(name, args...)
}

func randomTerms(count int) []*herbrand.Term {
	random := rand.New(rand.NewPCG(1, 2))
	terms := make([]*herbrand.Term, count)
	for i := range terms {
		terms[i] = randomTerm(random, 1+i%4).Renumber()
	}
	return terms
}

func checkReadsBack(t *testing.T, term *herbrand.Term) {
	t.Helper()
	// In brackets, not even a directive has an effect.
	if again, err := parser.Term("t((" + term.String() + "))"); err != nil || !again.Arg(0).Equal(term) {
		t.Fatalf("%v reads back as %v, %v", term, again, err)
	}
}

func TestWrittenTermsReadBack(t *testing.T) {
	for _, term := range randomTerms(5000) {
		checkReadsBack(t, term)
	}
}

// checkText reads any text in every way. Nothing may panic or loop, what is read
// must read back, and the short cut for facts must agree with the grammar.
func checkText(t *testing.T, text string) {
	t.Helper()
	for _, dialect := range []parser.Dialect{parser.Prolog, parser.Aleph, parser.Bias} {
		for _, live := range []bool{false, true} {
			r := parser.NewReader("", strings.NewReader(text), dialect)
			if live {
				r.Live()
			}
			for count := 0; ; count++ {
				sentence, err := r.Next()
				if errors.Is(err, io.EOF) {
					break
				}
				if bad := new(herbrand.Error); err != nil && (!errors.As(err, &bad) || bad.Position.Line == 0) || count > len(text) {
					t.Fatalf("%q gives %v as sentence %d", text, err, count)
				}
				if err == nil && !live && dialect == parser.Prolog {
					checkReadsBack(t, sentence.Term)
				}
			}
		}
	}
	plain, plainErr := parser.Term("t(" + text + " ).")
	framed, framedErr := parser.Term("t(/**/" + text + " ).")
	if (plainErr == nil) != (framedErr == nil) || plainErr == nil && !plain.Equal(framed) {
		t.Fatalf("%q gives %v, %v by the short cut and %v, %v by the grammar", text, plain, plainErr, framed, framedErr)
	}
}

func TestMutatedTextIsSafe(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := strings.Fields(`( ) [ ] { } , | . ' " \ % /* */ %* 0' 0x - 1 e _ # :- ; é ` + "` \xff")
	pieces = append(pieces, " ", "\n", "\r\n", ". ", "\\\n", "\x00")
	for range 600 {
		text := []byte(syntax[random.IntN(len(syntax))].text)
		for range random.IntN(4) {
			at := random.IntN(len(text) + 1)
			text = slices.Concat(text[:at], []byte(pieces[random.IntN(len(pieces))]), text[min(at+random.IntN(3), len(text)):])
		}
		checkText(t, string(text))
		checkText(t, string(text)+" .")
	}
}

func FuzzReader(f *testing.F) {
	for _, row := range syntax {
		f.Add(row.text + " .")
	}
	f.Fuzz(checkText)
}
