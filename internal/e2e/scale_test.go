//go:build unix

package e2e

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// A workload writes its input of size n into dir, and returns the command's arguments.
type workload struct {
	name    string
	n       int
	prepare func(b *testing.B, dir string, n int) []string
}

// BenchmarkTenTimes runs the commands at a usual size, and at ten times that. Run it
// with -benchtime 1x, since a second experiment would find its work done.
func BenchmarkTenTimes(b *testing.B) {
	for _, w := range []workload{
		{"predict/examples", 600, onExport("predict", "subsequence")},
		{"learn/examples", 600, onExport("learn", "subsequence")},
		{"thickness/examples", 600, onExport("thickness", "append")},
		{"predict/list-length", 8, onAppendTask("predict")},
		{"learn/list-length", 8, onAppendTask("learn")},
		{"predict/background-facts", 15_000, onFamilyTask("predict")},
		{"learn/background-facts", 15_000, onFamilyTask("learn")},
		{"holds/background-facts", 15_000, ancestorQueries},
		{"holds/list-length", 20_000, longListProof},
		{"classify/predicates", 100, layeredProgram},
		{"revise/variables", 100_000, revision},
		{"experiment/seeds", 5, func(_ *testing.B, dir string, n int) []string {
			return []string{"experiment", "append", "reverse", "--seeds", strconv.Itoa(n), "--out", filepath.Join(dir, "runs.csv")}
		}},
	} {
		for _, n := range []int{w.n, 10 * w.n} {
			b.Run(fmt.Sprintf("%s=%d", w.name, n), func(b *testing.B) { measure(b, "", w.prepare(b, b.TempDir(), n)...) })
		}
	}
}

func joined(n int, separator string, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}

func labelled(label bool, format string, args ...any) string {
	return map[bool]string{true: "pos(", false: "neg("}[label] + fmt.Sprintf(format, args...) + ")."
}

func onExport(command, corpus string) func(*testing.B, string, int) []string {
	return func(b *testing.B, dir string, n int) []string {
		shell(b, dir, 0, fmt.Sprintf("thicket corpora export %s . --seed 3 --length %d", corpus, n))
		return []string{command, dir}
	}
}

// onAppendTask has 600 examples, over lists of up to n elements.
func onAppendTask(command string) func(*testing.B, string, int) []string {
	return func(b *testing.B, dir string, n int) []string {
		random := rand.New(rand.NewPCG(1, 0))
		write(b, dir+"/bias.pl", "class(linear). symbols([[],[_|_]]). max_clauses(2). max_depth(1).")
		write(b, dir+"/exs.pl", joined(600, "\n", func(int) string {
			whole := strings.Split(joined(1+random.IntN(2*n), " ", func(int) string { return strconv.Itoa(random.IntN(10)) }), " ")
			cut := random.IntN(len(whole) + 1)
			front, back, label := strings.Join(whole[:cut], ","), strings.Join(whole[cut:], ","), random.IntN(2) == 0
			if !label {
				whole[random.IntN(len(whole))] = "x"
			}
			return labelled(label, "append([%s],[%s],[%s])", front, back, strings.Join(whole, ","))
		}))
		return []string{command, dir}
	}
}

// writeFamily writes n facts about a random tree of people, and returns their parents.
func writeFamily(b *testing.B, path string, n int, rules string) []int {
	random, parents := rand.New(rand.NewPCG(2, 0)), make([]int, n*2/3)
	write(b, path, rules+joined(len(parents), "\n", func(i int) string {
		parents[i] = random.IntN(max(i, 1))
		return fmt.Sprintf("parent(p%d,p%d).", parents[i], i)
	})+"\n"+joined(n/3, "\n", func(i int) string { return fmt.Sprintf("male(p%d).", 2*i) }))
	return parents
}

func onFamilyTask(command string) func(*testing.B, string, int) []string {
	return func(b *testing.B, dir string, n int) []string {
		parents := writeFamily(b, dir+"/bk.pl", n, "")
		write(b, dir+"/bias.pl", "head_pred(grandfather,2). body_pred(parent,2). body_pred(male,1).")
		write(b, dir+"/exs.pl", joined(2000, "\n", func(i int) string {
			child := len(parents) - 1 - i
			elder, grandparent := parents[child], parents[parents[child]]
			if i%4 != 0 {
				elder = grandparent
			}
			return labelled(elder == grandparent && elder%2 == 0, "grandfather(p%d,p%d)", elder, child)
		}))
		return []string{command, dir}
	}
}

func ancestorQueries(b *testing.B, dir string, n int) []string {
	parents := writeFamily(b, dir+"/family.pl", n, "above(X,Y) :- above(X,Z), parent(Z,Y).\nabove(X,Y) :- parent(X,Y).\n")
	write(b, dir+"/atoms.pl", joined(1000, "\n", func(i int) string { return fmt.Sprintf("above(p%d,p%d).", i, len(parents)-1-i) }))
	return []string{"holds", dir + "/family.pl", "--atoms", dir + "/atoms.pl"}
}

func longListProof(b *testing.B, dir string, n int) []string {
	write(b, dir+"/app.pl", "app([],L,L).\napp([H|T],L,[H|R]) :- app(T,L,R).")
	write(b, dir+"/atoms.pl", fmt.Sprintf("app([%s],[a],[%[1]s,a]).", joined(n, ",", strconv.Itoa)))
	return []string{"holds", dir + "/app.pl", "--atoms", dir + "/atoms.pl", "--proof"}
}

// layeredProgram declares no modes, so they have to be inferred.
func layeredProgram(b *testing.B, dir string, n int) []string {
	write(b, dir+"/layers.pl", "p0(X,X).\n"+joined(n, "\n", func(i int) string {
		return fmt.Sprintf("p%[1]d([],[]).\np%[1]d([H|T],R) :- p%[1]d(T,S), p%[2]d(S,U), append(U,[H],R).", i+1, i/2)
	}))
	return []string{"classify", dir + "/layers.pl"}
}

func revision(b *testing.B, dir string, n int) []string {
	write(b, dir+"/initial", "x1 & x2 & x3 | x4 & x5 | x6 & x7")
	write(b, dir+"/target", fmt.Sprintf("x1 & x3 & x%d | x4 & x5 & x%d & x%d | x6", n, n/2, n/3))
	return []string{"revise", "monotone-dnf", dir + "/initial", "--target", dir + "/target", "--variables", strconv.Itoa(n)}
}
