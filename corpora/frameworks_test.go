package corpora

import (
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/predictor"
)

// The informants label in Go, so this also shows that each target.pl tells the truth.
func TestFrameworkCorporaEndAtTheirTargets(t *testing.T) {
	for _, c := range frameworkCorpora() {
		t.Run(c.Name, func(t *testing.T) {
			task, err := c.Task(DefaultSeed, Options{})
			if err != nil {
				t.Fatal(err)
			}
			p, err := predictor.New(task.Framework, predictor.Options{})
			for i := 0; i < len(task.Examples) && err == nil; i++ {
				_, err = p.Observe(t.Context(), task.Examples[i].Example)
			}
			if got := p.Hypothesis().Texts(); err != nil || !slices.Equal(got, strings.Split(strings.TrimSpace(c.Target()), "\n")) {
				t.Errorf("got %q, error %v", got, err)
			}
		})
	}
}
