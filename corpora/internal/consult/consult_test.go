package consult_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/corpora/internal/consult"
	"github.com/thicket/thicket/parser"
)

func TestDirectivesAreInterpretedButNeverRun(t *testing.T) {
	for _, row := range []struct{ text, clauses, message string }{
		{":- style_check(-singleton), discontiguous(p/1). :- use_module(library(lists)). :- table p/1. p(a).", "[p(a).]", ""},
		{":- dynamic p/1, q/0. p(a).", "[p(a). q :- fail.]", ""},
		{"a. :- include('sub/more'). :- ['sub/last.pl', sub/last]. b likes c.", "[a. more. last. likes(b,c).]", ""},
		{":- if(current_predicate(use_rendering/1)). a. :- if(what). b. :- endif. :- elif(current_prolog_flag(dialect,swi)). c. :- else. d. :- endif. e.", "[c. e.]", ""},
		{"user:a. end_of_file. b.", "[a.]", ""},
		{":- initialization(shell('rm -r .')). a.", "[a.]", "d/p.pl:1:1: directives are never run, so initialization shell('rm -r .') has no effect"},
		{":- use_module(library(socket)).", "[]", "d/p.pl:1:1: library(socket) is not loaded"},
		{"\ncap-shape(1,s). cap-shape(2,t).", "[cap-shape(1,s). cap-shape(2,t).]", "d/p.pl:2:1: cap-shape(1,s) defines (-)/2, which is probably not meant"},
		{":- include(p).", "", "d/p.pl:1:1: d/p.pl includes itself"},
		{":- include(nothing).", "", "d/p.pl:1:1: there is no file d/nothing"},
		{":- if(random(0)). :- endif.", "", "the condition random(0) cannot be settled"},
		{"a. :- if(true).", "", "d/p.pl:1:4: this if has no endif"},
		{":- mode(p(+,x)).", "", "a mode has + or - for each argument"},
		{":- table path(_,min).", "", "table takes only Name/Arity here"},
	} {
		loader := consult.NewLoader(fstest.MapFS{
			"d/p.pl":        {Data: []byte(row.text)},
			"d/sub/more.pl": {Data: []byte("more. :- ensure_loaded(last).")},
			"d/sub/last.pl": {Data: []byte(":- op(700, xfx, likes). last.")},
		}, parser.Prolog)
		err := loader.Load("d/p.pl")
		if got := fmt.Sprint(loader.Background()); row.clauses != "" && (got != row.clauses || err != nil) {
			t.Errorf("%s gives %s, %v", row.text, got, err)
		}
		message := errors.Join(append(loader.Warnings, err)...)
		if (message == nil) != (row.message == "") || message != nil && !strings.Contains(message.Error(), row.message) || len(loader.Warnings) > 1 {
			t.Errorf("%s says %v, want %q", row.text, message, row.message)
		}
	}
}

func TestAFilePastTheLimitIsRefusedUnread(t *testing.T) {
	name := filepath.Join(t.TempDir(), "large.pl")
	if err := errors.Join(os.WriteFile(name, nil, 0o600), os.Truncate(name, consult.MaxFileSize+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := consult.Text(consult.Disk{}, name); err == nil || !strings.Contains(err.Error(), "larger than the limit") {
		t.Errorf("got %v", err)
	}
}
