package herbrand

import (
	"strconv"
	"unicode/utf8"

	"github.com/thicket/thicket/herbrand/lexical"
)

// String returns t as text that reads back as t, here and in SWI-Prolog, with
// no declaration in force. Variables are named A, B, ..., Z, A1, ... by index.
func (t *Term) String() string { return string(t.Append(nil)) }

// Append appends what [Term.String] returns to text.
func (t *Term) Append(text []byte) []byte { return t.AppendNamed(text, nil) }

// AppendNamed is like [Term.Append], but calls variable i names[i] if there is one.
func (t *Term) AppendNamed(text []byte, names []string) []byte {
	w := writer{text: text, names: names}
	w.term(t, MaxPriority)
	return w.text
}

// String returns the clause with its full stop: even(s(s(A))) :- even(A).
func (c Clause) String() string { return string(c.Append(nil)) }

// Append appends what [Clause.String] returns to text.
func (c Clause) Append(text []byte) []byte {
	w := writer{text: text}
	w.operand(c.Head, MaxPriority-1)
	separator := " :- "
	for _, goal := range c.Body {
		w.punctuation(separator)
		w.operand(goal, ArgumentPriority)
		separator = ", "
	}
	return append(w.text, '.')
}

// String returns name/arity.
func (s Symbol) String() string {
	if s.IsZero() {
		return "no symbol"
	}
	return Compound("/", Name(s.Name()), Int(int64(s.Arity()))).String()
}

type writer struct {
	text  []byte
	names []string
	// last is the class of the last character written, if a token could run on from it.
	last lexical.Class
	// afterPrefix says that the last token was a prefix operator.
	afterPrefix bool
}

// start writes a space if a token that starts with a character of the given
// class would otherwise be read as part of the one before. After a prefix
// operator, a digit would make a negative number and a bracket an argument list.
func (w *writer) start(first lexical.Class) {
	joins := first == lexical.Symbolic && w.last == lexical.Symbolic
	if joins || w.afterPrefix && (w.last.InWord() || first == lexical.Digit || first == lexical.Solo) {
		w.text = append(w.text, ' ')
	}
	w.last, w.afterPrefix = first, false
}

func (w *writer) punctuation(text string) {
	w.start(lexical.Solo)
	w.text = append(w.text, text...)
}

// close writes a mark that ends a term, and so never needs a space.
func (w *writer) close(mark byte) { w.text, w.last = append(w.text, mark), lexical.Solo }

// term follows last arguments in a loop, so that a long chain needs no deep stack.
func (w *writer) term(t *Term, priority int) {
	unclosed, isOperand := 0, false
	for ; t.kind == KindCompound && !t.IsCons() && !t.Is("{}", 1); t = t.args[len(t.args)-1] {
		if o := operatorOf(t); o.Priority > 0 {
			unclosed += w.operation(t, o, priority)
			priority, isOperand = o.Right(), true
		} else {
			w.application(t)
			unclosed++
			priority, isOperand = ArgumentPriority, false
		}
	}
	if isOperand {
		w.operand(t, priority)
	} else {
		w.primary(t)
	}
	for range unclosed {
		w.close(')')
	}
}

// argument writes an argument or a list element. The bracket or comma before it
// keeps a constant apart from all else, so the commonest need no further checks.
func (w *writer) argument(t *Term) {
	switch {
	case t.kind == KindInteger && 0 <= t.value && t.value <= 9:
		w.text = append(w.text, '0'+byte(t.value))
	case t.kind == KindInteger:
		w.text = strconv.AppendInt(w.text, t.value, 10)
	case t.kind == KindName && isWord(t.Text()):
		w.text = append(w.text, t.Text()...)
	default:
		w.term(t, ArgumentPriority)
	}
}

// operatorOf returns the operator that t is written with; its priority is 0 if none.
func operatorOf(t *Term) Operator {
	switch {
	case len(t.args) == 1:
		return standardOperator(Prefix, t.Text())
	case len(t.args) == 2 && t.Text() != "|":
		return standardOperator(Infix, t.Text())
	}
	return Operator{}
}

// operand is like term, but brackets a name that could be taken for an operator.
func (w *writer) operand(t *Term, priority int) {
	if t.kind != KindName || !mayBeOperator(t.Text()) {
		w.term(t, priority)
		return
	}
	w.punctuation("(")
	w.name(t.Text())
	w.close(')')
}

func mayBeOperator(name string) bool {
	return firstClass(name) == lexical.Symbolic || standardOperator(Prefix, name).Priority > 0 || standardOperator(Infix, name).Priority > 0
}

// operation writes all of t but its last operand, and returns how many brackets it left open.
func (w *writer) operation(t *Term, o Operator, priority int) (opened int) {
	if o.Priority > priority {
		w.punctuation("(")
		opened++
	}
	if len(t.args) == 1 {
		w.name(o.Name)
		w.afterPrefix = true
		return opened
	}
	w.operand(t.args[0], o.Left())
	switch {
	case o.Name == ",":
		w.close(',')
	case firstClass(o.Name).InWord():
		w.punctuation(" " + o.Name + " ")
	default:
		w.name(o.Name)
	}
	return opened
}

// application writes f(a,b, of f(a,b,c).
func (w *writer) application(t *Term) {
	w.name(t.Text())
	w.punctuation("(")
	for _, arg := range t.args[:len(t.args)-1] {
		w.argument(arg)
		w.close(',')
	}
}

func (w *writer) primary(t *Term) {
	switch t.kind {
	case KindVariable:
		w.variable(t.Index())
	case KindInteger, KindBigInteger, KindFloat:
		w.number(t)
	case KindName:
		w.name(t.Text())
	case KindString:
		w.quoted(t.Text(), '"')
	case KindCompound:
		if t.IsCons() {
			w.list(t)
			return
		}
		w.punctuation("{")
		w.term(t.args[0], MaxPriority)
		w.close('}')
	}
}

func (w *writer) list(t *Term) {
	w.punctuation("[")
	w.argument(t.args[0])
	for t = t.args[1]; t.IsCons(); t = t.args[1] {
		w.close(',')
		w.argument(t.args[0])
	}
	if !t.IsNil() {
		w.close('|')
		w.argument(t)
	}
	w.close(']')
}

func (w *writer) variable(index int) {
	const letters = 26
	w.start(lexical.Capital)
	if index < len(w.names) {
		w.text = append(w.text, w.names[index]...)
		return
	}
	w.text = append(w.text, byte('A'+index%letters))
	if index >= letters {
		w.text = strconv.AppendInt(w.text, int64(index/letters), 10)
	}
}

func firstClass(text string) lexical.Class {
	first, _ := utf8.DecodeRuneInString(text)
	return lexical.Of(first)
}
