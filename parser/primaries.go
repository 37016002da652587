package parser

import (
	"strings"

	"github.com/thicket/thicket/herbrand"
)

// primary reads a term that has no operator outside brackets.
func (p *termParser) primary() (*herbrand.Term, error) {
	switch token := p.tokens.Peek(); {
	case token.Type == nameToken || token.Type == quotedToken:
		return p.application()
	case token.Type == variableToken:
		return p.variable(p.tokens.Next().Value), nil
	case token.Type == literalToken:
		p.tokens.Next()
		return p.values[p.tokens.Cursor()-1], nil
	case p.dialect == Bias && p.accept("("):
		return p.pool(Tuple)
	case p.accept("("):
		return p.enclosed(")")
	case p.accept("["):
		return p.bracketed()
	case p.accept("{"):
		return p.braced("{}")
	}
	return nil, p.unexpected("a term")
}

func (p *termParser) variable(name string) *herbrand.Term {
	if v, ok := p.numbered[name]; ok {
		return v
	}
	v := herbrand.Var(len(p.variables))
	p.variables = append(p.variables, name)
	if name != "_" {
		if p.numbered == nil {
			p.numbered = map[string]*herbrand.Term{}
		}
		p.numbered[name] = v
	}
	return v
}

// application reads a name, with its arguments if it has any.
func (p *termParser) application() (*herbrand.Term, error) {
	name := p.tokens.Next().Value
	if p.dialect == Bias && strings.HasPrefix(name, "#") && p.accept("{") {
		return p.braced(name)
	}
	if p.tokens.Peek().Type != callToken {
		return p.compound(name), nil
	}
	p.tokens.Next()
	if p.dialect == Bias {
		return p.pool(name)
	}
	args, err := p.sequence(herbrand.MaxPriority, inArguments)
	if err != nil {
		return nil, err
	}
	if !p.accept(")") {
		return nil, p.unexpected("`,` or `)`")
	}
	return p.compound(name, args...), nil
}

func (p *termParser) enclosed(closer string) (*herbrand.Term, error) {
	t, err := p.term(herbrand.MaxPriority, inBrackets)
	if err == nil && !p.accept(closer) {
		return nil, p.unexpected("`" + closer + "`")
	}
	return t, err
}

// braced reads what follows an opening brace, as the argument of name.
func (p *termParser) braced(name string) (*herbrand.Term, error) {
	if p.accept("}") {
		return p.compound(name), nil
	}
	t, err := p.enclosed("}")
	if err != nil {
		return nil, err
	}
	return p.compound(name, t), nil
}

// bracketed reads a list after its opening bracket.
func (p *termParser) bracketed() (*herbrand.Term, error) {
	if p.accept("]") {
		return herbrand.Nil(), nil
	}
	elements, err := p.sequence(herbrand.MaxPriority, inList)
	tail, wanted := herbrand.Nil(), "`,`, `|` or `]`"
	if err == nil && p.accept("|") {
		tail, err = p.term(herbrand.MaxPriority, inList)
		wanted = "`]`"
	}
	if err != nil {
		return nil, err
	}
	if !p.accept("]") {
		return nil, p.unexpected(wanted)
	}
	return p.list(elements, tail), nil
}

// pool reads the alternatives a,b;c,d of a bias after an opening bracket, each as
// the arguments of name. For a tuple, (a) is just a, while (a,) has one place.
func (p *termParser) pool(name string) (*herbrand.Term, error) {
	var alternatives, args []*herbrand.Term
	for {
		endsWithComma := args != nil
		if !p.isAt(")") || name != Tuple {
			arg, err := p.term(herbrand.MaxPriority, inPool)
			if err != nil {
				return nil, err
			}
			if args, endsWithComma = append(args, arg), false; p.accept(",") {
				continue
			}
		}
		if name == Tuple && len(args) == 1 && !endsWithComma {
			alternatives = append(alternatives, args[0])
		} else {
			alternatives = append(alternatives, p.compound(name, args...))
		}
		if args = nil; !p.accept(";") {
			break
		}
	}
	switch {
	case !p.accept(")"):
		return nil, p.unexpected("`,` or `)`")
	case len(alternatives) == 1:
		return alternatives[0], nil
	}
	return p.compound(Pool, alternatives...), nil
}
