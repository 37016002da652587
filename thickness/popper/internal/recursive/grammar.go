package recursive

import (
	"context"
	"slices"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/popper/internal/calls"
	"github.com/thicket/thicket/thickness/popper/space"
)

// maxSet is the capacity of a set.
const maxSet = space.Widest

// maxAlephArity bounds a recursive Aleph target: there are 4,140 ways to repeat
// variables among eight places, and five times as many with each further one.
const maxAlephArity = 8

// typeID numbers the types of a bias. It is a rune so that a list of them can be a
// map key.
type typeID = rune

// predicate is one mode of a background or learned predicate.
type predicate struct {
	// atom has variable i at place i.
	atom  *herbrand.Term
	types []typeID
	// inputs and outputs are places; both are empty without directions.
	inputs, outputs set
	// required are the places of a head that its body must mention.
	required set
	// aliases gives, for each place of an Aleph head, the first that has the same
	// variable. The others, which are merged, have no variable of their own.
	aliases []variable
	merged  set
	once    bool
	pins    []space.Pin

	// rank is 0 for the target, counts up through the invented predicates, and is
	// negative in the background, where it tells the modes apart.
	rank     int
	relation *calls.Relation
	// facts says that the background defines it by ground facts alone.
	facts bool
	// function says that it has one output, which its inputs fix.
	function bool
}

func (p *predicate) learned() bool { return p.rank >= 0 }

// allows reports whether the pins let a variable fill a place, under a head of
// the given arity.
func (p *predicate) allows(place, v, arity int) bool {
	return !slices.ContainsFunc(p.pins, func(pin space.Pin) bool {
		return pin.Place == place && (pin.HeadPlace != v || v >= arity)
	})
}

// grammar is a bias in the form that the search uses.
type grammar struct {
	bias *space.Bias
	// heads are the target's modes in a head, and targets those in a body.
	heads, targets, background []*predicate
	types                      []definite.Type
	single                     []typeID

	// repeats lets a literal have a variable twice.
	repeats         bool
	directed, grows bool

	minBody, maxBody, maxVars, maxDepth           int
	maxUnion, maxProof, maxRecursion, maxInvented int
	// maxArity bounds invented predicates, and maxUses the variables of earlier
	// literals that one literal depends on.
	maxArity, maxUses int
	// doubt is set if some clauses of the space cannot be listed.
	doubt string
}

// Check returns an error if a bias is recursive and the search cannot handle it.
func Check(bias *space.Bias) error {
	if !bias.Recursive() {
		return nil
	}
	target := bias.Heads[0].Atom
	if bias.Dialect == space.Aleph && target.Arity() > maxAlephArity {
		return bias.Heads[0].Position.Errorf("a recursive target has at most %d arguments", maxAlephArity)
	}
	for _, mode := range slices.Concat(bias.Heads, bias.Body) {
		if len(mode.Places) > maxSet {
			return mode.Position.Errorf("with recursion or invention a predicate has at most %d arguments", maxSet)
		}
		plain := len(mode.Places) == target.Arity() && !slices.ContainsFunc(mode.Places, isConstant) &&
			!slices.ContainsFunc(mode.Atom.Args(), func(arg *herbrand.Term) bool { return !arg.IsVar() })
		if mode.Atom.SameRoot(target) && !plain {
			return mode.Position.Errorf("each argument of the recursive target %v must be +type or -type", target.Symbol())
		}
	}
	return nil
}

func isConstant(place space.Place) bool { return place.Role == space.Constant }

func newGrammar(ctx context.Context, bias *space.Bias, w *world) *grammar {
	limits := bias.Limits()
	g := &grammar{
		bias: bias, grows: !bias.OnlyFacts(), repeats: bias.Dialect == space.Aleph, maxUses: 1,
		maxBody: limits.Body, maxVars: limits.Vars, maxDepth: limits.Depth,
		maxUnion: limits.Clauses, maxProof: limits.Proof, maxRecursion: limits.Recursion, maxInvented: limits.Invented,
	}
	for _, mode := range bias.Heads {
		g.addHeads(g.newPredicate(mode, 0), 0)
	}
	if bias.Dialect == space.Popper {
		g.minBody, g.targets = 1, g.heads
	}
	for _, mode := range bias.Body {
		switch {
		case !mode.Atom.SameRoot(g.heads[0].atom):
			g.addBackground(ctx, mode, w)
		case bias.Dialect == space.Aleph:
			g.targets = append(g.targets, g.newPredicate(mode, 0))
		}
	}
	for _, t := range bias.Single {
		g.single = append(g.single, typeID(slices.Index(g.types, t)))
	}
	g.measure()
	return g
}

// addHeads adds a head and, where variables may repeat, its instances in which
// places from first on share the variable of an earlier one.
func (g *grammar) addHeads(head *predicate, first int) {
	g.heads = append(g.heads, head)
	for j := first; j < len(head.types) && g.repeats; j++ {
		for i := range (upTo(j) &^ head.merged).each() {
			if head.types[i] != head.types[j] {
				continue
			}
			p, args := *head, slices.Clone(head.atom.Args())
			p.aliases, args[j] = slices.Clone(head.aliases), args[i]
			p.atom, p.aliases[j], p.merged = herbrand.Apply(head.atom.Symbol(), args...), variable(i), head.merged|only(j)
			if head.inputs.has(j) {
				p.inputs = head.inputs&^only(j) | only(i)
			}
			p.outputs &^= p.inputs | p.merged
			p.required = p.outputs
			g.addHeads(&p, j+1)
		}
	}
}

func (g *grammar) addBackground(ctx context.Context, mode space.Mode, w *world) {
	modes, complete := w.instances(ctx, mode)
	if !complete {
		g.doubt = "the constants of " + mode.Atom.Symbol().String() + " cannot be listed"
	}
	for _, mode := range modes {
		p := g.newPredicate(mode, -1-len(g.background))
		p.relation = w.calls.Relation(mode.Atom)
		_, p.facts = w.background.Facts(mode.Atom.Symbol())
		// A constraint might ask for the second of two calls that give one value.
		p.function = p.outputs.count() == 1 && len(g.bias.Constraints) == 0 && g.bias.Dialect == space.Popper &&
			calls.Functional(w.background, mode.Atom.Symbol(), p.outputs.first())
		g.background = append(g.background, p)
	}
}

func (g *grammar) newPredicate(mode space.Mode, rank int) *predicate {
	symbol := mode.Atom.Symbol()
	p := &predicate{atom: mode.Atom, rank: rank, once: slices.Contains(g.bias.Once, symbol)}
	for i, place := range mode.Places {
		if !slices.Contains(g.types, place.Type) {
			g.types = append(g.types, place.Type)
		}
		p.types = append(p.types, typeID(slices.Index(g.types, place.Type)))
		p.aliases = append(p.aliases, variable(i))
		switch place.Role {
		case space.Input:
			p.inputs |= only(i)
		case space.Output:
			p.outputs |= only(i)
		}
	}
	for _, pin := range g.bias.Pins {
		if pin.Predicate == symbol {
			p.pins = append(p.pins, pin)
		}
	}
	p.required = g.required(p)
	return p
}

func (g *grammar) required(head *predicate) set {
	required := upTo(len(head.types))
	switch {
	case g.bias.Dialect == space.Aleph:
		return head.outputs
	case g.bias.NonDatalog:
		var listed set
		for _, place := range g.bias.Required {
			listed |= only(place)
		}
		return required & listed
	}
	return required
}

// measure works out what depends on all the predicates.
func (g *grammar) measure() {
	all := slices.Concat(g.heads, g.targets, g.background)
	for _, p := range all {
		g.directed = g.directed || p.inputs|p.outputs != 0
		g.maxArity = max(g.maxArity, len(p.types))
		g.maxUses = max(g.maxUses, p.inputs.count())
	}
	if !g.directed || g.bias.Invention {
		g.maxUses = max(g.maxArity, 1)
	}
}
