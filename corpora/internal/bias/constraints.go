package bias

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/thicket/thicket/corpora/internal/asp"
	"github.com/thicket/thicket/corpora/internal/spelling"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/space"
)

//go:embed vocabulary.lp
var vocabularyRules string

// vocabulary lists the predicates in which constraints describe a program.
const vocabulary = "head_literal/4 body_literal/4 var_pos/3 clause/1 literal/3 vars/2 head_vars/2 var_member/2 " +
	"head_var/2 body_var/2 clause_var/2 var/1 singleton/1 var_type/3 pred_arg_type/3 body_size/2 size/1 num_clauses/2 " +
	"recursive_clause/3 base_clause/3 recursive/0 num_recursive/2 invented/2"

// internal lists the other predicates of Popper's own encoding. Reading one as
// false would let answers break the constraint that uses it.
const internal = "appears_before/2 arity/2 bigger/2 body_aux/2 body_subset/2 calls_invented/2 deffo_safe/2 direction_/3 " +
	"fixed_var_type/2 good_vars/1 head_aux/2 head_connected/2 inv_symbol/1 lower/2 max_arity/1 max_size/1 multiclause/2 " +
	"num_in_args/2 ordered_vars/2 pi/0 pi_or_rec/0 pi_or_rec_enabled/0 safe_bvar/2 same_head/2 type_mismatch/2 type_pos/3 valid_var/2"

func isVocabulary(s herbrand.Symbol) bool {
	return slices.Contains(strings.Fields(vocabulary), s.String())
}

func isInternal(s herbrand.Symbol) bool { return slices.Contains(strings.Fields(internal), s.String()) }

// constrain puts the file's constraints into the bias: as idioms where it can,
// and otherwise as functions that evaluate them on a finished program.
func (f *File) constrain(b *space.Bias) error {
	known := newIdioms(f, b)
	hook := herbrand.NewSymbol("bad_body", 2)
	general := slices.DeleteFunc(slices.Clone(f.constraints), known.constraint)
	rest := slices.DeleteFunc(slices.Clone(f.rules[hook]), known.pin)
	if len(general)+len(rest) == 0 && f.rules[herbrand.NewSymbol("bad_body", 3)] == nil {
		f.used[hook] = true
		return nil
	}
	program, hooks, err := f.withVocabulary(b)
	if err != nil {
		return err
	}
	general = append(general, hooks...)
	var joint []*asp.Rule
	for _, constraint := range general {
		c, err := f.newChecker(program, b, constraint)
		if err != nil {
			return err
		}
		b.Constraints = append(b.Constraints, space.Constraint{Broken: c.broken, Lasting: c.lasting, Position: constraint.Position})
		if c.numbersVariables || b.Recursion || b.Invention {
			joint = append(joint, constraint)
		}
	}
	if len(joint) < 2 {
		return nil
	}
	// Each may hold under some numbering of the program, yet not all under the same.
	c, err := f.newChecker(program, b, joint...)
	if err == nil {
		b.Constraints = append(b.Constraints, space.Constraint{Broken: c.broken, Position: joint[0].Position})
	}
	return err
}

// withVocabulary returns the file's rules with those that define the vocabulary
// and the limits in force, and the constraints that give bad_body its effect.
func (f *File) withVocabulary(b *space.Bias) (program asp.Program, hooks []*asp.Rule, err error) {
	program = asp.Program{}
	for symbol, rules := range f.rules {
		program[symbol] = slices.Clip(rules)
	}
	err = parser.NewReader("", strings.NewReader(vocabularyRules), parser.Bias).Each(func(s parser.Sentence) error {
		s.Position = f.Position
		r, err := asp.NewRule(s)
		if err != nil {
			return err
		}
		if program.Add(r); r.Head == nil && f.rules[r.Goals[1].Symbol()] != nil {
			r.Position = f.rules[r.Goals[1].Symbol()][0].Position
			hooks = append(hooks, r)
		}
		return nil
	})
	limits := b.Limits()
	for name, limit := range map[string]int{"max_vars": limits.Vars, "max_body": limits.Body, "max_clauses": limits.Clauses} {
		fact := herbrand.Compound(name, herbrand.Int(int64(min(limit, definite.Infinite))))
		program[fact.Symbol()] = []*asp.Rule{{Head: fact}}
	}
	return program, hooks, err
}

func (f *File) newChecker(program asp.Program, b *space.Bias, constraints ...*asp.Rule) (*checker, error) {
	var wanted []herbrand.Symbol
	for _, constraint := range constraints {
		for _, use := range constraint.Uses() {
			wanted = append(wanted, use.Symbol)
		}
	}
	strata, err := program.Strata(wanted...)
	if err != nil {
		return nil, err
	}
	c := newChecker(b, constraints)
	rules := slices.Clone(constraints)
	for _, stratum := range strata {
		rules = append(rules, stratum.Rules...)
	}
	for _, r := range rules {
		if r.Position.Line == 0 {
			continue // not the user's
		}
		if err := f.checkUses(r, program); err != nil {
			return nil, err
		}
		c.numbersVariables = c.numbersVariables || dependsOnNumbering(r, b)
	}
	return c, c.prepare(strata)
}

// checkUses marks the predicates of a body as used. One that nothing defines is
// false, as in clingo, unless it is plain that more was meant.
func (f *File) checkUses(r *asp.Rule, program asp.Program) error {
	for _, use := range r.Uses() {
		symbol, seen := use.Symbol, f.used[use.Symbol]
		if f.used[symbol] = true; seen || program[symbol] != nil || isVocabulary(symbol) || isDeclaration(symbol) {
			continue
		}
		if isInternal(symbol) {
			return r.Position.Errorf("%v is internal to Popper and cannot be evaluated here; a constraint may use %s", symbol, vocabulary)
		}
		if hint := spelling.Hint(symbol.String(), strings.Fields(vocabulary)...); hint != "" {
			return r.Position.Errorf("nothing defines %v%s", symbol, hint)
		}
		f.warn(r.Position, "nothing defines %v, so it is false", symbol)
	}
	return nil
}

// dependsOnNumbering reports whether a rule may tell apart two numberings of a
// clause's local variables: it compares two variables by order, or has a number
// that may be a local variable's.
func dependsOnNumbering(r *asp.Rule, b *space.Bias) bool {
	isLocal := func(t *herbrand.Term) bool {
		return t.Kind() == herbrand.KindInteger && (b.Invention || t.Int() >= int64(b.Heads[0].Atom.Arity())) || t.Is("..", 2) || t.Is("+", 2) || t.Is("-", 2)
	}
	isAggregate := func(t *herbrand.Term) bool { return t.IsCallable() && strings.HasPrefix(t.Text(), "#") }
	for t := range r.Term.Subterms() {
		if t.Arity() == 0 || slices.ContainsFunc(t.Args(), isAggregate) {
			continue
		}
		suspects := t.Args()
		switch t.Text() {
		case "<", "<=", ">", ">=":
			if !t.Arg(0).Ground() && !t.Arg(t.Arity()-1).Ground() {
				return true
			}
		case "#min", "#max", "#sum":
			return true
		case "body_literal", "head_literal", "vars", "body_size", "size", "num_clauses", "body_pred", "head_pred":
			suspects = nil // these numbers are arities, sizes and those of clauses
		}
		if slices.ContainsFunc(suspects, isLocal) {
			return true
		}
	}
	return false
}
