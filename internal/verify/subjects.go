package verify

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/internal/specimen"
	"github.com/thicket/thicket/thickness"
)

// A subject is a small class in which claims are checked.
type subject struct {
	// build returns the class over the objects of at most the given size.
	build func(size int) specimen.Specimen
	size  int
	// tasks is how many tasks a claim draws at depth 1: fewer where brute force is slow.
	tasks int
	// deep subjects are left out at depth 1.
	deep bool
}

func coinitSubject(m int) subject {
	return subject{build: func(n int) specimen.Specimen { return specimen.Coinit(m, n) }, size: 12, tasks: 20}
}

func dnfSubject(m, variables int) subject {
	return subject{build: func(n int) specimen.Specimen { return specimen.MonotoneDNF(m, n) }, size: variables, tasks: 12}
}

func patternSubject(m, letters int) subject {
	return subject{build: func(n int) specimen.Specimen { return specimen.Patterns("ab", "", m, n) }, size: letters, tasks: 6}
}

func efsSubject(alphabet string, m, k, letters int, arities ...int) subject {
	return subject{build: func(n int) specimen.Specimen { return specimen.EFS(alphabet, m, k, n, arities...) }, size: letters, tasks: 3}
}

func deep(s subject) subject {
	s.deep, s.tasks = true, 1
	return s
}

// often returns the subjects with more tasks, for a check that costs little.
func often(subjects []subject) []subject {
	for i := range subjects {
		subjects[i].tasks *= 6
	}
	return subjects
}

// plainSubjects are the frameworks other than the five classes of clauses, each with several m.
func plainSubjects() []subject {
	return []subject{
		coinitSubject(1), coinitSubject(2),
		dnfSubject(1, 5), dnfSubject(2, 4), dnfSubject(3, 4), deep(dnfSubject(3, 6)),
		patternSubject(1, 5), patternSubject(2, 3), patternSubject(3, 3), deep(patternSubject(2, 5)),
		efsSubject("ab", 1, 1, 3, 1), efsSubject("ab", 2, 1, 2, 1), efsSubject("a", 2, 2, 3, 1), efsSubject("a", 2, 1, 2, 1, 2),
		popperSubject(),
		deep(efsSubject("ab", 2, 1, 3, 1)), deep(efsSubject("ab", 3, 1, 2, 1)),
	}
}

func allSubjects() []subject {
	return slices.Concat(plainSubjects(), linearSubjects(), modedSubjects())
}

// A bench is a specimen whose framework is the one under check, in one run.
type bench struct {
	*run
	specimen.Specimen
	parts parts
}

// taskLength is enough examples to pass through the levels of a small class.
const taskLength = 8

// onTasks returns the check that calls task some times in each subject.
func (p parts) onTasks(subjects []subject, task func(bench) error) func(*run) error {
	return func(r *run) error {
		for _, s := range r.within(subjects) {
			b := p.bench(r, s.build(s.size))
			for range s.tasks * r.depth {
				if err := task(b); err != nil {
					return fmt.Errorf("in %v: %w", b.Specimen, err)
				}
			}
		}
		return nil
	}
}

// within returns the subjects that the run's depth takes in.
func (r *run) within(subjects []subject) []subject {
	return slices.DeleteFunc(slices.Clone(subjects), func(s subject) bool { return s.deep && r.depth == 1 })
}

func (p parts) bench(r *run, s specimen.Specimen) bench {
	s.Framework = p.framework(s.Framework)
	return bench{r, s, p}
}

// search starts a search of the framework over the examples.
func (b bench) search(examples []thickness.Example) (thickness.Search, error) {
	sample, err := thickness.NewSample(examples...)
	if err != nil {
		return nil, err
	}
	return b.Framework.NewSearch(sample, thickness.Options{}), nil
}

// members returns what the framework lists with j rules.
func (b bench) members(examples []thickness.Example, j int) ([]thickness.Program, error) {
	search, err := b.search(examples)
	if err != nil {
		return nil, err
	}
	return brute.List(b.ctx, search, j)
}

// min returns Min_X^m as the framework lists it.
func (b bench) min(x []thickness.Example) ([]thickness.Program, error) {
	var all []thickness.Program
	for j := 1; j <= b.Oracle.MaxRules; j++ {
		members, err := b.members(x, j)
		if err != nil {
			return nil, err
		}
		all = append(all, members...)
	}
	return all, nil
}

// naiveMin returns Min_X^m by brute force.
func (b bench) naiveMin(x []thickness.Example) []thickness.Program {
	var all []thickness.Program
	for j := 1; j <= b.Oracle.MaxRules; j++ {
		all = append(all, b.Oracle.Min(x, j)...)
	}
	return all
}
