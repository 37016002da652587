package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/thicket/thicket/corpora"
	"github.com/thicket/thicket/thickness"
)

// graceAfterStop is the time for scoring the best program of a stopped search.
const graceAfterStop = 2 * time.Second

// score is a confusion matrix. An unknown verdict is counted apart, and as not right.
type score struct {
	TruePositives  int     `json:"true_positives"`
	FalseNegatives int     `json:"false_negatives"`
	FalsePositives int     `json:"false_positives"`
	TrueNegatives  int     `json:"true_negatives"`
	Unknown        int     `json:"unknown"`
	Accuracy       float64 `json:"accuracy"`
}

func addTestFlag(command *cobra.Command, path *string) {
	command.Flags().StringVar(path, "test", "", "score the final program on the examples in `FILE`")
}

// readTest reads the test file, if there is one, so that a fault in it shows before the search.
func readTest(task *corpora.Task, path string) (*corpora.TestSet, error) {
	if path == "" {
		return nil, nil
	}
	return task.ReadTest(path)
}

// scoreOn adds the program's score, if there is a program and a test.
func (e *ending) scoreOn(ctx context.Context, test *corpora.TestSet) {
	if test == nil || e.Status != endedOK && len(e.program) == 0 {
		return
	}
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), graceAfterStop)
		defer cancel()
	}
	language := test.Framework.Language(e.program)
	e.Test = new(score)
	for _, example := range test.Examples {
		verdict := thickness.Unknown
		if ctx.Err() == nil {
			verdict, _ = language.Contains(ctx, example.Object) // an error comes with Unknown
		}
		*e.Test.cell(example.Label, verdict)++
	}
	e.Test.Accuracy = float64(e.Test.TruePositives+e.Test.TrueNegatives) / float64(max(len(test.Examples), 1))
	if e.Status == endedOK && ctx.Err() != nil {
		e.Status, e.Reason, e.Reached = endedStopped, context.Cause(ctx).Error(), "the rest of the test is unknown"
	}
}

func (s *score) cell(label bool, verdict thickness.Verdict) *int {
	switch {
	case verdict == thickness.Unknown:
		return &s.Unknown
	case label && verdict == thickness.Holds:
		return &s.TruePositives
	case label:
		return &s.FalseNegatives
	case verdict == thickness.Holds:
		return &s.FalsePositives
	}
	return &s.TrueNegatives
}

// table writes the matrix with a prefix on each line.
func (s *score) table(prefix string) string {
	var text strings.Builder
	right := s.TruePositives + s.TrueNegatives
	fmt.Fprintf(&text, "%sTest accuracy %.2f%%: %d of %d right", prefix, 100*s.Accuracy, right, right+s.FalseNegatives+s.FalsePositives+s.Unknown)
	if s.Unknown > 0 {
		fmt.Fprintf(&text, ", %d unknown", s.Unknown)
	}
	fmt.Fprintf(&text, "\n%s          %16s%17s\n", prefix, "predicted true", "predicted false")
	fmt.Fprintf(&text, "%s  positive%16d%17d\n", prefix, s.TruePositives, s.FalseNegatives)
	fmt.Fprintf(&text, "%s  negative%16d%17d\n", prefix, s.FalsePositives, s.TrueNegatives)
	return text.String()
}
