package report

import (
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A dotChart has a row for each thing that was estimated.
type dotChart struct {
	title, axis string
	rows        []dotRow
}

type dotRow struct {
	name string
	// dots are stacked within the row.
	dots []dot
	// threshold, unless it is nil, is ruled across the row.
	threshold *float64
	// A strong row is the one to read first. A reference is ruled across the rows above it.
	strong, reference bool
}

func (r dotRow) label() []string { return wrap(r.name, longestName+6) }

// A dot is an estimate with its interval.
type dot struct{ mean, low, high float64 }

func (d dotChart) values() (values []float64) {
	for _, row := range d.rows {
		for _, dot := range row.dots {
			values = append(values, dot.low, dot.high)
		}
		if row.threshold != nil {
			values = append(values, *row.threshold)
		}
	}
	return values
}

func (d dotChart) height() vg.Length {
	rowHeight := 0
	for _, row := range d.rows {
		rowHeight = max(rowHeight, 12+6*len(row.dots), 5+lineHeight*len(row.label()))
	}
	return vg.Length(66+rowHeight*len(d.rows)) + titleHeight(d.title)
}

func (d dotChart) draw(c draw.Canvas, low, high float64) {
	p := newPlot(d.title, d.axis, "")
	var names plot.ConstantTicks
	var dots []plot.Plotter // drawn last, over the rules
	for i, row := range d.rows {
		y := float64(-i)
		names = append(names, plot.Tick{Value: y, Label: strings.Join(row.label(), "\n")})
		p.Add(stroke(draw.LineStyle{Color: hairline, Width: 0.6}, plotter.XY{X: low, Y: y}, plotter.XY{X: high, Y: y}))
		if x := row.threshold; x != nil {
			p.Add(stroke(draw.LineStyle{Color: vermilion, Width: 1}, plotter.XY{X: *x, Y: y - 0.5}, plotter.XY{X: *x, Y: y + 0.5}))
		}
		for j, dot := range row.dots {
			at := plotter.XY{X: dot.mean, Y: y + 0.5 - float64(j+1)/float64(len(row.dots)+1)}
			glyph := draw.GlyphStyle{Color: ink, Radius: 2.4, Shape: draw.CircleGlyph{}}
			switch {
			case row.strong:
				glyph.Color, glyph.Radius = blue, 3
			case row.reference:
				glyph.Color, glyph.Radius, glyph.Shape = grey, 3.4, draw.PyramidGlyph{}
				p.Add(stroke(draw.LineStyle{Color: grey, Width: 0.6, Dashes: []vg.Length{2, 2}}, at, plotter.XY{X: at.X, Y: 0.5}))
			}
			interval := stroke(draw.LineStyle{Color: glyph.Color, Width: 1.3}, plotter.XY{X: dot.low, Y: at.Y}, plotter.XY{X: dot.high, Y: at.Y})
			dots = append(dots, interval, marks(glyph, at))
		}
	}
	p.Add(dots...)
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = low, high, 0.5-float64(len(d.rows)), 0.5
	p.Y.Tick.Marker, p.Y.Tick.Length, p.Y.Width = names, 0, 0
	p.Y.Padding = 12 // room for a reader's wider font
	p.Draw(c)
}
