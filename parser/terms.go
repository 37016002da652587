package parser

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/thicket/thicket/herbrand"
)

// termParser reads the term of one clause by operator precedence.
type termParser struct {
	*scanner
	// stopOptional lets the end of the input stand for a full stop.
	stopOptional bool

	tokens    *lexer.PeekingLexer
	depth     int
	variables []string
	numbered  map[string]*herbrand.Term
}

// setting says which punctuation ends a term instead of being an operator in it.
// As in SWI-Prolog, an argument may hold any other operator without brackets.
type setting uint8

const (
	inBrackets setting = iota
	inArguments
	inList
	inPool
)

func (p *termParser) sentence(tokens *lexer.PeekingLexer) (*herbrand.Term, error) {
	p.tokens, p.depth, p.variables, p.numbered = tokens, 0, nil, nil
	t, err := p.term(herbrand.MaxPriority, inBrackets)
	if err != nil {
		return nil, err
	}
	if stop := tokens.Peek(); stop.Type != stopToken || stop.Value == "" && !p.stopOptional {
		return nil, p.unexpected("a full stop")
	}
	return t, nil
}

// term reads a term of at most the given priority.
func (p *termParser) term(limit int, where setting) (*herbrand.Term, error) {
	outer := p.depth
	left, priority, err := p.operand(limit, where)
	for err == nil {
		operator, ok := p.following(priority, limit, where)
		if !ok {
			break
		}
		left, err = p.operation(left, operator, where)
		priority = operator.Priority
	}
	p.depth = outer
	return left, err
}

// nest counts one more level, until the enclosing call of term returns.
func (p *termParser) nest() error {
	if p.depth > MaxNesting {
		return positionOf(p.tokens.Peek()).Errorf("the term is nested more deeply than the limit of %d levels", MaxNesting)
	}
	p.depth++
	return nil
}

// operator returns the operator of the given fixity that the next token names.
func (p *termParser) operator(fixity herbrand.Fixity, where setting) (herbrand.Operator, bool) {
	token := p.tokens.Peek()
	if token.Type == nameToken && (where != inPool || !p.isAt(";")) || p.isAt(",") && where == inBrackets || p.isAt("|") && where != inList {
		return p.operators.Find(fixity, token.Value)
	}
	return herbrand.Operator{}, false
}

// following returns the operator that comes next, if it can take a left operand
// of the given priority.
func (p *termParser) following(priority, limit int, where setting) (herbrand.Operator, bool) {
	operator, ok := p.operator(herbrand.Infix, where)
	if postfix, is := p.operator(herbrand.Postfix, where); is && (!ok || !startsTerm(p.second())) {
		operator, ok = postfix, true
	}
	return operator, ok && operator.Priority <= limit && priority <= operator.Left()
}

// operation reads an infix or postfix operator and what it takes on its right.
func (p *termParser) operation(left *herbrand.Term, operator herbrand.Operator, where setting) (*herbrand.Term, error) {
	if err := p.nest(); err != nil {
		return nil, err
	}
	p.tokens.Next()
	switch {
	case len(operator.Type) == len("xf"):
		return p.compound(operator.Name, left), nil
	case operator.Name == ",":
		return p.conjunction(left)
	}
	right, err := p.term(operator.Right(), where)
	if err != nil {
		return nil, err
	}
	return p.compound(operator.Name, left, right), nil
}

// conjunction reads the goals after the first in a loop, so they are not nested.
func (p *termParser) conjunction(first *herbrand.Term) (*herbrand.Term, error) {
	rest, err := p.sequence(herbrand.ArgumentPriority, inBrackets)
	if err != nil {
		return nil, err
	}
	t := rest[len(rest)-1]
	for _, goal := range slices.Backward(rest[:len(rest)-1]) {
		t = p.compound(",", goal, t)
	}
	return p.compound(",", first, t), nil
}

// sequence reads one or more terms with commas between them.
func (p *termParser) sequence(limit int, where setting) ([]*herbrand.Term, error) {
	var terms []*herbrand.Term
	for {
		t, err := p.term(limit, where)
		if err != nil {
			return nil, err
		}
		if terms = append(terms, t); !p.accept(",") {
			return terms, nil
		}
	}
}

// operand reads a term that starts with no left operand, and gives its priority.
func (p *termParser) operand(limit int, where setting) (*herbrand.Term, int, error) {
	if err := p.nest(); err != nil {
		return nil, 0, err
	}
	if number := p.negativeNumber(); number != nil {
		return number, 0, nil
	}
	operator, ok := p.operator(herbrand.Prefix, where)
	if !ok || !p.prefixHasOperand() {
		t, err := p.primary()
		return t, 0, err
	}
	p.tokens.Next()
	argument, err := p.term(min(operator.Right(), limit), where)
	if err != nil {
		return nil, 0, err
	}
	return p.compound(operator.Name, argument), min(operator.Priority, limit), nil
}

// negativeNumber reads a minus sign that touches a number, or returns nil.
func (p *termParser) negativeNumber() *herbrand.Term {
	sign := p.tokens.Peek()
	if sign.Type != nameToken || sign.Value != "-" {
		return nil
	}
	digits := p.second()
	if digits.Type != literalToken || digits.Pos.Line != sign.Pos.Line || digits.Pos.Column != sign.Pos.Column+1 {
		return nil
	}
	number := p.values[p.tokens.Cursor()+1]
	if !number.IsNumber() {
		return nil
	}
	p.tokens.Next()
	p.tokens.Next()
	return negate(number)
}

// prefixHasOperand reports whether the prefix operator that comes next is used as
// one. It is a plain name in f(-), -(a,b) and - = a.
func (p *termParser) prefixHasOperand() bool {
	defer p.tokens.LoadCheckpoint(p.tokens.MakeCheckpoint())
	p.tokens.Next()
	if next := p.tokens.Peek(); next.Type == callToken || !startsTerm(next) {
		return false
	}
	_, infix := p.operator(herbrand.Infix, inList)
	_, prefix := p.operator(herbrand.Prefix, inList)
	return !infix || prefix || p.second().Type == callToken || !startsTerm(p.second())
}

func startsTerm(token *lexer.Token) bool {
	if token.Type == punctuationToken {
		return token.Value == "(" || token.Value == "[" || token.Value == "{"
	}
	return token.Type != stopToken && !token.EOF()
}

// second returns the token after the next.
func (p *termParser) second() *lexer.Token {
	defer p.tokens.LoadCheckpoint(p.tokens.MakeCheckpoint())
	p.tokens.Next()
	return p.tokens.Peek()
}

func (p *termParser) isAt(punctuation string) bool {
	token := p.tokens.Peek()
	return token.Value == punctuation && token.Type != quotedToken
}

func (p *termParser) accept(punctuation string) bool {
	found := p.isAt(punctuation)
	if found {
		p.tokens.Next()
	}
	return found
}

// unexpected reports the next token. Where it starts a new line, the slip is
// most likely at the end of the line before.
func (p *termParser) unexpected(wanted string) error {
	token := p.tokens.Peek()
	found := shorten(token.Value)
	switch {
	case token.Type == stopToken && token.Value != "":
		found = "a full stop"
	case token.Type == stopToken && p.live:
		found = "the end of the line"
	case token.Type == stopToken:
		found = "the end of the text"
	case token.Type == literalToken:
		found = Excerpt(p.values[p.tokens.Cursor()], nil)
	case token.Type == quotedToken:
		found = Excerpt(herbrand.Name(token.Value), nil)
	default:
		found = "`" + found + "`"
	}
	return positionOf(token).Errorf("syntax error: expected %s but found %s%s", wanted, found, p.advice())
}

// advice guesses why the next token is out of place.
func (p *termParser) advice() string {
	token, cursor := p.tokens.Peek(), p.tokens.RawCursor()
	if cursor == 0 || token.Type == stopToken {
		return ""
	}
	before := &p.tokens.Range(cursor-1, cursor)[0]
	_, isInfix := p.operator(herbrand.Infix, inList)
	switch {
	case token.Type == nameToken && strings.HasPrefix(token.Value, "."):
		return "; a full stop needs a space or the end of the line after it"
	case isInfix:
		return "; operators of one priority need brackets"
	case before.Pos.Line < token.Pos.Line && startsTerm(token):
		return fmt.Sprintf("; is something missing at the end of line %d?", before.Pos.Line)
	case p.isAt("(") && before.Type == variableToken:
		return fmt.Sprintf("; %s is a variable, since it starts with a capital or _", shorten(before.Value))
	case p.isAt("(") && before.Type == nameToken:
		return "; no space may come between a name and its arguments"
	}
	return ""
}
