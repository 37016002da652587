package eval

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/thicket/thicket/herbrand"
)

// A conversion makes a constant of a text, or returns nil if it cannot.
type conversion func(text string) *herbrand.Term

func (b builtinTable) addText() {
	numberOrName := func(text string) *herbrand.Term {
		if n := readNumber(text); n != nil {
			return n
		}
		return herbrand.Name(text)
	}
	// Each relates two forms of one text, and converts from whichever is bound.
	for name, forms := range map[string][2]conversion{
		"atom_codes":   {herbrand.Name, codes},
		"atom_chars":   {herbrand.Name, characters},
		"atom_string":  {herbrand.Name, herbrand.String},
		"string_codes": {herbrand.String, codes},
		"string_chars": {herbrand.String, characters},
		"number_codes": {readNumber, codes},
		"number_chars": {readNumber, characters},
		"name":         {numberOrName, codes},
		"atom_number":  {herbrand.Name, readNumber},
	} {
		b.add(name, 2, procedural, func(m *Machine, args []value) bool {
			from, to := 0, 1
			if args[0].term.IsVar() {
				from, to = 1, 0
			}
			text, ok := m.text(args[from], from == 1)
			return ok && m.unifyText(args[to], forms[to], text)
		})
	}
	length := func(m *Machine, args []value) bool {
		text, ok := m.text(args[0], false)
		return ok && m.unify(args[1], m.integer(utf8.RuneCountInString(text)))
	}
	b.add("atom_length", 2, procedural, length)
	b.add("string_length", 2, procedural, length)
	b.add("$join", 3, procedural, join)
}

// text returns the characters of a constant or, if spelled, of a list of codes or characters.
func (m *Machine) text(v value, spelled bool) (string, bool) {
	switch t := v.term; {
	case spelled && (t.IsCons() || t.IsNil()):
		return m.spelledText(v)
	case !isAtomic(t):
		return "", m.mistyped("a constant", v)
	case t.IsNumber():
		return t.String(), m.spend(numberOf(t).words())
	}
	return v.term.Text(), m.spend(len(v.term.Text()) / cheapPerStep)
}

func (m *Machine) spelledText(list value) (string, bool) {
	elements, ok := m.elements(list)
	var text strings.Builder
	for _, element := range elements {
		switch t := element.term; {
		case t.Kind() == herbrand.KindInteger && t.Int() >= 0 && t.Int() <= utf8.MaxRune:
			text.WriteRune(rune(t.Int()))
		case t.Kind() == herbrand.KindName && utf8.RuneCountInString(t.Text()) == 1:
			text.WriteString(t.Text())
		default:
			return "", m.mistyped("a character", element)
		}
	}
	return text.String(), ok
}

func (m *Machine) unifyText(v value, convert conversion, text string) bool {
	if !m.afford(2*int64(len(text))) || !m.spend(len(text)) {
		return false
	}
	t := convert(text)
	if t == nil {
		return false
	}
	m.built += int64(len(text) + nodeBytes*t.Size())
	return m.unify(v, ground(t))
}

// join is atomic_list_concat/3 with its list and separator bound.
func join(m *Machine, args []value) bool {
	parts, _ := m.elements(args[0])
	separator, _ := m.text(args[1], false)
	texts, length := make([]string, len(parts)), 0
	for i, part := range parts {
		texts[i], _ = m.text(part, false)
		length += len(texts[i]) + len(separator)
	}
	return m.err == nil && m.afford(int64(length)) && m.unifyText(args[2], herbrand.Name, strings.Join(texts, separator))
}

func codes(text string) *herbrand.Term {
	return spell(text, func(r rune) *herbrand.Term { return herbrand.Int(int64(r)) })
}

func characters(text string) *herbrand.Term {
	return spell(text, func(r rune) *herbrand.Term { return herbrand.Name(string(r)) })
}

func spell(text string, letter func(rune) *herbrand.Term) *herbrand.Term {
	var letters []*herbrand.Term
	for _, r := range text {
		letters = append(letters, letter(r))
	}
	return herbrand.List(letters...)
}

var decimal = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+]?\d+(\.\d+)?([eE][-+]?\d+)?$`) })

// readNumber reads an integer or float in decimal notation.
func readNumber(text string) *herbrand.Term {
	if !decimal().MatchString(text) {
		return nil
	}
	if n, ok := new(big.Int).SetString(text, 10); ok {
		return herbrand.BigInt(n)
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil {
		return herbrand.Float(x)
	}
	return nil
}
