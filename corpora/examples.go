package corpora

import (
	"errors"
	"io"
	"io/fs"
	"math/bits"
	"strings"

	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/corpora/internal/spelling"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness"
)

// Entry is one line of a stream of examples.
type Entry struct {
	Example
	// Query says that the line is query(Object), so Label means nothing.
	Query bool
}

// entryOf reads pos(Object), neg(Object) or query(Object). Its result has no
// object if the sentence is something else.
func entryOf(s parser.Sentence) (Entry, error) {
	if s.Term.Arity() != 1 {
		return Entry{}, nil
	}
	word := s.Term.Text()
	if word != "pos" && word != "neg" && word != "query" {
		return Entry{}, nil
	}
	example, err := newExample(s, s.Term.Arg(0), word == "pos")
	return Entry{example, word == "query"}, err
}

func newExample(s parser.Sentence, object thickness.Object, label bool) (Example, error) {
	if !object.Ground() {
		for variable := range object.Variables() {
			return Example{}, s.Position.Errorf("%s is not ground: %s is a variable, since it starts with a capital or _",
				s.Excerpt(object), s.Excerpt(variable))
		}
	}
	return Example{thickness.Example{Object: object, Label: label}, s.Position}, nil
}

func notAnExample(s parser.Sentence) error {
	hint := ""
	if s.Term.Arity() == 1 {
		hint = spelling.Hint(s.Term.Text(), "pos", "neg", "query")
	}
	return s.Position.Errorf("expected pos(...), neg(...) or query(...), with one argument, but found %s%s", s.Excerpt(s.Term), hint)
}

// exampleFile gathers the examples of one or more files.
type exampleFile struct {
	syntax *parser.Reader
	// other takes the clauses that are not examples.
	other    func(parser.Sentence) error
	examples []Example
	queries  []Query
}

// read reads a file of pos(...) and neg(...).
func (e *exampleFile) read(fsys fs.FS, name string) error {
	return e.each(fsys, name, func(reader *parser.Reader, size int) error {
		for {
			index, object, position := reader.Unwrap("neg", "pos")
			if object == nil {
				break
			}
			e.examples = consult.Reserve(e.examples, reader.Offset(), size)
			e.examples = append(e.examples, Example{thickness.Example{Object: object, Label: index == 1}, position})
		}
		s, err := reader.Next()
		if err != nil {
			return err
		}
		switch entry, err := entryOf(s); {
		case err != nil:
			return err
		case entry.Query:
			e.queries = append(e.queries, Query{entry.Object, entry.Position, len(e.examples)})
		case entry.Object != nil:
			e.examples = append(e.examples, entry.Example)
		case !consult.IsIdle(s):
			return e.other(s)
		}
		return nil
	})
}

// readAtoms reads a file of bare atoms that all have one label, as Aleph's are.
func (e *exampleFile) readAtoms(name string, label bool) error {
	return e.each(consult.Disk{}, name, func(reader *parser.Reader, size int) error {
		s, err := reader.Next()
		if err != nil || consult.IsIdle(s) {
			return err
		}
		example, err := newExample(s, s.Term, label)
		e.examples = append(consult.Reserve(e.examples, reader.Offset(), size), example)
		return err
	})
}

// each opens a file and calls step until that fails or meets the end.
func (e *exampleFile) each(fsys fs.FS, name string, step func(reader *parser.Reader, size int) error) error {
	file, err := consult.Open(fsys, name)
	if err != nil {
		return err
	}
	for reader := e.syntax.Include(name, file); err == nil; {
		err = step(reader, file.Size)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return errors.Join(err, file.Close())
}

// objects yields what the example file has to say apart from its labels.
func (t *Task) objects(yield func(thickness.Object, herbrand.Position) bool) {
	for i := range t.Examples {
		if !yield(t.Examples[i].Object, t.Examples[i].Position) {
			return
		}
	}
}

func (t *Task) requireExamples(file string, options Options) error {
	if len(t.Examples)+len(t.Queries) == 0 && !options.Streamed {
		return herbrand.Position{File: file}.Errorf("there are no examples")
	}
	return nil
}

func (t *Task) checkExamples() error {
	for _, query := range t.Queries {
		if err := t.Framework.Check(query.Object); err != nil {
			return positioned(err, query.Position)
		}
	}
	if err := checkObjects(t.Framework, t.Examples); err != nil {
		return err
	}
	return checkLabels(t.Examples)
}

func checkObjects(framework thickness.Framework, examples []Example) error {
	for i := range examples {
		if err := framework.Check(examples[i].Object); err != nil {
			return positioned(err, examples[i].Position)
		}
	}
	return nil
}

// checkLabels reports an object that has both labels. Only the rarer label is
// put in a table, which then usually fits in the processor's cache.
func checkLabels(examples []Example) error {
	positives := 0
	for i := range examples {
		if examples[i].Label {
			positives++
		}
	}
	rarer := 2*positives < len(examples)
	table := make([]int32, 4<<bits.Len(uint(min(positives, len(examples)-positives)))) // places plus 1
	slotOf := func(object thickness.Object) *int32 {
		for slot := int(object.Hash() >> 1); ; slot++ {
			if entry := &table[slot&(len(table)-1)]; *entry == 0 || examples[*entry-1].Object.Equal(object) {
				return entry
			}
		}
	}
	for i := len(examples) - 1; i >= 0; i-- {
		if examples[i].Label == rarer {
			*slotOf(examples[i].Object) = int32(i + 1)
		}
	}
	for i := range examples {
		if examples[i].Label == rarer {
			continue
		}
		if other := int(*slotOf(examples[i].Object)) - 1; other >= 0 {
			return Contradiction(examples[min(i, other)], examples[max(i, other)])
		}
	}
	return nil
}

// Contradiction returns the error for two examples that give one object both labels.
func Contradiction(first, second Example) error {
	words := map[bool]string{true: "positive", false: "negative"}
	return second.Position.Errorf("%s is labelled both ways: %s here, and %s at %v",
		parser.Excerpt(second.Object, nil), words[second.Label], words[first.Label], first.Position)
}

// syntax returns a reader that has the operators of the background.
func (t *Task) syntax() *parser.Reader {
	reader := parser.NewReader("", strings.NewReader(""), parser.Prolog)
	for _, operator := range t.operators {
		_ = reader.Declare(operator) // a reader has accepted it before
	}
	return reader
}
