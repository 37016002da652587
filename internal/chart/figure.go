// Package chart draws the counter of a run and the learning curves of an
// experiment, as SVG, PDF or PNG.
package chart

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Format is a kind of image file.
type Format string

// The formats, named as file extensions.
const (
	SVG Format = "svg"
	PDF Format = "pdf"
	PNG Format = "png"
)

// FormatOf returns the format that a file name asks for.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if format != SVG && format != PDF && format != PNG {
		return "", fmt.Errorf("%s: a plot's name must end in .svg, .pdf or .png", path)
	}
	return format, nil
}

// Widths, in points.
const (
	// PageWidth fills the text of a one-column paper.
	PageWidth vg.Length = 470
	// PhoneWidth keeps the labels legible on a narrow screen.
	PhoneWidth vg.Length = 270
)

// printDPI is what journals ask of a bitmap.
const printDPI = 300

// Figure is a chart that is ready to be drawn.
type Figure struct {
	width, height vg.Length
	draw          func(draw.Canvas)
}

// Encode returns the figure as the contents of a file.
func (f Figure) Encode(format Format) ([]byte, error) {
	var canvas interface {
		vg.CanvasSizer
		io.WriterTo
	}
	switch format {
	case PDF:
		canvas = outlinedPDF{vgpdf.New(f.width, f.height)}
	case PNG:
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(f.width, f.height), vgimg.UseDPI(printDPI))}
	default:
		canvas = vgsvg.New(f.width, f.height)
	}
	f.draw(draw.New(canvas))
	var file bytes.Buffer
	_, err := canvas.WriteTo(&file)
	return file.Bytes(), err
}

// The colours stay apart in grey print and under common colour blindness.
var (
	blue       = color.NRGBA{0x00, 0x5a, 0x9c, 0xff}
	orange     = color.NRGBA{0xd5, 0x6e, 0x00, 0xff}
	paleBlue   = color.NRGBA{0xc6, 0xdb, 0xee, 0xff}
	paleOrange = color.NRGBA{0xf8, 0xdf, 0xc2, 0xff}
	ink        = color.NRGBA{0x22, 0x22, 0x22, 0xff}
	shade      = color.NRGBA{0xf1, 0xf3, 0xf5, 0xff}
)

// newPlot returns an empty plot with examples along its x axis. Most mistakes
// come early, so that axis is logarithmic; see [position].
func newPlot(examples int) *plot.Plot {
	p := plot.New()
	face := font.Font{Typeface: "Liberation", Variant: "Sans", Size: 9}
	p.Title.TextStyle.Font, p.Legend.TextStyle.Font = font.From(face, 10), face
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = face, font.From(face, 8)
		axis.Tick.Length, axis.Padding = 3, 0
	}
	// A viewer that lacks the font may draw a wider one, so the legend puts its text last.
	p.Legend.Left, p.Legend.Padding = true, 2
	p.X.Min, p.X.Max = -0.03, position(max(examples, 1))*1.02
	p.X.Tick.Marker = exampleTicks(examples, examples <= 1000)
	return p
}

// shorten keeps the end of a long title, which is where paths differ.
func shorten(title string, most int) string {
	if letters := []rune(title); len(letters) > most {
		return "…" + string(letters[len(letters)-most+1:])
	}
	return title
}

// position places example n on the x axis, with the start, n = 0, at the origin.
func position(n int) float64 { return math.Log10(float64(n + 1)) }

// exampleTicks labels the powers of ten and, if dense, the twos and fives between.
func exampleTicks(examples int, dense bool) plot.ConstantTicks {
	ticks := plot.ConstantTicks{{Value: 0, Label: "0"}}
	for unit := 1; unit <= examples; unit *= 10 {
		for _, factor := range []int{1, 2, 5} {
			tick := plot.Tick{Value: position(factor * unit)}
			if factor == 1 || dense {
				tick.Label = strconv.Itoa(factor * unit)
			}
			if factor*unit <= examples {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// countTicks labels a few whole numbers from 0 to most.
func countTicks(most float64) plot.ConstantTicks {
	var ticks plot.ConstantTicks
	for n, step := 0, max(1, int(math.Ceil(most/4))); float64(n) <= most; n += step {
		ticks = append(ticks, plot.Tick{Value: float64(n), Label: strconv.Itoa(n)})
	}
	return ticks
}

// layer draws on a plot through a function from data to canvas.
type layer func(c draw.Canvas, at func(x, y float64) vg.Point)

func (l layer) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	l(c, func(x, y float64) vg.Point { return vg.Point{X: toX(x), Y: toY(y)} })
}
