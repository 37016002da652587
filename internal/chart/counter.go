package chart

import (
	"maps"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/thicket/thicket/predictor"
)

// Point is the counter after example N, or at the start if N is 0.
type Point struct {
	N       int
	Counter predictor.Counter
	Mistake bool
}

var (
	exactLine   = draw.LineStyle{Color: blue, Width: 1.6}
	boundLine   = draw.LineStyle{Color: orange, Width: 1.3, Dashes: []vg.Length{3, 2}}
	mistakeMark = draw.GlyphStyle{Color: ink, Radius: 2, Shape: draw.CircleGlyph{}}
)

// Counter draws the counter, with the mistakes so far below it. The points are the
// start, each mistake and each change of the counter, in order.
func Counter(title string, points []Point, examples int, width vg.Length) Figure {
	scale := newOrdinalScale(points)
	top := counterPlot(points, examples, scale)
	top.Title.Text = shorten(title, 80)
	bottom := mistakePlot(points, examples)
	const bottomHeight = 100
	height := bottomHeight + 110 + 40*vg.Length(len(scale.levels))
	return Figure{width, height, func(c draw.Canvas) {
		c.SetColor(top.BackgroundColor)
		c.Fill(c.Path())
		c = draw.Crop(c, 2, -6, 2, -4)
		upper, lower := draw.Crop(c, 0, 0, bottomHeight+6, 0), c
		lower.Max.Y = c.Min.Y + bottomHeight
		// The panels share an x axis, so their data must start at the same place.
		lower.Min.X += top.DataCanvas(upper).Min.X - bottom.DataCanvas(lower).Min.X
		top.Draw(upper)
		bottom.Draw(lower)
	}}
}

func counterPlot(points []Point, examples int, scale ordinalScale) *plot.Plot {
	p := newPlot(examples)
	p.Y.Label.Text = "counter (log scale by level)"
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = -0.08, scale.top+0.1, scale.ticks()
	p.Add(layer(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		for _, l := range scale.levels {
			low, high := l.floor, l.floor+l.height()
			c.FillPolygon(shade, []vg.Point{at(p.X.Min, low), at(p.X.Max, low), at(p.X.Max, high), at(p.X.Min, high)})
		}
		for _, run := range stretches(points, examples, scale) {
			line := make([]vg.Point, len(run.corners))
			for i, corner := range run.corners {
				line[i] = at(corner.X, corner.Y)
			}
			c.StrokeLines(run.style(), line)
		}
		for _, point := range points {
			if point.Mistake {
				c.DrawGlyph(mistakeMark, at(position(point.N), scale.y(point.Counter.Ordinal)))
			}
		}
	}))
	p.Legend.XOffs, p.Legend.YOffs = 6, 10 // the corner that a falling line leaves free
	p.Legend.Add("exact", &plotter.Line{LineStyle: exactLine})
	p.Legend.Add("upper bound", &plotter.Line{LineStyle: boundLine})
	p.Legend.Add("mistake", &plotter.Scatter{GlyphStyle: mistakeMark})
	return p
}

// stretch is a part of the staircase over which the counter is of one kind.
type stretch struct {
	exact   bool
	corners plotter.XYs
}

func (s stretch) style() draw.LineStyle {
	if s.exact {
		return exactLine
	}
	return boundLine
}

func stretches(points []Point, examples int, scale ordinalScale) []stretch {
	var all []stretch
	before := scale.y(points[0].Counter.Ordinal)
	for i, point := range points {
		if i == 0 || point.Counter.Exact != points[i-1].Counter.Exact {
			all = append(all, stretch{point.Counter.Exact, plotter.XYs{{X: position(point.N), Y: before}}})
		}
		until := examples
		if i+1 < len(points) {
			until = points[i+1].N
		}
		before = scale.y(point.Counter.Ordinal)
		last := &all[len(all)-1]
		last.corners = append(last.corners, plotter.XY{X: position(point.N), Y: before}, plotter.XY{X: position(until), Y: before})
	}
	return all
}

func mistakePlot(points []Point, examples int) *plot.Plot {
	steps := plotter.XYs{{}}
	for _, point := range points {
		if point.Mistake {
			steps = append(steps, plotter.XY{X: position(point.N), Y: float64(len(steps))})
		}
	}
	total := steps[len(steps)-1].Y
	steps = append(steps, plotter.XY{X: position(examples), Y: total})
	p := newPlot(examples)
	p.X.Label.Text, p.Y.Label.Text = "examples seen", "mistakes"
	p.Add(&plotter.Line{XYs: steps, StepStyle: plotter.PostStep, LineStyle: draw.LineStyle{Color: ink, Width: 1.3}})
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, max(total, 1)*1.08, countTicks(total)
	return p
}

// ordinalScale stacks a band for each level that a run visits. Within its band,
// the finite part is drawn on a logarithmic scale of its own.
type ordinalScale struct {
	levels map[int]level
	top    float64
}

type level struct {
	floor   float64
	highest predictor.Ordinal
}

const levelGap = 0.3

func (l level) height() float64 { return float64(l.highest.Finite.Sign()) }

func newOrdinalScale(points []Point) ordinalScale {
	scale := ordinalScale{levels: map[int]level{}, top: -levelGap}
	// The counter never rises, so a level's highest value is its first.
	for i := len(points) - 1; i >= 0; i-- {
		if value := points[i].Counter.Ordinal; i == 0 || points[i-1].Counter.Omega != value.Omega {
			l := level{scale.top + levelGap, value}
			scale.levels[value.Omega], scale.top = l, l.floor+l.height()
		}
	}
	return scale
}

func (s ordinalScale) y(value predictor.Ordinal) float64 {
	l := s.levels[value.Omega]
	if value.Finite.Sign() == 0 {
		return l.floor
	}
	return l.floor + logarithm(value.Finite)/logarithm(l.highest.Finite)
}

func (s ordinalScale) ticks() plot.ConstantTicks {
	var ticks plot.ConstantTicks
	for _, omega := range slices.Sorted(maps.Keys(s.levels)) {
		l := s.levels[omega]
		ticks = append(ticks, plot.Tick{Value: l.floor, Label: predictor.OmegaTimes(omega).String() + " "})
		if l.height() > 0 {
			ticks = append(ticks, plot.Tick{Value: l.floor + l.height(), Label: l.highest.Short() + " "})
		}
	}
	return ticks
}

// logarithm returns log2(n + 1), for an n that may be beyond float64.
func logarithm(n *big.Int) float64 {
	mantissa := new(big.Float)
	exponent := new(big.Float).SetInt(new(big.Int).Add(n, big.NewInt(1))).MantExp(mantissa)
	fraction, _ := mantissa.Float64()
	return float64(exponent) + math.Log2(fraction)
}
