package experiment

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/thicket/thicket/predictor"
)

// Key identifies a run.
type Key struct {
	Task, Strategy string
	Seed           uint64
}

func (k Key) compare(l Key) int {
	return cmp.Or(cmp.Compare(k.Task, l.Task), cmp.Compare(k.Strategy, l.Strategy), cmp.Compare(k.Seed, l.Seed))
}

// How a run ended.
const (
	StatusOK      = "ok"
	StatusOutside = "outside_class"
	StatusStopped = "stopped"
)

// Row is the outcome of one run.
type Row struct {
	Key
	Order, Class string
	Status       string
	Trials       int
	// MistakesAt lists the trials, counted from 1, that were mistakes.
	MistakesAt        []int
	Counter           predictor.Counter
	Clauses, Literals int
	Proven            bool
	Program           string
	// Seconds is 0 if the run was not timed.
	Seconds, TimeLimit float64
	Fingerprint        string
}

// column ties a column of the file to a field of one row.
type column struct {
	name  string
	write func() string
	read  func(string) error
}

// columns is the file's format: a change needs a migration from this header.
func (row *Row) columns() []column {
	if row.Counter.Finite == nil {
		row.Counter.Finite = new(big.Int)
	}
	return []column{
		text("task", &row.Task), text("strategy", &row.Strategy), scalar("seed", &row.Seed),
		text("status", &row.Status), scalar("trials", &row.Trials),
		{"mistakes", func() string { return strconv.Itoa(len(row.MistakesAt)) }, func(string) error { return nil }},
		scalar("counter_omega", &row.Counter.Omega), scalar("counter_finite", row.Counter.Finite), scalar("counter_exact", &row.Counter.Exact),
		scalar("clauses", &row.Clauses), scalar("literals", &row.Literals), scalar("proven", &row.Proven),
		optional(scalar("seconds", &row.Seconds), "0"), text("program", &row.Program), numbers("mistakes_at", &row.MistakesAt),
		text("order", &row.Order), text("class", &row.Class), scalar("time_limit", &row.TimeLimit), text("fingerprint", &row.Fingerprint),
	}
}

// scalar is a number or truth value, which JSON spells as CSV readers expect.
func scalar[T any](name string, field *T) column {
	write := func() string {
		data, _ := json.Marshal(field) // fails only for NaN and the infinities
		return string(data)
	}
	return column{name, write, func(cell string) error {
		if json.Unmarshal([]byte(strings.ToLower(cell)), field) != nil {
			return fmt.Errorf("%q is not a value of this column", cell)
		}
		return nil
	}}
}

// optional leaves the cell empty in place of the given value.
func optional(c column, absent string) column {
	write := func() string {
		if cell := c.write(); cell != absent {
			return cell
		}
		return ""
	}
	return column{c.name, write, func(cell string) error { return c.read(cmp.Or(cell, absent)) }}
}

func numbers(name string, field *[]int) column {
	write := func() string { return strings.Trim(fmt.Sprint(*field), "[]") }
	return column{name, write, func(cell string) error {
		for word := range strings.FieldsSeq(cell) {
			n, err := strconv.Atoi(word)
			if err != nil {
				return fmt.Errorf("%q is not a list of numbers", cell)
			}
			*field = append(*field, n)
		}
		return nil
	}}
}

// text keeps a spreadsheet from running a cell, by the usual leading apostrophe.
func text(name string, field *string) column {
	write := func() string {
		if looksLikeFormula(*field) {
			return "'" + *field
		}
		return *field
	}
	return column{name, write, func(cell string) error {
		if looksLikeFormula(cell) {
			cell = strings.TrimPrefix(cell, "'")
		}
		*field = cell
		return nil
	}}
}

// looksLikeFormula sees through apostrophes, so that adding one can be undone.
func looksLikeFormula(cell string) bool {
	return strings.IndexAny(strings.TrimLeft(cell, "' "), "=+-@\t\r") == 0
}
