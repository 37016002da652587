//go:build unix

package e2e

import (
	"slices"
	"strings"
	"testing"
)

func TestImportsFollowTheLayout(t *testing.T) {
	const module = "github.com/thicket/thicket/"
	mayImport := map[string][]string{
		"herbrand":         {"herbrand"},
		"herbrand/library": {"herbrand", "parser"},
		"parser":           {"herbrand"},
		"thickness":        {"herbrand", "thickness"},
		"predictor":        {"thickness"},
		"revise":           {"herbrand", "parser", "thickness", "revise", "internal"},
		"corpora":          {"herbrand", "parser", "thickness", "predictor", "revise", "corpora"},
	}
	for _, line := range lines(shell(t, root, 0, `go list -f '{{.ImportPath}} {{join .Imports " "}}' ./...`)) {
		paths := strings.Fields(line)
		name := strings.TrimPrefix(paths[0], module)
		allowed, ruled := mayImport[name]
		if !ruled {
			allowed, ruled = mayImport[strings.Split(name, "/")[0]]
		}
		for _, path := range paths[1:] {
			if own, ok := strings.CutPrefix(path, module); ok && ruled && !slices.Contains(allowed, strings.Split(own, "/")[0]) {
				t.Errorf("%s imports %s", name, own)
			}
		}
	}
}
