// Package state keeps the examples of an online run in a file, so that the run can
// go on after any kind of stop.
//
// The predictor is deterministic, so its examples are its whole state. Keeping them
// as text, and none of the search's own data, lets every later release read the file.
package state

import (
	"errors"
	"fmt"
	"strings"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/journal"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness"
)

const (
	format  = "thicket-state"
	version = 1
)

// File is an open state file, locked against other writers.
type File struct {
	journal *journal.Journal
	pending []string
}

// Open creates the file, or passes each example in it to replay. The identity
// stands for the task, and must be the one that the file was created with.
func Open(path, identity string, replay func(corpora.Example) error) (*File, error) {
	reader := parser.NewReader(path, strings.NewReader(""), parser.Prolog)
	position := herbrand.Position{File: path, Line: 1, Column: 1}
	j, err := journal.Open(path, journal.Header{Format: format, Version: version, Identity: identity}, func(record string) error {
		sentence, err := reader.Sentence("", record)
		if err != nil || !sentence.Term.Is("pos", 1) && !sentence.Term.Is("neg", 1) {
			return errors.New("this line is damaged: it is not pos(...) or neg(...)")
		}
		position.Line++
		example := thickness.Example{Object: sentence.Term.Arg(0), Label: sentence.Term.Is("pos", 1)}
		return replay(corpora.Example{Example: example, Position: position})
	})
	switch {
	case errors.Is(err, journal.ErrIdentity):
		return nil, fmt.Errorf("%s holds a run of a different task, or one with other options; name a new state file", path)
	case err != nil:
		return nil, err
	}
	return &File{journal: j}, nil
}

// Add queues an example. It is not durable until Commit returns.
func (f *File) Add(example thickness.Example) { f.pending = append(f.pending, example.String()+".") }

// Commit makes the queued examples durable, all at the cost of one sync.
func (f *File) Commit() error {
	if len(f.pending) == 0 {
		return nil
	}
	if err := f.journal.Append(f.pending...); err != nil {
		return err
	}
	f.pending = f.pending[:0]
	return nil
}

// Close unlocks the file. It drops what was not committed.
func (f *File) Close() error { return f.journal.Close() }
