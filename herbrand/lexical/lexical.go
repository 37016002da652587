// Package lexical sorts characters into Prolog's classes. The writer and the
// reader both use it, so what one leaves unquoted the other reads as one token.
package lexical

import (
	"unicode"
	"unicode/utf8"
)

// Class is the part that a character plays in a token.
type Class byte

// The classes. Solo characters are tokens by themselves, or open quoted text.
const (
	Other    Class = '!'
	Layout   Class = ' '
	Solo     Class = '.'
	Symbolic Class = '+'
	Digit    Class = '0'
	Capital  Class = 'A' // starts a variable
	Small    Class = 'a' // starts a name
	Mark     Class = '^' // continues a name or variable, as an accent does
)

const ascii = "!!!!!!!!!     !!!!!!!!!!!!!!!!!!" +
	" ..++.+...++.+++0000000000+.++++" +
	"+AAAAAAAAAAAAAAAAAAAAAAAAAA.+.+A" +
	".aaaaaaaaaaaaaaaaaaaaaaaaaa...+!"

// Of returns the class of a character.
func Of(c rune) Class {
	if uint32(c) < utf8.RuneSelf {
		return Class(ascii[c])
	}
	return ofWide(c)
}

func ofWide(c rune) Class {
	const byteOrderMark = '\uFEFF' // left behind when files are joined
	switch {
	case unicode.IsUpper(c):
		return Capital
	case unicode.IsLetter(c):
		return Small
	case unicode.In(c, unicode.Mn, unicode.Mc, unicode.Nd):
		return Mark
	case unicode.IsSpace(c) || c == byteOrderMark:
		return Layout
	case c != utf8.RuneError && unicode.IsSymbol(c):
		return Symbolic
	}
	return Other
}

// InWord reports whether the class may continue a name or variable.
func (c Class) InWord() bool { return c >= Digit }
