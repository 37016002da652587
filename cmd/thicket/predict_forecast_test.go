package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestRandomLabelsEndWithExamplesInConflict(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const objects, features = 240, 40
	var bias, background, examples strings.Builder
	bias.WriteString("head_pred(f,1).\n")
	for feature := range features {
		fmt.Fprintf(&bias, "body_pred(p%d,1).\n", feature)
		for _, object := range random.Perm(objects)[:objects/2] {
			fmt.Fprintf(&background, "p%d(%d).\n", feature, object)
		}
	}
	for object := range objects {
		fmt.Fprintf(&examples, "%s(f(%d)).\n", []string{"pos", "neg"}[object%2], object)
	}
	files := map[string]string{"bias.pl": bias.String(), "bk.pl": background.String(), "exs.pl": examples.String()}
	run := thicket(t, "", "predict", folder(t, files), "--max-vars", "1", "--json")
	run.expect(t, statusStopped, "for the task as a whole", "wrong labels", "--max-clauses", `"proven":false`)

	end := run.end(t)
	if len(end.Conflict) == 0 || len(end.Conflict) > conflictShown {
		t.Fatalf("the run ends with %+v", end)
	}
	files["exs.pl"] = ""
	for _, example := range end.Conflict {
		files["exs.pl"] += fmt.Sprintf("%s(%s).\n", map[bool]string{true: "pos", false: "neg"}[example.Label], example.Atom)
	}
	thicket(t, "", "learn", folder(t, files), "--max-vars", "1", "--max-clauses", fmt.Sprint(end.ConflictRules)).expect(t, statusNoProgram)
}
