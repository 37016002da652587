// Package parser reads Prolog text into terms and clauses, with positions.
//
// What it accepts it reads as SWI-Prolog does, except that [] and '[]' are one
// name. It takes time linear in the text and holds one clause at a time. Bad
// text, and text past one of the limits below, gives a [*herbrand.Error] with
// file, line and column, after which reading may go on.
//
// A participle grammar frames each clause and hands its term to an operator
// precedence parser, since struct tags cannot express op/3. Plain ground facts,
// which make up nearly all of a large task, are built straight from the text,
// without tokens.
package parser

// The limits on input. Each is far above real use, and low enough that text past
// it is refused in about a second.
const (
	// MaxNesting bounds the depth of a term, and so of every recursion over it.
	// The elements of a list and the goals of a conjunction are not nested.
	MaxNesting = 100_000
	// MaxTokens bounds the tokens of one clause, all of which are held at once.
	// A plain ground fact on one line has none, so only MaxLine bounds it.
	MaxTokens = 1 << 20
	// MaxLine bounds the bytes of a line, and of a piece of quoted text. It admits
	// a list of two million numbers.
	MaxLine = 16 << 20
	// MaxDigits bounds the digits of a number, whose conversion is quadratic.
	MaxDigits = 100_000
)
