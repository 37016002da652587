package linear_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/predictor"
	"github.com/thicket/thicket/thickness"
)

var slow = flag.Bool("slow", false, "also time the relations that can take minutes")

var linearCorpora = []string{"even", "plus", "leq", "member", "append", "last", "prefix", "subsequence", "tree_member", "mirror", "merge"}

// predict runs the predictor over a whole stream.
func predict(t testing.TB, f thickness.Framework, stream []thickness.Example, options predictor.Options) *predictor.Predictor {
	t.Helper()
	p := must(predictor.New(f, options))
	for _, example := range stream {
		if _, err := p.Observe(t.Context(), example); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

func corpusStream(name string, seed uint64) (thickness.Framework, []thickness.Example) {
	corpus, _ := corpora.Find(name)
	task := must(corpus.Task(seed, corpora.Options{}))
	return task.Framework, streamOf(task)
}

func streamOf(task *corpora.Task) []thickness.Example {
	stream := make([]thickness.Example, len(task.Examples))
	for i, example := range task.Examples {
		stream[i] = example.Example
	}
	return stream
}

// benchmarkStreams times whole online runs, each on a stream of its own, and reports
// the share of them that end with an exact counter.
func benchmarkStreams(b *testing.B, stream func(seed uint64) (thickness.Framework, []thickness.Example)) {
	exact := 0
	for run := range b.N {
		b.StopTimer()
		f, examples := stream(*seed + uint64(run))
		b.StartTimer()
		p := predict(b, f, examples, predictor.Options{})
		if p.Outside() || !p.Proven() {
			b.Fatal("the run ends without a program that is proven least")
		}
		if p.Counter().Exact {
			exact++
		}
	}
	b.ReportMetric(float64(exact)/float64(b.N), "exact")
}

func BenchmarkCorpora(b *testing.B) {
	for _, name := range linearCorpora {
		b.Run(name, func(b *testing.B) {
			benchmarkStreams(b, func(seed uint64) (thickness.Framework, []thickness.Example) { return corpusStream(name, seed) })
		})
	}
}

// BenchmarkRelations has 600 examples, no types, and the default bounds where they
// hold the target. Its variants take the digits for symbols, as a task that declares
// none does, and leave out the small examples.
func BenchmarkRelations(b *testing.B) {
	for _, variant := range []struct {
		name        string
		constants   bool
		fewestSteps int
	}{{"declared", false, 0}, {"default", true, 0}, {"large", true, 4}} {
		for _, r := range relations {
			if variant.constants && slices.Contains(slowRelations, r.name) && !*slow {
				continue
			}
			b.Run(variant.name+"/"+r.name, func(b *testing.B) {
				benchmarkStreams(b, func(seed uint64) (thickness.Framework, []thickness.Example) {
					return newFramework(b, r.untyped(variant.constants)), newInformant(r, seed).stream(600, variant.fewestSteps)
				})
			})
		}
	}
}

// BenchmarkCount counts Z_2 of a task that is about as large as brute force can take.
func BenchmarkCount(b *testing.B) {
	const bias = "head(p(_,_)). max_clauses(2). max_body(1). max_depth(inf). max_build(inf). " + numbers
	stream := examples(`pos(p(s(0),s(s(0)))). neg(p(s(s(0)),s(0))). pos(p(0,s(s(s(0))))). pos(p(s(s(0)),s(s(0)))).
		neg(p(s(0),0)). pos(p(0,0)). pos(p(s(0),s(s(s(0))))). neg(p(s(s(s(0))),s(0))).`)
	b.Run("search", func(b *testing.B) {
		for b.Loop() {
			search := newFramework(b, bias).NewSearch(must(thickness.NewSample(stream...)), thickness.Options{})
			must(search.Least(unlimited(b)))
			b.ReportMetric(float64(must(search.Count(unlimited(b), 2)).Int64()), "members")
		}
	})
	b.Run("brute", func(b *testing.B) {
		for b.Loop() {
			b.ReportMetric(float64(len(brute.Linear(newBias(bias), 7).Z(stream, 2))), "members")
		}
	})
}
