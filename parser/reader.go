package parser

import (
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/lexical"
)

// Reader reads sentences one at a time. It obeys the directives that change the
// syntax: op/3, the flag double_quotes and use_module(library(clpfd)).
type Reader struct {
	scanner scanner
	facts   factReader
	terms   termParser
	grammar *participle.Parser[frame] // built when first needed
	started bool
	// interrupted says that a bad token has left the scanner inside a clause.
	interrupted bool
	cutAt       int
}

// cutInterval is the bytes of text whose terms may keep each other alive.
const cutInterval = 64 << 10

// NewReader reads input, which is UTF-8, or UTF-16 with a byte-order mark. The
// file name is for positions. A sentence is returned as soon as the line on
// which it ends has arrived.
func NewReader(file string, input io.Reader, dialect Dialect) *Reader {
	return newReader(newSource(file, Decode(input)), newContext(dialect), dialect)
}

func newReader(text source, shared *context, dialect Dialect) *Reader {
	r := &Reader{scanner: scanner{source: text, context: shared, dialect: dialect, doubleQuotes: "string"}}
	r.facts.scanner, r.terms.scanner = &r.scanner, &r.scanner
	return r
}

// Include returns a reader for another file of the same program. The two share
// their operators, and must not be used at the same time.
func (r *Reader) Include(file string, input io.Reader) *Reader {
	return newReader(newSource(file, Decode(input)), r.scanner.context, r.scanner.dialect)
}

// Live prepares the reader for input whose sender waits for an answer to each
// line. A sentence must then end on its line, so that a forgotten full stop is
// reported at once and spoils no other line. It may still break after a comma,
// if the next line is indented.
func (r *Reader) Live() { r.scanner.live = true }

// Operators returns the operators that directives have declared, in order.
func (r *Reader) Operators() []herbrand.Operator { return slices.Clone(r.scanner.declared) }

// Declare adds an operator, as a directive would.
func (r *Reader) Declare(operator herbrand.Operator) error { return r.scanner.add(operator) }

// Offset returns how many bytes have been read, counted in UTF-8.
func (r *Reader) Offset() int { return r.scanner.dropped + r.scanner.at }

// Next returns the next sentence, or io.EOF. After a [*herbrand.Error] it goes on
// with the sentence that follows the bad one. Any other error is final.
func (r *Reader) Next() (Sentence, error) {
	if err := r.seekSentence(); err != nil {
		return Sentence{}, err
	}
	position := r.startSentence()
	if fact := r.facts.fact(); fact != nil {
		return Sentence{Term: fact, Position: position}, nil
	}
	return r.parse(position)
}

// Fact is a short cut through long files. If the next sentence is a ground fact,
// plainly written, it reads and returns that. Otherwise it returns nil, and leaves
// the sentence for [Reader.Next].
func (r *Reader) Fact() (*herbrand.Term, herbrand.Position) {
	if !r.seesName() {
		return nil, herbrand.Position{}
	}
	position := r.startSentence()
	return r.facts.fact(), position
}

// startSentence returns the position, and now and then lets earlier terms go.
func (r *Reader) startSentence() herbrand.Position {
	if r.Offset()-r.cutAt > cutInterval {
		r.cutAt = r.Offset()
		r.scanner.arena.Cut()
	}
	return r.scanner.position()
}

// Unwrap is like [Reader.Fact] for a fact name(Argument) with one of the given
// names. It makes only the argument, and returns that with the name's index.
func (r *Reader) Unwrap(names ...string) (index int, argument *herbrand.Term, position herbrand.Position) {
	if !r.seesName() {
		return 0, nil, position
	}
	position = r.scanner.position()
	for index, name := range names {
		if argument = r.facts.wrapped(name); argument != nil {
			return index, argument, position
		}
	}
	return 0, nil, position
}

// seesName passes spaces, and reports whether a sentence starts with a name after them.
func (r *Reader) seesName() bool {
	for s := &r.scanner; s.at < len(s.text) && s.text[s.at] < utf8.RuneSelf && !r.interrupted; s.at++ {
		if class := lexical.Of(rune(s.text[s.at])); class != lexical.Layout {
			return class == lexical.Small
		}
	}
	return false
}

func (r *Reader) seekSentence() error {
	s := &r.scanner
	if !r.started && s.dialect != Bias && s.more() && s.sees("#") {
		s.skipLine() // as in a script
	}
	if r.interrupted {
		s.recover()
	}
	r.started, r.interrupted = true, false
	found, err := s.skipLayout(false)
	if !found && err == nil {
		return s.err
	}
	r.interrupted = err != nil
	return err
}

func (r *Reader) parse(position herbrand.Position) (Sentence, error) {
	if r.grammar == nil {
		r.grammar = newGrammar(&r.terms)
	}
	parsed, err := r.grammar.Parse(position.File, nil)
	if err != nil {
		r.interrupted = r.scanner.last.Type != stopToken
		if failure := r.scanner.err; failure != nil && !errors.Is(failure, io.EOF) && r.scanner.text == nil {
			err = failure
		}
		return Sentence{}, err
	}
	term, _ := parsed.Term.(*herbrand.Term)
	sentence := Sentence{Term: term, Variables: r.terms.variables, Position: position}
	if goal, ok := sentence.Directive(); ok && r.scanner.dialect != Bias {
		if err := r.scanner.obey(goal); err != nil {
			return Sentence{}, &herbrand.Error{Position: position, Err: err}
		}
	}
	return sentence, nil
}

// Each calls visit on every remaining sentence, and stops at the first error.
func (r *Reader) Each(visit func(Sentence) error) error {
	for {
		sentence, err := r.Next()
		if err == nil {
			err = visit(sentence)
		} else if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// Sentence reads text that holds one term, with or without a full stop, under the
// reader's operators. The name is for positions.
func (r *Reader) Sentence(name, text string) (Sentence, error) {
	return newReader(textSource(name, text), r.scanner.context, r.scanner.dialect).only()
}

func (r *Reader) only() (Sentence, error) {
	r.started, r.terms.stopOptional = true, true
	start := r.scanner.position()
	sentence, err := r.Next()
	if errors.Is(err, io.EOF) {
		return Sentence{}, start.Errorf("syntax error: expected a term but found nothing")
	}
	if err != nil {
		return Sentence{}, err
	}
	found, err := r.scanner.skipLayout(false)
	if found {
		err = r.scanner.position().Errorf("syntax error: expected one term, but more text follows its full stop")
	}
	return sentence, err
}

// Term reads one term, with or without a full stop. Its variables are numbered
// by first occurrence.
func Term(text string) (*herbrand.Term, error) {
	sentence, err := newReader(textSource("", text), newContext(Prolog), Prolog).only()
	if err != nil {
		return nil, err
	}
	return sentence.Term, nil
}

// Clauses reads the clauses of a program, and passes over its directives. The
// file name is for positions.
func Clauses(file, text string) ([]herbrand.Clause, error) {
	var clauses []herbrand.Clause
	err := newReader(textSource(file, text), newContext(Prolog), Prolog).Each(func(s Sentence) error {
		if _, ok := s.Directive(); ok {
			return nil
		}
		clause, err := s.Clause()
		clauses = append(clauses, clause)
		return err
	})
	if err != nil {
		return nil, err
	}
	return clauses, nil
}
