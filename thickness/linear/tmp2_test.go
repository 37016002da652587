package linear_test

import (
	"flag"
	"fmt"
	"github.com/thicket/thicket/internal/brute"
	"github.com/thicket/thicket/thickness"
	"github.com/thicket/thicket/thickness/definite"
	"github.com/thicket/thicket/thickness/linear"
	"math"
	"strings"
	"syscall"
	"testing"
	"time"
)

var only = flag.String("only", "", "")
var typed = flag.String("typed", "", "")
var extra = flag.String("extra", "", "")
var cons = flag.Bool("cons", false, "")
var fewest = flag.Int("fewest", 0, "")
var seeds = flag.Int("seeds", 2, "")
var verbose = flag.Bool("verb", false, "")
var msteps = flag.Int64("m", 20, "")

func cpu() time.Duration {
	var r syscall.Rusage
	syscall.Getrusage(0, &r)
	return time.Duration(r.Utime.Nano() + r.Stime.Nano())
}

var count = flag.Bool("count", false, "")

func TestTry(t *testing.T) {
	logs, cnt := 0.0, 0.0
	var tot time.Duration
	var steps int64
	defer func() { fmt.Printf("GEO %.0fk total %dM %v\n", math.Exp(logs/cnt)/1000, steps/1e6, tot) }()
	for _, r := range relations {
		if *only != "" && !strings.Contains(","+*only+",", ","+r.name+",") {
			continue
		}
		fmt.Printf("%-13s", r.name)
		var p thickness.Program
		for sd := range *seeds {
			st := newInformant(r, uint64(sd)).stream(600, *fewest)
			f := newFramework(t, r.untyped(*cons)+" "+*extra)
			if *typed != "" {
				b := newBias(*typed)
				b.Background = newBias(r.bias).Background
				f = must(linear.New(b))
			}
			sample := new(thickness.Sample)
			b := thickness.NewBudget(t.Context(), *msteps*1e6)
			s := f.NewSearch(sample, thickness.Options{})
			cl := newBias(r.bias).Background
			p = nil
			var used time.Duration
			var err error
			n := 0
			for i, e := range st {
				sample.Add(e)
				n = i
				if brute.Derives(cl, e.Object) != e.Label {
					c := cpu()
					b0 := b.Spent()
					var res thickness.Result
					res, err = s.Least(b)
					used += cpu() - c
					p = res.Program
					if *verbose {
						fmt.Println("\n  ", i, sample.Positives(), (b.Spent()-b0)/1000, p)
					}
					if err != nil || p == nil {
						break
					}
					cl, _ = definite.Clauses(p)
					cl = append(cl, newBias(r.bias).Background...)
				}
			}
			fmt.Printf(" | %5dms %6dk", used.Milliseconds(), b.Spent()/1000)
			logs += math.Log(float64(b.Spent()))
			cnt++
			tot += used
			steps += b.Spent()
			if err != nil {
				fmt.Printf(" OUT@%-3d     ", n)
				break
			}
			if p == nil {
				fmt.Printf(" none@%-3d    ", n)
				continue
			}
			if !*count {
				continue
			}
			b = thickness.NewBudget(t.Context(), 2e6)
			c, _ := s.Count(b, len(p))
			fmt.Printf(" Z=%-4v %4dk", c, b.Spent()/1000)
		}
		if *count {
			fmt.Print("  ", p)
		}
		fmt.Println()
	}
}
