package bias

import (
	"iter"
	"slices"

	"github.com/thicket/thicket/corpora/internal/asp"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/popper/space"
)

// maxNumberings bounds the numberings of one program that are tried, which grow
// as a factorial. It covers eight clauses, or eight local variables in one.
const maxNumberings = 50_000

// checker evaluates constraints on finished programs. Popper numbers clauses and
// variables freely, so a program is admitted if any numbering meets them all.
type checker struct {
	constraints []*asp.Rule
	// fixed holds what does not depend on the program, and strata derive the rest.
	fixed  asp.Model
	strata []asp.Stratum

	lasting, numbersVariables bool

	headLiteral, bodyLiteral, varPos herbrand.Symbol
}

func newChecker(b *space.Bias, constraints []*asp.Rule) *checker {
	c := &checker{
		constraints: constraints,
		headLiteral: herbrand.NewSymbol("head_literal", 4),
		bodyLiteral: herbrand.NewSymbol("body_literal", 4),
		varPos:      herbrand.NewSymbol("var_pos", 3),
	}
	for _, mode := range slices.Concat(b.Heads, b.Body) {
		for i, place := range mode.Places {
			if t, err := parser.Term(string(place.Type)); err == nil {
				c.fixed.Add(asp.Fact{Atom: herbrand.Compound("declared_type", herbrand.Name(mode.Atom.Text()), number(mode.Atom.Arity()), number(i), t)})
			}
		}
	}
	return c
}

func number(n int) *herbrand.Term { return herbrand.Int(int64(n)) }

// prepare derives the strata that do not depend on the program, and finds out
// whether more body literals can ever mend the constraints.
func (c *checker) prepare(strata []asp.Stratum) error {
	// monotone has an entry for each predicate that depends on the program.
	monotone := map[herbrand.Symbol]bool{c.headLiteral: true, c.bodyLiteral: true, c.varPos: true}
	classify := func(rules []*asp.Rule) (varies, grows bool) {
		grows = true
		for _, r := range rules {
			for _, use := range r.Uses() {
				if itGrows, ok := monotone[use.Symbol]; ok {
					varies, grows = true, grows && itGrows && use.Monotone
				}
			}
		}
		return varies, grows
	}
	var fixed []asp.Stratum
	for _, stratum := range strata {
		varies, grows := classify(stratum.Rules)
		if !varies {
			fixed = append(fixed, stratum)
			continue
		}
		c.strata = append(c.strata, stratum)
		for _, symbol := range stratum.Symbols {
			monotone[symbol] = grows
		}
	}
	_, grows := classify(c.constraints)
	c.lasting = grows && !c.numbersVariables
	return c.fixed.Derive(fixed)
}

func (c *checker) broken(program []herbrand.Clause) (bool, error) {
	tried := 0
	for numbered := range c.numberings(program) {
		if tried++; tried > maxNumberings {
			return false, c.constraints[0].Position.Errorf(
				"the constraint cannot be checked on a program that can be numbered in more than %d ways", maxNumberings)
		}
		if broken, err := c.breaks(numbered); !broken || err != nil {
			return false, err
		}
	}
	return true, nil
}

// numberings yields the program with its clauses in every order and, if that can
// matter, its local variables too. It reuses the slice.
func (c *checker) numberings(program []herbrand.Clause) iter.Seq[[]herbrand.Clause] {
	return func(yield func([]herbrand.Clause) bool) {
		numbered := make([]herbrand.Clause, len(program))
		var from func(order []int, at int) bool
		from = func(order []int, at int) bool {
			if at == len(order) {
				return yield(numbered)
			}
			for numbered[at] = range c.renamings(program[order[at]]) {
				if !from(order, at+1) {
					return false
				}
			}
			return true
		}
		for order := range permutations(len(program)) {
			if !from(order, 0) {
				return
			}
		}
	}
}

func (c *checker) renamings(clause herbrand.Clause) iter.Seq[herbrand.Clause] {
	return func(yield func(herbrand.Clause) bool) {
		if !c.numbersVariables {
			yield(clause)
			return
		}
		first, renaming := herbrand.CountVariables(clause.Head), make(herbrand.Substitution, clause.CountVariables())
		for order := range permutations(len(renaming) - first) {
			for i, to := range order {
				renaming[first+i] = herbrand.Var(first + to)
			}
			renamed := herbrand.Clause{Head: clause.Head}
			for _, atom := range clause.Body {
				renamed.Body = append(renamed.Body, renaming.Apply(atom))
			}
			if !yield(renamed) {
				return
			}
		}
	}
}

func (c *checker) breaks(program []herbrand.Clause) (bool, error) {
	model := c.fixed.Extend()
	for at, clause := range program {
		c.describe(model, c.headLiteral, at, clause.Head)
		for _, atom := range clause.Body {
			c.describe(model, c.bodyLiteral, at, atom)
		}
	}
	if err := model.Derive(c.strata); err != nil {
		return false, err
	}
	for _, constraint := range c.constraints {
		if broken, err := model.Breaks(constraint); broken || err != nil {
			return broken, err
		}
	}
	return false, nil
}

// describe adds the facts about one literal, whose arguments are variables.
func (c *checker) describe(model *asp.Model, kind herbrand.Symbol, clause int, atom *herbrand.Term) {
	numbers := make([]*herbrand.Term, atom.Arity())
	for i, variable := range atom.Args() {
		numbers[i] = number(variable.Index())
	}
	tuple := herbrand.Compound(parser.Tuple, numbers...)
	model.Add(asp.Fact{Atom: herbrand.Apply(kind, number(clause), herbrand.Name(atom.Text()), number(len(numbers)), tuple)})
	for i, variable := range numbers {
		model.Add(asp.Fact{Atom: herbrand.Apply(c.varPos, variable, tuple, number(i))})
	}
}

// permutations yields every order of 0, ..., n-1, the plain one first. It reuses the slice.
func permutations(n int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		order := make([]int, n)
		for i := range order {
			order[i] = i
		}
		var from func(at int) bool
		from = func(at int) bool {
			if at == n {
				return yield(order)
			}
			for i := at; i < n; i++ {
				order[at], order[i] = order[i], order[at]
				if !from(at + 1) {
					return false
				}
				order[at], order[i] = order[i], order[at]
			}
			return true
		}
		from(0)
	}
}
