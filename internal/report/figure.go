package report

import (
	"bytes"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A figure is shown on the page, and written as SVG and as PDF.
type figure struct {
	// Name is that of its file. Number counts through the page.
	Name    string
	Number  int
	Caption string
	chart   chart
	svg     []byte
	// low and high are the ends of the scale.
	low, high float64
}

// A chart draws values along one scale.
type chart interface {
	// values lists all that the scale must reach.
	values() []float64
	height() vg.Length
	// draw takes the scale from outside, so that neighbours can share one.
	draw(c draw.Canvas, low, high float64)
}

// A figure is as wide as a phone, so its text is legible there and two fit a desktop.
const (
	figureWidth = 360
	fontSize    = 10.5
	lineHeight  = 13
	// These are in characters, for one line.
	longestName  = 22
	longestTitle = 52
)

// Okabe and Ito's palette, which the common kinds of colour blindness keep apart.
var (
	blue       = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	vermilion  = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
	green      = color.RGBA{0x00, 0x9e, 0x73, 0xff}
	purple     = color.RGBA{0xcc, 0x79, 0xa7, 0xff}
	orange     = color.RGBA{0xe6, 0x9f, 0x00, 0xff}
	sky        = color.RGBA{0x56, 0xb4, 0xe9, 0xff}
	ink        = color.Gray{0x22}
	grey       = color.Gray{0x77}
	hairline   = color.Gray{0xe6}
	figureFont = font.Font{Typeface: "Liberation", Variant: "Sans", Size: fontSize}
)

// drawTogether renders figures on one scale.
func drawTogether(figures []*figure) error {
	low, high := math.Inf(1), math.Inf(-1)
	for _, f := range figures {
		for _, value := range f.chart.values() {
			low, high = min(low, value), max(high, value)
		}
	}
	margin := max((high-low)/20, 0.004)
	for _, f := range figures {
		canvas := vgsvg.New(figureWidth, f.chart.height())
		f.low, f.high = low-margin, high+margin
		f.drawOn(canvas)
		var b bytes.Buffer
		if _, err := canvas.WriteTo(&b); err != nil {
			return err
		}
		// The layout is measured in Liberation Sans, whose widths these share.
		f.svg = bytes.ReplaceAll(b.Bytes(), []byte("font-family:Liberation Sans"), []byte("font-family:Liberation Sans,Arial,Helvetica,sans-serif"))
	}
	return nil
}

func (f *figure) drawOn(canvas vg.CanvasSizer) {
	f.chart.draw(draw.Crop(draw.New(canvas), 0, -6, 2, -4), f.low, f.high)
}

// titleHeight is what a title takes beyond one line.
func titleHeight(title string) vg.Length {
	return vg.Length(lineHeight * (len(wrap(title, longestTitle)) - 1))
}

// newPlot returns empty axes in the page's style.
func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = strings.Join(wrap(title, longestTitle), "\n"), x, y
	p.Title.TextStyle.Font, p.Title.Padding = font.From(figureFont, fontSize+1), 8
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = figureFont, figureFont
		axis.Color, axis.Tick.Color, axis.Tick.Length, axis.Label.Padding = grey, grey, 3, 4
		axis.Tick.Marker = plot.TickerFunc(roundTicks)
	}
	return p
}

// roundTicks marks up to six multiples of 1, 2 or 5 times a power of ten.
func roundTicks(low, high float64) []plot.Tick {
	var thousandths int
	for power := 1; thousandths == 0; power *= 10 {
		for _, step := range []int{5 * power, 2 * power, power} {
			if (high-low)*1000/float64(step) < 6 {
				thousandths = step
			}
		}
	}
	places := 3
	for rest := thousandths; rest%10 == 0 && places > 0; rest /= 10 {
		places--
	}
	var ticks []plot.Tick
	for at := int(math.Ceil(low*1000/float64(thousandths))) * thousandths; float64(at) <= high*1000; at += thousandths {
		value := float64(at) / 1000
		ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'f', places, 64)})
	}
	return ticks
}

func stroke(style draw.LineStyle, points ...plotter.XY) *plotter.Line {
	return &plotter.Line{XYs: points, LineStyle: style}
}

func marks(style draw.GlyphStyle, points ...plotter.XY) *plotter.Scatter {
	return &plotter.Scatter{XYs: points, GlyphStyle: style}
}
