package thickness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Rule is a member of a framework's R: a clause, a pattern, a term of a DNF.
type Rule interface {
	// String returns the canonical text. Rules are equal when their texts are.
	String() string
	// Size returns what the rule adds to the size of a program.
	Size() Size
}

// Size places a rule or program in the order of hypotheses.
type Size struct {
	// Literals counts atoms, heads included. A rule that is no clause has one.
	Literals int
	// Symbols counts occurrences of symbols, variables included.
	Symbols int
	// Variables counts the distinct variables of each rule.
	Variables int
}

// Plus returns the sum of two sizes.
func (s Size) Plus(t Size) Size {
	return Size{s.Literals + t.Literals, s.Symbols + t.Symbols, s.Variables + t.Variables}
}

// Compare orders by fewest literals, fewest symbols and then most variables, so
// that a rule comes before its proper instances.
func (s Size) Compare(t Size) int {
	return cmp.Or(s.Literals-t.Literals, s.Symbols-t.Symbols, t.Variables-s.Variables)
}

// Program is a formal system Γ: a finite set of rules.
type Program []Rule

// NewProgram returns the set of the given rules, smallest first.
func NewProgram(rules ...Rule) Program {
	sorted := slices.Clone(rules)
	slices.SortFunc(sorted, CompareRules)
	return slices.CompactFunc(sorted, func(a, b Rule) bool { return CompareRules(a, b) == 0 })
}

// CompareRules orders rules by size and then by text.
func CompareRules(a, b Rule) int {
	if order := a.Size().Compare(b.Size()); order != 0 {
		return order
	}
	return strings.Compare(a.String(), b.String())
}

// Size returns the sum of the sizes of the rules.
func (p Program) Size() Size {
	var size Size
	for _, rule := range p {
		size = size.Plus(rule.Size())
	}
	return size
}

// Texts returns the text of each rule.
func (p Program) Texts() []string {
	texts := make([]string, len(p))
	for i, rule := range p {
		texts[i] = rule.String()
	}
	return texts
}

// String returns the rules on one line.
func (p Program) String() string { return strings.Join(p.Texts(), "  ") }

// Order says which consistent program is the least.
type Order uint8

const (
	// ByRules is the order of Theorem 1: fewest rules, then [Size], then the
	// sorted texts of the rules.
	ByRules Order = iota
	// BySize is Popper's objective: fewest literals, however many rules.
	BySize
)

// String returns the order's name on the command line.
func (o Order) String() string { return [...]string{"clauses", "size"}[o] }

// Compare returns a negative number if p comes before q, and 0 if they are equal.
func (o Order) Compare(p, q Program) int {
	if o == ByRules && len(p) != len(q) {
		return len(p) - len(q)
	}
	if order := p.Size().Compare(q.Size()); order != 0 {
		return order
	}
	a, b := p.Texts(), q.Texts()
	slices.Sort(a)
	slices.Sort(b)
	return slices.Compare(a, b)
}

// Check returns an error if the class cannot be searched in this order.
func (o Order) Check(class Class) error {
	if o == BySize && class.Rules == nil {
		return fmt.Errorf("the order by size needs a finite class, such as Popper's space; in class %s it has no mistake bound", class.Name)
	}
	return nil
}
