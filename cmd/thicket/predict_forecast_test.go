package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// randomLabels returns the files of a task whose features say nothing about its labels.
func randomLabels() map[string]string {
	random := rand.New(rand.NewPCG(1, 2))
	const objects, features = 160, 60
	var bias, background, examples strings.Builder
	bias.WriteString("head_pred(f,1).\nmax_vars(1).\n")
	for feature := range features {
		fmt.Fprintf(&bias, "body_pred(p%d,1).\n", feature)
		for _, object := range random.Perm(objects)[:objects/2] {
			fmt.Fprintf(&background, "p%d(%d).\n", feature, object)
		}
	}
	for object := range objects {
		fmt.Fprintf(&examples, "%s(f(%d)).\n", []string{"pos", "neg"}[object%2], object)
	}
	return map[string]string{"bias.pl": bias.String(), "bk.pl": background.String(), "exs.pl": examples.String()}
}

func TestRandomLabelsEndWithExamplesInConflict(t *testing.T) {
	files := randomLabels()
	run := thicket(t, "", "predict", folder(t, files), "--json")
	run.expect(t, statusStopped, "for the task as a whole", "wrong labels", "--max-clauses", `"proven":false`)

	end := run.end(t)
	if len(end.Conflict) == 0 || len(end.Conflict) > conflictShown {
		t.Fatalf("the run ends with %+v", end)
	}
	files["exs.pl"] = ""
	for _, example := range end.Conflict {
		files["exs.pl"] += fmt.Sprintf("%s(%s).\n", map[bool]string{true: "pos", false: "neg"}[example.Label], example.Atom)
	}
	thicket(t, "", "learn", folder(t, files), "--max-clauses", fmt.Sprint(end.ConflictRules)).expect(t, statusNoProgram)
}

func TestSlowRunEndsEarlyIfNothingFitsTheWhole(t *testing.T) {
	files := randomLabels()
	files["exs.pl"] += "pos(f(featureless)).\n"
	thicket(t, "", "predict", folder(t, files)).expect(t, statusNoProgram, "ends early", "exs.pl:161:1: pos(f(featureless))")
}
