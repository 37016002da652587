package linear

import (
	"math"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/internal/lattice"
)

// prover decides goals under the slots of a walk, depth first, with a memo.
//
// It skips any step that calls the goal itself or a negative example. No shortest
// proof in a consistent program has one, and neither has the shortest proof of
// any negative example.
type prover struct {
	marks []uint32 // by goal: one of the three stamps, or older

	proved, failed, open uint32
	// cyclic and advanced say that a round met an open goal, and proved one. Only
	// with both may it have failed a goal too early.
	cyclic, advanced bool

	mode    proofMode
	without int           // a slot to leave out, or -1
	calls   []herbrand.ID // a stack of the subgoals of the steps under way
}

// proofMode says what a proof may assume.
type proofMode uint8

const (
	// hopeful takes a rule whose body is undecided for a fact, and a test for true if it may
	// be. What that fails to prove, no body would.
	hopeful proofMode = iota
	// certain leaves out the rules that lack a call, and takes the positive examples for granted.
	// What that proves, any consistent program above the slots does.
	certain
)

// begin forgets all goals.
func (p *prover) begin(mode proofMode) {
	p.mode, p.without = mode, -1
	if p.failed > math.MaxUint32/2 {
		clear(p.marks)
		p.failed = 0
	}
	p.proved, p.open, p.failed = p.failed+1, p.failed+2, p.failed+3
}

// mark returns the place of a goal's stamp, until the next call.
func (p *prover) mark(goal herbrand.ID) *uint32 {
	if int(goal) >= len(p.marks) {
		p.marks = append(p.marks, make([]uint32, int(goal)+1024-len(p.marks))...)
	}
	return &p.marks[goal]
}

// isNew marks a goal, and reports whether it had no mark since begin. It is for
// traversals that prove nothing.
func (p *prover) isNew(goal herbrand.ID) bool {
	mark := p.mark(goal)
	isNew := *mark != p.open
	*mark = p.open
	return isNew
}

// proves reports whether a goal is in the least model of the slots.
func (w *walk) proves(goal herbrand.ID) bool {
	p := &w.prover
	for {
		p.cyclic, p.advanced = false, false
		holds := w.attempt(goal)
		if !p.cyclic || !p.advanced {
			return holds
		}
		if p.failed++; holds {
			return true
		}
	}
}

func (w *walk) attempt(goal herbrand.ID) bool {
	p := &w.prover
	mark := p.mark(goal)
	switch *mark {
	case p.proved:
		return true
	case p.open:
		p.cyclic = true
		return false
	case p.failed:
		return false
	}
	*mark = p.open
	if w.spend(1) && w.derives(goal) {
		p.marks[goal], p.advanced = p.proved, true
		return true
	}
	p.marks[goal] = p.failed
	return false
}

func (w *walk) derives(goal herbrand.ID) bool {
	p := &w.prover
	base := len(p.calls)
	for i := range w.slots {
		s := &w.slots[i]
		if i == p.without || p.mode == certain && !s.isComplete() || p.mode == hopeful && slices.Contains(s.unused, goal) || !w.step(&s.clause, goal) {
			continue
		}
		holds := true
		for k, end := base, len(p.calls); holds && k < end; k++ {
			holds = p.mode == certain && w.isExample(p.calls[k]) || w.attempt(p.calls[k])
		}
		if p.calls = p.calls[:base]; holds {
			return true
		}
	}
	return false
}

func (w *walk) isExample(goal herbrand.ID) bool {
	_, ok := w.sample.Find(goal)
	return ok
}

// step reports whether a clause applies to a goal: its head matches, and every body
// atom is of use. If so it pushes the calls, which the caller must take off.
func (w *walk) step(c *clause, goal herbrand.ID) bool {
	return w.takeStep(c, goal, w.taken, w.prover.mode)
}

func (w *walk) takeStep(c *clause, goal herbrand.ID, examples int, mode proofMode) bool {
	if len(c.body) == 0 {
		return w.signature.Match(c.head, goal)
	}
	p := &w.prover
	base := len(p.calls)
	for k, atom := range c.body {
		call := w.instanceFor(c.head, atom, goal)
		if call == noMatch || !w.useful(atom, call, goal, examples, mode) {
			p.calls = p.calls[:base]
			return false
		}
		if k >= len(c.body)-c.calls {
			p.calls = append(p.calls, call)
		}
	}
	return true
}

const noMatch herbrand.ID = -1

// instanceFor returns what a goal makes of a body atom, or noMatch.
func (w *walk) instanceFor(head *lattice.Pattern, atom *part, goal herbrand.ID) herbrand.ID {
	key := memoKey{serial: atom.serial, a: int32(goal)}
	if atom.serial != 0 {
		if known := w.memos.instances.find(key); known != nil {
			return *known
		}
	}
	call := noMatch
	if w.signature.Match(head, goal) {
		call = w.instance(atom)
		w.spend(1)
	}
	if atom.serial != 0 {
		w.memos.instances.put(key, call)
	}
	return call
}

// applies is step without the calls, as it was when the sample had so many examples.
func (w *walk) applies(c *clause, goal herbrand.ID, examples int, mode proofMode) bool {
	base := len(w.prover.calls)
	applies := w.takeStep(c, goal, examples, mode)
	w.prover.calls = w.prover.calls[:base]
	return applies
}

// useful reports whether an instance of a body atom can help to prove a goal.
func (w *walk) useful(atom *part, call, goal herbrand.ID, examples int, mode proofMode) bool {
	if w.isBackground(atom.root) {
		verdict := w.verdict(call)
		if verdict != herbrand.Unknown {
			return verdict == herbrand.Holds
		}
		if mode == certain {
			w.unsure = call
		}
		return mode == hopeful
	}
	place, isExample := w.sample.Find(call)
	return call != goal && (!isExample || place >= examples || w.sample.Label(place))
}

// instance returns a part under the bindings of the latest match.
func (s *search) instance(p *part) herbrand.ID {
	if len(p.args) == 0 {
		return p.constant
	}
	var buffer [6]herbrand.ID
	args := buffer[:0]
	for _, arg := range p.args {
		if arg.node == built {
			args = append(args, s.instance(arg))
		} else {
			args = append(args, s.signature.Bound(arg.node))
		}
	}
	return s.store.Build(p.root, args...)
}

// unproved returns the place of the first positive example, from the given one on,
// that the slots do not prove, or the number of positive examples.
func (w *walk) unproved(from int) int {
	for from < len(w.positives) && w.proves(w.positives[from]) {
		from++
	}
	return from
}
