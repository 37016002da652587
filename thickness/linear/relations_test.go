package linear_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/thickness"
)

// relation is a target program, with what a bias needs beyond the defaults to hold
// it. The first letter of a variable's name says what it ranges over: a List, a
// Number, a Tree or an Element.
type relation struct{ name, program, bias string }

var relations = []relation{
	{"suffix", "p(L,L). p(L1,[E|L2]) :- p(L1,L2).", ""},
	{"append", "p([],L,L). p([E|L1],L2,[E|L3]) :- p(L1,L2,L3).", ""},
	{"select", "p(E,[E|L],L). p(E,[E1|L1],[E1|L2]) :- p(E,L1,L2).", ""},
	{"nth", "p(0,[E|L],E). p(s(N),[E1|L],E) :- p(N,L,E).", ""},
	{"length", "p([],0). p([E|L],s(N)) :- p(L,N).", ""},
	{"double", "p(0,0). p(s(N1),s(s(N2))) :- p(N1,N2).", ""},
	{"less", "p(0,s(N)). p(s(N1),s(N2)) :- p(N1,N2).", ""},
	{"half", "p(0,0). p(s(0),0). p(s(s(N1)),s(N2)) :- p(N1,N2).", ""},
	{"min", "p(0,N,0). p(N,0,0). p(s(N1),s(N2),s(N3)) :- p(N1,N2,N3).", ""},
	{"max", "p(0,N,N). p(N,0,N). p(s(N1),s(N2),s(N3)) :- p(N1,N2,N3).", ""},
	{"minus", "p(N,0,N). p(0,N,0). p(s(N1),s(N2),N3) :- p(N1,N2,N3).", ""},
	{"zip", "p([],[],[]). p([E1|L1],[E2|L2],[E1-E2|L3]) :- p(L1,L2,L3).", "max_body(1)."},
	{"same_length", "p([],[]). p([E1|L1],[E2|L2]) :- p(L1,L2).", ""},
	{"adjacent", "p(E1,E2,[E1,E2|L]). p(E1,E2,[E|L]) :- p(E1,E2,L).", ""},
	{"drop", "p(0,L,L). p(s(N),[E|L1],L2) :- p(N,L1,L2).", ""},
	{"take", "p(0,L,[]). p(s(N),[],[]). p(s(N),[E|L1],[E|L2]) :- p(N,L1,L2).", ""},
	{"drop_last", "p([E],[]). p([E|L1],[E|L2]) :- p(L1,L2).", ""},
	{"snoc", "p([],E,[E]). p([E1|L1],E,[E1|L2]) :- p(L1,E,L2).", ""},
	{"stutter", "p([],[]). p([E|L1],[E,E|L2]) :- p(L1,L2).", ""},
	{"odd_places", "p([],[]). p([E],[E]). p([E,E1|L1],[E|L2]) :- p(L1,L2).", ""},
	{"replicate", "p(0,E,[]). p(s(N),E,[E|L]) :- p(N,E,L).", ""},
	{"alternate", "p([],L,L). p([E|L1],L2,[E|L3]) :- p(L2,L1,L3).", ""},
	{"subsequence", "p([],L). p([E|L1],[E|L2]) :- p(L1,L2). p(L1,[E|L2]) :- p(L1,L2).", ""},
	{"duplicate", "p([E,E|L]). p([E|L]) :- p(L). p([E,E1|L]) :- p([E|L]).", "max_build(1)."},
	{"reverse_onto", "p([],L,L). p([E|L1],L2,L3) :- p(L1,[E|L2],L3).", "max_build(1)."},
	{"tree_member", "p(E,t(T1,E,T2)). p(E,t(T1,E1,T2)) :- p(E,T1). p(E,t(T1,E1,T2)) :- p(E,T2).", ""},
	{"subtree", "p(T,T). p(T,t(T1,E,T2)) :- p(T,T1). p(T,t(T1,E,T2)) :- p(T,T2).", ""},
	{"mirror", "p(nil,nil). p(t(T1,E,T2),t(T3,E,T4)) :- p(T1,T4), p(T2,T3).", ""},
	{"leftmost", "p(t(nil,E,T),E). p(t(T1,E1,T2),E) :- p(T1,E).", ""},
	{"mutual", "p(0). p(s(N)) :- q(N). q(s(N)) :- p(N).", "head(q(_)). max_depth(1)."},
	{"sorted", "p([]). p([E]). p([E1,E2|L]) :- leq(E1,E2), p([E2|L]).", "body(leq(_,_)). " + table("leq", func(a, b int) bool { return a <= b })},
	{"all_even", "p([]). p([E|L]) :- even(E), p(L).", "body(even(_)). even(0). even(2). even(4). even(6). even(8)."},
	{"delete", "p(E,[],[]). p(E,[E|L1],L2) :- p(E,L1,L2). p(E,[E1|L1],[E1|L2]) :- diff(E,E1), p(E,L1,L2).",
		"max_depth(1). max_recursive_calls(1). body(diff(_,_)). " + table("diff", func(a, b int) bool { return a != b })},
	{"filter", "p([],[]). p([E|L1],[E|L2]) :- even(E), p(L1,L2). p([E|L1],L2) :- odd(E), p(L1,L2).",
		"max_depth(1). body(even(_)). body(odd(_)). even(0). even(2). even(4). even(6). even(8). odd(1). odd(3). odd(5). odd(7). odd(9)."},
	{"shuffle", "p([],[],[]). p([E|L1],L2,[E|L3]) :- p(L1,L2,L3). p(L1,[E|L2],[E|L3]) :- p(L1,L2,L3).", "max_depth(1)."},
}

// slowRelations take seconds or minutes when the digits are symbols: see "Where it is slow" in the manual.
var slowRelations = []string{"filter", "delete", "shuffle"}

const digits = 10

func table(name string, holds func(a, b int) bool) string {
	var facts strings.Builder
	for pair := range digits * digits {
		if a, b := pair/digits, pair%digits; holds(a, b) {
			fmt.Fprintf(&facts, "%s(%d,%d). ", name, a, b)
		}
	}
	return facts.String()
}

// informant draws examples of a relation.
type informant struct {
	random  *rand.Rand
	clauses []herbrand.Clause // the target's, then the background
	kinds   [][]byte          // by clause of the target and variable
}

func newInformant(r relation, seed uint64) *informant {
	in := &informant{random: rand.New(rand.NewPCG(seed, 0)), clauses: append(clauses(r.program), newBias(r.bias).Background...)}
	for text := range strings.SplitAfterSeq(strings.TrimSuffix(r.program, "."), ". ") {
		var kinds []byte
		seen := map[string]bool{}
		for name := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune("()[]|,-:. ", c) }) {
			if name[0] >= 'A' && name[0] <= 'Z' && !seen[name] {
				seen[name], kinds = true, append(kinds, name[0])
			}
		}
		in.kinds = append(in.kinds, kinds)
	}
	return in
}

func (in *informant) value(kind byte, size int) *herbrand.Term {
	switch {
	case kind == 'E':
		return herbrand.Int(in.random.Int64N(digits))
	case size == 0:
		return map[byte]*herbrand.Term{'L': herbrand.Nil(), 'N': herbrand.Int(0), 'T': herbrand.Name("nil")}[kind]
	case kind == 'L':
		return herbrand.Cons(in.value('E', 0), in.value(kind, size-1))
	case kind == 'N':
		return herbrand.Compound("s", in.value(kind, size-1))
	}
	left := in.random.IntN(size)
	return herbrand.Compound("t", in.value(kind, left), in.value('E', 0), in.value(kind, size-1-left))
}

// derive runs the target forward for so many steps, or returns nil at a dead end.
func (in *informant) derive(predicate herbrand.Symbol, steps int) *herbrand.Term {
	for range 20 {
		i := in.random.IntN(len(in.kinds))
		c := in.clauses[i]
		if c.Head.Symbol() != predicate || c.IsFact() != (steps == 0) {
			continue
		}
		s, ok, left := make(herbrand.Substitution, len(in.kinds[i])), true, steps-1
		for k, atom := range c.Body {
			if name := atom.Symbol().Name(); name == "p" || name == "q" {
				share := left
				if k < len(c.Body)-1 {
					share = in.random.IntN(left + 1)
				}
				premise := in.derive(atom.Symbol(), share)
				if left -= share; premise == nil {
					return nil
				}
				ok = ok && s.Match(atom, premise)
			}
		}
		for v, kind := range in.kinds[i] {
			if s[v] == nil {
				s[v] = in.value(kind, in.random.IntN(5))
			}
		}
		if atom := s.Apply(c.Head); ok && brute.Derives(in.clauses, atom) {
			return atom
		}
	}
	return nil
}

// edit drops, repeats or changes one cell or element of a term.
func (in *informant) edit(t *herbrand.Term) *herbrand.Term {
	args := append([]*herbrand.Term(nil), t.Args()...)
	switch choice := in.random.IntN(8); {
	case t.IsNumber() && t.Int() > 0:
		return in.value('E', 0)
	case t.IsNil():
		return in.value('L', 1)
	case t.Is("nil", 0):
		return in.value('T', 1)
	case len(args) == 0:
		return t
	case choice == 0 && !t.Is("p", len(args)) && !t.Is("-", 2):
		return args[len(args)-1]
	case choice == 1 && !t.Is("p", len(args)) && !t.Is("-", 2):
		args[len(args)-1] = t
	default:
		k := max(in.random.IntN(len(args)), in.random.IntN(len(args))*min(1, choice/4))
		args[k] = in.edit(args[k])
	}
	return herbrand.Apply(t.Symbol(), args...)
}

// stream returns n examples, about half of them near misses, that are each some
// steps or more from a fact.
func (in *informant) stream(n, fewestSteps int) []thickness.Example {
	var stream []thickness.Example
	for positive := true; len(stream) < n; {
		x := in.derive(in.clauses[0].Head.Symbol(), fewestSteps+in.random.IntN(8-fewestSteps))
		if x != nil && !positive {
			x = in.edit(x)
		}
		if x != nil && brute.Derives(in.clauses, x) == positive {
			stream = append(stream, thickness.Example{Object: x, Label: positive})
			positive = in.random.IntN(2) == 0
		}
	}
	return stream
}

// untyped returns a bias with no types. Its symbols are those of the target, and
// with constants also the digits, as when a task declares none.
func (r relation) untyped(constants bool) string {
	target := clauses(r.program)
	bias := fmt.Sprintf("head(p(%s)). %s", strings.Repeat(",_", target[0].Head.Arity())[1:], r.bias)
	for _, s := range []struct{ sign, symbols string }{{"[", "[], [_|_]"}, {"s(", "0, s(_)"}, {"t(", "nil, t(_,_,_)"}, {"E1-", "_-_"}} {
		if strings.Contains(r.program, s.sign) {
			bias += " symbols(" + s.symbols + ")."
		}
	}
	if constants && strings.Contains(r.program, "E") {
		bias += " symbols(0,1,2,3,4,5,6,7,8,9)."
	}
	return bias
}
