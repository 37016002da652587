package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
)

// A proof about a list of n elements has n atoms of that size, n levels deep.
// Abridging atoms and indentation keeps its text linear in n.
const (
	printedSymbols = 60
	emittedSymbols = 200
	indentedLevels = 24
)

// proofStep is one atom of a proof in JSON. The first step is the conclusion.
type proofStep struct {
	Atom     string `json:"atom"`
	Abridged bool   `json:"abridged,omitzero"`
	Clause   string `json:"clause,omitzero"` // its position
	Premises []int  `json:"premises"`        // indexes of other steps
}

// prove prints a proof of the goal, or with --json returns it.
func (h *holdsCommand) prove(ctx context.Context, goal *herbrand.Term) ([]proofStep, error) {
	proof, err := h.program.Prove(ctx, goal)
	switch {
	case proof == nil:
		return nil, err
	case h.json:
		return proofSteps(proof), nil
	}
	h.printProof(proof)
	return nil, nil
}

func proofSteps(root *eval.Proof) []proofStep {
	var steps []proofStep
	order, numbers := []*eval.Proof{root}, map[*eval.Proof]int{root: 0}
	for len(steps) < len(order) {
		proof := order[len(steps)]
		atom := proof.Atom.Abridge(emittedSymbols)
		step := proofStep{Atom: atom.String(), Abridged: atom != proof.Atom, Premises: []int{}}
		if proof.Clause != nil {
			step.Clause = proof.Clause.Position.String()
		}
		for _, premise := range proof.Premises {
			if _, seen := numbers[premise]; !seen {
				numbers[premise], order = len(order), append(order, premise)
			}
			step.Premises = append(step.Premises, numbers[premise])
		}
		steps = append(steps, step)
	}
	return steps
}

func (h *holdsCommand) printProof(root *eval.Proof) {
	type line struct {
		proof          *eval.Proof
		margin, branch string
		depth          int
	}
	underBranch := strings.NewReplacer("├─", "│ ", "└─", "  ")
	shown := map[*eval.Proof]bool{}
	for pending := []line{{proof: root, margin: answerIndent}}; len(pending) > 0; {
		l := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		premises, reason := l.proof.Premises, justify(l.proof)
		if shown[l.proof] && len(premises) > 0 {
			premises, reason = nil, "proved above"
		}
		shown[l.proof] = true
		below := l.margin + underBranch.Replace(l.branch)
		if l.depth > indentedLevels {
			l.branch, below = fmt.Sprintf("(level %d) ", l.depth), l.margin
		}
		h.printf("%s%s%v  %% %s\n", l.margin, l.branch, l.proof.Atom.Abridge(printedSymbols), reason)
		branch := "└─ "
		for _, premise := range slices.Backward(premises) {
			pending, branch = append(pending, line{premise, below, branch, l.depth + 1}), "├─ "
		}
	}
}

func justify(proof *eval.Proof) string {
	switch c := proof.Clause; {
	case c == nil && len(proof.Premises) > 0:
		return "the query"
	case c == nil:
		return "built in"
	case c.IsFact():
		return fmt.Sprintf("fact at %s:%d", c.Position.File, c.Position.Line)
	default:
		return fmt.Sprintf("rule at %s:%d", c.Position.File, c.Position.Line)
	}
}
