package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

//go:embed judge.pl
var judgeScript []byte

// judgeLimit is far more than the largest public task needs.
const judgeLimit = 5 * time.Minute

// score is SWI-Prolog's account of a program on the examples of its task.
type score struct{ literals, right, wrong, undecided int }

func (s score) perfect() bool { return s.right > 0 && s.wrong+s.undecided == 0 }

// judge scores a program as it stands and, if that leaves an example undecided,
// with its predicates tabled. The better score counts.
func judge(ctx context.Context, task string, program []string) (best score, err error) {
	if len(program) == 0 {
		return score{}, nil
	}
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return score{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	script, clauses := filepath.Join(dir, "judge.pl"), filepath.Join(dir, "program.pl")
	text := []byte(strings.Join(program, "\n") + "\n")
	if err := errors.Join(os.WriteFile(script, judgeScript, 0o600), os.WriteFile(clauses, text, 0o600)); err != nil {
		return score{}, err
	}
	for _, how := range []string{"plain", "tabled"} {
		command := []string{"swipl", script, "--", how, filepath.Join(task, "bk.pl"), filepath.Join(task, "exs.pl"), clauses}
		r, err := execute(ctx, command, judgeLimit)
		if err != nil {
			return score{}, err
		}
		var s score
		_, line, _ := strings.Cut(string(r.output), "\nscore ")
		if _, err := fmt.Sscan(line, &s.literals, &s.right, &s.wrong, &s.undecided); err != nil {
			return score{}, fmt.Errorf("no score from SWI-Prolog: %s", r.output)
		}
		if s.right >= best.right {
			best = s
		}
		if s.undecided == 0 {
			break
		}
	}
	return best, nil
}
