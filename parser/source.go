package parser

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/thicket/thicket/herbrand"
)

// source is a window on the input that holds whole lines. Its text always ends
// with a newline, which stops every loop over the characters of a token.
type source struct {
	input  io.Reader
	buffer []byte // text, then the start of a line that has not all arrived
	text   []byte
	at     int // the next byte of text
	// dropped counts the bytes before text.
	dropped int
	// err is why no more lines will come: io.EOF or a failure.
	err error

	mark     int
	markedAt herbrand.Position // of text[mark]
}

const (
	// readSize is what one system call asks for.
	readSize = 64 << 10
	// decodeSize is the most that the decoder hands over at once.
	decodeSize = 4 << 10
)

func newSource(file string, input io.Reader) source {
	return source{input: input, markedAt: herbrand.Position{File: file, Line: 1, Column: 1}}
}

// Decode gives UTF-8 for text in UTF-8 or, after a byte-order mark, UTF-16.
func Decode(input io.Reader) io.Reader {
	return transform.NewReader(bufio.NewReaderSize(input, readSize), unicode.BOMOverride(transform.Nop))
}

// textSource is a source over text that is UTF-8 already.
func textSource(file, text string) source {
	s := newSource(file, nil)
	s.buffer = append([]byte(text), '\n')
	s.text, s.err = s.buffer, io.EOF
	return s
}

// position returns the place of the next byte.
func (s *source) position() herbrand.Position {
	passed := s.text[s.mark:s.at]
	s.mark = s.at
	for {
		end := bytes.IndexByte(passed, '\n')
		if end < 0 {
			s.markedAt.Column += utf8.RuneCount(passed)
			return s.markedAt
		}
		s.markedAt.Line, s.markedAt.Column, passed = s.markedAt.Line+1, 1, passed[end+1:]
	}
}

// more reports whether there is a next byte. It waits for input only when every
// line that has arrived is used up.
func (s *source) more() bool { return s.at < len(s.text) || s.refill() }

func (s *source) refill() bool {
	s.position()
	s.dropped += len(s.text)
	s.buffer = s.buffer[:copy(s.buffer, s.buffer[len(s.text):])]
	s.text, s.at, s.mark = nil, 0, 0
	for s.text == nil && s.err == nil {
		s.read()
	}
	return s.text != nil
}

func (s *source) read() {
	held := len(s.buffer)
	if held > MaxLine {
		s.err = fmt.Errorf("%v: the line is longer than the limit of %d MiB", s.markedAt, MaxLine>>20)
		return
	}
	if cap(s.buffer)-held < decodeSize {
		s.buffer = slices.Grow(s.buffer, held+2*decodeSize)
	}
	n, err := s.input.Read(s.buffer[held:cap(s.buffer)])
	s.buffer, s.err = s.buffer[:held+n], err
	if errors.Is(err, io.EOF) {
		s.buffer = append(s.buffer, '\n')
	}
	if end := bytes.LastIndexByte(s.buffer[held:], '\n'); end >= 0 {
		s.text = s.buffer[:held+end+1]
	}
}

// peek returns the character that starts ahead bytes on, and its width.
func (s *source) peek(ahead int) (rune, int) {
	if c := s.text[s.at+ahead]; c < utf8.RuneSelf {
		return rune(c), 1
	}
	return utf8.DecodeRune(s.text[s.at+ahead:])
}

// sees reports whether the text goes on with prefix.
func (s *source) sees(prefix string) bool {
	rest := s.text[s.at:]
	return len(rest) >= len(prefix) && string(rest[:len(prefix)]) == prefix
}

// skipLine moves to the end of the line.
func (s *source) skipLine() { s.at += max(bytes.IndexAny(s.text[s.at:], "\r\n"), 0) }
