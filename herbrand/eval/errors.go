package eval

import (
	"errors"
	"fmt"
	"slices"

	"github.com/thicket/thicket/herbrand"
)

// ErrorKind tells the faults of a call apart.
type ErrorKind uint8

// The kinds of [CallError].
const (
	Instantiation ErrorKind = iota // an argument is unbound that must not be
	Type                           // an argument is of the wrong type, or outside its domain
	Evaluation                     // an arithmetic function has no value there
	Undefined                      // the predicate does not exist
)

// CallError is a call that has no meaning. A fault inside a library predicate
// is that of the call that entered the library.
type CallError struct {
	Kind   ErrorKind
	Clause *herbrand.Clause // that made the call; nil if the query did
	Call   *herbrand.Term   // with the bindings that it had

	detail  string         // what was expected, or why there is no value
	culprit *herbrand.Term // what was found instead
}

func (e *CallError) Error() string {
	var text string
	switch call := excerpt(e.Call); e.Kind {
	case Instantiation:
		text = fmt.Sprintf("instantiation error: %s needs more of its arguments bound", call)
	case Type:
		text = fmt.Sprintf("type error: %s needs %s, not %s", call, e.detail, excerpt(e.culprit))
	case Evaluation:
		text = fmt.Sprintf("evaluation error: %s %s", call, e.detail)
	case Undefined:
		text = fmt.Sprintf("undefined predicate %v, called as %s", e.Call.Symbol(), call)
	}
	if e.Clause == nil {
		return text
	}
	return e.Clause.Position.Errorf("%s, in the clause %s", text, shorten(e.Clause.String())).Error()
}

// excerptLength is how much of a term or clause a message shows, in characters.
const excerptLength = 160

func shorten(text string) string {
	if runes := []rune(text); len(runes) > excerptLength {
		return string(runes[:excerptLength]) + "..."
	}
	return text
}

// excerpt writes the start of t, which may be far too large to write whole. Its
// variables go unnamed, lest they be taken for those of the clause.
func excerpt(t *herbrand.Term) string {
	t = t.Abridge(excerptLength / 2).Renumber()
	return shorten(string(t.AppendNamed(nil, slices.Repeat([]string{"_"}, herbrand.CountVariables(t)))))
}

// mistyped stops the query because v is not what a built-in expected.
func (m *Machine) mistyped(expected string, v value) bool {
	if v = m.deref(v); v.term.IsVar() {
		return m.stop(&CallError{Kind: Instantiation})
	}
	return m.stop(&CallError{Kind: Type, detail: expected, culprit: m.resolve(v)})
}

func (m *Machine) undefined(symbol herbrand.Symbol) bool {
	m.stop(&CallError{Kind: Undefined})
	return m.blame(symbol, m.args)
}

// blame completes a CallError with the call of the current goal, and returns false.
func (m *Machine) blame(symbol herbrand.Symbol, args []value) bool {
	fault, ok := errors.AsType[*CallError](m.err)
	if !ok {
		return false
	}
	if m.goal.clause.owner.forgiving {
		m.catch = int32(len(m.choices))
	}
	f := &m.frame
	for f.goal.clause.owner.library {
		f = &m.frames[f.parent]
	}
	fault.Clause = f.goal.clause.source
	if f == &m.frame || fault.Kind == Undefined {
		fault.Call = m.resolve(m.compound(symbol, args...))
	} else {
		fault.Call = m.resolve(value{f.goal.term, f.env})
	}
	return false
}
