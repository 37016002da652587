package aleph

import (
	"maps"
	"slices"
	"strings"

	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/corpora/internal/spelling"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

func (f *File) addMode(s parser.Sentence, goal *herbrand.Term) error {
	malformed := func(reason string) error {
		return s.Position.Errorf("%s is malformed: %s, as in %s(*, load(+car, #shape, -int))", s.Excerpt(goal), reason, goal.Text())
	}
	if goal.Arity() != 2 {
		return malformed("a mode has a recall and a literal")
	}
	recall, literal := goal.Arg(0), goal.Arg(1)
	switch _, isPlace := roleOf(literal); {
	case !recall.Is("*", 0) && (recall.Kind() != herbrand.KindInteger || recall.Int() < 1):
		return malformed("the recall is * or a whole number from 1")
	case !literal.IsCallable() || isPlace || literal.Size() > consult.MaxArity:
		return malformed("the literal is a predicate with its arguments")
	case !literal.Ground():
		return malformed("an argument is +type, -type, #type or a constant, and never a variable")
	case recall.IsNumber():
		f.leaveUnused(s, "recall")
	}
	mode := space.Mode{Position: s.Position}
	mode.Atom = abstract(literal, &mode.Places)
	if goal.Text() != "modeb" {
		f.heads = appendNew(f.heads, mode)
	}
	if goal.Text() != "modeh" {
		f.body = appendNew(f.body, mode)
	}
	return nil
}

func roleOf(t *herbrand.Term) (space.Role, bool) {
	switch {
	case t.Is("+", 1):
		return space.Input, true
	case t.Is("-", 1):
		return space.Output, true
	}
	return space.Constant, t.Is("#", 1)
}

// abstract puts a variable at each place of a mode, and appends the place.
func abstract(t *herbrand.Term, places *[]space.Place) *herbrand.Term {
	if role, ok := roleOf(t); ok {
		*places = append(*places, space.Place{Type: definite.Type(t.Arg(0).String()), Role: role})
		return herbrand.Var(len(*places) - 1)
	}
	if t.Arity() == 0 {
		return t
	}
	args := make([]*herbrand.Term, t.Arity())
	for i, arg := range t.Args() {
		args[i] = abstract(arg, places)
	}
	return herbrand.Apply(t.Symbol(), args...)
}

func appendNew(modes []space.Mode, mode space.Mode) []space.Mode {
	if slices.ContainsFunc(modes, func(m space.Mode) bool { return m.Atom.Equal(mode.Atom) && slices.Equal(m.Places, mode.Places) }) {
		return modes
	}
	return append(modes, mode)
}

// Bias completes a bias. The limits that are set already override the file's.
func (f *File) Bias(b *space.Bias) error {
	b.Dialect = space.Aleph
	if !b.MaxBody.IsSet() {
		b.MaxBody = f.maxBody
	}
	if !b.MaxDepth.IsSet() {
		b.MaxDepth = f.maxDepth
	}
	if f.heads == nil {
		return herbrand.Position{File: f.name}.Errorf("this is no Aleph task: it has no directive modeh or mode. " +
			"A task in Popper's layout is named by its folder")
	}
	target := f.heads[0].Atom.Symbol()
	if f.determinations != nil {
		target = f.determinations[0].target
	}
	b.Heads = slices.DeleteFunc(slices.Clone(f.heads), func(m space.Mode) bool { return m.Atom.Symbol() != target })
	switch {
	case len(b.Heads) == 0:
		return f.determinations[0].position.Errorf("the first determination makes %v the target, but that has no modeh", target)
	case target.Name() == "false":
		return b.Heads[0].Position.Errorf("learning constraints, with the head false, is not supported")
	}
	b.Body = f.admitted(target)
	b.Recursion = slices.ContainsFunc(b.Body, func(m space.Mode) bool { return m.Atom.Symbol() == target })
	if f.unused != nil {
		f.warn(f.unusedAt, "unused, since they steer only Aleph's own search: %s", strings.Join(f.unused, ", "))
	}
	for _, name := range slices.Sorted(maps.Keys(f.bounds)) {
		b.Constraints = append(b.Constraints, f.bounds[name])
	}
	return f.addBackground(b)
}

// admitted returns the body modes that a determination admits for the target.
func (f *File) admitted(target herbrand.Symbol) []space.Mode {
	if f.determinations == nil && f.body != nil {
		f.warn(f.body[0].Position, "there is no determination, with which Aleph learns nothing; every modeb is admitted")
		return f.body
	}
	var admitted []space.Mode
	var without []string
	for _, mode := range f.body {
		symbol := mode.Atom.Symbol()
		if slices.ContainsFunc(f.determinations, func(d determination) bool { return d.target == target && d.called == symbol }) {
			admitted = append(admitted, mode)
		} else if symbol != target && !slices.Contains(without, symbol.String()) {
			without = append(without, symbol.String())
		}
	}
	if without != nil {
		f.warn(f.determinations[0].position, "no determination lets %v call %s", target, spelling.List(without))
	}
	for _, d := range f.determinations {
		if d.target == target && !slices.ContainsFunc(admitted, func(m space.Mode) bool { return m.Atom.Symbol() == d.called }) {
			f.warn(d.position, "%v has no modeb, so no clause calls it%s", d.called, spelling.Hint(d.called.String(), without...))
		}
	}
	return admitted
}
