package experiment

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/moby/sys/atomicwriter"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// saveShare is how many times longer the runs take than saving the table does.
const saveShare = 20

// Table is a CSV file of runs, sorted, with one writer. The file is only ever
// replaced whole, so no stop can damage it.
type Table struct {
	path     string
	rows     map[Key]Row
	lock     *flock.Flock
	nextSave time.Time
}

// OpenTable reads the file at path, if there is one, and locks it.
func OpenTable(path string) (*Table, error) {
	t := &Table{path: path, rows: map[Key]Row{}, lock: flock.New(path + ".lock")}
	locked, err := t.lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, fmt.Errorf("another experiment is writing %s; give each shard a file of its own, and merge them", path)
	}
	if err := t.Merge(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, errors.Join(err, t.Close())
	}
	return t, nil
}

// Close unlocks the table. It does not save it.
func (t *Table) Close() error {
	err := t.lock.Unlock()
	_ = os.Remove(t.lock.Path()) // a lock file that stays is harmless
	return err
}

// Rows returns the rows by task, strategy and seed.
func (t *Table) Rows() []Row {
	return slices.SortedFunc(maps.Values(t.rows), func(a, b Row) int { return a.compare(b.Key) })
}

// Merge adds the rows of another file. Of two rows for one run it keeps the one
// that got further.
func (t *Table) Merge(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	reader := csv.NewReader(parser.Decode(bytes.NewReader(data)))
	if first, err := reader.Read(); !errors.Is(err, io.EOF) && !slices.Equal(first, header()) {
		return herbrand.Position{File: path, Line: 1, Column: 1}.Errorf(
			"this is not a table as an experiment wrote it, with commas between the columns %s", strings.Join(header(), ","))
	}
	for {
		row, at, err := readRow(reader, path)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		old, ok := t.rows[row.Key]
		if ok && old.Fingerprint != row.Fingerprint {
			return at.Errorf("this run of %s had other files or options than the one in the table", row.Task)
		}
		if !ok || old.Status == StatusStopped && (row.Status != StatusStopped || row.Trials > old.Trials) {
			t.rows[row.Key] = row
		}
	}
}

func readRow(reader *csv.Reader, path string) (row Row, at herbrand.Position, err error) {
	at.File = path
	cells, err := reader.Read()
	if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
		at.Line, at.Column = syntax.Line, syntax.Column
		return row, at, at.Errorf("%w", syntax.Err)
	}
	if err != nil {
		return row, at, err
	}
	for i, c := range row.columns() {
		if err := c.read(cells[i]); err != nil {
			at.Line, at.Column = reader.FieldPos(i)
			return row, at, at.Errorf("%s: %w", c.name, err)
		}
	}
	at.Line, at.Column = reader.FieldPos(0)
	return row, at, nil
}

func header() []string {
	var names []string
	for _, c := range new(Row).columns() {
		names = append(names, c.name)
	}
	return names
}

func (t *Table) put(row Row) error {
	t.rows[row.Key] = row
	start := time.Now()
	if start.Before(t.nextSave) {
		return nil
	}
	err := t.Save()
	t.nextSave = start.Add(saveShare * time.Since(start))
	return err
}

// Save writes the file.
func (t *Table) Save() error {
	records := [][]string{header()}
	for _, row := range t.Rows() {
		var cells []string
		for _, c := range row.columns() {
			cells = append(cells, c.write())
		}
		records = append(records, cells)
	}
	var file bytes.Buffer
	if err := csv.NewWriter(&file).WriteAll(records); err != nil {
		return err
	}
	return atomicwriter.WriteFile(t.path, file.Bytes(), 0o644)
}
