// Package journal keeps records in a file so that none is lost once Append has
// returned, whenever the process is killed and even if the disk fills.
//
// The file is text: a header line, then a record per line. It only grows. A last
// line without its newline was never acknowledged, and Open drops it.
package journal

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"
)

// maxRecord bounds the bytes of a line, so that reading a damaged file takes
// bounded memory. It holds an assignment to several million variables.
const maxRecord = 64 << 20

// The reasons for which Open refuses a file. It leaves such a file unchanged.
var (
	ErrLocked   = errors.New("another run is writing to it")
	ErrFormat   = errors.New("it is not a file of saved state for this command")
	ErrVersion  = errors.New("its format version is not supported")
	ErrIdentity = errors.New("it was saved for a different task")
)

// Header is the first line of a journal. An existing file must match it in full.
type Header struct {
	Format   string `json:"format"`   // what the records are
	Version  int    `json:"version"`  // how they are written
	Identity string `json:"identity"` // the task they belong to, such as a digest of it
}

// file is the part of *os.File that tests replace to make writes fail.
type file interface {
	io.ReadWriteCloser
	io.Seeker
	Truncate(size int64) error
	Sync() error
}

// Journal is an open, locked journal. It is for one goroutine at a time.
type Journal struct {
	path string
	file file
	lock *flock.Flock
	size int64 // the bytes of whole, acknowledged lines
	torn bool  // the file may hold more than that
}

// Open locks the journal at path, creating it if need be, and passes each saved
// record to replay in order. An error from replay is returned with its line.
func Open(path string, header Header, replay func(record string) error) (*Journal, error) {
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	j := &Journal{path: path, file: f, lock: flock.New(lockPath(path))}
	if err := j.start(header, replay); err != nil {
		return nil, errors.Join(err, j.Close())
	}
	return j, nil
}

// lockPath is the journal itself, so that all its names share one lock, except
// on Windows, where a lock would shut out our own handle too.
func lockPath(path string) string {
	if runtime.GOOS == "windows" {
		return path + ".lock"
	}
	return path
}

func (j *Journal) start(header Header, replay func(string) error) error {
	locked, err := j.lock.TryLock()
	if err != nil {
		return fmt.Errorf("%s: %w", j.path, err)
	}
	if !locked {
		return fmt.Errorf("%s: %w", j.path, ErrLocked)
	}
	first, err := json.Marshal(header)
	if err != nil {
		return err
	}
	tail, err := j.read(header, replay)
	if err != nil {
		return err
	}
	j.torn = tail != ""
	if j.size > 0 {
		return nil
	}
	if !strings.HasPrefix(string(first), tail) {
		return fmt.Errorf("%s: %w", j.path, ErrFormat)
	}
	if err := j.Append(string(first)); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(j.path))
}

// read checks the header, replays the records and returns the unfinished last line.
func (j *Journal) read(header Header, replay func(string) error) (tail string, err error) {
	lines := bufio.NewScanner(j.file)
	lines.Buffer(nil, maxRecord)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line, err := bufio.ScanLines(data, false)
		if advance == 0 && atEOF {
			tail = string(data)
		}
		j.size += int64(advance)
		return advance, line, err
	})
	n := 1
	for ; lines.Scan(); n++ {
		if n == 1 {
			if err := header.check(lines.Bytes()); err != nil {
				return "", fmt.Errorf("%s: %w", j.path, err)
			}
		} else if err := replay(lines.Text()); err != nil {
			return "", fmt.Errorf("%s:%d: %w", j.path, n, err)
		}
	}
	if err := lines.Err(); err != nil {
		return "", fmt.Errorf("%s:%d: %w", j.path, n, err)
	}
	return tail, nil
}

func (h Header) check(line []byte) error {
	var found Header
	switch {
	case json.Unmarshal(line, &found) != nil || found.Format != h.Format:
		return ErrFormat
	case found.Version != h.Version:
		return fmt.Errorf("%w: it is version %d, and this release reads version %d", ErrVersion, found.Version, h.Version)
	case found.Identity != h.Identity:
		return ErrIdentity
	}
	return nil
}

// syncFolder makes a new file's name durable. Windows has no such call.
func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// Append makes the records durable, with one flush to the disk for all of them.
// If it fails, they are taken back and the journal stays usable. If the process
// is killed meanwhile, some first few of them may be kept.
func (j *Journal) Append(records ...string) error {
	var text []byte
	for _, record := range records {
		if len(record) >= maxRecord || strings.ContainsAny(record, "\r\n") {
			return fmt.Errorf("%s: a record must be one line of under %d MiB", j.path, maxRecord>>20)
		}
		text = append(append(text, record...), '\n')
	}
	if len(text) == 0 {
		return nil
	}
	if err := j.write(text); err != nil {
		j.torn = true
		return errors.Join(err, j.trim())
	}
	j.size += int64(len(text))
	return nil
}

func (j *Journal) write(text []byte) error {
	if err := j.trim(); err != nil {
		return err
	}
	if _, err := j.file.Seek(j.size, io.SeekStart); err != nil {
		return err
	}
	if _, err := j.file.Write(text); err != nil {
		return err
	}
	return j.file.Sync()
}

// trim drops whatever follows the last acknowledged record.
func (j *Journal) trim() error {
	if !j.torn {
		return nil
	}
	err := j.file.Truncate(j.size)
	j.torn = err != nil
	return err
}

// Close releases the file and its lock.
func (j *Journal) Close() error {
	return errors.Join(j.file.Close(), j.lock.Close())
}
