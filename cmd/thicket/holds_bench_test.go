package main

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/internal/swipl"
)

// holdsWorkload is a program, with the directives that SWI-Prolog needs, and queries.
type holdsWorkload struct {
	name, tables, program string
	queries               func() string
}

const holdsLists = `
app([], L, L).
app([H|T], L, [H|R]) :- app(T, L, R).
mem(X, [X|_]).
mem(X, [_|T]) :- mem(X, T).
rev([], []).
rev([H|T], R) :- rev(T, S), app(S, [H], R).
sub([], _).
sub([H|T], [H|U]) :- sub(T, U).
sub(T, [_|U]) :- sub(T, U).
mix([], [], []).
mix([H|T], U, [H|V]) :- mix(T, U, V).
mix(T, [H|U], [H|V]) :- mix(T, U, V).
`

func holdsWorkloads() []holdsWorkload {
	random := rand.New(rand.NewPCG(3, 3))
	lines := func(n int, line func(i int) string) string {
		var text strings.Builder
		for i := range n {
			text.WriteString(line(i) + "\n")
		}
		return text.String()
	}
	digits := func(n, base int) string {
		return strings.Join(strings.Fields(lines(n, func(int) string { return fmt.Sprint(random.IntN(base)) })), ",")
	}
	pairs := func(predicate string, n, nodes int) string {
		return lines(n, func(int) string {
			return fmt.Sprintf("%s(n%d,n%d).", predicate, random.IntN(nodes), random.IntN(nodes))
		})
	}
	paths := func(name, rule string, nodes, queries int) holdsWorkload {
		program := "path(X,Y) :- edge(X,Y).\npath(X,Y) :- " + rule + ".\n" + pairs("edge", 2*nodes, nodes)
		return holdsWorkload{name, ":- table path/2.\n", program, func() string { return pairs("path", queries, nodes) }}
	}
	lists := func(name, tables string, n int, line func(int) string) holdsWorkload {
		return holdsWorkload{name, tables, holdsLists, func() string { return lines(n, line) }}
	}
	return []holdsWorkload{
		paths("left-recursion", "path(X,Z), edge(Z,Y)", 1000, 1000),
		paths("left-recursion-repeated", "path(X,Z), edge(Z,Y)", 1500, 50_000),
		paths("right-recursion", "edge(X,Z), path(Z,Y)", 500, 1000),
		paths("double-recursion", "path(X,Z), path(Z,Y)", 150, 1000),
		lists("subsequence", ":- table sub/2.\n", 300, func(int) string {
			return fmt.Sprintf("sub([%s],[%s]).", digits(30, 2), digits(60, 2))
		}),
		lists("interleaving", ":- table mix/3.\n", 100, func(i int) string {
			return fmt.Sprintf("mix([%[1]s],[%[1]s],[%[1]s,%[1]s,%d]).", digits(10+i/3, 1), i)
		}),
		lists("ground-lists", "", 100_000, func(i int) string {
			a, b := digits(1+random.IntN(8), 10), digits(1+random.IntN(8), 10)
			return [...]string{
				fmt.Sprintf("app([%s],[%s],[%[1]s,%[2]s]).", a, b), fmt.Sprintf("app([%s],[%s],[%[2]s,%[1]s]).", a, b),
				fmt.Sprintf("mem(7,[%s,%s]).", a, b), fmt.Sprintf("rev([%s],[%[1]s]).", a),
			}[i%4]
		}),
		lists("long-list", "", 1, func(int) string { return fmt.Sprintf("app([%s],[a],[%[1]s,a]).", digits(200_000, 10)) }),
		lists("naive-reverse", "", 1, func(int) string { return fmt.Sprintf("rev([%s],[%[1]s]).", digits(3000, 1)) }),
	}
}

// BenchmarkHoldsBesideSWIProlog runs both programs in turn on the same files. Their
// verdicts must agree. Thicket also writes each atom back, which SWI-Prolog is
// spared. The figures are CPU time of the whole process.
func BenchmarkHoldsBesideSWIProlog(b *testing.B) {
	prolog, binary := swipl.Require(b), filepath.Join(b.TempDir(), "thicket")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	const loop = `consult(tabled), open('queries.pl', read, S), set_stream(user_output, buffer(full)), repeat, read(S, Q),
		( Q == end_of_file -> ! ; ( Q -> writeln(true) ; writeln(false) ), fail )`
	afterVerdict := regexp.MustCompile(" .*")
	for _, w := range holdsWorkloads() {
		b.Run(w.name, func(b *testing.B) {
			dir := folder(b, map[string]string{"program.pl": w.program, "tabled.pl": w.tables + w.program, "queries.pl": w.queries()})
			timed := func(total *time.Duration, name string, args ...string) string {
				command := exec.Command(name, args...)
				command.Dir = dir
				output, err := command.Output()
				if err != nil {
					b.Fatalf("%s: %v", name, err)
				}
				*total += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
				return afterVerdict.ReplaceAllString(string(output), "")
			}
			var ours, theirs time.Duration
			for b.Loop() {
				if timed(&ours, binary, "holds", "program.pl", "--atoms", "queries.pl") != timed(&theirs, prolog, "-q", "-O", "-g", loop, "-t", "halt") {
					b.Fatal("the verdicts differ")
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.Seconds()*1000/float64(b.N), "thicket-ms")
			b.ReportMetric(theirs.Seconds()*1000/float64(b.N), "swipl-ms")
			b.ReportMetric(theirs.Seconds()/ours.Seconds(), "times-faster")
		})
	}
}
