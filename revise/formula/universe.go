package formula

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
)

// MaxVariables bounds a universe. An assignment to that many takes 2 MiB.
const MaxVariables = 1 << 24

// Universe gives names to the variables 0, 1, 2, ... Its zero value is empty and
// open: reading a theory adds each new name to it. Any other is closed, and a
// name that it lacks is an error.
type Universe struct {
	closed   bool
	numbered int // if not 0, the names are x1 to x<numbered> and none is stored

	names []string
	// slots is an open-addressed table of variables plus one, by name. A million
	// names take a sixth of the memory that they would in a map.
	slots []Variable
	seed  maphash.Seed
}

// Numbered returns the universe x1, ..., xn.
func Numbered(n int) (*Universe, error) {
	if n < 1 || n > MaxVariables {
		return nil, fmt.Errorf("the number of variables must be from 1 to %d, not %d", MaxVariables, n)
	}
	return &Universe{closed: true, numbered: n}, nil
}

// Named returns the universe of the given names. A repeat counts once.
func Named(names ...string) (*Universe, error) {
	u := new(Universe)
	for _, name := range names {
		if _, err := u.intern(name); err != nil {
			return nil, err
		}
	}
	u.closed = true
	return u, nil
}

// Len returns the number of variables.
func (u *Universe) Len() int { return u.numbered + len(u.names) }

// Name returns the name of v.
func (u *Universe) Name(v Variable) string {
	if u.numbered > 0 {
		return "x" + strconv.Itoa(int(v)+1)
	}
	return u.names[v]
}

// Names returns the names of the members of x, in order. It is never nil.
func (u *Universe) Names(x Set) []string {
	names := make([]string, 0, x.Len())
	for v := range x.All() {
		names = append(names, u.Name(v))
	}
	return names
}

// Set returns the variables of the given names.
func (u *Universe) Set(names ...string) (Set, error) {
	var b SetBuilder
	for _, name := range names {
		v, ok := u.lookup(name)
		if !ok {
			return Set{}, u.unknown(name)
		}
		b.Add(v)
	}
	return b.Set(), nil
}

// UnknownError is a name that a universe does not have.
type UnknownError struct {
	Name  string
	known string
}

func (e *UnknownError) Error() string {
	return fmt.Sprintf("%s is not one of the variables (%s)", Abridge(quote(e.Name)), e.known)
}

func (u *Universe) unknown(name string) error {
	if u.numbered > 1 {
		return &UnknownError{name, "x1 to " + u.Name(Variable(u.numbered-1))}
	}
	return &UnknownError{name, u.List(u.All())}
}

// All returns the set of all the variables.
func (u *Universe) All() Set { return SetFromWords(u.Len(), func() uint64 { return keep }) }

func (u *Universe) lookup(name string) (Variable, bool) {
	if u.numbered > 0 {
		digits, ok := strings.CutPrefix(name, "x")
		n, err := strconv.Atoi(digits)
		return Variable(n - 1), ok && err == nil && digits[0] > '0' && n <= u.numbered
	}
	if len(u.names) == 0 {
		return 0, false
	}
	slot := *u.slot(name)
	return slot - 1, slot != 0
}

// slot returns where the variable of that name is, or belongs.
func (u *Universe) slot(name string) *Variable {
	for i := maphash.String(u.seed, name); ; i++ {
		slot := &u.slots[i&uint64(len(u.slots)-1)]
		if *slot == 0 || u.names[*slot-1] == name {
			return slot
		}
	}
}

// intern returns the variable of that name, which it adds to an open universe.
func (u *Universe) intern(name string) (Variable, error) {
	if u.closed {
		if v, ok := u.lookup(name); ok {
			return v, nil
		}
		return 0, u.unknown(name)
	}
	if 2*len(u.names) >= len(u.slots) {
		u.grow()
	}
	slot := u.slot(name)
	if *slot == 0 {
		if len(u.names) == MaxVariables {
			return 0, fmt.Errorf("there are more than %d variables, the limit", MaxVariables)
		}
		u.names = append(u.names, name)
		*slot = Variable(len(u.names))
	}
	return *slot - 1, nil
}

func (u *Universe) grow() {
	u.slots, u.seed = make([]Variable, max(16, 4*len(u.slots))), maphash.MakeSeed()
	u.names = slices.Grow(u.names, len(u.slots)/2-len(u.names))
	for i, name := range u.names {
		*u.slot(name) = Variable(i + 1)
	}
}
