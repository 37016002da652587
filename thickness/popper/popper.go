// Package popper is the framework of Popper's and Aleph's hypothesis spaces.
package popper

import (
	"errors"

	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/popper/space"
)

// Bias declares a space of programs.
type Bias = space.Bias

// New returns the framework that a bias declares.
func New(Bias) (thickness.Framework, error) {
	return nil, errors.New("this build has no search for Popper's space")
}
