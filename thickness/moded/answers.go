package moded

import (
	"slices"
)

// factAnswers is what fewAnswers has found out.
type factAnswers struct {
	answers []id
	few     bool
}

// maxUnguided is how many partial answers it is cheaper to write out than to test
// for their use to a draft.
const maxUnguided = 128

// fewAnswers returns the answers to a call that would widen a fact, unless they are
// many. They do not depend on the draft, so they are remembered.
func (e *engine) fewAnswers(f *fact, call id) (answers []id, few bool) {
	switch {
	case e.Root(f.head) != e.Root(call):
		return nil, true
	case e.Ground(call):
		return []id{call}, true
	}
	known, ok := e.answers[widening{f, call}]
	if !ok {
		written := 0
		e.writeAnswers(f, call, func(answer id) {
			if e.widens(f, answer) && !slices.Contains(known.answers, answer) {
				known.answers = append(known.answers, answer)
			}
		}, func(id) bool {
			written++
			return written <= maxUnguided
		})
		known.few = written <= maxUnguided
		e.answers[widening{f, call}] = known
	}
	return known.answers, known.few
}

// answerWriter writes the outputs of a fact from parts of a call's inputs and from
// symbols. A generalisation of the fact can copy only the parts that lie where
// the fact has the subterm to be written, and otherwise keeps the fact's symbol.
type answerWriter struct {
	*engine
	outline
	fact  *fact
	parts []part
	visit func(answer id)
	goOn  func(partial id) bool
}

type part struct {
	value id
	node  int32
}

// writeAnswers visits the answers to a call that a generalisation of a fact can give.
// It finishes only the partial answers that goOn accepts.
func (e *engine) writeAnswers(f *fact, call id, visit func(answer id), goOn func(partial id) bool) {
	a := answerWriter{engine: e, fact: f, visit: visit, goOn: goOn}
	a.outline = outline{terms: e.terms, blank: call, outputs: e.predicate(call).outputs}
	blank := a.atom()
	pattern := e.widePattern(f, blank)
	e.signature.Match(pattern, blank)
	for i, n := range pattern.Nodes[1:] {
		if value := e.signature.Bound(int32(i + 1)); value != unknown {
			a.parts = append(a.parts, part{value, n.Origin})
		}
	}
	a.fill(e.outputHoles(call, a.fact.pattern.Args(0)))
}

func (a *answerWriter) fill(h *hole) {
	if h.wanted != unknown {
		a.write(token{term: h.wanted}, h.next)
		return
	}
	var copied []id
	for _, p := range a.parts {
		if p.node == h.node && !slices.Contains(copied, p.value) {
			copied = append(copied, p.value)
			a.write(token{term: p.value}, h.next)
		}
	}
	for _, symbol := range a.signature.Symbols(h.sort) {
		kept := a.fact.pattern.Nodes[h.node].Root == symbol.Root
		if kept && (len(symbol.Args) > 0 || !slices.Contains(copied, a.build(symbol.Root))) {
			a.write(token{symbol: symbol}, a.argumentHoles(h, symbol, a.fact.pattern.Args(h.node)))
		}
	}
}

func (a *answerWriter) write(t token, rest *hole) {
	a.push(t)
	if answer := a.atom(); rest == nil {
		a.visit(answer)
	} else if a.goOn(answer) {
		a.fill(rest)
	}
	a.pop()
}
