package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/internal/experiment"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness"
)

// conflictShown keeps a conflict that could not be shrunk from flooding the screen.
const conflictShown = 30

// The values of an ending's status.
const (
	endedOK      = experiment.StatusOK
	endedOutside = experiment.StatusOutside
	endedStopped = experiment.StatusStopped
)

// ending is how predict or learn ended, and their last line of JSON.
type ending struct {
	Type     string   `json:"type"`
	Status   string   `json:"status"`
	Trials   int      `json:"trials"`
	Mistakes int      `json:"mistakes"`
	Program  []string `json:"program"`
	Literals int      `json:"literals"`
	Proven   bool     `json:"proven"`
	Doubt    string   `json:"doubt,omitempty"`
	// Reason says why a run stopped.
	Reason string `json:"reason,omitempty"`
	// Reached says how far a stopped search had got.
	Reached string `json:"reached,omitempty"`
	// Example is the one at which an online run stopped or left the class.
	Example  *placedExample  `json:"example,omitempty"`
	Conflict []placedExample `json:"conflict,omitempty"`
	// ConflictRules, after a search has given up, is the most rules that Conflict rules out.
	ConflictRules int      `json:"conflict_rules,omitempty"`
	Advice        string   `json:"advice,omitempty"`
	Class         string   `json:"class"`
	Settings      settings `json:"settings"`
	Test          *score   `json:"test,omitempty"`

	program thickness.Program
	class   thickness.Class
	gaveUp  bool
}

type placedExample struct {
	N        int    `json:"n,omitempty"`
	Atom     string `json:"atom"`
	Label    bool   `json:"label"`
	Position string `json:"position,omitempty"`

	brief string
}

func place(n int, example corpora.Example) placedExample {
	return placedExample{n, example.Object.String(), example.Label, example.Position.String(), brief(example.Example)}
}

// brief writes an example for a message, cut short if it is long.
func brief(example thickness.Example) string {
	if example.Label {
		return "pos(" + parser.Excerpt(example.Object, nil) + ")"
	}
	return "neg(" + parser.Excerpt(example.Object, nil) + ")"
}

// settings are a class's bounds by name. A name that repeats has its values joined.
type settings map[string]string

func settingsOf(class thickness.Class) settings {
	all := settings{}
	for _, setting := range class.Settings {
		all[setting.Name] = strings.TrimPrefix(all[setting.Name]+"; "+setting.Value, "; ")
	}
	return all
}

func newEnding(class thickness.Class, result thickness.Result) *ending {
	e := &ending{Type: "end", Status: endedOK, Proven: result.Doubt == "", Doubt: result.Doubt, Advice: result.Advice,
		Class: class.Name, Settings: settingsOf(class), class: class}
	e.setProgram(result.Program)
	return e
}

// endUnread gives a script its last line if the error stopped the reading of the task.
func (s *session) endUnread(err error) error {
	if !s.json || statusOf(err) != statusStopped {
		return err
	}
	end := newEnding(thickness.Class{}, thickness.Result{})
	end.stop(err, thickness.Progress{})
	return errors.Join(err, s.emit(end))
}

func (e *ending) setProgram(p thickness.Program) {
	e.program, e.Program, e.Literals = p, p.Texts(), p.Size().Literals
}

// stop marks the run as cut short, at the given point of its search.
func (e *ending) stop(cause error, reached thickness.Progress) {
	e.Status, e.Proven, e.Reason, e.Reached = endedStopped, false, cause.Error(), describeProof(reached)
	if len(e.program) == 0 {
		e.setProgram(reached.Best)
	}
}

// giveUp marks the run as stopped by a search of the given examples.
func (e *ending) giveUp(cause *thickness.GaveUpError, reached thickness.Progress, examples placedSample) {
	e.stop(cause, reached)
	e.gaveUp = true
	e.Conflict, e.ConflictRules, e.Advice = examples.at(cause.Conflict), cause.ConflictRules, cause.Advice
}

// leaveClass records that no program fits the sample, with a few examples to show it.
func (e *ending) leaveClass(ctx context.Context, s *session, c conflict) {
	e.Status = endedOutside
	s.progress.setf("no program fits; looking for a few examples that show it")
	e.Conflict = c.at(thickness.ShrinkConflict(ctx, c.framework, c.sample, c.result, c.options))
}

// placedSample is a sample with the positions of its examples.
type placedSample struct {
	sample   *thickness.Sample
	position func(place int) herbrand.Position
}

func (s placedSample) at(places []int) (examples []placedExample) {
	for _, at := range places {
		examples = append(examples, place(0, corpora.Example{Example: s.sample.At(at), Position: s.position(at)}))
	}
	return examples
}

// conflict is a sample that no program fits.
type conflict struct {
	placedSample
	framework thickness.Framework
	options   thickness.Options
	result    thickness.Result
}

// headline says in a sentence what the program is.
func (e *ending) headline() string {
	size := plural(len(e.program), "rule")
	if e.Literals > len(e.program) {
		size += ", " + plural(e.Literals, "literal")
	}
	switch {
	case e.Status == endedOutside:
		return "No program of the class fits the examples."
	case e.Status == endedStopped && len(e.program) == 0:
		return "Stopped before a consistent program was found."
	case e.Status == endedStopped && e.Example != nil:
		return fmt.Sprintf("Stopped. The best program for the examples so far, not proven least (%s):", size)
	case e.Status == endedStopped:
		return fmt.Sprintf("Stopped. The best consistent program so far, not proven least (%s):", size)
	case len(e.program) == 0:
		return "No example is positive, so the least consistent program is empty."
	case !e.Proven:
		return fmt.Sprintf("A consistent program (%s), not proven least: %s.", size, e.Doubt)
	}
	return fmt.Sprintf("The least consistent program, proven (%s):", size)
}

// err returns what goes to standard error and sets the exit status.
func (e *ending) err() error {
	at := ""
	if e.Example != nil {
		at = fmt.Sprintf(" at example %d, %s", e.Example.N, e.Example.brief)
		if e.Example.Position != "" {
			at += " (" + e.Example.Position + ")"
		}
	}
	switch e.Status {
	case endedStopped:
		return withStatus(statusStopped, errors.New(e.explainStop(at)))
	case endedOutside:
		return withStatus(statusNoProgram, errors.New(e.explainConflict(at)))
	}
	return nil
}

func (e *ending) explainStop(at string) string {
	if !e.gaveUp {
		text := strings.TrimSuffix(e.Reason+at+"; "+e.Reached, "; ")
		if e.Advice != "" {
			text += "\n" + capitalised(e.Advice) + "."
		}
		return text
	}
	text := fmt.Sprintf("stopped%s\n%s.\n%s.\n", at, capitalised(e.Reason), capitalised(e.Reached))
	if len(e.Conflict) > 0 {
		text += fmt.Sprintf("No program of at most %s fits these examples:\n%s", plural(e.ConflictRules, "rule"), e.listConflict())
	}
	return text + "So long a program is a sign of wrong labels or a missing predicate. Check the labels, or else: " + e.Advice
}

// capitalised is for our own sentences, which start with a letter of ASCII.
func capitalised(sentence string) string { return strings.ToUpper(sentence[:1]) + sentence[1:] }

func (e *ending) listConflict() string {
	var text strings.Builder
	for _, example := range e.Conflict[:min(len(e.Conflict), conflictShown)] {
		fmt.Fprintf(&text, "  %s\n", strings.TrimPrefix(example.Position+": "+example.brief, ": "))
	}
	if more := len(e.Conflict) - conflictShown; more > 0 {
		fmt.Fprintf(&text, "  and %d more, which --json lists\n", more)
	}
	return text.String()
}

func (e *ending) explainConflict(at string) string {
	var text strings.Builder
	if e.Proven {
		fmt.Fprintf(&text, "no program fits%s\n", at)
	} else {
		fmt.Fprintf(&text, "no program was found%s, but it is not proven that none fits: %s\n", at, e.Doubt)
	}
	fmt.Fprintf(&text, "The class is %v.\nThe examples in the way:\n%s", e.class, e.listConflict())
	if e.Advice == "" {
		return text.String() + "Check their labels, or raise a limit, such as max_clauses (--max-clauses)."
	}
	return text.String() + "Check their labels, or else: " + e.Advice
}

// describeProof says what a search has ruled out.
func describeProof(p thickness.Progress) string {
	var parts []string
	if p.Rules > 1 {
		parts = append(parts, fmt.Sprintf("no program of fewer than %d rules fits", p.Rules))
	}
	switch {
	case p.Literals > 1 && p.Rules > 0:
		parts = append(parts, fmt.Sprintf("at %s it takes at least %d literals", plural(p.Rules, "rule"), p.Literals))
	case p.Literals > 1:
		parts = append(parts, fmt.Sprintf("no program of fewer than %d literals fits", p.Literals))
	}
	if p.RuleLiterals > 1 {
		parts = append(parts, fmt.Sprintf("every rule of fewer than %d literals was tried", p.RuleLiterals))
	}
	if len(parts) == 0 {
		return "no level was ruled out yet"
	}
	return "proven so far: " + strings.Join(parts, ", and ")
}

// showSearch puts a search's level, size and best program on the progress line.
func (s *session) showSearch(prefix string, p thickness.Progress) {
	if p.Rules > 0 {
		prefix += fmt.Sprintf(", level %d", p.Rules)
	}
	if p.Literals > 0 {
		prefix += fmt.Sprintf(", size %d", p.Literals)
	}
	if p.RuleLiterals > 0 {
		prefix += fmt.Sprintf(", rules of size %d", p.RuleLiterals)
	}
	if p.Best != nil {
		prefix += ", best so far " + plural(p.Best.Size().Literals, "literal")
	}
	s.progress.setf("%s", prefix)
}
