package parser

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thicket/thicket/herbrand"
)

const (
	// safeDigits decimal digits always fit in an int64.
	safeDigits  = 18
	largestBase = 36
)

// digitValue returns largestBase or more for a character that is no digit.
func digitValue(c byte) int {
	switch lower := c | 0x20; {
	case '0' <= c && c <= '9':
		return int(c - '0')
	case 'a' <= lower && lower <= 'z':
		return int(lower-'a') + 10
	}
	return largestBase
}

func (s *scanner) digitAt(ahead, base int) bool { return digitValue(s.text[s.at+ahead]) < base }

// number reads a number without its sign.
func (s *scanner) number() (*herbrand.Term, error) {
	start, value := s.at, int64(0)
	for ; s.text[s.at]-'0' <= 9; s.at++ {
		value = 10*value + int64(s.text[s.at]-'0')
	}
	length := s.at - start
	isZero := length == 1 && value == 0
	switch next := s.text[s.at]; {
	case next == '.' && s.digitAt(1, 10), (next == 'e' || next == 'E') && s.exponentLength() > 0:
		return s.float(start)
	case next == '\'' && isZero:
		return s.characterCode()
	case next == '\'' && length <= 2 && 2 <= value && value <= largestBase && s.digitAt(1, int(value)):
		s.at++
		return s.digits(int(value))
	case isZero && prefixBase(next) > 0 && s.digitAt(1, prefixBase(next)):
		s.at++
		return s.digits(prefixBase(next))
	case next == '_' || length > safeDigits:
		s.at = start
		return s.digits(10)
	}
	return s.integer(value), nil
}

// prefixBase returns the base that 0x, 0o and 0b stand for.
func prefixBase(letter byte) int {
	switch letter {
	case 'x':
		return 16
	case 'o':
		return 8
	case 'b':
		return 2
	}
	return 0
}

// digits reads an integer of any size, whose digits may be grouped as in 1_000.
func (s *scanner) digits(base int) (*herbrand.Term, error) {
	start := s.at
	for s.digitAt(0, base) || s.sees("_") && s.digitAt(1, base) {
		s.at++
	}
	if s.at-start > MaxDigits {
		return nil, fmt.Errorf("the number has more than the limit of %d digits", MaxDigits)
	}
	n, _ := new(big.Int).SetString(strings.ReplaceAll(string(s.text[start:s.at]), "_", ""), base)
	return herbrand.BigInt(n), nil
}

// exponentLength returns the length of the e, e+ or e- that starts an exponent, or 0.
func (s *scanner) exponentLength() int {
	if s.text[s.at]|0x20 != 'e' {
		return 0
	}
	length := 1
	if sign := s.text[s.at+1]; sign == '+' || sign == '-' {
		length++
	}
	if !s.digitAt(length, 10) {
		return 0
	}
	return length
}

// float reads what follows the whole part, which began at start.
func (s *scanner) float(start int) (*herbrand.Term, error) {
	if s.sees(".") {
		s.skipDigits(1)
	}
	s.skipDigits(s.exponentLength())
	x, err := strconv.ParseFloat(string(s.text[start:s.at]), 64)
	switch {
	case err != nil:
		return nil, errors.New("syntax error: the number is too large for a float")
	case x == 1 && s.sees("Inf"):
		s.at, x = s.at+len("Inf"), math.Inf(1)
	case x == 1.5 && s.sees("NaN"):
		s.at, x = s.at+len("NaN"), math.NaN()
	}
	return herbrand.Float(x), nil
}

func (s *scanner) skipDigits(after int) {
	for s.at += after; s.digitAt(0, 10); {
		s.at++
	}
}

// characterCode reads the 'c of 0'c.
func (s *scanner) characterCode() (*herbrand.Term, error) {
	s.at++
	if s.sees("''") {
		s.at++
	}
	if s.sees("\n") || s.sees("\\\n") {
		return nil, errors.New("syntax error: expected a character after 0'")
	}
	c, err := s.character()
	return s.integer(int64(c)), err
}

func negate(number *herbrand.Term) *herbrand.Term {
	switch number.Kind() {
	case herbrand.KindFloat:
		return herbrand.Float(-number.Float())
	case herbrand.KindInteger:
		return herbrand.Int(-number.Int())
	default:
		return herbrand.BigInt(new(big.Int).Neg(number.BigInt()))
	}
}

// stringLiteral reads text in double quotes or back quotes.
func (s *scanner) stringLiteral() (*herbrand.Term, error) {
	form := s.doubleQuotes
	if s.sees("`") {
		form = "codes"
	}
	text, err := s.quoted()
	switch {
	case err != nil:
		return nil, err
	case form == "string":
		return herbrand.String(string(text)), nil
	case form == "atom":
		return herbrand.Name(string(text)), nil
	case len(text) > MaxTokens/2:
		return nil, fmt.Errorf("the text stands for a list longer than the limit of %d elements", MaxTokens/2)
	}
	var elements []*herbrand.Term
	for _, c := range string(text) {
		if form == "chars" {
			elements = append(elements, herbrand.Name(string(c)))
		} else {
			elements = append(elements, s.integer(int64(c)))
		}
	}
	return herbrand.List(elements...), nil
}

// quoted reads text in quotes. The result is good until the next call. After a
// bad escape it still moves to the closing quote, from where reading can go on.
func (s *scanner) quoted() ([]byte, error) {
	quote, text := s.text[s.at], s.scratch[:0]
	var fault error
	for s.at++; s.more() && (!s.live || !s.sees("\n")) && len(text) <= MaxLine; {
		switch c := s.text[s.at]; {
		case c == quote && s.text[s.at+1] != quote:
			s.at, s.scratch = s.at+1, text
			return text, fault
		case c == quote:
			s.at, text = s.at+2, append(text, quote)
		case c == '\r' && s.sees("\r\n"):
			s.at++
		case c == '\\' && s.skipContinuation():
		case c == '\\' || c >= utf8.RuneSelf:
			character, err := s.character()
			if text = utf8.AppendRune(text, character); fault == nil {
				fault = err
			}
		default:
			s.at, text = s.at+1, append(text, c)
		}
	}
	if len(text) > MaxLine {
		return nil, fmt.Errorf("the quoted text is not closed within the limit of %d MiB", MaxLine>>20)
	}
	return nil, fmt.Errorf("syntax error: the quoted text is never closed with %c", quote)
}

// skipContinuation passes a backslash that joins two lines, if that is next.
func (s *scanner) skipContinuation() bool {
	skipsLayout := s.sees(`\c`)
	if s.live || !skipsLayout && !s.sees("\\\n") && !s.sees("\\\r\n") {
		return false
	}
	if skipsLayout {
		s.at += 2
	} else {
		s.at += 1 + strings.IndexByte(string(s.text[s.at:min(s.at+3, len(s.text))]), '\n')
	}
	for s.more() && s.text[s.at] <= ' ' && (skipsLayout || !s.sees("\n")) {
		s.at++
	}
	return true
}

// character reads one character of quoted text, which may be an escape.
func (s *scanner) character() (rune, error) {
	const letters, meanings = "abefnrstv\\'\"`", "\a\b\x1b\f\n\r \t\v\\'\"`"
	c, width := s.peek(0)
	s.at += width
	if c == utf8.RuneError && width == 1 {
		return c, strayCharacter(c, width)
	}
	if c != '\\' {
		return c, nil
	}
	c, _ = s.peek(0)
	if i := strings.IndexRune(letters, c); i >= 0 {
		s.at++
		return rune(meanings[i]), nil
	}
	switch {
	case s.digitAt(0, 8):
		return s.numericEscape(0, 8, 0)
	case c == 'x':
		return s.numericEscape(1, 16, 0)
	case c == 'u':
		return s.numericEscape(1, 16, 4)
	case c == 'U':
		return s.numericEscape(1, 16, 8)
	}
	return 0, fmt.Errorf(`syntax error: a backslash before %q is not an escape; write \\ for a backslash`, c)
}

// numericEscape reads a character's code: exactly length digits, or if length is
// 0, all that there are and an optional closing backslash.
func (s *scanner) numericEscape(skip, base, length int) (rune, error) {
	s.at += skip
	start := s.at
	for s.digitAt(0, base) && (length == 0 || s.at-start < length) {
		s.at++
	}
	code, err := strconv.ParseInt(string(s.text[start:s.at]), base, 32)
	isShort := s.at-start < length
	if length == 0 && s.sees(`\`) {
		s.at++
	}
	if err != nil || isShort || !utf8.ValidRune(rune(code)) {
		return 0, errors.New("syntax error: the escape does not give the code of a character")
	}
	return rune(code), nil
}

func strayCharacter(c rune, width int) error {
	switch {
	case c == utf8.RuneError && width == 1, c == 0:
		return errors.New("this is not UTF-8 text; save the file as UTF-8")
	case unicode.In(c, unicode.Pi, unicode.Pf):
		return fmt.Errorf(`syntax error: %c is a typographic quote; use ' or "`, c)
	}
	return fmt.Errorf("syntax error: the character %#U may stand only in quotes", c)
}
