package moded

import (
	"slices"

	"github.com/thicket/thicket/thickness/internal/lattice"
)

// places gives a variable to each place in the inputs of some calls, whether or not
// the place above it has one too. A clause that is written over these variables
// takes its inputs apart only as far as it uses them.
type places struct {
	// variables has the places first, each before those below it.
	variables []variable
	count     int // of the places
	rows      []row
}

type variable struct {
	sort lattice.Sort
	// parts is the symbol at a place, applied to the variables below it, or unknown.
	parts  id
	parent int // or -1
	bound  bool
	needs  uint64 // as for an operand
}

// row holds values for the variables of a clause that is answering a call.
type row struct {
	call   id
	values []id
}

// newPlaces names the places that all the calls have, down to a depth. It returns
// them with a head whose inputs are variables and whose outputs are unknown.
func (e *engine) newPlaces(calls []id, depth int) (p places, blank id) {
	for _, call := range calls {
		p.rows = append(p.rows, row{call: call})
	}
	q := e.predicate(calls[0])
	inputs := make([]id, len(q.inputs))
	for k, i := range q.inputs {
		inputs[k] = p.name(e, func(r row) id { return e.Arg(r.call, i) }, q.sorts[i], -1, depth)
	}
	p.count = len(p.variables)
	_ = e.budget.Spend(2 * p.count)
	return p, e.withInputs(q, inputs)
}

func (p *places) name(e *engine, value func(row) id, sort lattice.Sort, parent, depth int) id {
	number := len(p.variables)
	p.variables = append(p.variables, variable{sort: sort, parent: parent, bound: true})
	symbol := e.signature.Declared(sort, e.Root(value(p.rows[0])))
	for i, r := range p.rows {
		p.rows[i].values = append(p.rows[i].values, value(r))
		if symbol != nil && e.Root(value(r)) != symbol.Root {
			symbol = nil
		}
	}
	if symbol != nil && len(symbol.Args) > 0 && depth > 0 {
		parts := make([]id, len(symbol.Args))
		for i := range parts {
			parts[i] = p.name(e, func(r row) id { return e.Arg(r.values[number], i) }, symbol.Args[i], number, depth-1)
		}
		p.variables[number].parts = e.build(symbol.Root, parts...)
	}
	return e.variable(number)
}

// spell replaces, in the given atoms, each place that has a used one below it by its parts.
func (p *places) spell(t *terms, atoms []id) {
	apart := make([]bool, len(p.variables))
	for _, atom := range atoms {
		t.eachVariable(atom, func(number int) {
			for up := p.variables[number].parent; up >= 0 && !apart[up]; up = p.variables[up].parent {
				apart[up] = true
			}
		})
	}
	spelling := make([]id, len(p.variables))
	for number, v := range slices.Backward(p.variables) {
		if spelling[number] = t.variable(number); apart[number] {
			spelling[number] = t.substitute(v.parts, spelling)
		}
	}
	for i, atom := range atoms {
		atoms[i] = t.substitute(atom, spelling)
	}
}
