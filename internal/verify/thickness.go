package verify

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/thickness"
)

func thicknessClaims(p parts) []Claim {
	return []Claim{
		{"definition-6", "Min is finite outside the clause classes: larger rules add no member", p.finiteThickness(plainSubjects())},
		{"proposition-1", "each member of Min for a larger set contains one for a smaller", p.onTasks(allSubjects(), bench.proposition1)},
		{"proposition-2", "each member of Min_X is one of Min for a finite part of X", p.onTasks(allSubjects(), bench.proposition2)},
		{"lemma-1", "Z at the least level is Min filtered by the negative examples", p.onTasks(allSubjects(), bench.lemma1)},
		{"corollary-1", "the least level, its Z and its least member are computed", p.onTasks(allSubjects(), bench.corollary1)},
	}
}

// proposition1 takes each side from the search in turn, and the other from brute force.
func (b bench) proposition1() error {
	larger := brute.Positives(b.Informant(b.random, taskLength))
	if len(larger) < 2 {
		return nil
	}
	smaller := larger[:1+b.random.IntN(len(larger)-1)]
	listedLarger, err := b.min(larger)
	if err != nil {
		return err
	}
	listedSmaller, err := b.min(smaller)
	if err != nil {
		return err
	}
	for _, sides := range [][2][]thickness.Program{{listedLarger, b.naiveMin(smaller)}, {b.naiveMin(larger), listedSmaller}} {
		members := map[string]bool{}
		for _, p := range sides[1] {
			members[p.String()] = true
		}
		for _, p := range sides[0] {
			if err := b.count(); err != nil {
				return err
			}
			if !hasSubset(p, 0, members) {
				return fmt.Errorf("{%v} is in Min of %v, but contains no member of Min of %v", p, larger, smaller)
			}
		}
	}
	return nil
}

// hasSubset reports whether leaving out some rules of p, from place i on, gives one of the programs.
func hasSubset(p thickness.Program, i int, programs map[string]bool) bool {
	if i == len(p) {
		return programs[p.String()]
	}
	return hasSubset(p, i+1, programs) || hasSubset(without(p, i), i, programs)
}

func without(p thickness.Program, i int) thickness.Program {
	return slices.Delete(slices.Clone(p), i, i+1)
}

// witnessed is how many members of each Min get a witness. Each costs a listing.
const witnessed = 4

// proposition2 lets all of a language within the universe stand for an infinite X.
// The witness has, for each rule, an object that the other rules do not derive.
func (b bench) proposition2() error {
	x := brute.Positives(b.Label(b.Target(b.random), b.Universe))
	if len(x) == 0 {
		return nil
	}
	members, err := b.min(x)
	if err != nil {
		return err
	}
	b.random.Shuffle(len(members), func(i, k int) { members[i], members[k] = members[k], members[i] })
	for _, p := range members[:min(len(members), witnessed)] {
		if err := b.count(); err != nil {
			return err
		}
		naive, err := b.Oracle.Adopt(p)
		if err != nil {
			return err
		}
		var witness []thickness.Example
		for i := range naive {
			contains := b.Oracle.Language(without(naive, i))
			place := slices.IndexFunc(x, func(e thickness.Example) bool { return !contains(e.Object) })
			if place < 0 {
				return fmt.Errorf("{%v} is listed in Min of %v, but no object there needs %v", p, x, naive[i])
			}
			witness = append(witness, x[place])
		}
		listed, err := b.members(witness, len(p))
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(listed, func(q thickness.Program) bool { return q.String() == p.String() }) {
			return fmt.Errorf("{%v} is in Min of %v, but not in Min of its witness %v", p, x, witness)
		}
	}
	return nil
}

// lemma1 computes Z three ways: by brute force, by the search, and from the search's Min.
func (b bench) lemma1() error {
	examples := b.Task(b.random, taskLength)
	x := brute.Positives(examples)
	if len(x) == 0 {
		return nil
	}
	level, z := b.Oracle.Level(examples)
	for j := 1; j <= min(level, b.Oracle.MaxRules); j++ {
		if err := b.count(); err != nil {
			return err
		}
		var want []thickness.Program
		if j == level {
			want = z
		}
		filtered, err := b.filteredMin(examples, j)
		if err == nil {
			err = brute.SameSet(filtered, want)
		}
		if err != nil {
			return fmt.Errorf("on %v, Min filtered by the negatives is not Z_%d: %w", examples, j, err)
		}
		search, err := b.search(examples)
		if err == nil {
			err = brute.CheckMembers(b.ctx, search, j, want)
		}
		if err != nil {
			return fmt.Errorf("on %v: %w", examples, err)
		}
	}
	return nil
}

func (b bench) filteredMin(examples []thickness.Example, j int) ([]thickness.Program, error) {
	members, err := b.members(brute.Positives(examples), j)
	if err != nil {
		return nil, err
	}
	var kept []thickness.Program
	for _, p := range members {
		language := b.Framework.Language(p)
		fits := true
		for i := 0; i < len(examples) && fits; i++ {
			verdict, err := language.Contains(b.ctx, examples[i].Object)
			if err != nil {
				return nil, err
			}
			fits = examples[i].Label || verdict == thickness.Fails
		}
		if fits {
			kept = append(kept, p)
		}
	}
	return kept, nil
}

// corollary1 compares one search with brute force after every example, also past the edge of the class.
func (b bench) corollary1() error {
	examples := b.Task(b.random, taskLength)
	b.cases += len(examples)
	return b.Oracle.CheckOnline(b.ctx, b.Framework, examples)
}
