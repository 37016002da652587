package corpora

import (
	"io"

	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness"
)

// Stream reads lines pos(...), neg(...) and query(...) as they arrive. Its memory
// does not grow with their number.
type Stream struct {
	reader    *parser.Reader
	framework thickness.Framework
}

// NewStream reads examples for the task from input. The name is for positions.
func (t *Task) NewStream(name string, input io.Reader) *Stream {
	reader := t.syntax().Include(name, input)
	reader.Live()
	return &Stream{reader, t.Framework}
}

// Next returns the next entry as soon as its line has arrived, or io.EOF. The
// object is in the framework's universe. An error of type [*herbrand.Error] is
// about one line, and the stream goes on after it; any other error is final.
func (s *Stream) Next() (Entry, error) {
	sentence, err := s.reader.Next()
	for err == nil && consult.IsIdle(sentence) {
		sentence, err = s.reader.Next()
	}
	if err != nil {
		return Entry{}, err
	}
	entry, err := entryOf(sentence)
	if err != nil {
		return Entry{}, err
	}
	if entry.Object == nil {
		return Entry{}, notAnExample(sentence)
	}
	if err := s.framework.Check(entry.Object); err != nil {
		return Entry{}, positioned(err, sentence.Position)
	}
	return entry, nil
}
