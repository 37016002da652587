package recursive

// urgency orders the literals of a body: the lowest runs first, in the prover and
// in a printed clause. Learned calls come late, so that the background can keep
// them from running away.
type urgency int

const (
	test urgency = iota
	join
	learnedTest
	learnedJoin
	// Without directions, rules are mostly written to give their last argument from
	// the others. Any other call of one waits for the bindings of learned calls.
	oddJoin
	scan
	learnedScan
	unready
)

func (l *literal) urgency(bound set, directed bool) urgency {
	learned, joined := l.predicate.learned(), directed || l.vars&bound != 0
	switch {
	case !l.inputs.within(bound):
		return unready
	case learned && l.vars.within(bound):
		return learnedTest
	case learned && joined:
		return learnedJoin
	case learned:
		return learnedScan
	case l.vars.within(bound):
		return test
	case directed || joined && (l.predicate.facts || l.vars&^bound == only(l.args[len(l.args)-1])):
		return join
	case joined:
		return oddJoin
	}
	return scan
}
