//go:build unix

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/thicket/thicket/corpora"
)

// measure runs the whole program, and reports its CPU time and peak memory.
func measure(b *testing.B, input string, args ...string) {
	var cpu time.Duration
	var peak float64
	for b.Loop() {
		command := exec.Command(program, args...)
		if input != "" {
			file, err := os.Open(input)
			if err != nil {
				b.Fatal(err)
			}
			b.Cleanup(func() { _ = file.Close() })
			command.Stdin = file
		}
		if err := command.Run(); err != nil {
			b.Fatal(err)
		}
		cpu += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
		peak = max(peak, float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss))
	}
	if runtime.GOOS == "darwin" {
		peak /= 1024
	}
	b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s")
	b.ReportMetric(peak/1024, "peak-MB")
}

func BenchmarkStartUp(b *testing.B) { measure(b, "", "--version") }

func BenchmarkVerify(b *testing.B) { measure(b, "", "verify") }

// BenchmarkCorpora times whole online runs, at the usual length and at ten times that.
func BenchmarkCorpora(b *testing.B) {
	for _, corpus := range corpora.Embedded() {
		b.Run(corpus.Name, func(b *testing.B) { measure(b, "", "predict", corpus.Name) })
		b.Run(corpus.Name+"-10x", func(b *testing.B) {
			dir := b.TempDir()
			shell(b, dir, 0, fmt.Sprintf("thicket corpora export %s . --seed 2 --length %d", corpus.Name, 10*corpora.DefaultLength))
			measure(b, "", "predict", dir)
		})
	}
}

func BenchmarkStreamOfAMillion(b *testing.B) {
	for _, name := range []string{"append", "member", "reverse"} {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir()
			shell(b, dir, 0, "thicket corpora export "+name+" . --length 1000000")
			measure(b, dir+"/exs.pl", "predict", name, "--examples", "-", "--json")
			b.ReportMetric(1e6*float64(b.N)/b.Elapsed().Seconds(), "examples/s")
		})
	}
}
