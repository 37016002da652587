// Package spelling words the parts of messages that name what the user wrote.
package spelling

import (
	"fmt"
	"strings"
)

// List joins names with commas, and only counts those past the first ten.
func List(names []string) string {
	const listed = 10
	if len(names) <= listed {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:listed], ", "), len(names)-listed)
}

// Hint returns "; did you mean W?" for the known word W nearest to word, or ""
// if none is near.
func Hint(word string, known ...string) string {
	const lettersPerSlip, mostSlips = 3, 3
	best, fewest := "", min(max(len(word)/lettersPerSlip, 1), mostSlips)+1
	for _, candidate := range known {
		if candidate == word || max(len(word)-len(candidate), len(candidate)-len(word)) > mostSlips {
			continue
		}
		if slips := distance(strings.ToLower(word), strings.ToLower(candidate)); slips < fewest {
			best, fewest = candidate, slips
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %s?", best)
}

// distance counts the insertions, deletions, replacements and swaps of neighbours
// that turn a into b.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = min(row[j], old[j+1], old[j]) + 1
			switch {
			case a[i] == b[j]:
				row[j+1] = old[j]
			case i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j]:
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
