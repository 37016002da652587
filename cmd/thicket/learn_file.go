package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/library"
	"github.com/thicket/thicket/thickness/definite"
)

// maxCopiedClauses is how long a background may be and still be copied into the
// output. A longer one is loaded from its file, so that the program stays in view.
const maxCopiedClauses = 200

// printProgramFile prints what learn found as a Prolog file.
func (s *session) printProgramFile(task *corpora.Task, end *ending, bare bool) error {
	if end.Status != endedOK && len(end.program) == 0 {
		return nil
	}
	clauses, isProlog := definite.Clauses(end.program)
	rules := end.Program
	if isProlog && task.OverClauses() {
		preamble, err := preambleOf(task, clauses, bare)
		if err != nil {
			return err
		}
		s.printf("%s", preamble)
		rules = names(byPredicate(clauses))
	}
	s.comment(task.Name + ": class " + end.class.String())
	s.comment(end.headline())
	for _, rule := range rules {
		s.printf("%s\n", rule)
	}
	if end.Test != nil {
		s.printf("\n%s", end.Test.table("% "))
	}
	return nil
}

// comment keeps its text a comment even if a file name in it holds a line break.
func (s *session) comment(text string) {
	s.printf("%% %s\n", strings.NewReplacer("\n", "\n% ", "\r", "\n% ").Replace(text))
}

// preambleOf returns what SWI-Prolog needs before the learned clauses: directives,
// and the background that they call.
func preambleOf(task *corpora.Task, learned []herbrand.Clause, bare bool) (string, error) {
	if len(learned) == 0 {
		if len(task.Examples) == 0 {
			return "", nil
		}
		return fmt.Sprintf(":- dynamic(%v).\n\n", task.Examples[0].Object.Symbol()), nil
	}
	background, err := library.Load(task.Background)
	if err != nil {
		return "", err
	}
	program, own := background.With(learned), predicatesOf(learned)
	reached, err := program.Reachable(own...)
	if err != nil {
		return "", err
	}
	used := predicatesOf(reached)
	needed := slices.DeleteFunc(slices.Clone(task.Background), func(c herbrand.Clause) bool { return bare || !slices.Contains(used, c.Head.Symbol()) })
	tabled := slices.DeleteFunc(program.NeedTables(), func(p herbrand.Symbol) bool { return !slices.Contains(used, p) })
	shared := slices.DeleteFunc(predicatesOf(needed), func(p herbrand.Symbol) bool { return !slices.Contains(own, p) })

	var text strings.Builder
	// Another file's predicates cannot safely be tabled or extended from this one.
	apart := len(shared) == 0 && !slices.ContainsFunc(tabled, func(p herbrand.Symbol) bool { return !slices.Contains(own, p) })
	load := len(needed) > maxCopiedClauses && task.BackgroundFile != "" && apart
	if load {
		needed = nil
	}
	writeDirectives(&text, slices.Concat(needed, learned))
	if load {
		path, err := filepath.Abs(task.BackgroundFile)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&text, ":- ensure_loaded(%v).\n", herbrand.Name(filepath.ToSlash(path)))
	}
	for _, predicate := range shared {
		fmt.Fprintf(&text, ":- discontiguous(%v).\n", predicate)
	}
	for _, predicate := range tabled {
		fmt.Fprintf(&text, ":- table %v.\n", predicate)
	}
	if len(needed) > 0 {
		fmt.Fprintf(&text, "%% Background\n%s\n", strings.Join(names(byPredicate(needed)), "\n"))
	}
	if text.Len() > 0 {
		text.WriteString("\n")
	}
	return text.String(), nil
}

// writeDirectives writes those that let the clauses load without a complaint.
func writeDirectives(text *strings.Builder, clauses []herbrand.Clause) {
	var unicode, constraints, singletons bool
	for _, clause := range clauses {
		unicode = unicode || strings.ContainsFunc(clause.String(), func(r rune) bool { return r >= utf8.RuneSelf })
		occurrences := make([]int, clause.CountVariables())
		for t := range herbrand.List(clause.Atoms()...).Subterms() {
			if t.IsVar() {
				occurrences[t.Index()]++
			}
			constraints = constraints || t.Arity() == 2 && strings.HasPrefix(t.Text(), "#")
		}
		singletons = singletons || slices.Contains(occurrences, 1)
	}
	if unicode {
		text.WriteString(":- encoding(utf8).\n")
	}
	if constraints {
		text.WriteString(":- use_module(library(clpfd)).\n")
	}
	if singletons {
		text.WriteString(":- style_check(-singleton).\n")
	}
}

// predicatesOf returns the predicates that the clauses define, in order of appearance.
func predicatesOf(clauses []herbrand.Clause) []herbrand.Symbol {
	var predicates []herbrand.Symbol
	for _, clause := range clauses {
		if !slices.Contains(predicates, clause.Head.Symbol()) {
			predicates = append(predicates, clause.Head.Symbol())
		}
	}
	return predicates
}

// byPredicate brings each predicate's clauses together, in their order.
func byPredicate(clauses []herbrand.Clause) []herbrand.Clause {
	predicates := predicatesOf(clauses)
	return slices.SortedStableFunc(slices.Values(clauses), func(a, b herbrand.Clause) int {
		return slices.Index(predicates, a.Head.Symbol()) - slices.Index(predicates, b.Head.Symbol())
	})
}
