package consult

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// maxIncludes bounds the files of a program, since each may include another twice.
const maxIncludes = 1000

// Directive interprets the goals of a directive.
func (l *Loader) Directive(s parser.Sentence, directive *herbrand.Term) error {
	for _, goal := range parser.Split(directive, ",") {
		var err error
		switch {
		case goal.Is("dynamic", 1), goal.Is("dynamic", 2):
			l.Dynamic, err = appendIndicated(l.Dynamic, s, goal)
		case goal.Is("table", 1):
			l.Tabled, err = appendIndicated(l.Tabled, s, goal)
		case goal.Is("mode", 1):
			err = l.declareModes(s, goal.Arg(0))
		case goal.IsCons():
			err = l.include(s, goal, true)
		case goal.Is("include", 1), goal.Is("consult", 1), goal.Is("ensure_loaded", 1), goal.Is("use_module", 1), goal.Is("use_module", 2):
			err = l.include(s, goal.Arg(0), goal.Text() != "include")
		case changesNoAnswer(goal):
		default:
			l.ignore(s, goal)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// changesNoAnswer also holds for the directives that the parser has obeyed.
func changesNoAnswer(goal *herbrand.Term) bool {
	return goal.Is("op", 3) || goal.Is("module", 2) || goal.Is("style_check", 1) || goal.Is("discontiguous", 1) ||
		goal.Is("multifile", 1) || goal.Is("true", 0) || goal.Is("encoding", 1) && goal.Arg(0).Is("utf8", 0) ||
		goal.Is("set_prolog_flag", 2) && goal.Arg(0).Is("double_quotes", 0)
}

// ignore warns that a goal of a directive is not run.
func (l *Loader) ignore(s parser.Sentence, goal *herbrand.Term) {
	if l.isFirst(goal.Symbol()) {
		l.Warnings = append(l.Warnings, s.Position.Errorf("directives are never run, so %s has no effect", s.Excerpt(goal)))
	}
}

// members returns the members of a list or of a sequence with commas.
func members(t *herbrand.Term) []*herbrand.Term {
	if elements, tail := t.Elements(); tail.IsNil() {
		return elements
	}
	return parser.Split(t, ",")
}

func appendIndicated(symbols []herbrand.Symbol, s parser.Sentence, declaration *herbrand.Term) ([]herbrand.Symbol, error) {
	indicators := declaration.Arg(0)
	if indicators.Is("as", 2) && indicators.Arg(1).Is("incremental", 0) { // nothing changes while a program runs
		indicators = indicators.Arg(0)
	}
	for _, indicator := range members(indicators) {
		symbol, ok := Indicated(indicator)
		if !ok {
			return nil, s.Position.Errorf("%s takes only Name/Arity here, not %s", declaration.Text(), s.Excerpt(indicator))
		}
		symbols = append(symbols, symbol)
	}
	return symbols, nil
}

func (l *Loader) declareModes(s parser.Sentence, declarations *herbrand.Term) error {
	for _, declaration := range members(declarations) {
		modes, valid := make([]herbrand.Mode, declaration.Arity()), declaration.IsCallable()
		for i, arg := range declaration.Args() {
			mode, ok := Mode(arg)
			modes[i], valid = mode, valid && ok
		}
		if !valid {
			return s.Position.Errorf("a mode has + or - for each argument, as in mode(append(+, +, -)), but this is %s", s.Excerpt(declaration))
		}
		if earlier, ok := l.Modes[declaration.Symbol()]; ok && !slices.Equal(earlier, modes) {
			return s.Position.Errorf("%v has another mode already, and a predicate has only one", declaration.Symbol())
		}
		l.Modes[declaration.Symbol()] = modes
	}
	return nil
}

func (l *Loader) include(s parser.Sentence, files *herbrand.Term, once bool) error {
	for _, file := range members(files) {
		if file.Is("library", 1) {
			l.useLibrary(s, file)
			continue
		}
		name, err := l.locate(s, file)
		if err != nil {
			return err
		}
		switch {
		case once && l.loaded[name]:
			continue
		case slices.ContainsFunc(l.reading, func(open string) bool { return path.Clean(open) == name }):
			return s.Position.Errorf("%s includes itself", name)
		case len(l.Texts) == maxIncludes:
			return s.Position.Errorf("the program includes more than the limit of %d files", maxIncludes)
		}
		if err := l.Load(name); err != nil {
			return err
		}
	}
	return nil
}

func (l *Loader) useLibrary(s parser.Sentence, library *herbrand.Term) {
	known := []string{"lists", "apply", "clpfd", "between", "tabling", "aleph"}
	if name := library.Arg(0); name.Kind() != herbrand.KindName || !slices.Contains(known, name.Text()) {
		l.Warnings = append(l.Warnings, s.Position.Errorf("%s is not loaded; only the built-in predicates are there", s.Excerpt(library)))
	}
}

// locate finds the ordinary file that a directive names, from the directive's own folder.
func (l *Loader) locate(s parser.Sentence, file *herbrand.Term) (string, error) {
	var parts []string
	for _, part := range parser.Split(file, "/") {
		if part.Kind() != herbrand.KindName && part.Kind() != herbrand.KindString {
			return "", s.Position.Errorf("%s is not the name of a file; put the name in single quotes", s.Excerpt(file))
		}
		parts = append(parts, part.Text())
	}
	name := path.Join(parts...)
	if !path.IsAbs(name) {
		name = path.Join(path.Dir(s.Position.File), name)
	}
	for _, candidate := range []string{name + ".pl", name} {
		if info, err := fs.Stat(l.fsys, candidate); err == nil && info.Mode().IsRegular() {
			return candidate, nil
		}
	}
	return "", s.Position.Errorf("there is no file %s, with or without .pl", strings.TrimSuffix(name, ".pl"))
}

// IsIdle reports whether a sentence is a directive that a file of examples may
// have, since it adds no clause.
func IsIdle(s parser.Sentence) bool {
	directive, ok := s.Directive()
	return ok && !slices.ContainsFunc(parser.Split(directive, ","), func(goal *herbrand.Term) bool {
		return !changesNoAnswer(goal) && !goal.Is("dynamic", 1) && (!goal.Is("use_module", 1) || !goal.Arg(0).Is("library", 1))
	})
}
