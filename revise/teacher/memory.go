package teacher

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/thicket/thicket/internal/journal"
	"github.com/thicket/thicket/revise"
	"github.com/thicket/thicket/revise/formula"
)

// Memory is a teacher that asks another one each question only once.
type Memory struct {
	teacher  revise.Teacher
	universe *formula.Universe
	replies  map[[sha256.Size]byte]remembered
	journal  *journal.Journal // nil unless the answers are saved
}

type remembered struct {
	answer         bool
	counterexample formula.Set
}

// exchange is a line of a file of answers, in the words of the oracle protocol.
type exchange struct {
	query
	Reply reply `json:"reply"`
}

// answersVersion changes whenever the meaning of an exchange does.
const answersVersion = 1

// Remember returns a Memory of t that lasts as long as the process.
func Remember(t revise.Teacher, u *formula.Universe) *Memory {
	return &Memory{teacher: t, universe: u, replies: map[[sha256.Size]byte]remembered{}}
}

// Resume returns a Memory of t that starts with the answers in a file, which it
// creates if need be, and makes each new one durable there before passing it on.
// It refuses a file that is in use, or that is about another initial formula.
func Resume(t revise.Teacher, p revise.Problem, path string) (*Memory, error) {
	m := Remember(t, p.Universe)
	// The variables are left out, so that one can be added for a counterexample.
	digest := sha256.Sum256([]byte(p.Universe.Write(p.Initial)))
	header := journal.Header{Format: "thicket revise answers", Version: answersVersion, Identity: fmt.Sprintf("%x", digest)}
	var err error
	m.journal, err = journal.Open(path, header, m.replay)
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Len returns the number of answers that m has.
func (m *Memory) Len() int { return len(m.replies) }

// Close releases the file, if there is one.
func (m *Memory) Close() error {
	if m.journal == nil {
		return nil
	}
	return m.journal.Close()
}

func (m *Memory) replay(line string) error {
	if line == "" {
		return nil
	}
	var e exchange
	if json.Unmarshal([]byte(line), &e) != nil || e.Query != "membership" && e.Query != "equivalence" {
		return errors.New("this line is not a saved answer")
	}
	if e.Query == "membership" { // the variables may be in another order now
		x, err := m.universe.Set(e.True...)
		if err != nil {
			return err
		}
		e.query = membershipQuery(m.universe, x)
	}
	answer, x, err := e.Reply.read(e.query, m.universe)
	m.replies[e.key()] = remembered{answer, x}
	return err
}

func (q query) key() [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendf(nil, "%q %s", q.True, q.Formula))
}

// Membership implements [revise.Teacher].
func (m *Memory) Membership(ctx context.Context, x formula.Set) (bool, error) {
	r, err := m.recall(membershipQuery(m.universe, x), func() (r remembered, err error) {
		r.answer, err = m.teacher.Membership(ctx, x)
		return r, err
	})
	return r.answer, err
}

// Equivalence implements [revise.Teacher].
func (m *Memory) Equivalence(ctx context.Context, h formula.Formula) (bool, formula.Set, error) {
	r, err := m.recall(equivalenceQuery(m.universe, h), func() (r remembered, err error) {
		r.answer, r.counterexample, err = m.teacher.Equivalence(ctx, h)
		return r, err
	})
	return r.answer, r.counterexample, err
}

func (m *Memory) recall(q query, ask func() (remembered, error)) (remembered, error) {
	key := q.key()
	if r, ok := m.replies[key]; ok {
		return r, nil
	}
	r, err := ask()
	if err == nil && m.journal != nil {
		err = m.save(q, r)
	}
	if err == nil {
		m.replies[key] = r
	}
	return r, err
}

func (m *Memory) save(q query, r remembered) error {
	e := exchange{q, reply{Answer: &r.answer}}
	if q.Formula != "" && !r.answer {
		e.Reply.True = m.universe.Names(r.counterexample)
	}
	line, err := encode(e)
	if err != nil {
		return err
	}
	return m.journal.Append(line)
}
