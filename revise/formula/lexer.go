package formula

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/thicket/thicket/herbrand"
)

// The types of token. Any other character is a token whose type is its code.
const (
	wordToken   lexer.TokenType = lexer.EOF - 1 - iota // a bare name, true or false
	quotedToken                                        // its value is the name without the quotes
)

// scanner is a participle lexer for the infix form. Its tokens carry only an
// offset; position works out the line and column when there is an error.
type scanner struct {
	file, text string
	offset     int
}

// Next implements [lexer.Lexer].
func (s *scanner) Next() (lexer.Token, error) {
	s.skipLayout()
	rest := s.text[s.offset:]
	token := lexer.Token{Type: lexer.EOF, Pos: lexer.Position{Offset: s.offset}}
	size := nameLength(rest)
	switch {
	case rest == "":
	case size > 0:
		token.Type, token.Value = wordToken, rest[:size]
	case rest[0] == '"':
		quoted, err := strconv.QuotedPrefix(rest)
		if err == nil {
			token.Value, err = strconv.Unquote(quoted)
		}
		if err != nil || !utf8.ValidString(token.Value) {
			return token, s.position(s.offset).Errorf("this quoted name has no closing quote, or a bad escape")
		}
		token.Type, size = quotedToken, len(quoted)
	default:
		var r rune
		r, size = utf8.DecodeRuneInString(rest)
		if r == utf8.RuneError && size == 1 {
			return token, s.position(s.offset).Errorf("the text is not in UTF-8 here")
		}
		token.Type, token.Value = lexer.TokenType(r), rest[:size]
	}
	s.offset += size
	return token, nil
}

// skipLayout passes over white space and comments.
func (s *scanner) skipLayout() {
	for s.offset < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.offset:])
		if r == '%' {
			if size = strings.IndexAny(s.text[s.offset:], "\r\n"); size < 0 {
				size = len(s.text) - s.offset
			}
		} else if !unicode.IsSpace(r) {
			return
		}
		s.offset += size
	}
}

// nameLength returns the length of the bare name that text starts with: a letter
// or underscore, then any of these, digits, combining marks and joiners.
func nameLength(text string) int {
	for i, r := range text {
		switch {
		case r == '_' || unicode.IsLetter(r):
		case i > 0 && (unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Mark, unicode.Join_Control)):
		default:
			return i
		}
	}
	return len(text)
}

func (s *scanner) position(offset int) herbrand.Position {
	before := s.text[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return herbrand.Position{File: s.file, Line: 1 + strings.Count(before, "\n"), Column: 1 + utf8.RuneCountInString(line)}
}

// unexpected is the error for a token that stands where another was wanted.
func (s *scanner) unexpected(token lexer.Token, wanted string) error {
	found := Abridge(strconv.Quote(token.Value))
	if token.EOF() {
		found = "the end of the text"
	}
	return s.position(token.Pos.Offset).Errorf("expected %s, found %s", wanted, found)
}

// SplitNames returns the names in a list, where commas or spaces separate them
// and each is spelled as in a formula.
func SplitNames(list string) ([]string, error) {
	var names []string
	for s := (scanner{text: list}); ; {
		token, err := s.Next()
		switch {
		case err != nil || token.EOF():
			return names, err
		case token.Type == wordToken || token.Type == quotedToken:
			names = append(names, token.Value)
		case token.Type != ',':
			return nil, s.unexpected(token, "the name of a variable")
		}
	}
}
