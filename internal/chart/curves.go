package chart

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Panel holds the learning curves of one task.
type Panel struct {
	Title  string
	Curves []Curve
}

// Curve is a mean number of mistakes as the examples go by. It keeps each value
// until the next.
type Curve struct {
	Name   string
	Values []Mean
}

// Mean is the mean after example N, with the half-width of its error band.
type Mean struct {
	N            int
	Value, Error float64
}

const (
	panelColumns = 3
	panelHeight  = 140
)

// Curves draws a grid of panels, of which there must be at least one.
func Curves(panels []Panel) Figure {
	columns := min(len(panels), panelColumns)
	var grid [][]*plot.Plot
	var names []string // a curve's name decides its look in every panel
	for row := range slices.Chunk(panels, columns) {
		plots := make([]*plot.Plot, columns)
		for i, panel := range row {
			plots[i] = curvePlot(panel, &names)
		}
		plots[0].Y.Label.Text = "mistakes (mean ± s.e.)"
		grid = append(grid, plots)
	}
	height := vg.Length(max(panelHeight*len(grid), 260/columns))
	return Figure{PageWidth, height, func(c draw.Canvas) {
		tiles := draw.Tiles{Rows: len(grid), Cols: columns, PadX: 10, PadY: 10, PadTop: 4, PadBottom: 2, PadLeft: 2, PadRight: 6}
		for i, row := range plot.Align(grid, tiles, c) {
			for j, canvas := range row {
				if grid[i][j] != nil {
					grid[i][j].Draw(canvas)
				}
			}
		}
	}}
}

func curvePlot(panel Panel, names *[]string) *plot.Plot {
	examples, highest := 0, 1.0
	for _, curve := range panel.Curves {
		for _, mean := range curve.Values {
			examples, highest = max(examples, mean.N), max(highest, mean.Value+mean.Error)
		}
	}
	p := newPlot(examples)
	p.Title.Text, p.X.Label.Text = shorten(panel.Title, 28), "examples seen"
	p.X.Tick.Marker = exampleTicks(examples, examples < 100)
	var lines []plot.Plotter // above all the bands
	for _, curve := range panel.Curves {
		if !slices.Contains(*names, curve.Name) {
			*names = append(*names, curve.Name)
		}
		style, tint := exactLine, paleBlue
		if slices.Index(*names, curve.Name)%2 == 1 {
			style, tint = boundLine, paleOrange
		}
		line := &plotter.Line{XYs: staircase(curve.Values, 0), LineStyle: style}
		lines = append(lines, line)
		p.Add(band(curve.Values, tint))
		p.Legend.Add(curve.Name, line)
	}
	p.Add(lines...)
	p.Legend.Top, p.Legend.XOffs = true, 4
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, highest*1.15, countTicks(highest)
	return p
}

// staircase returns the corners of the curve, moved by so many errors.
func staircase(values []Mean, errors float64) plotter.XYs {
	corners := plotter.XYs{{}}
	for _, mean := range values {
		x := position(mean.N)
		corners = append(corners, plotter.XY{X: x, Y: corners[len(corners)-1].Y}, plotter.XY{X: x, Y: mean.Value + errors*mean.Error})
	}
	return corners
}

func band(values []Mean, tint color.NRGBA) *plotter.Polygon {
	below := staircase(values, -1)
	slices.Reverse(below)
	return &plotter.Polygon{XYs: []plotter.XYs{append(staircase(values, 1), below...)}, Color: tint}
}
