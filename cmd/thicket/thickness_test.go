package main

import (
	"strings"
	"testing"
)

func taskOf(t *testing.T, bias, examples string) string {
	return folder(t, map[string]string{"bias.pl": bias, "exs.pl": examples})
}

func TestThicknessListsMembers(t *testing.T) {
	dir := taskOf(t, `class(patterns). alphabet("ab").`, `pos("aa"). neg("ab").`)
	thicket(t, "", "thickness", dir, "--list", "--only", "z").expect(t, statusDone, "Z_1                3", "\nA+A\n", "\nA+\"a\"\n", "\n\"aa\"\n")
}

func TestThicknessWithoutPositiveExamples(t *testing.T) {
	dir := taskOf(t, "class(coinit).", "neg(3).")
	thicket(t, "", "thickness", dir, "--json", "--list").expect(t, statusDone, `"level":0,"min":["0"]`, `"z":"1"`, `"program":[]`)
}

func TestThicknessCountsWhatItCannotList(t *testing.T) {
	dir := taskOf(t, "class(coinit).", "pos(1000000000000000000000000).")
	o := thicket(t, "", "thickness", dir, "--list", "--limit", "3", "--only", "min")
	o.expect(t, statusStopped, "too large to list; it has 1000000000000000000000001 members, of which 3 follow")
	if !strings.HasSuffix(o.stdout, "\n0\n1\n2\n") {
		t.Errorf("listed:\n%s", o.stdout)
	}
}

func TestThicknessGivesTheCountsThatItCan(t *testing.T) {
	dir := taskOf(t, `class(patterns). alphabet("ab"). max_clauses(2).`, `pos("abbabaabbaababbabaababbaabbaba"). pos("a").`)
	thicket(t, "", "thickness", dir, "--json", "--steps", "100000").expect(t, statusStopped,
		"Min with 2 rules is too large to count; it has at most", `"level":1,"min":["1",null],"min_bound":["1","`, `"z":"1"`)
}

func TestVerifyChecksTheNamedClaims(t *testing.T) {
	o := thicket(t, "", "verify", "theorem-2", "--json", "--seed", "5")
	if o.expect(t, statusDone, `{"claim":"theorem-2","ok":true,"cases":`); strings.Count(o.stdout, "\n") != 1 {
		t.Errorf("printed:\n%s", o.stdout)
	}
	thicket(t, "", "verify", "--list").expect(t, statusDone, "lemma-1", "revision-theorem-10")
	thicket(t, "", "verify", "lemma-2").expect(t, statusUsage, `no claim "lemma-2"`, "lemma-1")
	thicket(t, "", "verify", "--depth", "0").expect(t, statusUsage, "--depth")
	thicket(t, "", "verify", "--depth", "100", "--timeout", "0.01").expect(t, statusStopped, "unfinished")
}
