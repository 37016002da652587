// Package calls answers the calls that candidate clauses make to background
// predicates. Each distinct call runs in the evaluator once, and its answers are
// kept as numbers in a [herbrand.Store]. Answers that may be incomplete say so.
package calls

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
)

// Unbound marks an argument for which a call seeks values.
const Unbound herbrand.ID = -1

// A search makes thousands of calls, and some never end, so one call gets about a
// twentieth of a second, and may give as many answers as a join can bear.
const (
	maxSteps   = 1 << 20
	maxAnswers = 1 << 14
)

var errOpen = errors.New("an answer is not ground")

// Memo makes calls to one program. It is safe for concurrent use, provided that
// while calls may be under way the store is touched only through [Memo.Use].
type Memo struct {
	mutex   sync.Mutex
	store   *herbrand.Store
	machine *eval.Machine
}

// New returns a memo that keeps terms in the given store.
func New(program *eval.Program, store *herbrand.Store) *Memo {
	return &Memo{store: store, machine: program.NewMachine()}
}

// Use gives f the store to itself.
func (m *Memo) Use(f func(*herbrand.Store)) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	f(m.store)
}

// Relation holds the calls that are instances of one atom.
type Relation struct {
	// Steps bounds the work of one call. It may be changed before the first.
	Steps int64

	memo  *Memo
	atom  *herbrand.Term
	mutex sync.RWMutex
	known map[string]*Answers
}

// Relation returns the relation between the variables of an atom, which are
// numbered from 0.
func (m *Memo) Relation(atom *herbrand.Term) *Relation {
	return &Relation{Steps: maxSteps, memo: m, atom: atom, known: map[string]*Answers{}}
}

// Answers are the distinct ground answers of a call, in the evaluator's order.
type Answers struct {
	// Values holds, for each of Count answers, the values of the unbound arguments.
	Values []herbrand.ID
	Count  int
	// IllTyped is the error that ended the call, which then fails, as it would
	// under catch/3.
	IllTyped *eval.CallError
	// Missing says why there may be other answers: a limit, or an open answer.
	Missing error
}

// Complete reports whether there are no other answers.
func (a *Answers) Complete() bool { return a.Missing == nil }

// Open reports whether an answer left a variable unbound.
func (a *Answers) Open() bool { return a.Missing != nil && errors.Is(a.Missing, errOpen) }

// Call returns the answers for the given value, or Unbound, of each variable. The
// caller must not change them.
func (r *Relation) Call(ctx context.Context, args []herbrand.ID) *Answers {
	key := make([]byte, 0, 32)
	for _, arg := range args {
		key = binary.LittleEndian.AppendUint32(key, uint32(arg))
	}
	r.mutex.RLock()
	answers := r.known[string(key)]
	r.mutex.RUnlock()
	if answers != nil {
		return answers
	}
	answers = r.solve(ctx, args)
	if ctx.Err() == nil {
		r.mutex.Lock()
		r.known[string(key)] = answers
		r.mutex.Unlock()
	}
	return answers
}

func (r *Relation) solve(ctx context.Context, args []herbrand.ID) *Answers {
	m := r.memo
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.machine.Limits.Steps = r.Steps
	binding, unbound := make(herbrand.Substitution, len(args)), 0
	for i, arg := range args {
		if arg == Unbound {
			binding[i] = herbrand.Var(unbound)
			unbound++
		} else {
			binding[i] = m.store.Term(arg)
		}
	}
	goal, answers := binding.Apply(r.atom), new(Answers)
	err := m.machine.Solve(ctx, goal, func(answer *herbrand.Term) bool {
		switch {
		case !answer.Ground():
			answers.Missing = errOpen
		case answers.Count == maxAnswers:
			answers.Missing = fmt.Errorf("it has more than %d answers", maxAnswers)
		default:
			values := binding[:unbound]
			clear(values)
			values.Match(goal, answer)
			for _, value := range values {
				answers.Values = append(answers.Values, m.store.Add(value))
			}
			answers.Count++
		}
		return unbound > 0 && answers.Missing == nil
	})
	if fault, ok := errors.AsType[*eval.CallError](err); ok && fault.Kind != eval.Undefined {
		answers.IllTyped = fault
	} else if err != nil {
		answers.Missing = err
	}
	if answers.Missing != nil {
		answers.Missing = &unanswered{goal, answers.Missing}
	}
	return answers
}

// unanswered puts off writing the goal, since few such errors are ever shown.
type unanswered struct {
	goal  *herbrand.Term
	cause error
}

func (e *unanswered) Error() string {
	const shownSymbols = 30
	return fmt.Sprintf("the call %v could not be answered in full: %v", e.goal.Abridge(shownSymbols), e.cause)
}

func (e *unanswered) Unwrap() error { return e.cause }
