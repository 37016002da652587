package revise

import (
	"context"
	"errors"
	"hash/maphash"
	"math"
	"slices"

	"github.com/thicket/thicket/revise/formula"
)

// Answer is the target's value on one assignment, as a teacher gave it.
type Answer struct {
	Query          int // its number among all queries, from 1
	Assignment     formula.Set
	Value          bool
	Counterexample bool // it came with an equivalence query
}

// dialogue stands between a reviser and its teacher. It counts the queries, keeps
// the answers, and ends the run when the teacher fails or cannot be right. It does
// that by a panic that run recovers, so that the revisers can read as in the paper.
type dialogue struct {
	ctx     context.Context
	problem Problem
	teacher Teacher
	signs   orientation
	plain   formula.Set // the known variables that are not negated
	limit   int         // no teacher with a target in the class needs more queries

	queries Queries
	last    *formula.Formula // hypothesis
	answers []Answer
	byHash  map[uint64][]int // places in answers
	seed    maphash.Seed
}

// interruption is the panic that ends a dialogue.
type interruption struct{ err error }

// recentAnswers is how far back each new answer is compared with the others, to
// spare a person further questions after a slip. Older conflicts show at the end.
const recentAnswers = 16

func newDialogue(ctx context.Context, p Problem, teacher Teacher) *dialogue {
	signs := p.orientation()
	return &dialogue{
		ctx: ctx, problem: p, teacher: teacher, signs: signs, plain: signs.known.Minus(signs.negated),
		limit: p.Bound(p.farthest()), byHash: map[uint64][]int{}, seed: maphash.MakeSeed(),
	}
}

func (d *dialogue) run(revise reviser) (accepted formula.Formula, err error) {
	err = catch(func() {
		var ok bool
		if accepted, ok = revise(d, d.problem.Initial); !ok {
			d.check(d.diagnose())
		}
	})
	if conflict, ok := errors.AsType[*Conflict](err); ok && errors.Is(err, ErrOutsideClass) {
		d.limit = math.MaxInt // the audit asks only a few more
		if clearer, ok := errors.AsType[*Conflict](catch(func() { d.audit(conflict) })); ok {
			err = clearer
		}
	}
	return accepted, err
}

func catch(talk func()) (err error) {
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case interruption:
			err = stop.err
		default:
			panic(stop)
		}
	}()
	talk()
	return nil
}

func (d *dialogue) check(err error) {
	if err != nil {
		panic(interruption{err})
	}
}

// audit asks again about the counterexamples in a conflict, since a false one
// looks just like a target outside the class. It then narrows a conflict between
// two answers down to one variable.
func (d *dialogue) audit(conflict *Conflict) {
	for _, a := range conflict.Answers[max(0, len(conflict.Answers)-shownAnswers):] {
		if a.Counterexample {
			d.askMembership(a.Assignment)
		}
	}
	if pair := conflict.Answers; len(pair) == 2 && pair[0].Value != pair[1].Value {
		search(pair[0].Assignment, pair[1].Assignment, d.askMembership, pair[1].Value)
		d.check(d.diagnose())
	}
}

func (d *dialogue) beforeQuery() {
	d.check(d.ctx.Err())
	if d.queries.Total() >= d.limit {
		d.check(d.diagnose())
	}
}

// member is the membership query.
func (d *dialogue) member(x formula.Set) bool {
	value := d.askMembership(x)
	d.checkRecent()
	return value
}

func (d *dialogue) askMembership(x formula.Set) bool {
	d.beforeQuery()
	value, err := d.teacher.Membership(d.ctx, x)
	d.check(err)
	d.queries.Membership++
	d.record(Answer{Assignment: x, Value: value})
	return value
}

// equivalent is the equivalence query. Unless h is equal to the target, it returns
// a counterexample and the target's value there.
func (d *dialogue) equivalent(h formula.Formula) (x formula.Set, positive, equal bool) {
	d.beforeQuery()
	d.last = &h
	equal, x, err := d.teacher.Equivalence(d.ctx, h)
	d.check(err)
	d.queries.Equivalence++
	if equal {
		d.checkAccepted(h)
		return formula.Set{}, false, true
	}
	if !x.SubsetOf(d.problem.Universe.All()) {
		d.check(errors.New("the teacher's counterexample has a variable that is not in the universe"))
	}
	positive = !h.Holds(x)
	d.record(Answer{Assignment: x, Value: positive, Counterexample: true})
	d.checkRecent()
	return x, positive, false
}

func (d *dialogue) record(a Answer) {
	a.Query = d.queries.Total()
	key := a.Assignment.Hash(d.seed)
	same := slices.IndexFunc(d.byHash[key], func(i int) bool { return d.answers[i].Assignment.Equal(a.Assignment) })
	if same < 0 {
		d.byHash[key] = append(d.byHash[key], len(d.answers))
	} else if earlier := d.answers[d.byHash[key][same]]; earlier.Value != a.Value {
		d.check(d.contradiction(earlier, a))
	}
	d.answers = append(d.answers, a)
}

// checkRecent looks for a true case that turns false when more literals hold.
func (d *dialogue) checkRecent() {
	last := d.answers[len(d.answers)-1]
	for _, other := range d.answers[max(0, len(d.answers)-1-recentAnswers):] {
		yes, no := last, other
		if other.Value {
			yes, no = other, last
		}
		if yes.Value && !no.Value && yes.Assignment.DiffersOnly(no.Assignment, d.signs.negated, d.plain) {
			d.check(d.diagnose())
		}
	}
}

func (d *dialogue) checkAccepted(h formula.Formula) {
	for _, a := range d.answers {
		if h.Holds(a.Assignment) != a.Value {
			d.check(d.wronglyAccepted(h, a))
		}
	}
}

// search is the paper's binary search. Given that ask(to) is want and ask(from) is
// not, it finds between them an x and a variable v such that ask(x) is want, and
// is not once v is flipped. It asks at most L queries.
func search(from, to formula.Set, ask func(formula.Set) bool, want bool) (v formula.Variable, x formula.Set) {
	differ := from.Flip(to)
	for n := differ.Len(); n > 1; {
		half := differ.First(n / 2)
		if middle := from.Flip(half); ask(middle) == want {
			differ, n = half, n/2
		} else {
			from, differ, n = middle, differ.Minus(half), n-n/2
		}
	}
	return differ.Min(), from.Flip(differ)
}
