// Package consult reads program files. It never executes a directive: it
// interprets those that declare something, and warns about the rest.
package consult

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// Loader gathers a program from one or more files.
type Loader struct {
	Clauses []herbrand.Clause
	// Modes holds the declarations :- mode(append(+, +, -)).
	Modes herbrand.Modes
	// Dynamic and Tabled hold the predicates so declared.
	Dynamic, Tabled []herbrand.Symbol
	// Texts holds the contents of each file read.
	Texts    []string
	Warnings []error
	// Claim, if not nil, sees each sentence first, and keeps those it returns true for.
	Claim func(parser.Sentence) (bool, error)

	fsys    fs.FS
	syntax  *parser.Reader
	reading []string // the file being read, after those that include it
	loaded  map[string]bool
	warned  map[herbrand.Symbol]bool
}

// NewLoader returns a loader for files of the given dialect.
func NewLoader(fsys fs.FS, dialect parser.Dialect) *Loader {
	return &Loader{
		Modes: herbrand.Modes{}, fsys: fsys, syntax: parser.NewReader("", strings.NewReader(""), dialect),
		loaded: map[string]bool{}, warned: map[herbrand.Symbol]bool{},
	}
}

// Syntax returns a reader that has the operators declared so far.
func (l *Loader) Syntax() *parser.Reader { return l.syntax }

// Load reads a file and those that it includes.
func (l *Loader) Load(name string) error {
	text, err := Text(l.fsys, name)
	if err != nil {
		return err
	}
	l.Texts, l.reading, l.loaded[path.Clean(name)] = append(l.Texts, text), append(l.reading, name), true
	defer func() { l.reading = l.reading[:len(l.reading)-1] }()
	var branches conditional
	for reader := l.syntax.Include(name, strings.NewReader(text)); ; {
		l.Clauses = Reserve(l.Clauses, reader.Offset(), len(text))
		if l.Claim == nil && !branches.skipping() {
			if fact, position := reader.Fact(); fact != nil {
				if fact.Is("end_of_file", 0) { // as in every Prolog
					return branches.finish()
				}
				l.Clauses = append(l.Clauses, herbrand.Clause{Head: fact, Position: position})
				continue
			}
		}
		s, err := reader.Next()
		if err == nil {
			err = l.add(s, &branches)
		} else if errors.Is(err, io.EOF) {
			return branches.finish()
		}
		if err != nil {
			return err
		}
	}
}

func (l *Loader) add(s parser.Sentence, branches *conditional) error {
	goal, isDirective := s.Directive()
	if isDirective && isConditional(goal) {
		return branches.step(l, s, goal)
	}
	if branches.skipping() {
		return nil
	}
	if l.Claim != nil {
		if claimed, err := l.Claim(s); claimed || err != nil {
			return err
		}
	}
	if isDirective {
		return l.Directive(s, goal)
	}
	clause, err := l.clause(s)
	l.Clauses = append(l.Clauses, clause)
	return err
}

// clause returns a sentence as a clause, and warns if its name has a hyphen.
func (l *Loader) clause(s parser.Sentence) (herbrand.Clause, error) {
	clause, err := s.Clause()
	if err == nil && clause.Head.Is("-", 2) && l.isFirst(clause.Head.Symbol()) {
		l.Warnings = append(l.Warnings, s.Position.Errorf(
			"%s defines (-)/2, which is probably not meant: a name with a hyphen needs single quotes", s.Excerpt(clause.Head)))
	}
	return clause, err
}

// isFirst keeps a slip that recurs on every line to one warning.
func (l *Loader) isFirst(symbol herbrand.Symbol) bool {
	first := !l.warned[symbol]
	l.warned[symbol] = true
	return first
}

// Defined returns the predicates that have clauses, in order of appearance.
func (l *Loader) Defined() []herbrand.Symbol {
	var symbols []herbrand.Symbol
	seen := map[herbrand.Symbol]bool{}
	var last herbrand.Symbol
	for i := range l.Clauses {
		if symbol := l.Clauses[i].Head.Symbol(); symbol != last && !seen[symbol] {
			symbols, seen[symbol] = append(symbols, symbol), true
		}
		last = l.Clauses[i].Head.Symbol()
	}
	return symbols
}

// Background returns the clauses, with one that fails for each dynamic predicate
// that has no other, so that calling it is no error.
func (l *Loader) Background() []herbrand.Clause {
	if len(l.Dynamic) == 0 {
		return l.Clauses
	}
	clauses, defined := slices.Clip(l.Clauses), l.Defined()
	for _, symbol := range l.Dynamic {
		if !slices.Contains(defined, symbol) {
			defined = append(defined, symbol)
			clauses = append(clauses, herbrand.Clause{Head: symbol.MostGeneral(), Body: []*herbrand.Term{herbrand.Name("fail")}})
		}
	}
	return clauses
}

// MaxArity bounds a declared arity, for which that many variables are made.
const MaxArity = 1000

// Symbol returns name/arity, if the two terms are a name and an arity.
func Symbol(name, arity *herbrand.Term) (herbrand.Symbol, bool) {
	if name.Kind() != herbrand.KindName || arity.Kind() != herbrand.KindInteger || arity.Int() < 0 || arity.Int() > MaxArity {
		return herbrand.Symbol{}, false
	}
	return herbrand.NewSymbol(name.Text(), int(arity.Int())), true
}

// Indicated returns the symbol that a term Name/Arity stands for.
func Indicated(t *herbrand.Term) (herbrand.Symbol, bool) {
	if !t.Is("/", 2) {
		return herbrand.Symbol{}, false
	}
	return Symbol(t.Arg(0), t.Arg(1))
}

// Mode returns the mode that in, out, + or - stands for.
func Mode(t *herbrand.Term) (herbrand.Mode, bool) {
	if t.Is("in", 0) || t.Is("+", 0) {
		return herbrand.In, true
	}
	return herbrand.Out, t.Is("out", 0) || t.Is("-", 0)
}
