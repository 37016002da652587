package datalog

import (
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// join decides whether one clause covers examples. It is planned once for a
// clause, stops at the first solution, and jumps back over choices that a failure
// does not depend on.
type join struct {
	*caller
	// forward makes plans favour calls whose first argument is bound, which read
	// best and which every Prolog indexes.
	forward bool
	// order lists the body literals, by their place in the body, as they are run.
	order []int
	// row holds the solution after a success. After a failure, failed marks the
	// literals that are enough to cause it.
	row    []value
	failed []bool

	// opening holds the tests on the head alone.
	opening []check
	stages  []stage
	// run numbers the example, which dates the remembered failures.
	run      uint32
	failures [1 << failureBits]failure

	waiting []int
	args    []variable
	checks  []check
}

// stage is a literal that binds variables, with the tests that it completes.
type stage struct {
	check
	outputs []variable
	binds   variables
	// sieves are the tests with one of those variables, and checks the others.
	sieves, checks []check
	// context holds what the stages from here on read of earlier ones. If memo is
	// set, it is small, and a failure is remembered under its values.
	context variables
	memo    bool
}

// check is a look-up for one body literal.
type check struct {
	literal int
	index   *index
	keys    []variable
	reads   variables

	// A sieve is looked up before its stage chooses values. Then passing has a bit
	// for each value of one output that will do.
	sieve   *sieve
	output  int
	passing mask
}

const backwardPenalty = 4

// longJoinTicks is the work after which a join watches for the end of its context.
const longJoinTicks = 1 << 24

const failureBits = 8

type failure struct {
	values     uint64
	run, stage uint32
}

// Sieves and remembered failures pay only for a stage with this fan-out.
const (
	sieveFanOut = 2
	memoFanOut  = 4
)

// plan orders the body: of the literals whose needs are met, those that are fully
// bound, and then the one with the fewest tuples.
func (j *join) plan(c clause) {
	j.order, j.stages, j.args, j.checks, j.waiting = j.order[:0], j.stages[:0], j.args[:0], j.checks[:0], j.waiting[:0]
	for i := range c.body {
		j.waiting = append(j.waiting, i)
	}
	bound, given := c.head.variables(), c.head.given
	_, j.opening = j.takeTests(c.body, bound, &given, nil)
	for len(j.waiting) > 0 {
		s := j.takeStage(c.body, bound, given)
		bound, given = bound|s.binds, given|c.body[s.literal].variables
		s.sieves, s.checks = j.takeTests(c.body, bound, &given, &s)
		j.stages = append(j.stages, s)
	}
	j.findContexts(c.head.variables(), bound)
	j.row = slices.Grow(j.row[:0], bound.count())[:bound.count()]
	j.failed = slices.Grow(j.failed[:0], len(c.body))[:len(c.body)]
}

func (j *join) take(i int) int {
	at := j.waiting[i]
	j.order, j.waiting = append(j.order, at), slices.Delete(j.waiting, i, i+1)
	return at
}

func (j *join) takeStage(body []*literal, bound, given variables) stage {
	best, fewest := -1, 0.0
	for i, at := range j.waiting {
		if l := body[at]; l.needs.in(given) {
			fanOut := l.relation.index(l.placesOf(bound)).fanOut
			if j.forward && !bound.has(l.args[0]) {
				fanOut *= backwardPenalty
			}
			if best < 0 || fanOut < fewest {
				best, fewest = i, fanOut
			}
		}
	}
	at := j.take(best)
	return stage{check: j.newCheck(body, at, bound), outputs: j.argsAmong(body[at], ^bound), binds: body[at].variables &^ bound}
}

// takeTests takes the literals that are fully bound after a stage, if there is one.
func (j *join) takeTests(body []*literal, bound variables, given *variables, after *stage) (sieves, checks []check) {
	first, split := len(j.checks), len(j.checks)
	ready := func(at int) bool { return body[at].variables.in(bound) && body[at].needs.in(*given) }
	for i := slices.IndexFunc(j.waiting, ready); i >= 0; i = slices.IndexFunc(j.waiting, ready) {
		at := j.take(i)
		*given |= body[at].variables
		if c, ok := j.newSieve(body, at, bound, after); ok {
			j.checks, split = slices.Insert(j.checks, split, c), split+1
		} else {
			j.checks = append(j.checks, j.newCheck(body, at, bound))
		}
	}
	return j.checks[first:split], j.checks[split:]
}

func (j *join) newCheck(body []*literal, at int, bound variables) check {
	l := body[at]
	return check{literal: at, index: l.relation.index(l.placesOf(bound)), keys: j.argsAmong(l, bound), reads: l.variables & bound}
}

func (j *join) newSieve(body []*literal, at int, bound variables, after *stage) (check, bool) {
	if after == nil || after.index.fanOut < sieveFanOut || (body[at].variables&after.binds).count() != 1 {
		return check{}, false
	}
	c := j.newCheck(body, at, bound&^after.binds)
	c.sieve, c.output = c.index.asSieve(), slices.IndexFunc(after.outputs, body[at].variables.has)
	return c, c.sieve != nil
}

func (j *join) argsAmong(l *literal, among variables) []variable {
	start := len(j.args)
	for _, v := range l.args {
		if among.has(v) {
			j.args = append(j.args, v)
		}
	}
	return j.args[start:]
}

func (j *join) findContexts(head, bound variables) {
	var read variables
	for i := len(j.stages) - 1; i >= 0; i-- {
		s := &j.stages[i]
		read |= s.reads
		for _, tests := range [...][]check{s.sieves, s.checks} {
			for k := range tests {
				read |= tests[k].reads
			}
		}
		bound &^= s.binds
		s.context = read & bound &^ head
		s.memo = s.context.count() <= 2 && s.context != bound&^head && s.index.fanOut >= memoFanOut
	}
}

// covers decides the planned clause on an example, given as the head's values.
func (j *join) covers(example []value) herbrand.Verdict {
	copy(j.row, example)
	clear(j.failed)
	j.missing = noGap
	if j.run++; j.run == 0 {
		j.run, j.failures = 1, [len(j.failures)]failure{}
	}
	if j.firstFailure(j.opening) == nil {
		if solved, _ := j.solve(0); solved {
			return herbrand.Holds
		}
	}
	if j.missing != noGap {
		return herbrand.Unknown
	}
	return herbrand.Fails
}

// coversPositive runs the planned clause, whose head is h, on a positive example.
func (j *join) coversPositive(h *head, example int) bool {
	row, ok := h.positive(example)
	return ok && j.covers(row) == herbrand.Holds
}

func (j *join) firstFailure(checks []check) *check {
	for i := range checks {
		c := &checks[i]
		j.ticks += lookupTicks
		if _, n := j.lookup(c.index, j.row, c.keys); n == 0 {
			j.failed[c.literal] = true
			return c
		}
	}
	return nil
}

// solve runs the stages from i on. With a failure come the variables to blame.
func (j *join) solve(i int) (bool, variables) {
	if i == len(j.stages) {
		return true, 0
	}
	if j.ticks > longJoinTicks && j.ctx.Err() != nil {
		j.missing = unanswered
		return false, 0
	}
	s := &j.stages[i]
	if !s.memo {
		return j.choose(i)
	}
	key := failure{run: j.run, stage: uint32(i)}
	for v := range s.context.each() {
		key.values = key.values<<32 | uint64(j.row[v])
	}
	known := &j.failures[(key.values+uint64(i)<<24)*0x9e3779b97f4a7c15>>(64-failureBits)]
	if *known == key {
		return false, s.context
	}
	solved, blame := j.choose(i)
	if !solved {
		*known = key
	}
	return solved, blame
}

// choose tries each tuple of stage i.
func (j *join) choose(i int) (bool, variables) {
	s := &j.stages[i]
	outputs, n := j.lookup(s.index, j.row, s.keys)
	j.ticks += lookupTicks*(1+len(s.sieves)) + n
	blame := s.reads
	for k := 0; k < len(s.sieves) && n > 0; k++ {
		c := &s.sieves[k]
		key := c.index.keys.find(j.row, c.keys)
		if key < 0 {
			j.failed[c.literal] = true
			return false, c.reads
		}
		c.passing = c.sieve.of(key)
	}
tuples:
	for at := 0; at < len(outputs); at += len(s.outputs) {
		for k := range s.sieves {
			c := &s.sieves[k]
			if bit := uint32(outputs[at+c.output] - c.sieve.low); int(bit>>6) >= len(c.passing) || !c.passing.has(int(bit)) {
				j.failed[c.literal], blame = true, blame|c.reads
				continue tuples
			}
		}
		for k, v := range s.outputs {
			j.row[v] = outputs[at+k]
		}
		if c := j.firstFailure(s.checks); c != nil {
			blame |= c.reads
			continue
		}
		solved, cause := j.solve(i + 1)
		if solved || cause&s.binds == 0 {
			return solved, cause
		}
		blame |= cause
	}
	j.failed[s.literal] = true
	return false, blame &^ s.binds
}
