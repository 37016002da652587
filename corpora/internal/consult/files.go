package consult

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// MaxFileSize bounds the bytes of a file that is read whole. Its terms take
// about eight times as much memory.
const MaxFileSize = 128 << 20

// Disk is the file system in which a name is a path of the operating system.
type Disk struct{}

// Open opens a file.
func (Disk) Open(name string) (fs.File, error) { return os.Open(name) }

// File is an open text file that fails when read past [MaxFileSize].
type File struct {
	fs.File
	Name string
	// Size is the number of bytes, or 0 if that is not known, as for a pipe.
	Size int
	read int
}

// Open opens a text file. Its errors name the file once, in the user's terms.
func Open(fsys fs.FS, name string) (*File, error) {
	at := herbrand.Position{File: name}
	opened, err := fsys.Open(name)
	if err != nil {
		if cause := new(fs.PathError); errors.As(err, &cause) {
			err = cause.Err
		}
		return nil, at.Errorf("%w", err)
	}
	file := &File{File: opened, Name: name}
	info, err := opened.Stat()
	switch {
	case err != nil:
	case info.IsDir():
		err = at.Errorf("this is a folder, but a file is needed")
	case info.Size() > MaxFileSize:
		err = file.tooLarge()
	default:
		file.Size = int(info.Size())
		return file, nil
	}
	return nil, errors.Join(err, opened.Close())
}

func (f *File) Read(p []byte) (int, error) {
	n, err := f.File.Read(p)
	if f.read += n; f.read > MaxFileSize {
		return 0, f.tooLarge()
	}
	return n, err
}

func (f *File) tooLarge() error {
	return herbrand.Position{File: f.Name}.Errorf("the file is larger than the limit of %d MiB", MaxFileSize>>20)
}

// Text returns the text of a file in UTF-8, with no byte-order mark and no CRLF.
func Text(fsys fs.FS, name string) (string, error) {
	file, err := Open(fsys, name)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.Grow(file.Size)
	_, err = io.Copy(&text, parser.Decode(file))
	return strings.ReplaceAll(text.String(), "\r\n", "\n"), errors.Join(err, file.Close())
}

// Exists reports whether there is something of that name, readable or not.
func Exists(fsys fs.FS, name string) bool {
	_, err := fs.Stat(fsys, name)
	return !errors.Is(err, fs.ErrNotExist)
}

// Stat does not open the file, which for a named pipe would use it up.
func (Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// Reserve is for the items of a file of which done bytes of size have been read.
// When the slice is full it makes room for what the rest of the file is likely to
// hold, so that a long slice is seldom copied.
func Reserve[T any](items []T, done, size int) []T {
	const sample, margin, shortestItem = 256, 1.3, 8
	if len(items) < cap(items) || len(items) < sample || done >= size {
		return items
	}
	expected := margin * float64(size-done) * min(float64(len(items))/float64(done), 1.0/shortestItem)
	return append(make([]T, 0, len(items)+len(items)/4+int(expected)), items...)
}
