//go:build unix

package e2e

import "testing"

func TestTheTimeLimitHoldsWhileReading(t *testing.T) {
	dir := t.TempDir()
	shell(t, dir, 0, "mkfifo endless.pl")
	for _, command := range []string{"holds endless.pl a", "classify endless.pl", "thickness even --examples endless.pl"} {
		contains(t, shell(t, dir, 4, "thicket "+command+" --timeout 0.01 2>&1"), "while reading", "time limit")
	}
	contains(t, shell(t, dir, 4, "thicket predict even --examples endless.pl --json --timeout 0.01"), `"type":"end","status":"stopped"`, `"proven":false`)
}
