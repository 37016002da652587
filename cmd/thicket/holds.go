package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/herbrand/eval"
	"github.com/thicket/thicket/parser"
)

// holdsCommand is one run of thicket holds.
type holdsCommand struct {
	*session
	atomsFile  string
	proofs     bool
	maxAnswers int
	limits     eval.Limits

	program *eval.Program
	machine *eval.Machine
	asked   int
	faults  int

	// These are reused, since a file may hold millions of small queries.
	text   []byte
	result holdsResult
}

func newHoldsCommand(s *session) *cobra.Command {
	h := &holdsCommand{session: s}
	command := &cobra.Command{
		Use:   "holds PROGRAM [ATOM...]",
		Short: "Decide whether atoms follow from a Prolog program",
		Long: `Decide whether each atom is in the least Herbrand model of a Prolog file.
Left recursion and cycles need no declaration, and nothing in the file is run
but the clauses that a query calls. A query with variables lists its answers.

A query that passes the evaluator's limits is unknown, never false. One that
meets an undefined predicate or an ill-typed call is unknown too, and makes the
exit status 1.`,
		Example: `  thicket holds lists.pl 'append([a],[b],[a,b])' --proof
  thicket holds lists.pl 'append(X,Y,[a,b])'
  thicket holds graph.pl --atoms queries.pl --json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return h.run(command.Context(), args[0], args[1:]) },
	}
	flags := command.Flags()
	flags.StringVar(&h.atomsFile, "atoms", "", "also ask about each clause Atom. in `FILE` (- is standard input)")
	flags.BoolVar(&h.proofs, "proof", false, "show a proof of each atom that holds")
	flags.IntVar(&h.maxAnswers, "max-answers", 0, "list at most `N` answers to a query with variables")
	flags.Int64Var(&h.limits.Steps, "max-steps", 0,
		fmt.Sprintf("give each query `N` steps (default %d million, and more for a large atom)", eval.DefaultSteps/1_000_000))
	flags.Int64Var(&h.limits.Memory, "query-memory", 0,
		fmt.Sprintf("give each query `MB` for stacks and tables (default %d, and more for a large atom)", eval.DefaultMemory>>20))
	return command
}

func (h *holdsCommand) run(ctx context.Context, path string, atoms []string) error {
	switch {
	case len(atoms) == 0 && h.atomsFile == "":
		return usageErrorf("give an atom to ask about, or --atoms FILE")
	case h.maxAnswers < 0 || h.limits.Steps < 0 || h.limits.Memory < 0:
		return usageErrorf("--max-answers, --max-steps and --query-memory take positive numbers")
	}
	syntax, err := h.load(ctx, path)
	if err != nil {
		return err
	}
	for i, text := range atoms {
		query, err := syntax.Sentence(fmt.Sprintf("atom %d", i+1), text)
		if err == nil {
			err = h.ask(ctx, query)
		}
		if err != nil {
			return err
		}
	}
	if h.atomsFile != "" {
		if err := h.askFile(ctx, syntax); err != nil {
			return err
		}
	}
	if h.faults > 0 {
		return fmt.Errorf("%s met an error", plural(h.faults, "atom"))
	}
	return nil
}

// load reads the program, and returns a reader that has its operators.
func (h *holdsCommand) load(ctx context.Context, path string) (*parser.Reader, error) {
	file, err := h.readProgram(ctx, path)
	if err != nil {
		return nil, err
	}
	program, err := h.compile(ctx, path, file)
	if err != nil {
		return nil, err
	}
	h.limits.Memory = min(h.limits.Memory, 1<<30) << 20
	h.program = program.Limited(h.limits)
	h.machine = h.program.NewMachine()
	h.machine.KeepTables = true
	h.progress.setf("answering queries")
	return file.Syntax, nil
}

func (h *holdsCommand) askFile(ctx context.Context, syntax *parser.Reader) error {
	var reader *parser.Reader
	if h.atomsFile == "-" {
		reader = syntax.Include("<stdin>", h.liveInput(ctx))
	} else {
		file, err := os.Open(h.atomsFile)
		if err != nil {
			return err
		}
		defer file.Close() //nolint:errcheck // it is only read
		reader = syntax.Include(h.atomsFile, file)
	}
	for {
		var query parser.Sentence
		var err error
		if query.Term, query.Position = reader.Fact(); query.Term == nil {
			query, err = reader.Next()
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = h.ask(ctx, query)
		}
		if err != nil {
			return err
		}
	}
}

// answerIndent sets answers and proofs under their query, past its verdict.
const answerIndent = "        "

// holdsVerdict is the whole JSON object for most queries.
type holdsVerdict struct {
	Atom  string `json:"atom"`
	Holds *bool  `json:"holds"`
}

// holdsResult is the JSON object for any query.
type holdsResult struct {
	holdsVerdict
	Answers  []string      `json:"answers,omitzero"`
	Complete *bool         `json:"complete,omitzero"`
	Reason   string        `json:"reason,omitzero"`
	Proof    []proofStep   `json:"proof,omitzero"`
	Proofs   [][]proofStep `json:"proofs,omitzero"`
}

// ask answers one query. It returns only the errors that end the run.
func (h *holdsCommand) ask(ctx context.Context, query parser.Sentence) error {
	if goal, ok := query.Directive(); ok && query.Term.Is("?-", 1) {
		query.Term = goal
	}
	if h.asked++; h.asked%4096 == 0 {
		h.progress.setf("%s answered", plural(h.asked, "atom"))
	}
	h.text = query.Term.AppendNamed(h.text[:0], query.Variables)
	result := &h.result
	*result = holdsResult{holdsVerdict: holdsVerdict{Atom: string(h.text)}}
	var cause error
	if query.Term.Ground() {
		cause = h.decide(ctx, query.Term, result)
	} else {
		cause = h.list(ctx, query.Term, result)
	}
	if cause != nil {
		result.Reason = cause.Error()
	}
	if h.json {
		var object any = result
		if cause == nil && result.Complete == nil && result.Proof == nil {
			object = &result.holdsVerdict // which encodes much faster
		}
		if err := h.emit(object); err != nil {
			return err
		}
	}
	switch _, isFault := errors.AsType[*eval.CallError](cause); {
	case isFault:
		h.faults++
		h.notef("%v", cause)
	case errors.Is(cause, eval.ErrLimit):
		h.notef("%s: %v; see --max-steps and --query-memory", query.Excerpt(query.Term), cause)
	default:
		return cause
	}
	return nil
}

func (h *holdsCommand) decide(ctx context.Context, atom *herbrand.Term, result *holdsResult) error {
	verdict, err := h.machine.Holds(ctx, atom)
	h.report(verdict, result)
	if verdict == herbrand.Holds && h.proofs {
		result.Proof, err = h.prove(ctx, atom)
	}
	return err
}

// report notes the verdict, which a person sees at once.
func (h *holdsCommand) report(verdict herbrand.Verdict, result *holdsResult) {
	if verdict != herbrand.Unknown {
		result.Holds = new(verdict == herbrand.Holds)
	}
	if !h.json {
		word := verdict.String()
		line := append(append(h.out.AvailableBuffer(), word...), answerIndent[len(word):]...)
		_, _ = h.out.Write(append(append(line, result.Atom...), '\n')) // the writer keeps the error for its last flush
	}
}

// list gives the answers to a query with variables.
func (h *holdsCommand) list(ctx context.Context, goal *herbrand.Term, result *holdsResult) error {
	var proofErr error
	count := 0
	result.Answers, result.Complete = []string{}, new(true)
	err := h.machine.Solve(ctx, goal, func(answer *herbrand.Term) bool {
		if count++; count == 1 {
			h.report(herbrand.Holds, result)
		}
		if h.maxAnswers > 0 && count > h.maxAnswers {
			*result.Complete = false
			return false
		}
		if h.json {
			result.Answers = append(result.Answers, answer.String())
		} else if !h.proofs {
			h.printf("%s%v\n", answerIndent, answer)
		}
		if h.proofs {
			var steps []proofStep
			steps, proofErr = h.prove(ctx, answer)
			result.Proofs = append(result.Proofs, steps)
		}
		return proofErr == nil
	})
	err = errors.Join(err, proofErr)
	*result.Complete = *result.Complete && err == nil
	switch {
	case count == 0 && err == nil:
		h.report(herbrand.Fails, result)
	case count == 0:
		h.report(herbrand.Unknown, result)
	case !*result.Complete && !h.json:
		h.printf("%s... and perhaps more\n", answerIndent)
	}
	return err
}
