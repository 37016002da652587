//go:build unix

package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/thicket/thicket/internal/outside"
)

// fenced matches a code block, with the file that the line before it names, if any.
var fenced = regexp.MustCompile("(?ms)(?:`([^`\n]+)`:\n\n)?^```(\\w*)\n(.*?)^```$")

func pages(t *testing.T) []string {
	paths, err := filepath.Glob(root + "/docs/*.md")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	return append(paths, root+"/README.md")
}

func codeBlock(t *testing.T, page, language string) string {
	for _, block := range fenced.FindAllStringSubmatch(read(t, filepath.Join(root, page)), -1) {
		if block[2] == language {
			return block[3]
		}
	}
	t.Fatalf("%s has no %s block", page, language)
	return ""
}

// Each page starts in an empty folder. A block after `path`: is saved there, and in
// a console block each command must print what follows it, with ... for any lines.
func TestTheManualShowsRealOutput(t *testing.T) {
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, block := range fenced.FindAllStringSubmatch(read(t, page), -1) {
				switch path, language, text := block[1], block[2], block[3]; {
				case language == "console":
					for _, step := range strings.Split("\n"+text, "\n$ ")[1:] {
						runStep(t, dir, step)
					}
				case path != "":
					write(t, filepath.Join(dir, path), text)
				}
			}
		})
	}
}

func runStep(t *testing.T, dir, step string) {
	command, shown, _ := strings.Cut(strings.ReplaceAll(step, "\\\n", ""), "\n")
	for _, tool := range []string{"swipl", "python3", "parallel"} {
		if strings.Contains(command, tool+" ") {
			outside.Require(t, tool)
		}
	}
	output := shell(t, dir, 0, "{ "+strings.Replace(command, "go run ./cmd/thicket", "thicket", 1)+"\n} 2>&1 || true")
	pattern := ""
	for line := range strings.Lines(strings.TrimSpace(shown)) {
		if line = strings.TrimRight(line, " \n"); line == "..." {
			pattern += `(.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line) + ` *\n`
		}
	}
	if !regexp.MustCompile(`^` + pattern + `\s*$`).MatchString(strings.TrimSpace(output) + "\n") {
		t.Errorf("$ %s\nprints\n%s\nbut the page shows\n%s", command, output, shown)
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`)
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(fenced.ReplaceAllString(read(t, page), ""), -1) {
			if found, _ := filepath.Glob(filepath.Join(filepath.Dir(page), match[1])); found == nil {
				t.Errorf("%s links to %s", page, match[1])
			}
		}
	}
}
