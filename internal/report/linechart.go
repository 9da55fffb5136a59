package report

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A lineChart has a line for each series, over the same named steps.
type lineChart struct {
	title, x, y string
	steps       []string
	series      []series
	// zero rules a line there, for values that are differences.
	zero bool
}

type series struct {
	name string
	// values has NaN at a step with no point.
	values []float64
	// intervals, unless it is nil, has the two ends of each value's.
	intervals [][2]float64
	strong    bool
}

// pens differ in shape as well as in colour. A strong series has blue to itself.
var pens = []draw.GlyphStyle{
	{Color: vermilion, Shape: draw.BoxGlyph{}}, {Color: green, Shape: draw.PyramidGlyph{}}, {Color: ink, Shape: draw.RingGlyph{}},
	{Color: purple, Shape: draw.SquareGlyph{}}, {Color: orange, Shape: draw.TriangleGlyph{}}, {Color: sky, Shape: draw.CrossGlyph{}},
	{Color: grey, Shape: draw.PlusGlyph{}},
}

const (
	legendRowHeight = 15
	mostStepLabels  = 10
)

func (l lineChart) values() (values []float64) {
	for _, s := range l.series {
		values = append(values, s.values...)
		for _, ends := range s.intervals {
			values = append(values, ends[:]...)
		}
	}
	if l.zero {
		values = append(values, 0)
	}
	return slices.DeleteFunc(values, math.IsNaN)
}

// legendColumns is one if a name needs the whole width.
func (l lineChart) legendColumns() int {
	if slices.ContainsFunc(l.series, func(s series) bool { return len(wrap(s.name, longestName)) > 1 }) {
		return 1
	}
	return 2
}

func (l lineChart) legendHeight() vg.Length {
	return vg.Length(legendRowHeight * ((len(l.series) + l.legendColumns() - 1) / l.legendColumns()))
}

func (l lineChart) height() vg.Length { return 230 + l.legendHeight() + titleHeight(l.title) }

func (l lineChart) draw(c draw.Canvas, low, high float64) {
	p := newPlot(l.title, l.x, l.y)
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: hairline, Width: 0.6}})
	if l.zero {
		p.Add(stroke(draw.LineStyle{Color: grey, Width: 0.8}, plotter.XY{X: -0.2}, plotter.XY{X: float64(len(l.steps)) - 0.8}))
	}
	label := p.Y.Tick.Label
	label.XAlign = draw.XLeft
	plain, columns := 0, l.legendColumns()
	for i, s := range l.series {
		glyph, line := draw.GlyphStyle{Color: blue, Shape: draw.CircleGlyph{}}, draw.LineStyle{Width: 2.2}
		if !s.strong {
			glyph, line.Width = pens[plain%len(pens)], 1
			if plain++; plain > len(pens) {
				line.Dashes = []vg.Length{vg.Length(2 * (plain / len(pens))), 2}
			}
		}
		glyph.Radius, line.Color = 3.4, glyph.Color
		var points []plotter.XY
		for step, value := range s.values {
			if math.IsNaN(value) {
				continue
			}
			x := float64(step)
			if s.intervals != nil {
				x += 0.04 * (float64(i) - float64(len(l.series)-1)/2) // so that no interval hides another
				p.Add(stroke(line, plotter.XY{X: x, Y: s.intervals[step][0]}, plotter.XY{X: x, Y: s.intervals[step][1]}))
			}
			points = append(points, plotter.XY{X: x, Y: value})
		}
		p.Add(stroke(line, points...), marks(glyph, points...))

		// The legend lies under the axes, where it can cover nothing.
		x := c.Min.X + 44 + vg.Length(i%columns)*150
		y := c.Min.Y + l.legendHeight() - legendRowHeight*(vg.Length(i/columns)+0.5)
		c.StrokeLine2(line, x, y, x+20, y)
		c.DrawGlyph(glyph, vg.Point{X: x + 10, Y: y})
		c.FillText(label, vg.Point{X: x + 26, Y: y}, clip(s.name, longestTitle))
	}
	var steps plot.ConstantTicks
	for step := 0; step < len(l.steps); step += 1 + (len(l.steps)-1)/mostStepLabels {
		steps = append(steps, plot.Tick{Value: float64(step), Label: l.steps[step]})
	}
	p.X.Tick.Marker, p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = steps, -0.2, float64(len(l.steps))-0.8, low, high
	p.Draw(draw.Crop(c, 0, 0, l.legendHeight()+6, 0))
}
