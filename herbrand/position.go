package herbrand

import "fmt"

// Position is a place in a file. Lines and columns count from 1, in characters;
// a zero Line means the file as a whole.
type Position struct {
	File         string
	Line, Column int
}

// String returns file:line:column, without the parts that are not known.
func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.File == "":
		return fmt.Sprintf("%d:%d", p.Line, p.Column)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Errorf returns an [*Error] at p, formatted as by [fmt.Errorf].
func (p Position) Errorf(format string, args ...any) error {
	return &Error{Position: p, Err: fmt.Errorf(format, args...)}
}

// Error is a fault in the user's input, with the place where it is.
type Error struct {
	Position Position
	Err      error
}

func (e *Error) Error() string {
	if e.Position == (Position{}) {
		return e.Err.Error()
	}
	return e.Position.String() + ": " + e.Err.Error()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
