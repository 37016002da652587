package formula

import (
	"cmp"
	"context"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// MaxDepth bounds the nesting of a formula, in brackets or in clauses that call
// clauses. Walking a formula that deep takes some tens of megabytes of stack.
const MaxDepth = 200_000

// stretchLength is the number of tokens that participle holds at a time. It keeps
// all that it is given, which for a million variables would be 250 MB.
const stretchLength = 256

// stretch is participle's grammar: a run of tokens that an infixParser consumes.
type stretch struct {
	Parsed parsed `parser:"@@"`
}

type parsed any

// infixParser reads
//
//	formula = term {"|" term}
//	term    = factor {"&" factor}
//	factor  = {"!"} (name | "true" | "false" | "(" formula ")")
//
// It keeps the open brackets on a stack of its own, so it can pause between any
// two tokens. It writes every gate of the grammar, to be simplified afterwards.
type infixParser struct {
	scanner
	universe *Universe
	left     int  // tokens until the end of this stretch
	ended    bool // the scanner has reached the end of the text

	cells        []cell
	groups       []group
	negated      bool // the next factor stands under an odd number of "!"
	afterOperand bool
}

// group is the whole formula, or a bracket that is still open.
type group struct {
	formula, term Node
	offset        int32
	negated       bool
}

// Parse reads a formula in infix form: names, true, false, !, &, | and brackets,
// with % to start a comment. A name of other characters stands in double quotes.
func (u *Universe) Parse(text string) (Formula, error) {
	return u.parseInfix(context.Background(), scanner{text: text})
}

func (u *Universe) parseInfix(ctx context.Context, s scanner) (Formula, error) {
	p := &infixParser{scanner: s, universe: u}
	grammar, err := participle.Build[stretch](participle.ParseTypeWith(p.parseStretch))
	if err != nil {
		return Formula{}, err
	}
	p.openGroup(0)
	for !p.ended {
		p.left = stretchLength - 1 // and one for the end of the stretch
		tokens, err := lexer.Upgrade(p)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return Formula{}, err
		}
		if _, err := grammar.ParseFromLexer(tokens); err != nil {
			return Formula{}, err
		}
	}
	return p.finish()
}

// Next implements [lexer.Lexer], and reports an end after each stretch.
func (p *infixParser) Next() (lexer.Token, error) {
	if p.left == 0 {
		return lexer.EOFToken(lexer.Position{}), nil
	}
	p.left--
	token, err := p.scanner.Next()
	p.ended = token.EOF()
	return token, err
}

func (p *infixParser) parseStretch(tokens *lexer.PeekingLexer) (parsed, error) {
	for !tokens.Peek().EOF() {
		var err error
		if p.afterOperand {
			err = p.operator(tokens.Next())
		} else {
			err = p.operand(tokens.Next())
		}
		if err != nil {
			return nil, err
		}
	}
	return true, nil
}

const wantedOperand = `a variable, true, false, "!" or "("`

func (p *infixParser) operand(token *lexer.Token) error {
	switch {
	case token.Type == '!':
		p.negated = !p.negated
	case token.Type == '(':
		if len(p.groups) > MaxDepth {
			return p.position(token.Pos.Offset).Errorf("brackets are nested more than %d deep, the limit", MaxDepth)
		}
		p.openGroup(token.Pos.Offset)
	case token.Type == wordToken && (token.Value == "true" || token.Value == "false"):
		p.open(token.Value == "true")
		p.afterOperand = true
	case token.Type == wordToken || token.Type == quotedToken:
		v, err := p.universe.intern(token.Value)
		if err != nil {
			return p.position(token.Pos.Offset).Errorf("%w", err)
		}
		p.cells = append(p.cells, leafCell(v.Is(!p.negated)))
		p.afterOperand = true
	default:
		return p.unexpected(*token, wantedOperand)
	}
	return nil
}

func (p *infixParser) operator(token *lexer.Token) error {
	g := &p.groups[len(p.groups)-1]
	p.negated = g.negated
	switch {
	case token.Type == '&':
		p.afterOperand = false
	case token.Type == '|':
		closeGate(p.cells, g.term)
		g.term = p.open(true)
		p.afterOperand = false
	case len(p.groups) == 1:
		return p.unexpected(*token, `"&", "|" or the end of the formula`)
	case token.Type == ')':
		p.closeGroup()
	default:
		return p.unexpected(*token, `"&", "|" or ")"`)
	}
	return nil
}

// open writes a gate with the given neutral value, or its dual under a negation.
// Until it gets operands, it is that constant.
func (p *infixParser) open(neutral bool) Node {
	p.cells = append(p.cells, gateCell(gateWithNeutral(neutral != p.negated), 0))
	return Node(len(p.cells) - 1)
}

func (p *infixParser) openGroup(offset int) {
	p.groups = append(p.groups, group{p.open(false), p.open(true), int32(offset), p.negated})
}

func (p *infixParser) closeGroup() {
	g := p.groups[len(p.groups)-1]
	p.groups = p.groups[:len(p.groups)-1]
	closeGate(p.cells, g.term)
	closeGate(p.cells, g.formula)
}

func (p *infixParser) finish() (Formula, error) {
	if !p.afterOperand {
		return Formula{}, p.unexpected(lexer.EOFToken(lexer.Position{Offset: p.offset}), wantedOperand)
	}
	if len(p.groups) > 1 {
		return Formula{}, p.position(int(p.groups[len(p.groups)-1].offset)).Errorf("this bracket is never closed")
	}
	p.closeGroup()
	return Formula{p.cells}.simplified(nil), nil
}
