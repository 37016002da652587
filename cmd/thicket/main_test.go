package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// outcome is what a user sees of one run.
type outcome struct {
	status         status
	stdout, stderr string
}

// thicket runs the program in this process.
func thicket(t testing.TB, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	code := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

// expect fails unless the run ended with the status and printed each text on either stream.
func (o outcome) expect(t testing.TB, code status, texts ...string) {
	t.Helper()
	if o.status != code {
		t.Fatalf("status %d, want %d\n%s%s", o.status, code, o.stdout, o.stderr)
	}
	for _, text := range texts {
		if !strings.Contains(o.stdout+o.stderr, text) {
			t.Errorf("output lacks %q:\n%s%s", text, o.stdout, o.stderr)
		}
	}
}

// folder writes files, given by name, into a new folder and returns its path.
func folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// taskFolder writes a task in Popper's layout.
func taskFolder(t testing.TB, bias, examples, background string) string {
	t.Helper()
	return folder(t, map[string]string{"bias.pl": bias, "exs.pl": examples, "bk.pl": background})
}

func TestUnknownFlagIsBadUsage(t *testing.T) {
	thicket(t, "", "--no-such-flag").expect(t, statusUsage, "unknown flag", "--help")
}
