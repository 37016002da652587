package lattice

import (
	"math"
	"slices"
)

// Label says what a generalisation has at one of its positions: [Keep], or a
// variable. Positions with equal labels hold the same variable. A label is less
// than the number of labels plus that of the nodes in the pattern that is generalised.
type Label int32

// Keep is the label of a position that keeps its symbol.
const Keep Label = -1

// KeepAll returns the label that leaves a node as it is.
func (p *Pattern) KeepAll(node int32) Label {
	if p.Nodes[node].Root == Variable {
		return Label(node)
	}
	return Keep
}

// Relabel returns the generalisation of p that has the given labels at its
// positions, in written order. Equal variables must stand for equal nodes.
func (p *Pattern) Relabel(labels []Label) *Pattern {
	general := &Pattern{Nodes: make([]Node, 0, len(labels)), edges: make([]int32, 0, len(labels))}
	r := relabelling{p, general, labels, make([]int32, len(p.Nodes)+len(labels)), make([]int32, len(p.Nodes)), make([]int32, len(labels))}
	r.add(0, -1)
	return general
}

// Shape returns p with a variable of its own at each leaf, and so with a node for each
// symbol.
func (p *Pattern) Shape() *Pattern {
	positions := p.Positions()
	labels := make([]Label, len(positions))
	for k, node := range positions {
		if labels[k] = Keep; k > 0 && p.IsLeaf(node) {
			labels[k] = Label(k)
		}
	}
	return p.Relabel(labels)
}

type relabelling struct {
	from, to  *Pattern
	labels    []Label // those still to use
	variables []int32 // by label: its node, or 0
	latest    []int32 // by origin: the latest node that keeps its symbol, or 0
	earlier   []int32 // by node: the one before it with the same origin
}

// add returns the node for the next position, which is reached by the given edge.
func (r *relabelling) add(origin, edge int32) int32 {
	label, old, to := r.labels[0], r.from.Nodes[origin], r.to
	r.labels = r.labels[1:]
	node := int32(len(to.Nodes))
	if label != Keep {
		if r.variables[label] == 0 {
			r.variables[label] = node
			to.Nodes = append(to.Nodes, Node{Root: Variable, Sort: old.Sort, Origin: origin, binder: edge})
		}
		return r.variables[label]
	}
	first := int32(len(to.edges))
	to.Nodes = append(to.Nodes, Node{old.Root, old.Sort, origin, first, old.arity, edge, old.unknown})
	to.edges = append(to.edges, make([]int32, old.arity)...)
	for k, arg := range r.from.Args(origin) {
		edge := first + int32(k)
		child := r.add(arg, edge)
		to.edges[edge], to.Nodes[child].binder = child, min(to.Nodes[child].binder, edge)
	}
	for twin := r.latest[origin]; twin != 0; twin = r.earlier[twin] {
		if slices.Equal(to.Args(twin), to.Args(node)) {
			// Its arguments were all there already, so the node is the last one.
			to.Nodes, to.edges = to.Nodes[:node], to.edges[:first]
			return twin
		}
	}
	r.earlier[node], r.latest[origin] = r.latest[origin], node
	return node
}

// NoShape is what [Pattern.Shapes] returns when it has left none out.
const NoShape = math.MaxInt32

// Shapes visits the labels of the shapes of p that are within the depth and have
// from fewest to most symbols, until visit returns false. No shape has more than
// most and fewer than the result.
//
// A shape cuts some compound subterms down to variables, and keeps every constant
// and equality that it can. Each generalisation of p comes from exactly one shape,
// of its own size, by putting variables at leaves.
func (p *Pattern) Shapes(depth, fewest, most int, visit func(labels []Label) bool) int {
	return p.ViableShapes(depth, fewest, most, nil, visit)
}

// ViableShapes is like Shapes, but it may leave out any shape that generalises a
// pattern which viable has refused. That pattern is given by its labels.
func (p *Pattern) ViableShapes(depth, fewest, most int, viable, visit func(labels []Label) bool) int {
	w := shapeWalk{p: p, depth: depth, fewest: fewest, most: most, next: NoShape, viable: viable, visit: visit}
	w.keep(position{0, -1}, 1)
	return w.next
}

type position struct {
	node  int32
	depth int
}

type shapeWalk struct {
	p                         *Pattern
	depth, fewest, most, next int
	viable, visit             func([]Label) bool

	labels  []Label
	pending []position // a stack of those still to label
}

// extend labels the pending positions in every way, and leaves them pending.
func (w *shapeWalk) extend(size int) bool {
	last := len(w.pending) - 1
	if last < 0 {
		return size < w.fewest || w.visit(w.labels)
	}
	if len(w.labels) == 1 && w.hopeless(size) {
		return true
	}
	at := w.pending[last]
	w.pending = w.pending[:last]
	var more bool
	if w.p.IsLeaf(at.node) {
		more = w.label(w.p.KeepAll(at.node), size)
	} else {
		more = (w.hopeless(size) || w.label(Label(at.node), size)) && (at.depth >= w.depth || w.keep(at, size))
	}
	w.pending = append(w.pending, at)
	return more
}

func (w *shapeWalk) label(label Label, size int) bool {
	w.labels = append(w.labels, label)
	more := w.extend(size)
	w.labels = w.labels[:len(w.labels)-1]
	return more
}

func (w *shapeWalk) keep(at position, size int) bool {
	args := w.p.Args(at.node)
	if size += len(args); size > w.most {
		w.next = min(w.next, size)
		return true
	}
	for _, arg := range slices.Backward(args) {
		w.pending = append(w.pending, position{arg, at.depth + 1})
	}
	more := w.label(Keep, size)
	w.pending = w.pending[:len(w.pending)-len(args)]
	return more
}

// fewestSpare is the number of symbols still to spend from which it pays to ask whether
// any way of spending them is viable.
const fewestSpare = 8

// hopeless reports whether no shape is viable that keeps only what is kept so far, and
// some of what is pending. It asks about the pattern that keeps a node wherever one of
// those shapes may keep it.
func (w *shapeWalk) hopeless(size int) bool {
	spare := w.most - size
	if w.viable == nil || spare < fewestSpare || !slices.ContainsFunc(w.pending, func(at position) bool { return !w.p.IsLeaf(at.node) }) {
		return false
	}
	kept := make([]bool, len(w.p.Nodes))
	w.p.markKept(kept, 0, w.labels)
	complete := true
	for _, at := range w.pending {
		complete = w.p.markWithin(kept, at.node, spare) && complete
	}
	if w.viable(w.p.appendLabels(nil, 0, kept)) {
		return false
	}
	if !complete {
		w.next = min(w.next, w.most+1)
	}
	return true
}

// markKept marks the nodes that the first labels of a shape keep, from one node down,
// and returns the labels that follow.
func (p *Pattern) markKept(kept []bool, node int32, labels []Label) []Label {
	if len(labels) == 0 || labels[0] != Keep {
		return labels[min(1, len(labels)):]
	}
	kept[node], labels = true, labels[1:]
	for _, arg := range p.Args(node) {
		labels = p.markKept(kept, arg, labels)
	}
	return labels
}

// markWithin marks the nodes below one that so many symbols can reach, and reports
// whether that is all of them.
func (p *Pattern) markWithin(kept []bool, node int32, symbols int) bool {
	args := p.Args(node)
	if len(args) > symbols {
		return false
	}
	kept[node] = true
	complete := true
	for _, arg := range args {
		complete = p.markWithin(kept, arg, symbols-len(args)) && complete
	}
	return complete
}

// appendLabels labels the positions from a node down, cutting compounds that are not kept.
func (p *Pattern) appendLabels(labels []Label, node int32, kept []bool) []Label {
	switch {
	case p.IsLeaf(node):
		return append(labels, p.KeepAll(node))
	case !kept[node]:
		return append(labels, Label(node))
	}
	labels = append(labels, Keep)
	for _, arg := range p.Args(node) {
		labels = p.appendLabels(labels, arg, kept)
	}
	return labels
}
