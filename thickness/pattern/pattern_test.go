package pattern

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/thicket/thicket/herbrand"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
)

func ExampleNew() {
	patterns, _ := New("ab", definite.AtMost(1))
	sample := new(thickness.Sample)
	for word, label := range map[string]bool{"aba": true, "bbbbb": true, "abbab": true, "aaa": false, "abb": false} {
		_, _ = sample.Add(thickness.Example{Object: herbrand.String(word), Label: label})
	}
	result, _ := thickness.Learn(context.Background(), patterns, sample, thickness.Options{})
	fmt.Println(result.Program)
	// Output: A+"b"+A
}

func TestCheckRefusesWhatIsNoString(t *testing.T) {
	f, _ := New("ab", definite.Limit{})
	for want, x := range map[string]thickness.Object{
		"double quotes": herbrand.Name("ab"),
		"empty string":  herbrand.String(""),
		"limit of 4096": herbrand.String(strings.Repeat("a", 4097)),
	} {
		if err := f.Check(x); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestStaysInTheClassOnLongStrings(t *testing.T) {
	for _, w := range []workload{{"ab", 1, 6, 55, 70}, {"abc", 2, 5, 12, 12}} {
		f, examples := w.task(1, 60)
		predictAll(t, f, examples)
	}
}
