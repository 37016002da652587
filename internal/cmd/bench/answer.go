package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// answer is what a learner printed.
type answer struct {
	program []string
	proven  bool
}

// readThicket finds the object that ends the output of --json.
func readThicket(output []byte) (a answer) {
	for line := range strings.Lines(string(output)) {
		var end struct {
			Type, Status string
			Program      []string
			Proven       bool
		}
		if strings.HasPrefix(line, `{"type":"end"`) && json.Unmarshal([]byte(line), &end) == nil {
			a = answer{end.Program, end.Proven && end.Status == "ok"}
		}
	}
	return a
}

// clauseLine matches a clause on one line, perhaps after the time at which a
// learner logged it.
var clauseLine = regexp.MustCompile(`^(?:[\d.]+s\s+)?([a-z]\w*(?:\([^()]*\))?\s*:-.*\.|[a-z]\w*\(.*\)\.)\s*$`)

// readPeer takes the last run of clauses in the output: Popper prints each better
// program as it finds it.
func readPeer(output []byte) (a answer) {
	inside := false
	for line := range strings.Lines(string(output)) {
		match := clauseLine.FindStringSubmatch(line)
		if match != nil && !inside {
			a.program = nil
		}
		if inside = match != nil; inside {
			a.program = append(a.program, match[1])
		}
	}
	return a
}

// record is a row of known.tsv: the fewest literals known, and a peer's time.
type record struct {
	literals int
	cpu      time.Duration
	timedOut bool
}

func readKnown(path string) (map[string]*record, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(string(file)))
	reader.Comma, reader.FieldsPerRecord = '\t', 3
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	known := map[string]*record{}
	for i := 1; i < len(rows); i++ {
		seconds, timedOut := strings.CutPrefix(rows[i][2], ">")
		literals, badLiterals := strconv.Atoi(rows[i][1])
		cpu, badSeconds := time.ParseDuration(seconds + "s")
		if badLiterals != nil || badSeconds != nil {
			return nil, fmt.Errorf("%s:%d: expected a task, its literals and its seconds", path, i+1)
		}
		known[rows[i][0]] = &record{literals, cpu, timedOut}
	}
	return known, nil
}
