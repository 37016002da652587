package aleph_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/corpora/internal/aleph"
	"github.com/thicket/thicket/parser"
	"github.com/thicket/thicket/thickness/popper/space"
)

const birds = `:- modeh(*, flies(+animal)).
:- modeb(*, covering(+animal, #cover)). :- modeb(*, eats(+animal, -animal)).
:- determination(flies/1, covering/2). :- determination(flies/1, eats/2).
covering(owl, feathers). covering(vole, fur). eats(owl, vole).
`

// read returns the bias, and its error and warnings as one.
func read(t *testing.T, text string) (*space.Bias, error) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "t.b")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := aleph.Read(filepath.ToSlash(name), func(parser.Sentence, bool) error { return nil })
	if err != nil {
		return nil, err
	}
	b := new(space.Bias)
	err = file.Bias(b)
	return b, errors.Join(append(file.Warnings, err)...)
}

func TestModesSettingsAndARepeatedAleph(t *testing.T) {
	b, err := read(t, `:- use_module(library(aleph)). :- consult('../aleph.pl'). :- aleph.
		:- mode(*, mem(+any, +list)). :- mode(*, +list = [-any|-list]), modeb(*, not(odd(+any, 2))).
		:- determination(mem/2, mem/2). :- determination(mem/2, '='/2). :- determination(mem/2, (not)/1).
		:- aleph_set(clauselength, 3). :- set(i, 5). :- set(noise, 0).
		:- aleph.`)
	if err != nil {
		t.Fatal(err)
	}
	var modes []string
	for _, mode := range slices.Concat(b.Heads, b.Body) {
		modes = append(modes, fmt.Sprint(mode.Atom, mode.Places))
	}
	want := []string{"mem(A,B) [{any 1} {list 1}]", "mem(A,B) [{any 1} {list 1}]", "A=[B|C] [{list 1} {any 2} {list 2}]", "not(odd(A,2)) [{any 1}]"}
	if limits := b.Limits(); !slices.Equal(modes, want) || !b.Recursion || limits.Body != 2 || limits.Depth != 5 {
		t.Errorf("got %q with %+v", modes, limits)
	}
}

func TestHooksBecomeConstraints(t *testing.T) {
	const (
		feathered = "flies(A) :- covering(A,feathers)."
		hunter    = "flies(A) :- eats(A,B), covering(B,fur), covering(A,feathers)."
	)
	for _, row := range []struct{ hook, refused string }{
		{"false :- hypothesis(_, true, _).", "flies(A)."},
		{"false :- flies(vole).", "flies(A) :- covering(A,fur)."},
		{"prune((_ :- Body)) :- has(Body, eats(_,_)). has((G,_), G). has((_,Gs), G) :- has(Gs, G).", hunter},
		{":- set(language, 1).", hunter},
		{":- set(newvars, 0).", hunter},
	} {
		b, err := read(t, birds+row.hook)
		if err != nil {
			t.Fatalf("%s: %v", row.hook, err)
		}
		for text, want := range map[string]bool{feathered: false, row.refused: true} {
			program, _ := parser.Clauses("", text)
			if broken, err := b.Broken(program); err != nil || (broken != nil) != want || want && broken.Position.Line != 5 {
				t.Errorf("%s on %s gives %v, %v", row.hook, text, broken, err)
			}
		}
	}
}

func TestSlipsAreReported(t *testing.T) {
	for _, row := range []struct{ text, want string }{
		{birds + ":- modeb(eats(+a,-a)).", "t.b:5:1: modeb(eats(+a,-a)) is malformed: a mode has a recall and a literal"},
		{birds + ":- modeb(all, eats(+a,-a)).", "the recall is * or a whole number"},
		{birds + ":- modeb(1, eats(+Animal,-a)).", "never a variable"},
		{birds + ":- modeb(1, eats(-a,)).", "t.b:5:21: syntax error"},
		{birds + "modeb(1, eats(+a,-a)).", "modeb is a directive, so :- must come before it"},
		{birds + ":- determination(flies/1, eats, 2).", "t.b:5:1: determination(flies/1,eats,2) is malformed"},
		{birds + ":- deterination(flies/1, eats/2).", "did you mean determination?"},
		{birds + ":- set(clauselength, four).", "clauselength is a whole number from 1"},
		{birds + "false :- missing.", "missing"},
		{"p(a).", "this is no Aleph task"},
		// These are warnings.
		{birds + ":- aleph_set(minpos/2).", "a setting has a name and a value"},
		{birds + ":- set(noise, 3).", "a program must be right on every example"},
		{birds + ":- set(nodes, 9). :- modeb(1, eats(+a,+a)).", "t.b:5:1: unused, since they steer only Aleph's own search: nodes, recall"},
		{birds + ":- set(clause_length, 3).", "did you mean clauselength?"},
		{birds + ":- modeb(*, big(+animal)).", "no determination lets flies/1 call big/1"},
		{birds + ":- determination(flies/1, big/1).", "big/1 has no modeb"},
		{birds + ":- lazy_evaluate(eats/2).", "the target may lie outside the class"},
		{birds + "refine(a, b).", "the target may lie outside the class"},
		{":- modeh(*, p(+a)). :- modeb(*, q(+a)).", "there is no determination"},
	} {
		if _, err := read(t, row.text); err == nil || !strings.Contains(err.Error(), row.want) {
			t.Errorf("%s gives %v, want %s", strings.TrimPrefix(row.text, birds), err, row.want)
		}
	}
}
