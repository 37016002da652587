//go:build unix

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// root is the checkout, and program is the binary built from it.
var root, program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "thicket")
	if err == nil {
		root, err = filepath.Abs("../..")
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	program = filepath.Join(dir, "thicket")
	if output, err := exec.Command("go", "build", "-o", program, "../../cmd/thicket").CombinedOutput(); err != nil {
		fmt.Printf("%v\n%s", err, output)
		os.Exit(1)
	}
	code := m.Run()
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

// shell runs a script in dir, with the program on the path, and returns its standard output.
func shell(t testing.TB, dir string, status int, script string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", script)
	command.Dir, command.Env = dir, append(os.Environ(), "PATH="+filepath.Dir(program)+":"+os.Getenv("PATH"), "ROOT="+root)
	var stderr strings.Builder
	command.Stderr = &stderr
	output, _ := command.Output() // the status says more
	if got := command.ProcessState.ExitCode(); got != status {
		t.Fatalf("%s\nended with %d, want %d\n%s%s", script, got, status, output, &stderr)
	}
	return string(output)
}

func write(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.2000s", part, text)
		}
	}
}

func lines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

// dialogue is a run of predict on a stream, driven a line at a time.
type dialogue struct {
	*exec.Cmd
	t       testing.TB
	input   io.WriteCloser
	answers *bufio.Scanner
	// resumed is the number of examples that the state file held.
	resumed int
}

func converse(t testing.TB, dir string, args ...string) *dialogue {
	t.Helper()
	d := &dialogue{Cmd: exec.CommandContext(t.Context(), program, append([]string{"predict", "--examples", "-", "--json"}, args...)...), t: t}
	d.Dir = dir
	d.input, _ = d.StdinPipe() // Start reports any fault
	output, _ := d.StdoutPipe()
	d.answers = bufio.NewScanner(output)
	if err := d.Start(); err != nil {
		t.Fatal(err)
	}
	var start struct{ Resumed int }
	if err := json.Unmarshal([]byte(d.hear()), &start); err != nil {
		t.Fatal(err)
	}
	d.resumed = start.Resumed
	return d
}

func (d *dialogue) say(line string) { fmt.Fprintln(d.input, line) }

func (d *dialogue) hear() string {
	d.t.Helper()
	if !d.answers.Scan() {
		d.t.Fatal("the program gave no answer")
	}
	return d.answers.Text()
}

func (d *dialogue) ask(line string) string {
	d.t.Helper()
	d.say(line)
	return d.hear()
}

// finish closes the stream and returns the last line and the exit status.
func (d *dialogue) finish() (last string, status int) {
	_ = d.input.Close()
	for d.answers.Scan() {
		last = d.answers.Text()
	}
	_ = d.Wait()
	return last, d.ProcessState.ExitCode()
}
