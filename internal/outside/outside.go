// Package outside finds the other programs that tests use as judges and drivers.
package outside

import (
	"os"
	"os/exec"
	"testing"
)

// Require returns the path of a program. Without it the test skips, or fails if the
// environment sets THICKET_REQUIRE_TOOLS.
func Require(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("THICKET_REQUIRE_TOOLS") != "" {
		t.Fatalf("%s is required: %v", program, err)
	} else if err != nil {
		t.Skipf("skipped because %s is not installed", program)
	}
	return path
}
