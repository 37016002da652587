//go:build unix

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/thicket/thicket/internal/outside"
)

func TestEachLineIsAnsweredAtOnce(t *testing.T) {
	d := converse(t, t.TempDir(), "even")
	for _, turn := range [][2]string{
		{"query(even(0)).", `{"type":"query","atom":"even(0)","prediction":false}`},
		{"pos(even(0)).", `"n":1,"atom":"even(0)","prediction":false,"label":true`},
		{"pos(even(", `"type":"error","message":"<stdin>:3:`},
		{"pos(even(X)).", "not ground"},
		{"pos(odd(0)).", `"type":"error"`},
		{"neg(even(0)).", "labelled both ways"},
		{"neg(even(s(0))).", `"n":2`},
		{"query(even(0)).", `"prediction":true`},
	} {
		contains(t, d.ask(turn[0]), turn[1])
	}
	if last, status := d.finish(); status != 0 || !strings.Contains(last, `"status":"ok","trials":2`) {
		t.Errorf("status %d after %s", status, last)
	}
}

func TestAnInterruptEndsAWaitingStream(t *testing.T) {
	d := converse(t, t.TempDir(), "even")
	d.ask("pos(even(0)).")
	if err := d.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	contains(t, d.hear(), `"status":"stopped"`, `"program":["even(`)
	if _, status := d.finish(); status != 4 {
		t.Errorf("status %d", status)
	}
}

func TestProgressShowsOnlyOnATerminal(t *testing.T) {
	outside.Require(t, "python3")
	dir := t.TempDir()
	const slow = "thicket learn merge --max-body 3 --max-depth 4 --max-build 3 --max-clauses 6 --timeout 1.4"
	write(t, dir+"/slow.sh", slow)
	output := shell(t, dir, 0, "("+slow+" >piped 2>&1 || true) & python3 -c 'import pty; pty.spawn([\"sh\", \"slow.sh\"])' </dev/null; wait")
	contains(t, output, "\r\x1b[K1 s  searching", "stopped at the time limit")
	if piped := read(t, dir+"/piped"); strings.Contains(piped, "\x1b") || strings.Contains(piped, "searching") {
		t.Errorf("progress in a pipe: %q", piped)
	}
}

func TestCompletionAndVersion(t *testing.T) {
	output := shell(t, t.TempDir(), 0, `thicket --version; thicket __complete predict app; thicket __complete predict even --strategy ""
		source <(thicket completion bash); complete -p thicket`)
	contains(t, output, "thicket version ", "append\t", "halving\n", "__start_thicket")
}
