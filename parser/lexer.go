package parser

import (
	"bytes"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/lexical"
)

// The types of token.
const (
	nameToken     lexer.TokenType = lexer.EOF - 1 - iota
	quotedToken                   // a name in quotes, which is never an operator
	variableToken                 // its Value is its name
	literalToken                  // a number or a string
	callToken                     // "(" straight after a name
	punctuationToken
	stopToken // the full stop that ends a clause
)

// scanner is a [lexer.Lexer] over one clause: it reports the end of the input
// after each full stop, so that participle never holds more.
type scanner struct {
	source
	*context
	dialect Dialect
	// live says that a clause must end on its line, since no other may come.
	live bool
	// doubleQuotes is the value of the Prolog flag: string, codes, chars or atom.
	doubleQuotes string

	last lexer.Token
	// values has an entry for each token of the clause: its term, if it is a literal.
	values []*herbrand.Term
}

func (s *scanner) startClause() {
	clear(s.values)
	s.last, s.values = lexer.Token{}, s.values[:0]
}

// Next returns the next token of the clause.
func (s *scanner) Next() (lexer.Token, error) {
	if s.last.Type == stopToken {
		return lexer.EOFToken(s.last.Pos), nil
	}
	afterName := (s.last.Type == nameToken || s.last.Type == quotedToken) && s.sees("(")
	end := s.position()
	found, err := s.skipLayout(s.live)
	if err != nil {
		return lexer.Token{}, err
	}
	if !found {
		s.last = lexer.Token{Type: stopToken, Pos: tokenPosition(end)}
		return s.last, nil
	}
	start := s.position()
	if len(s.values) == MaxTokens {
		return lexer.Token{}, start.Errorf("the clause has more than the limit of %d tokens", MaxTokens)
	}
	token, value, err := s.token()
	if err != nil {
		return lexer.Token{}, &herbrand.Error{Position: start, Err: err}
	}
	if afterName {
		token.Type = callToken
	}
	token.Pos = tokenPosition(start)
	s.last, s.values = token, append(s.values, value)
	return token, nil
}

func tokenPosition(p herbrand.Position) lexer.Position {
	return lexer.Position{Filename: p.File, Line: p.Line, Column: p.Column}
}

func positionOf(token *lexer.Token) herbrand.Position {
	return herbrand.Position{File: token.Pos.Filename, Line: token.Pos.Line, Column: token.Pos.Column}
}

// skipLayout passes spaces and comments, and reports whether a token follows.
func (s *scanner) skipLayout(withinLine bool) (bool, error) {
	for s.more() {
		c, width := s.peek(0)
		var err error
		switch {
		case c == '\n' && withinLine:
			if !s.continuesLine() {
				return false, nil
			}
		case lexical.Of(c) == lexical.Layout:
			s.at += width
		case c == '%' && s.dialect == Bias && s.sees("%*"):
			err = s.skipComment("*%")
		case c == '%':
			s.skipLine()
		case c == '/' && s.sees("/*"):
			err = s.skipComment("*/")
		default:
			return true, nil
		}
		if err != nil {
			return false, err
		}
	}
	return false, nil
}

// continuesLine passes a newline, and reports whether the clause goes on after it.
// Only a final comma makes it wait for the next line.
func (s *scanner) continuesLine() bool {
	s.at++
	return s.last.Type == punctuationToken && s.last.Value == "," && s.more() && (s.sees(" ") || s.sees("\t"))
}

func (s *scanner) skipComment(closer string) error {
	start := s.position()
	for s.at += len(closer); s.more(); {
		line := s.text[s.at:]
		line = line[:bytes.IndexByte(line, '\n')+1]
		if end := bytes.Index(line, []byte(closer)); end >= 0 {
			s.at += end + len(closer)
			return nil
		}
		if s.live {
			break
		}
		s.at += len(line)
	}
	return start.Errorf("syntax error: the comment is never closed with %s", closer)
}

// token reads the token at the next byte. It moves on even if it fails.
func (s *scanner) token() (lexer.Token, *herbrand.Term, error) {
	start := s.at
	c, width := s.peek(0)
	kind := nameToken
	switch class := lexical.Of(c); {
	case class == lexical.Small:
		s.word()
	case class == lexical.Capital:
		s.word()
		kind = variableToken
	case class == lexical.Digit:
		value, err := s.number()
		return lexer.Token{Type: literalToken, Value: string(s.text[start:s.at])}, value, err
	case c == '\'':
		text, err := s.quoted()
		return lexer.Token{Type: quotedToken, Value: string(text)}, nil, err
	case c == '"' || c == '`':
		value, err := s.stringLiteral()
		return lexer.Token{Type: literalToken}, value, err
	case s.seesStop():
		s.at++
		kind = stopToken
	case s.dialect == Bias && s.biasName():
	case class == lexical.Symbolic:
		s.symbols()
	case s.sees("[]") || s.sees("{}"):
		s.at += 2
	case c == '!' || c == ';':
		s.at++
	case class == lexical.Solo:
		s.at++
		kind = punctuationToken
	default:
		s.at += width
		return lexer.Token{}, nil, strayCharacter(c, width)
	}
	return lexer.Token{Type: kind, Value: string(s.text[start:s.at])}, nil, nil
}

// word passes letters, digits and underscores, and returns them.
func (s *scanner) word() []byte {
	text, start := s.text, s.at
	for at := start; ; {
		for text[at] < utf8.RuneSelf && lexical.Of(rune(text[at])).InWord() {
			at++
		}
		if text[at] >= utf8.RuneSelf {
			if c, width := utf8.DecodeRune(text[at:]); lexical.Of(c).InWord() {
				at += width
				continue
			}
		}
		s.at = at
		return text[start:at]
	}
}

func (s *scanner) symbols() {
	for c, width := s.peek(0); lexical.Of(c) == lexical.Symbolic; c, width = s.peek(0) {
		s.at += width
	}
}

// seesStop reports whether the next byte ends a clause. In a bias, as in clingo,
// the next clause may follow at once.
func (s *scanner) seesStop() bool {
	if s.text[s.at] != '.' {
		return false
	}
	if s.text[s.at+1] == '\n' {
		return true
	}
	next, _ := s.peek(1)
	return next == '%' || lexical.Of(next) == lexical.Layout || s.dialect == Bias && next != '.'
}

// biasName passes one of clingo's operators or keywords, if there is one. Unlike
// Prolog's they need no space after them, as in X!=-1 and :-#count.
func (s *scanner) biasName() bool {
	if next, _ := s.peek(1); s.sees("#") && lexical.Of(next) == lexical.Small {
		s.at++
		s.word()
		return true
	}
	for _, operator := range [...]string{":-", "!=", "<=", ">=", "==", "=<", "..", "=", "<", ">"} {
		if s.sees(operator) {
			s.at += len(operator)
			return true
		}
	}
	return false
}

// recover moves past the rest of a clause in which a token was bad.
func (s *scanner) recover() {
	if s.live {
		s.skipLine()
		return
	}
	for {
		if found, _ := s.skipLayout(false); !found {
			return
		}
		if token, _, _ := s.token(); token.Type == stopToken {
			return
		}
	}
}
