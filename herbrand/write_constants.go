package herbrand

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thicket/thicket/herbrand/lexical"
)

func (w *writer) name(name string) {
	switch {
	case isWord(name):
		w.start(lexical.Small)
	case isSymbolic(name):
		w.start(lexical.Symbolic)
	case name == "[]" || name == "{}" || name == "!" || name == ";":
		w.start(lexical.Solo)
	default:
		w.quoted(name, '\'')
		return
	}
	w.text = append(w.text, name...)
}

func isWord(name string) bool {
	for i, c := range name {
		if class := lexical.Of(c); class != lexical.Small && (i == 0 || !class.InWord()) {
			return false
		}
	}
	return name != ""
}

// isSymbolic leaves out symbols beyond ASCII, on which Prologs differ.
func isSymbolic(name string) bool {
	for _, c := range name {
		if c >= utf8.RuneSelf || lexical.Of(c) != lexical.Symbolic {
			return false
		}
	}
	return name != "" && name != "." && !strings.HasPrefix(name, "/*")
}

func (w *writer) quoted(text string, quote rune) {
	w.punctuation(string(quote))
	for _, c := range text {
		switch {
		case c == quote || c == '\\':
			w.text = append(w.text, '\\', byte(c))
		case c == '\n':
			w.text = append(w.text, `\n`...)
		case c == '\t':
			w.text = append(w.text, `\t`...)
		case unicode.IsPrint(c):
			w.text = utf8.AppendRune(w.text, c)
		default:
			w.text = append(strconv.AppendInt(append(w.text, `\x`...), int64(c), 16), '\\')
		}
	}
	w.text = append(w.text, byte(quote))
}

func (w *writer) number(t *Term) {
	var space [32]byte
	var digits []byte
	switch t.kind {
	case KindInteger:
		digits = strconv.AppendInt(space[:0], t.value, 10)
	case KindFloat:
		digits = appendFloat(space[:0], t.Float())
	default:
		digits = t.BigInt().Append(nil, 10)
	}
	w.start(lexical.Of(rune(digits[0])))
	w.text, w.last = append(w.text, digits...), lexical.Digit
}

// appendFloat appends the shortest digits that give x, always with a fraction.
func appendFloat(text []byte, x float64) []byte {
	switch {
	case math.IsNaN(x):
		return append(text, "1.5NaN"...)
	case math.IsInf(x, 0):
		return append(appendFloat(text, math.Copysign(1, x)), "Inf"...)
	}
	format := byte('f')
	if size := math.Abs(x); size >= 1e15 || 0 < size && size < 1e-4 {
		format = 'e'
	}
	mantissa, exponent, scaled := bytes.Cut(strconv.AppendFloat(nil, x, format, -1, 64), []byte("e"))
	text = append(text, mantissa...)
	if !bytes.ContainsRune(mantissa, '.') {
		text = append(text, ".0"...)
	}
	if scaled {
		text = append(append(text, 'e'), exponent...)
	}
	return text
}
