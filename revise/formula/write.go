package formula

import (
	"fmt"
	"strconv"
	"strings"
)

// Write returns f in infix form, which reads back as f.
func (u *Universe) Write(f Formula) string {
	var text strings.Builder
	u.write(&text, f, Root)
	return text.String()
}

func (u *Universe) write(text *strings.Builder, f Formula, node Node) {
	kind, end := f.Kind(node), f.End(node)
	switch {
	case kind == Leaf:
		if f.Literal(node).Negated() {
			text.WriteByte('!')
		}
		text.WriteString(u.Spell(f.Literal(node).Variable()))
		return
	case end == node+1:
		text.WriteString(strconv.FormatBool(kind.Neutral()))
		return
	}
	bracketed := kind == Or && node != Root
	if bracketed {
		text.WriteByte('(')
	}
	for v := node + 1; v < end; v = f.End(v) {
		if v > node+1 {
			text.WriteString([...]string{Or: " | ", And: " & "}[kind])
		}
		u.write(text, f, v)
	}
	if bracketed {
		text.WriteByte(')')
	}
}

// Spell returns the name of v as a formula has it, in quotes if it needs them.
func (u *Universe) Spell(v Variable) string { return quote(u.Name(v)) }

func quote(name string) string {
	if name != "" && nameLength(name) == len(name) && name != "true" && name != "false" {
		return name
	}
	return strconv.Quote(name)
}

// List returns the names of the members of x for a message, and counts those
// that would make it too long to read.
func (u *Universe) List(x Set) string {
	const shown = 20
	text := u.ListAll(x.First(shown))
	if more := x.Len() - shown; more > 0 {
		return fmt.Sprintf("%s and %d more", text, more)
	}
	return text
}

// ListAll returns the names of all the members of x, as [SplitNames] reads them.
func (u *Universe) ListAll(x Set) string {
	var names []string
	for v := range x.All() {
		names = append(names, u.Spell(v))
	}
	return strings.Join(names, ", ")
}

// Abridge leaves out the middle of a text that is too long for a message.
func Abridge(text string) string {
	const shown = 100 // bytes at each end
	if len(text) <= 3*shown {
		return text
	}
	return strings.ToValidUTF8(text[:shown], "") + " … " + strings.ToValidUTF8(text[len(text)-shown:], "")
}
