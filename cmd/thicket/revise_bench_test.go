package main

import (
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/thicket/thicket/internal/revision"
	"github.com/thicket/thicket/revise"
)

// BenchmarkRevise times the whole command, from reading the files to the JSON.
func BenchmarkRevise(b *testing.B) {
	const million = 1 << 20
	balanced := revision.Tree{Shape: revision.Balanced, Alternation: 1}.Instance
	for _, c := range []struct {
		name     string
		family   revision.Family
		n, edits int
	}{
		{"monotone-million", revision.DNF{Class: revise.MonotoneDNF, Terms: 8, Size: 32, Additions: 0.55}.Instance, million, 16},
		{"unate-million", revision.DNF{Class: revise.UnateDNF, Terms: 8, Size: 32, Additions: 0.55}.Instance, million, 16},
		{"thousand-terms", revision.DNF{Class: revise.MonotoneDNF, Terms: 1000, Size: 10, Additions: 0.55}.Instance, million, 16},
		{"million-leaves-4-edits", balanced, million, 4},
		{"million-leaves-16-edits", balanced, million, 16},
		{"deep", revision.Tree{Shape: revision.Caterpillar, Alternation: 1}.Instance, 100_001, 4},
	} {
		b.Run(c.name, func(b *testing.B) {
			in := c.family(rand.New(rand.NewPCG(1, 0)), c.n, c.edits)
			dir := folder(b, map[string]string{"initial": in.Universe.Write(in.Initial), "target": in.Universe.Write(in.Target)})
			for b.Loop() {
				thicket(b, "", "revise", in.Class.String(), filepath.Join(dir, "initial"), "--target", filepath.Join(dir, "target"),
					"--variables", strconv.Itoa(c.n), "--json").expect(b, statusDone)
			}
		})
	}
}
