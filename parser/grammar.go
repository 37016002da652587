package parser

import (
	"io"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/thicket/thicket/herbrand"
)

// frame is the grammar of a clause.
type frame struct {
	Term phrase `parser:"@@ Stop"`
}

// phrase is a [*herbrand.Term]; participle hands over only interface types.
type phrase interface{ Kind() herbrand.Kind }

// tokens tells participle the types of token that a scanner gives.
type tokens struct{ *scanner }

func (tokens) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Name": nameToken, "Quoted": quotedToken, "Variable": variableToken,
		"Literal": literalToken, "Call": callToken, "Punctuation": punctuationToken, "Stop": stopToken,
	}
}

// Lex gives the next clause of the scanner's own input.
func (t tokens) Lex(string, io.Reader) (lexer.Lexer, error) {
	t.startClause()
	return t.scanner, nil
}

// newGrammar builds a parser for one reader, since each has its own operators.
func newGrammar(p *termParser) *participle.Parser[frame] {
	return participle.MustBuild[frame](
		participle.Lexer(tokens{p.scanner}),
		participle.ParseTypeWith(func(clause *lexer.PeekingLexer) (phrase, error) { return p.sentence(clause) }),
	)
}
