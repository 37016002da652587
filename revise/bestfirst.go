package revise

import (
	"cmp"
	"slices"

	"github.com/thicket/thicket/revise/formula"
)

// bestFirst revises a monotone or unate DNF of any number of terms. It starts from
// φ, and has no budget and no restarts. A term is a set of variables of known sign,
// and covers the terms of the target that its least assignment satisfies.
type bestFirst struct {
	*dialogue
	signs   orientation
	initial []formula.Set
	records []*record
	dropped []formula.Set // initial terms that proved too short, and have no successor yet
	// The terms known to cover a term of the target, and those known to cover none.
	covering, empty []formula.Set
}

// record is a term of the hypothesis.
type record struct {
	term     formula.Set
	needed   formula.Set // variables of every target term that it covers
	verified bool        // it is known to cover one
}

func reviseBestFirst(d *dialogue, initial formula.Formula) (formula.Formula, bool) {
	r := &bestFirst{dialogue: d, signs: d.signs, initial: termVariables(initial)}
	for _, t := range r.initial {
		r.records = append(r.records, &record{term: t})
	}
	for h := initial; ; h = r.hypothesis() {
		x, positive, equal := d.equivalent(h)
		if equal {
			return h, true
		}
		on, ok := r.orient(x, positive)
		switch {
		case !ok: // a new sign has put x right
		case positive && !r.cover(on), !positive && !r.exclude(on):
			return h, false
		}
	}
}

func (r *bestFirst) hypothesis() formula.Formula {
	terms := make([]formula.Set, len(r.records))
	for i, rec := range r.records {
		terms[i] = rec.term
	}
	return disjunction(terms, r.signs)
}

// covers is the membership query on a term, unless earlier answers settle it.
func (r *bestFirst) covers(term formula.Set) bool {
	if slices.ContainsFunc(r.covering, func(known formula.Set) bool { return known.SubsetOf(term) }) {
		return true
	}
	if slices.ContainsFunc(r.empty, term.SubsetOf) {
		return false
	}
	covers := r.member(r.signs.assignment(term))
	r.remember(term, covers)
	return covers
}

// remember keeps only the least covering terms and the greatest empty ones.
func (r *bestFirst) remember(term formula.Set, covers bool) {
	if covers {
		r.covering = append(slices.DeleteFunc(r.covering, term.SubsetOf), term)
	} else {
		r.empty = append(slices.DeleteFunc(r.empty, func(known formula.Set) bool { return known.SubsetOf(term) }), term)
	}
}

// orient learns signs until the counterexample x is one on the known variables
// alone, and returns those that it has on. It is not ok if x ceases to be one.
func (r *bestFirst) orient(x formula.Set, positive bool) (on formula.Set, ok bool) {
	for {
		on = r.signs.on(x)
		plain := r.signs.assignment(on)
		if plain.Equal(x) {
			r.remember(on, positive)
			return on, true
		}
		if positive && r.nearestCovers(on) || r.covers(on) == positive {
			return on, true
		}
		var v formula.Variable
		v, x = search(plain, x, r.member, positive)
		r.learn(v.Is(positive)) // v is true in x
		if r.hypothesis().Holds(x) == positive {
			return on, false
		}
	}
}

// nearestCovers asks the first query that cover would. A yes saves asking about x.
func (r *bestFirst) nearestCovers(x formula.Set) bool {
	if len(r.records) == 0 {
		return false
	}
	rec := r.nearest(x)[0]
	return rec.needed.SubsetOf(x) && r.covers(rec.term.Intersect(x))
}

// learn adds a literal to the known ones. Until now its variable has been false in
// every query, so if it is a negation, every term has had it unawares.
func (r *bestFirst) learn(l formula.Literal) {
	r.signs.add(l)
	if !l.Negated() {
		return
	}
	v := l.Variable()
	for _, known := range [][]formula.Set{r.covering, r.empty} {
		for i := range known {
			known[i] = known[i].With(v)
		}
	}
	for _, rec := range r.records {
		if rec.verified && !r.covers(rec.term) {
			rec.term, rec.needed = rec.term.With(v), rec.needed.With(v)
		}
	}
}

// exclude drops the terms that a negative counterexample satisfies.
func (r *bestFirst) exclude(x formula.Set) (ok bool) {
	wrong := func(rec *record) bool { return rec.term.SubsetOf(x) }
	for _, rec := range r.records {
		if wrong(rec) {
			if rec.verified {
				return false
			}
			r.dropped = append(r.dropped, rec.term)
		}
	}
	r.records = slices.DeleteFunc(r.records, wrong)
	return true
}

// cover makes the hypothesis hold on a positive counterexample: by deletions from a
// term if that is right, and else by a new term.
func (r *bestFirst) cover(x formula.Set) (ok bool) {
	fresh := &record{term: x}
	if i := slices.IndexFunc(r.dropped, func(t formula.Set) bool { return t.SubsetOf(x) }); i >= 0 {
		// Most likely x is about that term. Cutting it down first rules out nearly all
		// the others, which would each cost a query.
		r.dropped = slices.Delete(r.dropped, i, i+1)
		r.settle(fresh)
	}
	for _, rec := range r.nearest(fresh.term) {
		if r.merge(rec, fresh) {
			return true
		}
	}
	if len(r.initial) == 0 {
		return false
	}
	r.records = append(r.records, fresh)
	r.tighten(fresh)
	return len(r.records) <= len(r.initial) || r.makeRoom(fresh)
}

// merge shrinks rec to what it shares with the other, if that still covers a term.
func (r *bestFirst) merge(rec, other *record) (merged bool) {
	if !rec.needed.SubsetOf(other.term) || !other.needed.SubsetOf(rec.term) {
		return false
	}
	meet := rec.term.Intersect(other.term)
	if !r.covers(meet) {
		return false
	}
	rec.term, rec.needed = meet, rec.needed.Union(other.needed)
	r.tighten(rec)
	return true
}

// nearest returns the records by how many of their variables x lacks.
func (r *bestFirst) nearest(x formula.Set) []*record {
	lacks := make(map[*record]int, len(r.records))
	for _, rec := range r.records {
		lacks[rec] = rec.term.Minus(x).Len()
	}
	return slices.SortedStableFunc(slices.Values(r.records), func(a, b *record) int { return cmp.Compare(lacks[a], lacks[b]) })
}

// makeRoom brings m+1 terms down to m. One of them covers no term of the target,
// or two cover the same one.
func (r *bestFirst) makeRoom(fresh *record) (ok bool) {
	for _, rec := range r.nearest(fresh.term) {
		if rec.verified = rec.verified || r.covers(rec.term); !rec.verified {
			r.records = slices.DeleteFunc(r.records, func(other *record) bool { return other == rec })
			return true
		}
	}
	for i, a := range r.records {
		for _, b := range r.records[i+1:] {
			if r.merge(a, b) {
				return true
			}
		}
	}
	return false
}

// tighten settles a term of the hypothesis, and drops those that contain it.
func (r *bestFirst) tighten(rec *record) {
	r.settle(rec)
	r.records = slices.DeleteFunc(r.records, func(other *record) bool { return other != rec && rec.term.SubsetOf(other.term) })
}

// settle shrinks a covering term until it has nothing but needed variables and
// those of the nearest initial term.
func (r *bestFirst) settle(rec *record) {
	rec.verified = true
	for {
		guess := r.bestGuess(rec)
		if guess.Equal(rec.term) {
			return
		}
		if r.covers(guess) {
			rec.term = guess
			continue
		}
		// Moving to the end of the search makes v needed at once, so there are no pivots.
		var v formula.Variable
		v, rec.term = search(guess, rec.term, r.covers, true)
		rec.needed = rec.needed.With(v)
	}
}

// bestGuess returns what rec would be if it came from the initial term for which
// the fewest edits are already certain. Of equals it prefers one that leaves rec as it is.
func (r *bestFirst) bestGuess(rec *record) (best formula.Set) {
	least := -1
	for _, t := range r.initial {
		edits := t.Minus(rec.term).Len() + rec.needed.Minus(t).Len()
		if least >= 0 && edits > least {
			continue
		}
		if guess := t.Intersect(rec.term).Union(rec.needed); edits != least || guess.Equal(rec.term) {
			best, least = guess, edits
		}
	}
	return best
}
