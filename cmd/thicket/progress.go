package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	progressDelay    = time.Second
	progressInterval = 200 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// progressLine is a line at the foot of the terminal that says what long work is
// doing. It does nothing unless standard error is a terminal.
type progressLine struct {
	terminal *os.File

	mutex sync.Mutex
	text  string
	since time.Time
	timer *time.Timer
	drawn bool
}

func newProgressLine(stderr io.Writer) *progressLine {
	if file, ok := stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &progressLine{terminal: file}
	}
	return &progressLine{}
}

// setf says what is going on. It shows once the work has lasted a second.
func (p *progressLine) setf(format string, args ...any) {
	if p.terminal == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.text == "" {
		p.since = time.Now()
		p.timer = time.AfterFunc(progressDelay, p.draw)
	}
	p.text = fmt.Sprintf(format, args...)
}

// clear says that the work is over, or waiting for the user.
func (p *progressLine) clear() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.text != "" {
		p.text = ""
		p.timer.Stop()
		p.erase()
	}
}

func (p *progressLine) draw() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.text == "" {
		return
	}
	line := []rune(fmt.Sprintf("%.0f s  %s", time.Since(p.since).Seconds(), p.text))
	// A line that wraps could not be erased.
	if width, _, err := term.GetSize(int(p.terminal.Fd())); err == nil && width > 0 {
		line = line[:min(len(line), width-1)]
	}
	fmt.Fprint(p.terminal, eraseLine, string(line))
	p.drawn = true
	p.timer.Reset(progressInterval)
}

func (p *progressLine) erase() {
	if p.drawn {
		fmt.Fprint(p.terminal, eraseLine)
		p.drawn = false
	}
}

// above returns a writer to w that takes the line out of the way first.
func (p *progressLine) above(w io.Writer) io.Writer {
	if p.terminal == nil {
		return w
	}
	return writerFunc(func(data []byte) (int, error) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.erase()
		return w.Write(data)
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }
