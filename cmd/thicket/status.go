package main

import (
	"errors"
	"fmt"
)

// status is the program's exit status.
type status int

const (
	statusDone      status = 0
	statusFailed    status = 1 // bad input or a failed check
	statusUsage     status = 2
	statusNoProgram status = 3
	statusStopped   status = 4 // by a time or memory limit, or an interrupt
)

type statusError struct {
	error
	status status
}

func (e statusError) Unwrap() error { return e.error }

// withStatus makes the program end with the given status in place of statusFailed.
func withStatus(code status, err error) error { return statusError{err, code} }

func usageErrorf(format string, args ...any) error {
	return withStatus(statusUsage, fmt.Errorf(format, args...))
}

func statusOf(err error) status {
	if e, ok := errors.AsType[statusError](err); ok {
		return e.status
	}
	return statusFailed
}
