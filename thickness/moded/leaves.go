package moded

import (
	"cmp"
	"slices"

	"github.com/thicket/thicket/thickness/internal/lattice"
)

// leaf is a constant or a variable in the shape of a fact. Leaves with the same
// node may share a variable.
type leaf struct {
	position int
	node     int32
	input    bool
	// size is that of the constant that may stay, or -1 if there must be a variable.
	size int
	// last is the latest leaf with this node, and laterInputs counts those after
	// this one that are in the inputs.
	last, laterInputs int
	// choice is the number of a variable, or keep.
	choice int
}

const keep = -1

// tally is what the choices so far leave possible.
type tally struct {
	variables []occurrences
	// most is the most variables that the fact can end with, and goal the number
	// that it must end with, or -1.
	most, goal int
	// slack is the most by which the constant part of the inputs' size can exceed
	// that of the outputs.
	slack int
}

type occurrences struct {
	node            int32
	inputs, outputs int32
}

// findLeaves lists the leaves of the shape, and reports whether its inputs have as
// many occurrences of each variable as its outputs.
func (s *settler) findLeaves() bool {
	pattern, position := s.fact().pattern, 0
	s.leaves = s.leaves[:0]
	var visit func(node int32, input bool)
	visit = func(node int32, input bool) {
		switch position++; {
		case s.shape[position] != lattice.Keep:
			s.leaves = append(s.leaves, leaf{position: position, node: node, input: input, size: -1})
		case pattern.IsLeaf(node):
			s.leaves = append(s.leaves, leaf{position: position, node: node, input: input, size: s.psize(s.build(pattern.Nodes[node].Root))})
		default:
			for _, arg := range pattern.Args(node) {
				visit(arg, input)
			}
		}
	}
	for i, arg := range pattern.Args(0) {
		visit(arg, slices.Contains(s.predicate(s.fact().head).inputs, i))
	}
	_ = s.budget.Spend(1 + (len(s.shape)+len(pattern.Nodes))/4)
	later := make([]struct{ inputs, outputs, last int }, len(pattern.Nodes))
	for k := len(s.leaves) - 1; k >= 0; k-- {
		l := &s.leaves[k]
		same := &later[l.node]
		same.last = max(same.last, k)
		if l.last, l.laterInputs = same.last, same.inputs; l.input {
			same.inputs++
		} else {
			same.outputs++
		}
	}
	return !slices.ContainsFunc(s.leaves, func(l leaf) bool { return l.size < 0 && later[l.node].inputs < later[l.node].outputs })
}

// choose decides the leaves from the kth on, and reports whether that gave a
// consistent fact.
func (s *settler) choose(k int, t tally) bool {
	if k == len(s.leaves) {
		if t.goal >= 0 && len(t.variables) != t.goal {
			return false
		}
		d, ok := s.with(s.atom(func(int) bool { return true }))
		return ok && (s.settle(d, s.place+1) || !s.interacts)
	}
	found := false
	for _, o := range s.options(k, t) {
		if s.leaves[k].choice = o.choice; s.promising(k) {
			found = s.choose(k+1, o.tally) || found
		}
		if s.stopped() || found && s.greedy {
			break
		}
	}
	return found
}

// promising tests the fact in which only the nodes whose leaves are all decided
// differ from the shape. It is an instance of every fact that can still come.
func (s *settler) promising(k int) bool {
	if s.leaves[k].last != k || k == len(s.leaves)-1 {
		return true
	}
	_, ok := s.with(s.atom(func(i int) bool { return s.leaves[i].last <= k }))
	return ok
}

type option struct {
	choice int
	tally  tally
	text   string
}

// options returns the choices for a leaf that can still lead to the class and to
// enough variables. For a greedy settler they come in the order of their texts.
func (s *settler) options(k int, t tally) []option {
	l := &s.leaves[k]
	var options []option
	for choice := keep; choice <= len(t.variables); choice++ {
		if choice == keep && l.size < 0 || choice != keep && choice < len(t.variables) && t.variables[choice].node != l.node {
			continue
		}
		_ = s.budget.Spend(2 + len(t.variables)/8)
		if next := t.after(l, choice); next.slack >= 0 && next.most >= next.goal && next.owed(l.node) <= l.laterInputs {
			options = append(options, option{choice: choice, tally: next})
		}
	}
	if s.greedy && len(options) > 1 {
		for i := range options {
			l.choice = options[i].choice
			options[i].text = s.Term(s.atom(func(i int) bool { return i <= k })).Renumber().String()
		}
		slices.SortFunc(options, func(a, b option) int { return cmp.Compare(a.text, b.text) })
	}
	return options
}

func (t tally) after(l *leaf, choice int) tally {
	if choice == keep {
		if l.input {
			t.most--
		} else {
			t.slack -= l.size
		}
		return t
	}
	v := occurrences{node: l.node}
	if choice < len(t.variables) {
		v = t.variables[choice]
	}
	if l.input {
		if v.inputs++; v.inputs > 1 {
			t.most--
		}
		t.slack -= max(l.size, 0)
	} else {
		v.outputs++
	}
	t.variables = replaced(t.variables, choice, v)
	return t
}

// owed returns how many more times the inputs must hold the variables of a node.
func (t tally) owed(node int32) int {
	owed := int32(0)
	for _, v := range t.variables {
		if v.node == node {
			owed += max(v.outputs-v.inputs, 0)
		}
	}
	return int(owed)
}
