package parser

import (
	"bytes"
	"unicode/utf8"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/lexical"
)

// factReader builds a ground fact straight from the text, unless that takes
// weighing one operator against another. On anything else, errors included, it gives up and leaves the clause to the
// grammar. It never asks for more input.
type factReader struct {
	*scanner
	// pending holds the finished arguments of the compounds and lists still open.
	pending []*herbrand.Term
}

// fact returns nil, having read nothing, if the next clause is not a plain fact.
func (f *factReader) fact() *herbrand.Term {
	start := f.at
	if t := f.term(0); t != nil && f.seesStop() {
		f.at++
		return t
	}
	f.at, f.pending = start, f.pending[:0]
	return nil
}

// wrapped is like fact for name(Argument), but makes only the argument.
func (f *factReader) wrapped(name string) *herbrand.Term {
	start := f.at
	if f.sees(name) && f.text[start+len(name)] == '(' {
		f.at += len(name)
		if args := f.arguments(0); len(args) == 1 && f.text[f.at] == ')' {
			if f.at++; f.seesStop() {
				f.at++
				return args[0]
			}
		}
	}
	f.at, f.pending = start, f.pending[:0]
	return nil
}

func (f *factReader) term(depth int) *herbrand.Term {
	c := rune(f.text[f.at])
	if c >= utf8.RuneSelf {
		c, _ = f.peek(0)
	}
	switch class := lexical.Of(c); {
	case depth > MaxNesting:
	case class == lexical.Small:
		return f.application(f.name(f.word()), depth)
	case class == lexical.Digit:
		return orNil(f.number())
	case c == '[':
		return f.bracketed(depth)
	case c == '-' && f.digitAt(1, 10):
		f.at++
		if number := orNil(f.number()); number != nil {
			return negate(number)
		}
	case c == '"' && f.closesOnLine():
		return orNil(f.stringLiteral())
	case c == '\'' && f.closesOnLine():
		if text, err := f.quoted(); err == nil {
			return f.application(f.name(text), depth)
		}
	}
	return nil
}

func orNil(t *herbrand.Term, err error) *herbrand.Term {
	if err != nil {
		return nil
	}
	return t
}

// closesOnLine reports whether quoted text surely ends before its line does.
func (f *factReader) closesOnLine() bool {
	quote, rest := f.text[f.at], f.text[f.at+1:]
	end := bytes.IndexByte(rest, quote)
	return end >= 0 && rest[end+1] != quote && !bytes.ContainsAny(rest[:end], "\\\n")
}

func (f *factReader) application(n *name, depth int) *herbrand.Term {
	if f.text[f.at] != '(' {
		return f.apply(n)
	}
	args := f.arguments(depth)
	if args == nil || f.text[f.at] != ')' {
		return nil
	}
	f.at++
	return f.apply(n, args...)
}

func (f *factReader) bracketed(depth int) *herbrand.Term {
	if f.text[f.at+1] == ']' {
		f.at += len("[]")
		return herbrand.Nil()
	}
	elements := f.arguments(depth)
	if elements == nil || f.text[f.at] != ']' {
		return nil
	}
	f.at++
	return f.list(elements, herbrand.Nil())
}

// arguments passes an opening bracket and the terms after it. The result is good
// until the next term is read.
func (f *factReader) arguments(depth int) []*herbrand.Term {
	first := len(f.pending)
	for {
		f.at++
		f.skipSpaces()
		t := f.term(depth + 1)
		if f.skipSpaces(); f.text[f.at] != ',' && f.text[f.at] != ')' && t != nil {
			t = f.pair(t, depth+1)
		}
		if t == nil {
			return nil
		}
		f.pending = append(f.pending, t)
		if f.text[f.at] != ',' {
			break
		}
	}
	args := f.pending[first:]
	f.pending = f.pending[:first]
	return args
}

// pair reads the rest of an argument such as key-value. It returns left if no
// symbol follows that.
func (f *factReader) pair(left *herbrand.Term, depth int) *herbrand.Term {
	start := f.at
	if f.symbols(); f.at == start {
		return left
	}
	name := f.name(f.text[start:f.at])
	if _, ok := f.operators.Find(herbrand.Infix, name.text); !ok || f.dialect == Bias {
		return nil
	}
	if left.Kind() == herbrand.KindName {
		if _, isPrefix := f.operators.Find(herbrand.Prefix, left.Text()); isPrefix {
			return nil
		}
	}
	f.skipSpaces()
	right := f.term(depth + 1)
	if f.skipSpaces(); right == nil {
		return nil
	}
	return f.apply(name, left, right)
}

func (f *factReader) skipSpaces() {
	for f.text[f.at] == ' ' || f.text[f.at] == '\t' {
		f.at++
	}
}
