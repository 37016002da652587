package report

import (
	"bytes"
	_ "embed"
	"html/template"

	"gonum.org/v1/plot/vg"

	"github.com/thicket/thicket/internal/chart"
	"github.com/thicket/thicket/thickness"
)

//go:embed page.html
var pageTemplate string

// Page is what a report says besides the course of the run.
type Page struct {
	Task  string
	Class thickness.Class
	// Outcome is a sentence about Program, or about why there is none.
	Outcome string
	Program []string
	// Detail explains a run that stopped or left the class.
	Detail string
	// Command reproduces the run.
	Command string
	Version string
}

// HTML returns the report. It loads nothing and runs no script.
func (r *Run) HTML(page Page) ([]byte, error) {
	wide, err := r.inlineChart(chart.PageWidth)
	if err != nil {
		return nil, err
	}
	narrow, err := r.inlineChart(chart.PhoneWidth)
	if err != nil {
		return nil, err
	}
	layout, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = layout.Execute(&html, map[string]any{
		"Page": page, "Trials": r.Trials, "Mistakes": r.Mistakes, "Hypotheses": r.hypotheses,
		"Start": r.points[0].Counter.String(), "End": r.Counter().String(), "Wide": wide, "Narrow": narrow,
	})
	return html.Bytes(), err
}

// inlineChart may be trusted as HTML: with no title, it holds none of the user's text.
func (r *Run) inlineChart(width vg.Length) (template.HTML, error) {
	svg, err := r.Chart("", width).Encode(chart.SVG)
	if err != nil {
		return "", err
	}
	_, element, _ := bytes.Cut(svg, []byte("<svg")) // a page has no use for the XML prologue
	return template.HTML("<svg" + string(element)), nil
}
