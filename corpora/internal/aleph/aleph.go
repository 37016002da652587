// Package aleph reads a task for Aleph: its modes, determinations and settings,
// its background and, in the single-file form, its examples.
package aleph

import (
	"path"
	"slices"
	"strings"

	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/corpora/internal/spelling"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

// File is a .b file or a single-file task, with the files that it includes.
type File struct {
	*consult.Loader
	name    string
	example func(s parser.Sentence, label bool) error

	heads, body       []space.Mode
	determinations    []determination
	maxBody, maxDepth definite.Limit
	// bounds holds the settings that are constraints, by name.
	bounds map[string]space.Constraint
	// unused names the settings that only steer Aleph's own search.
	unused   []string
	unusedAt herbrand.Position

	// section is bg, in_pos or in_neg between begin_ and end_, and otherwise empty.
	section   string
	sectionAt herbrand.Position
}

// determination lets clauses for a target call a predicate.
type determination struct {
	target, called herbrand.Symbol
	position       herbrand.Position
}

// Read reads a file from disk, and calls example on each atom between
// begin_in_pos and end_in_pos, or begin_in_neg and end_in_neg.
func Read(name string, example func(s parser.Sentence, label bool) error) (*File, error) {
	f := &File{Loader: consult.NewLoader(consult.Disk{}, parser.Aleph), name: name, example: example, bounds: map[string]space.Constraint{}}
	f.Claim = f.claim
	if err := f.Load(name); err != nil {
		return nil, err
	}
	if strings.HasPrefix(f.section, "in_") {
		f.warn(f.sectionAt, "there is no end_%s, so the examples run to the end of the file", f.section)
	}
	return f, nil
}

func (f *File) warn(at herbrand.Position, format string, args ...any) {
	f.Warnings = append(f.Warnings, at.Errorf(format, args...))
}

func (f *File) claim(s parser.Sentence) (bool, error) {
	directive, ok := s.Directive()
	switch {
	case !ok && strings.HasPrefix(f.section, "in_"):
		return true, f.example(s, f.section == "in_pos")
	case !ok && (s.Term.Is("modeh", 2) || s.Term.Is("modeb", 2) || s.Term.Is("determination", 2)):
		return true, s.Position.Errorf("%s is a directive, so :- must come before it", s.Term.Text())
	case !ok:
		return false, nil
	}
	for _, goal := range parser.Split(directive, ",") {
		if err := f.directive(s, goal); err != nil {
			return true, err
		}
	}
	return true, nil
}

func (f *File) directive(s parser.Sentence, goal *herbrand.Term) error {
	if loadsAleph(goal) {
		return nil
	}
	if !goal.IsCallable() {
		return f.Directive(s, goal)
	}
	switch name := goal.Text(); name {
	case "modeh", "modeb", "mode":
		if name != "mode" || goal.Arity() != 1 {
			return f.addMode(s, goal)
		}
	case "determination":
		return f.addDetermination(s, goal)
	case "set", "aleph_set":
		return f.set(s, goal)
	case "begin_bg", "begin_in_pos", "begin_in_neg":
		f.section, f.sectionAt = strings.TrimPrefix(name, "begin_"), s.Position
	case "end_bg", "end_in_pos", "end_in_neg":
		f.section = ""
	case "lazy_evaluate":
		f.warn(s.Position, "%s can make constants that no call gives, so the target may lie outside the class", s.Excerpt(goal))
	case "commutative", "symmetric", "positive_only", "abducible", "model", "noset":
		f.leaveUnused(s, name)
	case "aleph", "aleph_read_all", "read_all", "induce":
	default:
		if hint := spelling.Hint(name, "modeh", "modeb", "determination", "aleph_set", "begin_in_pos", "begin_in_neg", "end_in_pos", "end_in_neg"); hint != "" {
			return s.Position.Errorf("there is no directive %v%s", goal.Symbol(), hint)
		}
		return f.Directive(s, goal)
	}
	return nil
}

// loadsAleph reports whether a goal is such as consult('../aleph.pl') or [aleph].
func loadsAleph(goal *herbrand.Term) bool {
	if !goal.Is("consult", 1) && !goal.Is("ensure_loaded", 1) && !goal.Is("use_module", 1) && (!goal.IsCons() || !goal.Arg(1).IsNil()) {
		return false
	}
	file := goal.Arg(0)
	return file.Kind() == herbrand.KindName && strings.TrimSuffix(path.Base(file.Text()), ".pl") == "aleph"
}

func (f *File) leaveUnused(s parser.Sentence, setting string) {
	if f.unused == nil {
		f.unusedAt = s.Position
	}
	if !slices.Contains(f.unused, setting) {
		f.unused = append(f.unused, setting)
	}
}

func (f *File) set(s parser.Sentence, goal *herbrand.Term) error {
	if goal.Arity() != 2 || goal.Arg(0).Kind() != herbrand.KindName {
		f.warn(s.Position, "%s has no effect: a setting has a name and a value, as in set(i, 2)", s.Excerpt(goal))
		return nil
	}
	switch name, value := goal.Arg(0).Text(), goal.Arg(1); name {
	case "clauselength", "i":
		limit := int64(definite.Infinite) + 1
		if value.Kind() == herbrand.KindInteger && value.Int() >= 1 {
			limit = min(limit, value.Int())
		} else if !value.Is("inf", 0) {
			return s.Position.Errorf("%s: %s is a whole number from 1, or inf", s.Excerpt(goal), name)
		}
		if name == "i" {
			f.maxDepth = definite.AtMost(int(limit))
		} else {
			f.maxBody = definite.AtMost(int(limit - 1))
		}
	case "language", "newvars":
		if delete(f.bounds, name); value.Kind() == herbrand.KindInteger {
			measure := localVariables
			if name == "language" {
				measure = mostOccurrences
			}
			f.bounds[name] = clauseBound(measure, value.Int(), s.Position)
		} else if !value.Is("inf", 0) {
			return s.Position.Errorf("%s: %s is a whole number, or inf", s.Excerpt(goal), name)
		}
	case "noise":
		if !value.Equal(herbrand.Int(0)) {
			f.warn(s.Position, "%s has no effect: a program must be right on every example", s.Excerpt(goal))
		}
	default:
		if hint := spelling.Hint(name, "clauselength"); hint != "" && name != "clauselength_distribution" {
			f.warn(s.Position, "there is no setting %s%s", name, hint)
			return nil
		}
		f.leaveUnused(s, name)
	}
	return nil
}

func (f *File) addDetermination(s parser.Sentence, goal *herbrand.Term) error {
	if goal.Arity() == 2 {
		target, isTarget := consult.Indicated(goal.Arg(0))
		if called, ok := consult.Indicated(goal.Arg(1)); ok && isTarget {
			f.determinations = append(f.determinations, determination{target, called, s.Position})
			return nil
		}
	}
	return s.Position.Errorf("%s is malformed; write it as in determination(eastbound/1, has_car/2)", s.Excerpt(goal))
}
