// Package bias reads bias.pl: Popper's declarations and constraints, and the
// declarations of the other classes. Nothing in the file is dropped silently:
// it narrows the class, draws a warning, or is an error with its position.
package bias

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/thicket/thicket/corpora/internal/asp"
	"github.com/thicket/thicket/corpora/internal/spelling"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// declarations gives the form of each declaration, which is also its example in messages.
var declarations = [...]struct {
	name    string
	arity   int
	example string
}{
	{"class", 1, "class(linear)"},
	{"head_pred", 2, "head_pred(append, 3)"},
	{"body_pred", 2, "body_pred(parent, 2)"},
	{"type", 2, "type(member, (element, list))"},
	{"direction", 2, "direction(append, (in, in, out))"},
	{"symbols", 1, "symbols([0, s(_)])"},
	{"symbols", 2, "symbols(list, [[], [element|list]])"},
	{"alphabet", 1, `alphabet("ab")`},
	{"max_clauses", 1, "max_clauses(2)"},
	{"max_body", 1, "max_body(2)"},
	{"max_vars", 1, "max_vars(6)"},
	{"max_depth", 1, "max_depth(1)"},
	{"max_build", 1, "max_build(0)"},
	{"max_recursive_calls", 1, "max_recursive_calls(2)"},
	{"enable_recursion", 0, "enable_recursion"},
	{"enable_pi", 0, "enable_pi"},
	{"non_datalog", 0, "non_datalog"},
}

// File is a bias file whose declarations have been derived.
type File struct {
	// Class is the name in class(...), or "popper" if there is none.
	Class    string
	Position herbrand.Position

	rules       asp.Program
	constraints []*asp.Rule
	model       asp.Model
	// defined has the predicate of each fact and rule, in order.
	defined []definition
	// used holds the predicates that have had a say in the class.
	used     map[herbrand.Symbol]bool
	warnings []error
}

type definition struct {
	symbol   herbrand.Symbol
	position herbrand.Position
}

// Read parses a bias and derives its declarations.
func Read(name, text string) (*File, error) {
	f := &File{Class: "popper", Position: herbrand.Position{File: name}, rules: asp.Program{}, used: map[herbrand.Symbol]bool{}}
	if err := parser.NewReader(name, strings.NewReader(text), parser.Bias).Each(f.add); err != nil {
		return nil, err
	}
	if err := f.derive(); err != nil {
		return nil, err
	}
	return f, f.readClass()
}

func (f *File) add(s parser.Sentence) error {
	if s.Term.Is("#show", 1) || s.Term.Is("#show", 0) || s.Term.Is("#defined", 1) {
		return nil
	}
	if s.Term.Is("symbols", 1) || s.Term.Is("symbols", 2) {
		// Its terms are symbols to build with, so neither variables nor + mean what they do to clingo.
		f.model.Add(asp.Fact{Atom: s.Term, Position: s.Position})
		f.defined = append(f.defined, definition{s.Term.Symbol(), s.Position})
		return nil
	}
	r, err := asp.NewRule(s)
	if err != nil {
		return err
	}
	if r.Head == nil {
		f.constraints = append(f.constraints, r)
	}
	f.rules.Add(r)
	for _, symbol := range r.Defines() {
		f.defined = append(f.defined, definition{symbol, s.Position})
	}
	return nil
}

func exampleOf(name string) string {
	for _, d := range declarations {
		if d.name == name {
			return d.example
		}
	}
	return ""
}

func isDeclaration(symbol herbrand.Symbol) bool {
	for _, d := range declarations {
		if d.name == symbol.Name() && d.arity == symbol.Arity() {
			return true
		}
	}
	return false
}

func (f *File) derive() error {
	var wanted []herbrand.Symbol
	for _, d := range declarations {
		wanted = append(wanted, herbrand.NewSymbol(d.name, d.arity))
	}
	strata, err := f.rules.Strata(wanted...)
	if err != nil {
		return err
	}
	for _, stratum := range strata {
		for _, r := range stratum.Rules {
			for _, use := range r.Uses() {
				if f.used[use.Symbol] = true; isVocabulary(use.Symbol) || isInternal(use.Symbol) && f.rules[use.Symbol] == nil {
					return r.Position.Errorf("a declaration cannot depend on %v, which describes the clauses that the declarations allow", use.Symbol)
				}
			}
		}
	}
	return f.model.Derive(strata)
}

func (f *File) readClass() error {
	fact, err := f.only("class")
	if fact.Atom == nil || err != nil {
		return err
	}
	classes := []string{
		"linear", "hereditary", "reductive", "linearly_covering", "linearly_moded",
		"patterns", "efs", "coinit", "monotone_dnf", "popper",
	}
	f.Class, f.Position = parser.Excerpt(fact.Atom.Arg(0), nil), fact.Position
	if !slices.Contains(classes, f.Class) {
		return f.Position.Errorf("there is no class %s%s", f.Class,
			cmp.Or(spelling.Hint(f.Class, classes...), "; the classes are "+strings.Join(classes, ", ")))
	}
	if f.Class != "popper" && f.constraints != nil {
		return f.constraints[0].Position.Errorf("constraints narrow only Popper's space, not the class %s", f.Class)
	}
	return nil
}

// facts returns the declarations of one kind, which thereby count as used.
func (f *File) facts(name string, arity int) []asp.Fact {
	symbol := herbrand.NewSymbol(name, arity)
	f.used[symbol] = true
	return f.model.Facts(symbol)
}

// only returns the declaration name(Value), whose Atom is nil if there is none.
func (f *File) only(name string) (asp.Fact, error) {
	switch facts := f.facts(name, 1); len(facts) {
	case 0:
		return asp.Fact{}, nil
	case 1:
		return facts[0], nil
	default:
		return asp.Fact{}, facts[1].Position.Errorf("%s disagrees with %s on line %d", show(facts[1].Atom), show(facts[0].Atom), facts[0].Position.Line)
	}
}

// show writes a term for a message, with tuples as a bias has them.
func show(t *herbrand.Term) string {
	return strings.ReplaceAll(parser.Excerpt(t, nil), "'"+parser.Tuple+"'(", "(")
}

func malformed(fact asp.Fact, reason string) error {
	return fact.Position.Errorf("%s: %s, as in %s", show(fact.Atom), reason, exampleOf(fact.Atom.Text()))
}

func (f *File) warn(at herbrand.Position, format string, args ...any) {
	f.warnings = append(f.warnings, at.Errorf(format, args...))
}

// Warnings returns the warnings, once the class has been built. The last of them
// are about the parts of the file that had no say in it.
func (f *File) Warnings() []error {
	warnings := slices.Clone(f.warnings)
	for symbol, at := range f.unused() {
		if isDeclaration(symbol) {
			warnings = append(warnings, at.Errorf("%v has no meaning in the class %s", symbol, f.Class))
		} else {
			warnings = append(warnings, at.Errorf("nothing uses %v%s", symbol, declarationHint(symbol)))
		}
	}
	return warnings
}

// Explain adds to an error the misspelt declarations that may have caused it.
func (f *File) Explain(err error) error {
	for symbol, at := range f.unused() {
		if hint := declarationHint(symbol); hint != "" && !isDeclaration(symbol) {
			err = errors.Join(err, at.Errorf("%v is no declaration%s", symbol, hint))
		}
	}
	return err
}

func declarationHint(symbol herbrand.Symbol) string {
	if example := exampleOf(symbol.Name()); example != "" {
		return "; did you mean the form " + example + "?"
	}
	var names []string
	for _, d := range declarations {
		names = append(names, d.name)
	}
	return spelling.Hint(symbol.Name(), names...)
}

// unused yields the predicates that nothing has used so far, in the file's order.
func (f *File) unused() iter.Seq2[herbrand.Symbol, herbrand.Position] {
	return func(yield func(herbrand.Symbol, herbrand.Position) bool) {
		seen := maps.Clone(f.used)
		for _, d := range f.defined {
			if !seen[d.symbol] && !yield(d.symbol, d.position) {
				return
			}
			seen[d.symbol] = true
		}
	}
}
