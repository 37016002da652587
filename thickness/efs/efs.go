// Package efs is the framework of length-bounded elementary formal systems. An
// object is an atom over non-empty strings, such as p("aabb"). A rule is a clause
// over patterns, such as p("a"+A+"b") :- p(A), whose body atoms together are no
// longer than its head and use no variable more often.
//
// Membership is that of the least model, cycles included. The search is complete.
package efs

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/internal/angluin"
)

// Bias declares a class of elementary formal systems.
type Bias struct {
	// Alphabet holds the letters that rules may use.
	Alphabet string
	// Heads may be defined and called. The first is the target.
	Heads []herbrand.Symbol
	// MaxClauses is m, by default 2. MaxBody is by default 1.
	MaxClauses, MaxBody definite.Limit
}

// target is the place of the target among the predicates.
const target = 0

type framework struct {
	alphabet          *angluin.Alphabet
	predicates        []herbrand.Symbol
	names             []string // of the predicates, as they are written
	maxRules, maxBody int
}

// New returns the class that the bias declares.
func New(bias Bias) (thickness.Framework, error) {
	f := &framework{alphabet: angluin.NewAlphabet(bias.Alphabet), maxRules: bias.MaxClauses.Or(2), maxBody: bias.MaxBody.Or(1)}
	for _, symbol := range bias.Heads {
		if symbol.Arity() == 0 {
			return nil, fmt.Errorf("%v has no argument to hold a string", symbol)
		}
		if !slices.Contains(f.predicates, symbol) {
			f.predicates, f.names = append(f.predicates, symbol), append(f.names, herbrand.Name(symbol.Name()).String())
		}
	}
	if len(f.predicates) == 0 {
		return nil, errors.New("an elementary formal system needs a head_pred")
	}
	return f, thickness.CheckMaxRules(f.maxRules)
}

func (f *framework) Class() thickness.Class {
	return thickness.NewClass("efs", f.maxRules,
		thickness.Setting{Name: "max_body", Value: definite.FormatLimit(f.maxBody)},
		thickness.Setting{Name: "alphabet", Value: f.alphabet.String()})
}

func (f *framework) Check(x thickness.Object) error {
	if x.Symbol() != f.predicates[target] {
		return fmt.Errorf("%v is not an atom of the target %v", x, f.predicates[target])
	}
	for _, argument := range x.Args() {
		if err := angluin.CheckString(argument); err != nil {
			return err
		}
	}
	return nil
}

func (f *framework) letters(x thickness.Object) []angluin.Symbol {
	return f.alphabet.Append(nil, x.Args()...)
}

// size returns the number of letters and variables in a.
func (f *framework) size(a atom) int { return len(a.pattern) - (f.predicates[a.predicate].Arity() - 1) }

func (f *framework) format(a, head atom) string {
	return f.names[a.predicate] + "(" + f.alphabet.Format(a.pattern, head.pattern) + ")"
}

type clause struct {
	head atom
	body []atom
	size thickness.Size

	// Most candidates are refuted before anyone asks for their text.
	framework *framework
	written   sync.Once
	text      string
}

func (f *framework) newClause(head atom, body ...atom) *clause {
	c := &clause{head: head, body: slices.Clone(body), framework: f}
	c.size = thickness.Size{Literals: 1 + len(body), Symbols: f.size(head), Variables: head.pattern.Variables()}
	for _, a := range body {
		c.size.Symbols += f.size(a)
	}
	return c
}

func (c *clause) String() string {
	c.written.Do(func() {
		texts := make([]string, len(c.body))
		for i, a := range c.body {
			texts[i] = c.framework.format(a, c.head)
		}
		slices.Sort(texts)
		if c.text = c.framework.format(c.head, c.head); len(texts) > 0 {
			c.text += " :- " + strings.Join(texts, ", ")
		}
		c.text += "."
	})
	return c.text
}

func (c *clause) Size() thickness.Size     { return c.size }
func (c *clause) Pattern() angluin.Pattern { return c.head.pattern }
