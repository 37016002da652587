package revise

import (
	"slices"

	"github.com/thicket/thicket/revise/formula"
)

// diagnosedAnswers is how far back diagnose looks, as it compares all pairs.
const diagnosedAnswers = 1024

// diagnose explains why a reviser has failed. The answers as a whole are in
// conflict, since it succeeds on every target in the class. Usually a few of them
// are, for a reason that a person can check.
func (d *dialogue) diagnose() *Conflict {
	e := newEvidence(d)
	if c := e.learnSigns(); c != nil {
		return c
	}
	e.orient()
	if c := e.wrongSign(); c != nil {
		return c
	}
	if c := e.tooManyTerms(); c != nil {
		return c
	}
	return d.conflict(ErrOutsideClass, d.answers, "no %v formula that edits can reach agrees with all these answers", d.problem.Class)
}

// evidence is the recent answers, newest first, and the signs that they show.
type evidence struct {
	*dialogue
	signs   orientation
	yes, no []clue
	shown   map[formula.Literal][]Answer // two answers for each sign that φ does not give
}

// clue is an answer whose assignment is split in two by the known signs.
type clue struct {
	Answer
	on, unknown formula.Set
	unknowns    int
}

func newEvidence(d *dialogue) *evidence {
	e := &evidence{dialogue: d, signs: d.signs, shown: map[formula.Literal][]Answer{}}
	for _, a := range slices.Backward(d.answers[max(0, len(d.answers)-diagnosedAnswers):]) {
		if a.Value {
			e.yes = append(e.yes, clue{Answer: a})
		} else {
			e.no = append(e.no, clue{Answer: a})
		}
	}
	e.orient()
	return e
}

func (e *evidence) orient() {
	for _, clues := range [][]clue{e.yes, e.no} {
		for i := range clues {
			c := &clues[i]
			c.on, c.unknown = e.signs.on(c.Assignment), c.Assignment.Minus(e.signs.known)
			c.unknowns = c.unknown.Len()
		}
	}
}

// learnSigns looks for pairs of answers that only one new variable can account for.
func (e *evidence) learnSigns() *Conflict {
	for _, yes := range e.yes {
		for _, no := range e.no {
			if gap := yes.unknowns - no.unknowns; gap*gap != 1 || !yes.on.SubsetOf(no.on) {
				continue
			}
			differ := yes.unknown.Flip(no.unknown)
			if differ.Len() != 1 {
				continue
			}
			v, pair := differ.Min(), []Answer{yes.Answer, no.Answer}
			value, name := yes.Assignment.Has(v), e.problem.Universe.List(differ)
			if e.problem.Class == ReadOnce {
				return e.conflict(ErrOutsideClass, pair, "it depends on %s, and no edit adds a variable", name)
			}
			if opposite := e.shown[v.Is(!value)]; opposite != nil {
				return e.conflict(ErrOutsideClass, append(pair, opposite...), "it needs %s both plain and negated", name)
			}
			e.shown[v.Is(value)] = pair
			e.signs.add(v.Is(value))
		}
	}
	return nil
}

// withSigns adds the answers that show the sign of any variable they differ on.
func (e *evidence) withSigns(answers []Answer) []Answer {
	all := slices.Clone(answers)
	for l, pair := range e.shown {
		differs := func(a Answer) bool { return l.Holds(a.Assignment) != l.Holds(answers[0].Assignment) }
		if slices.ContainsFunc(answers, differs) {
			all = append(all, pair...)
		}
	}
	return all
}

// wrongSign looks for the closest pair in which satisfying more literals makes the
// target false.
func (e *evidence) wrongSign() *Conflict {
	var pair []Answer
	var blamed formula.Set
	for _, yes := range e.yes {
		for _, no := range e.no {
			if !yes.on.SubsetOf(no.on) || !yes.unknown.Equal(no.unknown) {
				continue
			}
			if differ := no.on.Minus(yes.on); pair == nil || differ.Len() < blamed.Len() {
				pair, blamed = []Answer{yes.Answer, no.Answer}, differ
			}
		}
	}
	if pair == nil {
		return nil
	}
	names := e.problem.Universe.List(blamed)
	if blamed.Len() > 1 {
		names = "one of " + names
	}
	if e.problem.Class == MonotoneDNF {
		return e.conflict(ErrOutsideClass, pair, "it is not monotone in %s", names)
	}
	return e.conflict(ErrOutsideClass, e.withSigns(pair), "it needs the opposite sign for %s", names)
}

// tooManyTerms looks for m+1 positive answers of which no two satisfy one term.
// It is greedy: the newest ones are the nearest to terms, and so the likeliest.
func (e *evidence) tooManyTerms() *Conflict {
	const starts = 8
	m := e.problem.terms()
	for start := 0; start < min(starts, len(e.yes)) && e.problem.Class != ReadOnce; start++ {
		var chosen []clue
		var answers []Answer
		for _, yes := range slices.Concat(e.yes[start:], e.yes[:start]) {
			if proofs, ok := e.apart(yes, chosen); ok {
				chosen, answers = append(chosen, yes), append(append(answers, yes.Answer), proofs...)
			}
			if len(chosen) > m {
				return e.conflict(ErrOutsideClass, e.withSigns(answers),
					"it needs more terms than the formula's %d, as the false cases keep %d true ones from sharing any", m, m+1)
			}
		}
	}
	return nil
}

// apart returns, for each of the others, a negative answer that satisfies every
// literal that p and it could both get from one term.
func (e *evidence) apart(p clue, others []clue) (proofs []Answer, ok bool) {
	for _, q := range others {
		on, both, either := p.on.Intersect(q.on), p.unknown.Intersect(q.unknown), p.unknown.Union(q.unknown)
		i := slices.IndexFunc(e.no, func(no clue) bool {
			return on.SubsetOf(no.on) && both.SubsetOf(no.unknown) && no.unknown.SubsetOf(either)
		})
		if i < 0 {
			return nil, false
		}
		proofs = append(proofs, e.no[i].Answer)
	}
	return proofs, true
}
