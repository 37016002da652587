package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/syntax"

	"github.com/thicket/thicket/internal/chart"
	"github.com/thicket/thicket/internal/report"
)

// pictureFlags name the files in which a run is drawn.
type pictureFlags struct {
	report, plot string
	command      string // reproduces the run
}

func (f *pictureFlags) add(command *cobra.Command) {
	command.Flags().StringVar(&f.report, "report", "", "write the run as one self-contained page, `FILE.html`")
	command.Flags().StringVar(&f.plot, "plot", "", "draw the counter in `FILE`.svg, .pdf or .png")
}

// checkPictures finds a bad name before the run, not after it.
func (f *pictureFlags) checkPictures() error {
	if extension := strings.ToLower(filepath.Ext(f.report)); f.report != "" && extension != ".html" && extension != ".htm" {
		return usageErrorf("%s: a report's name must end in .html", f.report)
	}
	if err := checkFolderOf(f.report); err != nil {
		return err
	}
	return checkPlotName(f.plot)
}

func checkPlotName(path string) error {
	if _, err := chart.FormatOf(path); path != "" && err != nil {
		return withStatus(statusUsage, err)
	}
	return checkFolderOf(path)
}

func checkFolderOf(path string) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func (f *pictureFlags) writePictures(task string, history *report.Run, end *ending) error {
	if f.plot != "" {
		if err := writePlot(f.plot, history.Chart(task, chart.PageWidth)); err != nil {
			return err
		}
	}
	if f.report == "" {
		return nil
	}
	page := report.Page{Task: task, Class: end.class, Outcome: end.headline(), Program: end.Program, Command: f.command, Version: version()}
	if err := end.err(); err != nil {
		page.Detail = err.Error()
	}
	html, err := history.HTML(page)
	if err != nil {
		return err
	}
	return os.WriteFile(f.report, html, 0o666)
}

func writePlot(path string, figure chart.Figure) error {
	format, err := chart.FormatOf(path)
	if err != nil {
		return err
	}
	data, err := figure.Encode(format)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

// commandLine returns the command as it could be pasted into a shell.
func commandLine(command *cobra.Command, args []string) string {
	words := []string{command.CommandPath()}
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") {
			arg = "./" + arg
		}
		words = append(words, shellQuote(arg))
	}
	command.Flags().Visit(func(flag *pflag.Flag) {
		if flag.NoOptDefVal == "" {
			words = append(words, "--"+flag.Name, shellQuote(flag.Value.String()))
		} else if flag.Value.String() == flag.NoOptDefVal {
			words = append(words, "--"+flag.Name)
		}
	})
	return strings.Join(words, " ")
}

func shellQuote(word string) string {
	quoted, _ := syntax.Quote(word, syntax.LangBash) // fails only for NUL, which no argument holds
	return quoted
}
