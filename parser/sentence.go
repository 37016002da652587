package parser

import (
	"slices"
	"strings"

	"github.com/thicket/thicket/herbrand"
)

// Sentence is a term that ends with a full stop: a clause or a directive.
type Sentence struct {
	Term *herbrand.Term
	// Variables names the variables of Term by index. Each _ is one of its own.
	Variables []string
	Position  herbrand.Position
}

// Directive returns Goal if the sentence is :- Goal or ?- Goal.
func (s Sentence) Directive() (goal *herbrand.Term, ok bool) {
	if s.Term.Is(":-", 1) || s.Term.Is("?-", 1) {
		return s.Term.Arg(0), true
	}
	return nil, false
}

// Clause returns the sentence as a clause, or says why it is none. A body that is
// just true is empty.
func (s Sentence) Clause() (herbrand.Clause, error) {
	clause := herbrand.Clause{Head: s.Term, Position: s.Position}
	if s.Term.Is(":-", 2) {
		clause.Head = s.Term.Arg(0)
		if body := s.Term.Arg(1); !body.Is("true", 0) {
			clause.Body = Split(body, ",")
		}
	}
	if head := clause.Head; head.Is(":", 2) && head.Arg(0).Is("user", 0) {
		clause.Head = head.Arg(1)
	}
	if err := s.checkHead(clause.Head); err != nil {
		return herbrand.Clause{}, err
	}
	for _, goal := range clause.Body {
		if !goal.IsCallable() && !goal.IsVar() {
			return herbrand.Clause{}, s.Position.Errorf("%s cannot be a goal", s.Excerpt(goal))
		}
	}
	return clause, nil
}

func (s Sentence) checkHead(head *herbrand.Term) error {
	if !head.IsCallable() || head.IsCons() {
		return s.Position.Errorf("%s cannot be the head of a clause", s.Excerpt(head))
	}
	if head.Arity() != 2 {
		return nil
	}
	switch head.Text() {
	case ",":
		return s.Position.Errorf("a clause has one head, but a comma follows %s; is a full stop or :- meant?", s.Excerpt(head.Arg(0)))
	case ";", "->", ":-":
		return s.Position.Errorf("%s cannot be the head of a clause", s.Excerpt(head))
	case ":":
		return s.Position.Errorf("modules are not supported, so %s cannot be the head of a clause", s.Excerpt(head))
	case "-->", "=>":
		return s.Position.Errorf("rules with %s are not supported; write the clause with :-", head.Text())
	}
	return nil
}

// Excerpt writes a part of the sentence for a message, with the user's variables.
func (s Sentence) Excerpt(part *herbrand.Term) string { return Excerpt(part, s.Variables) }

// longestExcerpt keeps a message to a line or two.
const longestExcerpt = 120

// Excerpt writes a term for a message, cut short if it is long.
func Excerpt(t *herbrand.Term, variables []string) string {
	return shorten(string(t.Abridge(longestExcerpt).AppendNamed(nil, variables)))
}

func shorten(text string) string {
	if len(text) <= longestExcerpt {
		return text
	}
	return strings.ToValidUTF8(text[:longestExcerpt], "") + "..."
}

// Split returns the operands of a chain of one infix operator, however it is
// bracketed: a, b and c for (a, b), c.
func Split(t *herbrand.Term, operator string) []*herbrand.Term {
	var operands []*herbrand.Term
	for pending := []*herbrand.Term{t}; len(pending) > 0; {
		t, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if t.Is(operator, 2) {
			pending = append(pending, t.Args()...)
		} else {
			operands = append(operands, t)
		}
	}
	slices.Reverse(operands)
	return operands
}
