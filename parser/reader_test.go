package parser_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// next returns the position and term of the next sentence, or the position of its error.
func next(r *parser.Reader) (string, error) {
	sentence, err := r.Next()
	if bad := new(herbrand.Error); errors.As(err, &bad) {
		return bad.Position.String() + " error", nil
	}
	if err != nil {
		return "", err
	}
	return fmt.Sprint(sentence.Position, " ", sentence.Term), nil
}

func transcript(t testing.TB, r *parser.Reader) []string {
	t.Helper()
	var lines []string
	for {
		line, err := next(r)
		if errors.Is(err, io.EOF) {
			return lines
		}
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
	}
}

func reader(text string) *parser.Reader {
	return parser.NewReader("", strings.NewReader(text), parser.Prolog)
}

func TestReadingGoesOnAfterABadClause(t *testing.T) {
	got := transcript(t, reader("a(1).\nb(2 3). c.\nd('\\z', '. x. '). e.\nf(\x01,\n g). h\n.\ni("))
	want := []string{"1:1 a(1)", "2:5 error", "2:9 c", "3:3 error", "3:19 e", "4:3 error", "5:6 h", "7:3 error"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "% Céline's\np(été, '日本 語', \"a\nb\").\n\nq(X) :-\n\tp(X, 1.5, _). % end\nr."
	want := transcript(t, reader(clean))
	if len(want) != 3 {
		t.Fatalf("the clean text gives %q", want)
	}
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, input := range map[string]io.Reader{
		"byte-order mark":    strings.NewReader("\uFEFF" + clean),
		"CRLF":               strings.NewReader(strings.ReplaceAll(clean, "\n", "\r\n") + "\r\n"),
		"UTF-16 LE":          strings.NewReader(utf16(unicode.LittleEndian)),
		"UTF-16 BE":          strings.NewReader(utf16(unicode.BigEndian)),
		"a byte at a time":   iotest.OneByteReader(strings.NewReader(clean)),
		"no-break spaces":    strings.NewReader(strings.ReplaceAll(clean, ", ", ",\u00a0")),
		"Latin-1 in comment": strings.NewReader(strings.Replace(clean, "é", "\xe9", 1)),
	} {
		if got := transcript(t, parser.NewReader("", input, parser.Prolog)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// prompt hands over what has been typed, and fails the test if asked for more.
type prompt struct {
	t     *testing.T
	typed strings.Reader
}

func (p *prompt) Read(buffer []byte) (int, error) {
	if p.typed.Len() == 0 {
		p.t.Fatal("the reader waits for another line before it answers")
	}
	return p.typed.Read(buffer)
}

func TestLiveInputIsAnsweredLineByLine(t *testing.T) {
	input := &prompt{t: t}
	r := parser.NewReader("", input, parser.Prolog)
	r.Live()
	for _, row := range []struct {
		typed string
		want  []string
	}{
		{"pos(a).\n", []string{"1:1 pos(a)"}},
		{"pos(a)\n", []string{"2:7 error"}},
		{"pos(f(a\n", []string{"3:8 error"}},
		{"pos('a).\n", []string{"4:5 error"}},
		{"\n% note\npos(X). neg(1+2). % both\r\n", []string{"7:1 pos(A)", "7:9 neg(1+2)"}},
		{"pos(/* a).\n", []string{"8:5 error"}},
		{"pos(f(a,\n   b)).\n", []string{"9:1 pos(f(a,b))"}},
		{"pos(f(a,\npos(b).\n", []string{"11:9 error", "12:1 pos(b)"}},
		{"/* open\n", []string{"13:1 error"}},
		{"pos(c).\n", []string{"14:1 pos(c)"}},
	} {
		input.typed.Reset(row.typed)
		for _, want := range row.want {
			if got, err := next(r); got != want || err != nil {
				t.Errorf("after %q: got %s, %v, want %s", row.typed, got, err, want)
			}
		}
	}
}

// numbered is an endless file whose facts all have a name of their own.
type numbered struct{ count int }

func (n *numbered) Read(buffer []byte) (int, error) {
	n.count++
	return copy(buffer, fmt.Sprintf("p(n%d, [%[1]d]).\n", n.count)), nil
}

func TestMemoryStaysFlat(t *testing.T) {
	const facts = 2<<16 + 1000 // just after the reader has twice emptied its cache of names
	r := parser.NewReader("", new(numbered), parser.Prolog)
	for range facts {
		if _, err := r.Next(); err != nil {
			t.Fatal(err)
		}
	}
	defer runtime.KeepAlive(r)
	// The runtime lets go of interned names in the background, over several collections.
	var stats runtime.MemStats
	for range 200 {
		runtime.GC()
		if runtime.ReadMemStats(&stats); stats.HeapAlloc < 100*facts {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Errorf("%d bytes are still held", stats.HeapAlloc)
}

func TestAFailingInputEndsTheReading(t *testing.T) {
	failure := errors.New("disk on fire")
	r := parser.NewReader("", io.MultiReader(strings.NewReader("a.\nb(\n"), iotest.ErrReader(failure)), parser.Prolog)
	if line, err := next(r); line != "1:1 a" || err != nil {
		t.Fatal(line, err)
	}
	for range 2 {
		if _, err := next(r); !errors.Is(err, failure) {
			t.Errorf("got %v", err)
		}
	}
}

func TestLongTermsAreReadAndWritten(t *testing.T) {
	const length = 200_000
	for name, text := range map[string]string{
		"list":        "p([" + strings.Repeat("a,", length) + "b])",
		"open list":   "p([" + strings.Repeat("a,", length) + "b|A])",
		"conjunction": strings.Repeat("a,", parser.MaxNesting) + "b,c",
		"numeral":     strings.Repeat("s(", parser.MaxNesting) + "0" + strings.Repeat(")", parser.MaxNesting),
	} {
		term, err := parser.Term(text + ".")
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if term.String() != text {
			t.Errorf("%s is not written as it was read", name)
		}
	}
}

func TestInputPastALimitIsRefused(t *testing.T) {
	const deep = parser.MaxNesting + 2
	for _, row := range []struct{ text, want string }{
		{strings.Repeat("[", deep) + strings.Repeat("]", deep), "nested more deeply"},
		{"1" + strings.Repeat("+1", deep), "nested more deeply"},
		{strings.Repeat("9", parser.MaxDigits+1), "digits"},
		{"[X," + strings.Repeat("1,", parser.MaxTokens/2) + "1]", "tokens"},
	} {
		r := reader(row.text + ".\nok.")
		if _, err := r.Next(); err == nil || !strings.Contains(err.Error(), row.want) {
			t.Errorf("%.20s gives %v", row.text, err)
		}
		if line, _ := next(r); line != "2:1 ok" {
			t.Errorf("after %.20s comes %s", row.text, line)
		}
	}
	if _, err := reader(strings.Repeat(" ", parser.MaxLine+1<<20)).Next(); err == nil || !strings.Contains(err.Error(), "longer than the limit") {
		t.Errorf("an endless line gives %v", err)
	}
}

func TestDialects(t *testing.T) {
	for _, row := range []struct {
		dialect    parser.Dialect
		text, want string
	}{
		{parser.Prolog, "X #= Y+1.", "#=(A,+(B,1))"},
		{parser.Aleph, "modeb(*, load(+car, #shape, -int)).", "modeb(*,load(+(car),#(shape),-(int)))"},
		{parser.Aleph, "a :- not b.", ":-(a,not(b))"},
		{parser.Bias, "t((a), (a,), (a,b), ()).t.", "t(a,'()'(a),'()'(a,b),'()')"},
		{parser.Bias, "%* a.\n b. *% p(a,1;b,2).", "'(;)'(p(a,1),p(b,2))"},
		{parser.Bias, "p(0..N-1).", "p(..(0,-(A,1)))"},
		{parser.Bias, ":-#count{P,V:b(P,V),not c}!=-1.", ":-('!='('#count'(:(','(A,B),','(b(A,B),not(c)))),-1))"},
	} {
		sentence, err := parser.NewReader("", strings.NewReader(row.text), row.dialect).Next()
		if err != nil {
			t.Errorf("%s: %v", row.text, err)
		} else if got := structure(sentence.Term); got != row.want {
			t.Errorf("%s is read as %s, want %s", row.text, got, row.want)
		}
	}
}

func TestOperatorsCarryOverToQueries(t *testing.T) {
	program := reader(`:- op(700, xfx, [likes, hates]), set_prolog_flag(double_quotes, codes). p("a").`)
	if got := transcript(t, program); got[1] != "1:73 p([97])" {
		t.Errorf("got %q", got)
	}
	query, err := program.Sentence("query", `Who hates "a"`)
	if err != nil || query.Excerpt(query.Term) != `hates(Who,"a")` {
		t.Errorf("got %v, %v", query.Term, err)
	}
	if _, err := parser.Term("a likes b"); err == nil {
		t.Error("another reader has the operator too")
	}
	if _, err := parser.Term("a. b."); err == nil {
		t.Error("a second term is passed over")
	}
}
