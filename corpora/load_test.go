package corpora_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

type files map[string]string

// write puts the files in a folder with an awkward name, and makes that the current one.
func (f files) write(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "mes tâches [1]")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range f {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
	return dir
}

func (f files) with(name, text string) files {
	changed := maps.Clone(f)
	changed[name] = text
	return changed
}

var family = files{
	"bias.pl": "head_pred(aïeul,2).\nbody_pred(parent,2).\nbody_pred(âgé,1).\n",
	"bk.pl":   "% la famille\nparent(zoé,'Léa').\nparent('Léa',太郎).\nparent(太郎,max).\nâgé(zoé).\n",
	"exs.pl":  "pos(aïeul(zoé,太郎)).\npos(aïeul('Léa',max)).\nneg(aïeul(zoé,'Léa')).\nneg(aïeul(zoé,max)).\n",
}

const grandparent = "aïeul(A,B) :- parent(A,C), parent(C,B)."

func mustRead(t testing.TB, name string, options corpora.Options) *corpora.Task {
	t.Helper()
	task, err := corpora.Read(name, options)
	if err != nil {
		t.Fatal(err)
	}
	return task
}

func leastProgram(t *testing.T, task *corpora.Task) thickness.Program {
	t.Helper()
	sample := new(thickness.Sample)
	for _, example := range task.Examples {
		if _, err := sample.Add(example.Example); err != nil {
			t.Fatal(err)
		}
	}
	options := thickness.Options{Order: task.Framework.Class().DefaultOrder()}
	result, err := thickness.Learn(t.Context(), task.Framework, sample, options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Program
}

func learned(t *testing.T, task *corpora.Task) string {
	t.Helper()
	var rules []string
	for _, rule := range leastProgram(t, task) {
		rules = append(rules, rule.String())
	}
	return strings.Join(rules, " ")
}

func TestEveryClassIsRead(t *testing.T) {
	for class, examples := range map[string]string{
		"linear": "pos(p(s(0))).", "hereditary": "pos(p(s(0))).", "reductive": "pos(p(s(0))).",
		"linearly_covering": "pos(p(s(0))).", "linearly_moded": "pos(p(s(0))).",
		"patterns": `pos("ab").`, "efs": `pos(p("ab")).`, "coinit": "pos(3).", "monotone_dnf": "pos([x1]).",
	} {
		bias := "class(" + class + "). max_clauses(1)."
		if strings.HasPrefix(class, "linearly") {
			bias += " direction(p, (in,))."
		}
		dir := files{"bias.pl": bias, "exs.pl": examples}.write(t)
		task := mustRead(t, dir, corpora.Options{MaxClauses: definite.AtMost(2)})
		if got := task.Framework.Class(); got.Name != class || got.MaxRules != 2 || learned(t, task) == "" || task.Warnings != nil {
			t.Errorf("%s is read as %v, with %v", class, got, task.Warnings)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := mustRead(t, family.write(t), corpora.Options{})
	for name, save := range map[string]func(string) string{
		"byte-order mark":  func(s string) string { return "\uFEFF" + s },
		"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"no final newline": strings.TrimSpace,
		"blank lines":      func(s string) string { return "\n" + strings.ReplaceAll(s, "\n", " \n\t\n") },
		"UTF-16": func(s string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return encoded
		},
	} {
		saved := files{}
		for file, text := range family {
			saved[file] = save(text)
		}
		task := mustRead(t, saved.write(t), corpora.Options{})
		if got := learned(t, task); got != grandparent || task.Warnings != nil {
			t.Errorf("%s gives %s, with %v", name, got, task.Warnings)
		}
		if !strings.Contains(name, "line") && !slices.Equal(task.Definition, clean.Definition) {
			t.Errorf("%s changes the definition to %q", name, task.Definition)
		}
	}
}

func TestConstraintsNarrowTheAnswer(t *testing.T) {
	task := files{
		"bias.pl": "head_pred(f,1). body_pred((a;b;c),1).",
		"bk.pl":   "a(1). b(1). b(2). c(1). c(3).",
		"exs.pl":  "#T1\n:- discontiguous pos/1.\npos(f(1)). neg(f(2)). neg(f(3)).",
	}
	for constraint, want := range map[string]string{
		"":                          "f(A) :- a(A).",
		":- body_literal(_,a,_,_).": "f(A) :- b(A), c(A).",
		":- body_size(_,1). :- body_literal(C,a,_,_), body_literal(C,(b;c),_,_).": "f(A) :- b(A), c(A).",
	} {
		if got := learned(t, mustRead(t, task.with("bias.pl", task["bias.pl"]+constraint).write(t), corpora.Options{})); got != want {
			t.Errorf("%s gives %s, want %s", constraint, got, want)
		}
	}
}

func TestBadTasksAreRefusedWithThePlaceAndTheCause(t *testing.T) {
	for _, row := range []struct {
		files files
		want  string
	}{
		{family.with("exs.pl", "pos(aïeul(zoé,max)).\nneg(aïeul(a,b)).\n neg(aïeul(zoé, max))."), "exs.pl:3:2: aïeul(zoé,max) is labelled both ways: negative here, and positive at exs.pl:1:1"},
		{family.with("exs.pl", "neg(aïeul(a,b)).\npos(aïeul(b,a)).\npos(aïeul(a,b))."), "exs.pl:3:1: aïeul(a,b) is labelled both ways: positive here, and negative at exs.pl:1:1"},
		{family.with("exs.pl", "\npos(aïeul(Zoé,max))."), "exs.pl:2:1: aïeul(Zoé,max) is not ground: Zoé is a variable"},
		{family.with("exs.pl", "pos(aïeul(a,b)).\npso(aïeul(b,a))."), "exs.pl:2:1: expected pos(...), neg(...) or query(...), with one argument, but found pso(aïeul(b,a)); did you mean pos?"},
		{family.with("exs.pl", "pos(aïeul(A,B)) :- parent(A,B)."), "exs.pl:1:1: expected pos(...)"},
		{family.with("exs.pl", "pos(aïeul(a,b)).\nneg(aïeul(a))."), "exs.pl:2:1: "},
		{family.with("exs.pl", "pos(aïeul(a,b))\nneg(aïeul(b,a))."), "exs.pl:2:1: syntax error"},
		{family.with("exs.pl", "% none\n"), "exs.pl: there are no examples"},
		{family.with("bk.pl", "\nparent(A,B) :- mère(A,B)."), "bk.pl:2:1: undefined predicate mère/2"},
		{family.with("bk.pl", "parent(zo\xe9,max)."), "bk.pl:1:10: this is not UTF-8 text"},
		{family.with("bk.pl", "parents(a,b)."), "bias.pl:2:1: the background defines none of the body predicates: parent/2, âgé/1; did you mean parents/2?"},
		{family.with("bias.pl", "class(linear).\nbody_pred(parents,2)."), "bias.pl:2:1: the background does not define parents/2; did you mean parent/2?"},
		{family.with("bias.pl", "class(linear).\nmax_clauses(inf)."), "bias.pl:2:1: max_clauses(inf): the limit is a whole number from 1"},
		{family.with("bias.pl", "max_clauses(2)."), "bias.pl: there is no body_pred"},
		{family.with("bias.pl", "class(coinit)."), "bk.pl:2:1: the class coinit takes no background"},
		{files{"exs.pl": ""}, "the folder has no bias.pl"},
		{files{"bias.pl": "class(coinit)."}, "exs.pl: "},
	} {
		row.files.write(t)
		if _, err := corpora.Read(".", corpora.Options{}); err == nil || !strings.Contains(err.Error(), row.want) {
			t.Errorf("got %v, want %s", err, row.want)
		}
	}
	if _, err := corpora.Read(family.write(t), corpora.Options{MaxBuild: definite.AtMost(1)}); err == nil {
		t.Error("a limit that the class does not have is passed over")
	}
}

func TestAnUndefinedBodyPredicateDrawsAWarning(t *testing.T) {
	family.with("bias.pl", family["bias.pl"]+"body_pred(last,2).\nbody_pred(parent,3).").write(t)
	want := "[bias.pl:5:1: no clause can use what the background does not define: parent/3; did you mean parent/2?]"
	if got := fmt.Sprint(mustRead(t, ".", corpora.Options{}).Warnings); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAnExampleFileMayHoldQueriesAndBodyFacts(t *testing.T) {
	parents, rest, _ := strings.Cut(family["bk.pl"], "âgé")
	family.with("bk.pl", "âgé"+rest).with("other.pl", parents+family["exs.pl"]+"query(aïeul(a,b)).").write(t)
	task := mustRead(t, ".", corpora.Options{ExampleFile: "other.pl"})
	if got := learned(t, task); got != grandparent || task.BackgroundFile != "" || len(task.Queries) != 1 || task.Queries[0].After != 4 {
		t.Errorf("got %s from %+v", got, task)
	}
}

func TestAStreamGoesOnAfterBadLines(t *testing.T) {
	task := mustRead(t, files{"bias.pl": "class(linear). head_pred(likes,2). symbols([]).", "bk.pl": ":- op(700, xfx, likes)."}.write(t), corpora.Options{Streamed: true})
	stream := task.NewStream("in", strings.NewReader("pos(a likes b).\npos(a likes b)\nneg(X likes b).\npos(hates(a,b)).\nhello.\n:- style_check(-singleton).\nquery(b likes a).\nneg(c likes c)."))
	var got []string
	for {
		entry, err := stream.Next()
		if bad := new(herbrand.Error); errors.As(err, &bad) {
			got = append(got, fmt.Sprint("bad ", bad.Position.Line))
		} else if errors.Is(err, io.EOF) {
			break
		} else {
			got = append(got, fmt.Sprint(entry.Object, entry.Label, entry.Query, err))
		}
	}
	want := []string{"likes(a,b) true false <nil>", "bad 2", "bad 3", "bad 4", "bad 5", "likes(b,a) false true <nil>", "likes(c,c) false false <nil>"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestATestFileMayBringItsOwnFacts(t *testing.T) {
	family.with("test.pl", "pos(aïeul(a,c)). neg(aïeul(zoé,太郎)). parent(a,b). parent(b,c).").with("slip.pl", "pos(aïeul(a,c)).\nngu(aïeul(a,b)).").write(t)
	task := mustRead(t, ".", corpora.Options{})
	test, err := task.ReadTest("test.pl")
	if err != nil || len(test.Examples) != 2 {
		t.Fatal(test, err)
	}
	language := test.Framework.Language(leastProgram(t, task))
	for _, example := range test.Examples {
		if verdict, err := language.Contains(t.Context(), example.Object); verdict != herbrand.Decided(example.Label) {
			t.Errorf("%v gives %v, %v", example.Example, verdict, err)
		}
	}
	if _, err := task.ReadTest("slip.pl"); err == nil || !strings.HasPrefix(err.Error(), "slip.pl:2:1: expected pos") {
		t.Errorf("got %v", err)
	}
}

func TestAlephTasksInBothForms(t *testing.T) {
	const (
		modes = `:- modeh(1, leaks(+boat)). :- modeb(*, plank(+boat, -plank)). :- modeb(1, wood(+plank, #kind)).
			:- determination(leaks/1, plank/2). :- determination(leaks/1, wood/2).
			`
		background = "plank(b1,p1). plank(b1,p2). plank(b2,p3). plank(b3,p4). wood(p1,oak). wood(p2,balsa). wood(p3,balsa). wood(p4,oak).\n"
		positives  = "leaks(b1). leaks(b2).\n"
		negatives  = "leaks(b3).\n"
	)
	dir := files{
		"boats.b": modes + ":- [planks].", "planks.pl": background, "boats.f": positives, "boats.n": negatives,
		"single.pl": ":- use_module(library(aleph)).\n:- if(current_predicate(use_rendering/1)).\n:- use_rendering(prolog).\n:- endif.\n:- aleph.\n" + modes +
			":- begin_bg.\n" + background + ":- end_bg.\n:- begin_in_pos.\n" + positives + ":- end_in_pos.\n:- begin_in_neg.\n" + negatives + ":- end_in_neg.\n",
	}.write(t)
	for _, name := range []string{"boats.b", "boats.f", "boats", dir, "single.pl"} {
		task := mustRead(t, name, corpora.Options{})
		if got := learned(t, task); got != "leaks(A) :- plank(A,B), wood(B,balsa)." || len(task.Examples) != 3 {
			t.Errorf("%s gives %s", name, got)
		}
		if test, err := task.ReadTest("boats.n"); err != nil || len(test.Examples) != 3 {
			t.Errorf("as a test: %v, %v", test, err)
		}
	}
}

func TestPopperTasksLoad(t *testing.T) {
	biases, _ := filepath.Glob("../../shared/tasks/popper/*/bias.pl")
	if biases == nil {
		t.Skip("Popper's tasks are not beside the checkout")
	}
	for _, bias := range biases {
		task, err := corpora.Read(filepath.Dir(bias), corpora.Options{})
		if err != nil || !slices.ContainsFunc(task.Examples, func(e corpora.Example) bool { return e.Label }) {
			t.Errorf("%s: %v", bias, err)
		}
	}
}

// BenchmarkRead loads a task with 4 MB of examples and 1 MB of background.
func BenchmarkRead(b *testing.B) {
	var examples, background strings.Builder
	for i := 0; examples.Len() < 4<<20; i++ {
		fmt.Fprintf(&examples, "%s(aïeul(person_%d,person_%d)).\n", []string{"pos", "neg"}[min(i/5000, 1)], i/400, i%400)
	}
	for i := 0; background.Len() < 1<<20; i++ {
		fmt.Fprintf(&background, "parent(person_%d,person_%d).\n", i%2000, i/7)
	}
	dir := family.with("exs.pl", examples.String()).with("bk.pl", background.String()).write(b)
	b.SetBytes(int64(examples.Len() + background.Len()))
	for b.Loop() {
		mustRead(b, dir, corpora.Options{})
	}
}

func ExampleLoad() {
	folder := fstest.MapFS{
		"even/bias.pl": {Data: []byte("class(linear). max_clauses(2).")},
		"even/exs.pl":  {Data: []byte("pos(even(0)).\nneg(even(s(0))).")},
	}
	task, err := corpora.Load(folder, "even", corpora.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(task.Framework.Class().Name)
	for _, example := range task.Examples {
		fmt.Println(example.Position, example.Example)
	}
	// Output:
	// linear
	// even/exs.pl:1:1 pos(even(0))
	// even/exs.pl:2:1 neg(even(s(0)))
}
