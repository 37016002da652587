// Package thickness defines language defining frameworks, and the sets that
// bound the mistakes made in learning them (Jain and Sharma, Definition 6 and
// Lemma 1).
//
// For a finite set X of objects, Min_X holds the programs whose language
// contains X and that have no proper subset whose language does. Z_j holds the
// programs of j rules that are consistent with a sample. At the least j for
// which it is not empty, Z_j is the part of Min_Pos that has j rules and covers
// no negative example, and is therefore finite.
//
// A [Search] is complete: what it calls least is least in exactly the [Class]
// that its framework describes, unless its [Result] says why that is in doubt.
package thickness

import (
	"context"
	"math/big"

	"github.com/thicket/thicket/herbrand"
)

// Object is a member of a framework's universe U, written as a ground term: an
// atom, a string, a natural number or a list of true variables.
type Object = *herbrand.Term

// Verdict answers whether an object is in a language.
type Verdict = herbrand.Verdict

// The three verdicts.
const (
	Unknown = herbrand.Unknown
	Fails   = herbrand.Fails
	Holds   = herbrand.Holds
)

// Framework is a language defining framework ⟨U, R, Lang⟩ whose Lang is
// monotonic, with a bound m on the number of rules. It is safe for concurrent use.
type Framework interface {
	// Class describes the programs that the framework admits.
	Class() Class
	// Check returns an error that says why x is not in U, or nil.
	Check(x Object) error
	// Language returns Lang(p), for rules that came from this framework.
	Language(p Program) Language
	// NewSearch starts a search over a sample that may go on growing. It does no
	// real work: that is left to the search's methods.
	NewSearch(sample *Sample, options Options) Search
}

// Language is the set of objects that a program defines. It is for use by one
// goroutine.
type Language interface {
	// Contains decides membership. With Unknown, the error gives the reason.
	Contains(ctx context.Context, x Object) (Verdict, error)
}

// Class describes a set of programs. "Proven" and every count refer to it.
type Class struct {
	// Name is as in class(...), or "popper" or "aleph".
	Name string
	// MaxRules is m.
	MaxRules int
	// Settings are the bounds in force, m among them, under the names that a
	// bias gives them.
	Settings []Setting
	// Rules is an upper bound on the number of rules in a finite class that can
	// be searched in the order [BySize]. It is nil for any other class.
	Rules *big.Int
}

// Setting is one of the declarations that bound a class, such as max_body 2.
type Setting struct{ Name, Value string }

// String returns the name and the settings, as in "linear, max_clauses 2".
func (c Class) String() string {
	text := c.Name
	for _, setting := range c.Settings {
		text += ", " + setting.Name + " " + setting.Value
	}
	return text
}

// DefaultOrder returns [BySize] where the class allows it, and [ByRules] elsewhere.
func (c Class) DefaultOrder() Order {
	if c.Rules != nil {
		return BySize
	}
	return ByRules
}
