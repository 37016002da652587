package specimen

import (
	"flag"
	"testing"
)

var sweep = flag.Int("sweep", 1, "multiplies the number of generated tasks")

func TestSearchesAgreeWithBruteForce(t *testing.T) {
	for name, c := range map[string]struct {
		specimen Specimen
		tasks    int
	}{
		"coinit":                {Coinit(2, 14), 50},
		"one term":              {MonotoneDNF(1, 6), 50},
		"three terms":           {MonotoneDNF(3, 4), 50},
		"one pattern":           {Patterns("ab", "", 1, 6), 20},
		"foreign letters":       {Patterns("é", "bc", 2, 4), 20},
		"two patterns":          {Patterns("ab", "", 2, 4), 10},
		"three patterns":        {Patterns("ab", "", 3, 3), 10},
		"efs":                   {EFS("ab", 2, 1, 2, 1), 10},
		"efs, two body atoms":   {EFS("a", 2, 2, 3, 1), 8},
		"efs, longer strings":   {EFS("a", 2, 1, 4, 1), 1},
		"efs, three clauses":    {EFS("ab", 3, 1, 2, 1), 1},
		"efs, two predicates":   {EFS("a", 2, 1, 3, 1, 2), 2},
		"efs, a binary target":  {EFS("a", 2, 1, 3, 2), 1},
		"efs, three predicates": {EFS("a", 3, 2, 1, 1, 1, 1), 2},
	} {
		t.Run(name, func(t *testing.T) {
			if err := c.specimen.Agrees(t.Context(), uint64(*sweep), c.tasks**sweep); err != nil {
				t.Error(err)
			}
		})
	}
}
