package formula

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
)

// MaxText bounds the bytes of a theory, which is held in memory whole. A formula
// with a million variables takes about 12 MiB.
const MaxText = 128 << 20

// Theory is a formula as its author wrote it: in infix form, or as propositional
// clauses.
type Theory struct {
	Formula Formula
	// Head is the atom that the clauses define, or nil for the infix form.
	Head *herbrand.Term

	universe *Universe
	source   scanner
	clauses  []herbrand.Clause
}

// Read reads a theory in either form. The file's name is for errors, which have a position.
func (u *Universe) Read(ctx context.Context, file string, input io.Reader) (*Theory, error) {
	var text strings.Builder
	_, err := io.Copy(&text, io.LimitReader(parser.Decode(input), MaxText+1))
	if err == nil && text.Len() > MaxText {
		err = fmt.Errorf("the file is larger than %d MiB, the limit", MaxText>>20)
	}
	if err != nil {
		return nil, herbrand.Position{File: file}.Errorf("%w", err)
	}
	t := &Theory{universe: u, source: scanner{file: file, text: text.String()}}
	if startsClause(t.source) {
		err = t.readClauses(ctx)
	} else {
		t.Formula, err = u.parseInfix(ctx, t.source)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// startsClause tells the two forms apart. None of these beginnings is infix.
func startsClause(s scanner) bool {
	// An atom that is an operator in Prolog, such as table, may stand in brackets.
	after := func(bracket lexer.TokenType) lexer.Token {
		token, _ := s.Next() // an error is met again, and reported, by the parser
		if token.Type == bracket {
			token, _ = s.Next()
		}
		return token
	}
	first, second := after('('), after(')')
	if first.Type == wordToken {
		return second.Type == ':' || second.Type == '.' || second.Type == '('
	}
	return first.Type == ':' || first.Type == '\'' || first.Type == '/'
}

// Position returns where v occurs for the nth time, counting from 1. For clauses
// it is the start of the clause.
func (t *Theory) Position(v Variable, nth int) herbrand.Position {
	name, at := t.universe.Name(v), herbrand.Position{File: t.source.file}
	if t.Head != nil {
		u := t.unfolder(t.clauses)
		u.meet = func(met Variable, clause herbrand.Position) {
			if met == v {
				if nth--; nth == 0 {
					at = clause
				}
			}
		}
		_, _ = u.unfold(t.Head) // it succeeded when the theory was read
		return at
	}
	for s := t.source; ; {
		token, err := s.Next()
		if err != nil || token.EOF() {
			return at
		}
		if token.Value == name && (token.Type == wordToken || token.Type == quotedToken) {
			if nth--; nth == 0 {
				return s.position(token.Pos.Offset)
			}
		}
	}
}

// Universe returns the universe that t was read into.
func (t *Theory) Universe() *Universe { return t.universe }

// Lines writes f in the form of t: as one line of infix, or a line for each clause.
func (t *Theory) Lines(f Formula) []string {
	if t.Head == nil {
		return []string{t.universe.Write(f)}
	}
	var lines []string
	for _, clause := range t.Clauses(f) {
		lines = append(lines, clause.String())
	}
	return lines
}

// Clauses returns clauses that define t.Head, which must not be nil, as f. If f
// only lacks variables of t, they are the clauses of t without those variables, so
// its intermediate atoms stay. Otherwise there is a clause for each disjunct of f.
func (t *Theory) Clauses(f Formula) []herbrand.Clause {
	if f.Equal(Constant(false)) { // Prolog takes an atom with no clause for a mistake
		return []herbrand.Clause{{Head: t.Head, Body: []*herbrand.Term{herbrand.Name("fail")}}}
	}
	pruned := t.pruned(f.Variables())
	if g, err := t.unfolder(pruned).unfold(t.Head); err == nil && g.Equal(f) {
		return pruned
	}
	var clauses []herbrand.Clause
	for disjunct := range f.Operands(Or) {
		clauses = append(clauses, t.clause(disjunct))
	}
	return clauses
}

// Disjuncts writes a line for each disjunct of f, in the form of t.
func (t *Theory) Disjuncts(f Formula) (lines []string) {
	for disjunct := range f.Operands(Or) {
		if t.Head == nil {
			lines = append(lines, t.universe.Write(disjunct))
		} else {
			lines = append(lines, t.clause(disjunct).String())
		}
	}
	return lines
}

func (t *Theory) clause(body Formula) herbrand.Clause {
	clause := herbrand.Clause{Head: t.Head}
	for conjunct := range body.Operands(And) {
		clause.Body = append(clause.Body, t.goal(conjunct))
	}
	return clause
}

// goal returns f, which is not constant, as a Prolog goal.
func (t *Theory) goal(f Formula) *herbrand.Term {
	kind := f.Kind(Root)
	if kind == Leaf {
		atom := herbrand.Name(t.universe.Name(f.Literal(Root).Variable()))
		if f.Literal(Root).Negated() {
			return herbrand.Compound(`\+`, atom)
		}
		return atom
	}
	var goals []*herbrand.Term
	for operand := range f.Operands(kind) {
		goals = append(goals, t.goal(operand))
	}
	return chain([...]string{Or: ";", And: ","}[kind], goals)
}

// chain joins one or more goals with an operator.
func chain(operator string, goals []*herbrand.Term) *herbrand.Term {
	joined := goals[len(goals)-1]
	for _, goal := range slices.Backward(goals[:len(goals)-1]) {
		joined = herbrand.Compound(operator, goal, joined)
	}
	return joined
}
