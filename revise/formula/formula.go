// Package formula holds propositional formulas and assignments, and reads and
// writes theories in infix form or as propositional clauses.
//
// A [Formula] is always simplified: negation stands only on variables, a constant
// only on its own, and each gate has two or more operands, none a gate of its own
// kind. Every operation on one takes time linear in its size.
package formula

import "iter"

// Variable is the index of a variable in a [Universe].
type Variable uint32

// Literal is a variable or its negation. Literals are ordered by variable.
type Literal uint32

// Is returns the literal that holds when v has the given value.
func (v Variable) Is(value bool) Literal {
	if value {
		return Literal(v << 1)
	}
	return Literal(v<<1 | 1)
}

// Variable returns the variable of l.
func (l Literal) Variable() Variable { return Variable(l >> 1) }

// Negated reports whether l is the negation of its variable.
func (l Literal) Negated() bool { return l&1 != 0 }

// Holds reports whether the assignment x satisfies l.
func (l Literal) Holds(x Set) bool { return x.Has(l.Variable()) != l.Negated() }

// Kind tells the two gates and the leaves apart. The constants are the gates
// with no operand: true is an And, and false an Or.
type Kind uint8

// The kinds of node.
const (
	Or Kind = iota
	And
	Leaf
)

// Neutral returns the value of an operand that leaves a gate to its other operands.
func (k Kind) Neutral() bool { return k == And }

// gateWithNeutral is the inverse of Neutral.
func gateWithNeutral(value bool) Kind {
	if value {
		return And
	}
	return Or
}

// Formula is an immutable propositional formula. The zero Formula is false.
type Formula struct {
	cells []cell // the nodes in prefix order
}

// cell is a node's kind, and a leaf's literal or the number of nodes under a gate.
type cell uint32

func leafCell(l Literal) cell         { return cell(l)<<2 | cell(Leaf) }
func gateCell(k Kind, under int) cell { return cell(under)<<2 | cell(k) }
func (c cell) kind() Kind             { return Kind(c & 3) }
func (c cell) literal() Literal       { return Literal(c >> 2) }
func closeGate(cells []cell, gate Node) {
	cells[gate] = gateCell(cells[gate].kind(), len(cells)-int(gate)-1)
}

// Node is a node of a formula, numbered in prefix order. The subformula at u is
// made of the nodes from u up to End(u), and a gate's operands are visited by
//
//	for v := u + 1; v < f.End(u); v = f.End(v)
type Node int32

// Root is the node of the whole formula.
const Root Node = 0

func (f Formula) cell(u Node) cell {
	if int(u) >= len(f.cells) {
		return gateCell(Or, 0) // the zero Formula
	}
	return f.cells[u]
}

// Kind returns the kind of node u.
func (f Formula) Kind(u Node) Kind { return f.cell(u).kind() }

// Literal returns the literal of the leaf u.
func (f Formula) Literal(u Node) Literal { return f.cells[u].literal() }

// End returns the first node after the subformula at u.
func (f Formula) End(u Node) Node {
	c := f.cell(u)
	if c.kind() == Leaf {
		return u + 1
	}
	return u + 1 + Node(c>>2)
}

// At returns the subformula at u.
func (f Formula) At(u Node) Formula {
	if u == Root {
		return f
	}
	return Formula{f.cells[u:f.End(u)]}
}

// Between returns a gate of kind k with only some of its operands: those that lie
// between two nodes. If that is one operand, it returns the operand.
func (f Formula) Between(k Kind, from, to Node) Formula {
	if f.End(from) == to {
		return f.At(from)
	}
	return Formula{append([]cell{gateCell(k, int(to-from))}, f.cells[from:to]...)}
}

// Constant returns the formula true or false.
func Constant(value bool) Formula { return Formula{[]cell{gateCell(gateWithNeutral(value), 0)}} }

// IsConstant reports whether f is the formula true or the formula false.
func (f Formula) IsConstant() bool { return f.Kind(Root) != Leaf && f.End(Root) == 1 }

// Formula returns l as a formula.
func (l Literal) Formula() Formula { return Formula{[]cell{leafCell(l)}} }

// Join returns the conjunction (k is And) or disjunction (k is Or) of the operands.
func Join(k Kind, operands ...Formula) Formula {
	cells := []cell{gateCell(k, 0)}
	for _, operand := range operands {
		cells = append(cells, operand.cell(Root))
		cells = append(cells, operand.cells[min(1, len(operand.cells)):]...)
	}
	closeGate(cells, Root)
	return Formula{cells}.simplified(nil)
}

// Operands yields what f joins by gates of kind k. That is f itself if its root
// is of another kind.
func (f Formula) Operands(k Kind) iter.Seq[Formula] {
	return func(yield func(Formula) bool) {
		if f.Kind(Root) != k {
			yield(f)
			return
		}
		for v := Root + 1; v < f.End(Root); v = f.End(v) {
			if !yield(f.At(v)) {
				return
			}
		}
	}
}

// Literals yields the literal of each leaf, from left to right.
func (f Formula) Literals() iter.Seq[Literal] {
	return func(yield func(Literal) bool) {
		for _, c := range f.cells {
			if c.kind() == Leaf && !yield(c.literal()) {
				return
			}
		}
	}
}

// Variables returns the variables that occur in f.
func (f Formula) Variables() Set {
	var b SetBuilder
	for l := range f.Literals() {
		b.Add(l.Variable())
	}
	return b.Set()
}

// Filled returns the least assignment under which every literal of the unate
// formula f has the given value.
func (f Formula) Filled(value bool) Set {
	var b SetBuilder
	f.Fill(&b, value)
	return b.Set()
}

// Fill adds f.Filled(value) to b.
func (f Formula) Fill(b *SetBuilder, value bool) {
	for l := range f.Literals() {
		if l.Negated() != value {
			b.Add(l.Variable())
		}
	}
}

// Holds reports whether the assignment x satisfies f.
func (f Formula) Holds(x Set) bool { return f.holds(Root, x) }

func (f Formula) holds(u Node, x Set) bool {
	c := f.cell(u)
	if c.kind() == Leaf {
		return c.literal().Holds(x)
	}
	neutral := c.kind().Neutral()
	for v, end := u+1, f.End(u); v < end; v = f.End(v) {
		if f.holds(v, x) != neutral {
			return !neutral
		}
	}
	return neutral
}
