package metrics

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// File is in the folder of the work that it measures.
const File = "metrics.jsonl"

// A line is one measurement.
type line struct {
	series string
	step   int
	// time is in seconds since 1970.
	time    float64
	figures map[string]float64
}

func (l line) encode() []byte {
	series, _ := json.Marshal(l.series) // any text can be encoded
	text := fmt.Appendf(nil, `{"series":%s,"step":%d,"time":%.3f`, series, l.step, l.time)
	for _, name := range slices.Sorted(maps.Keys(l.figures)) {
		text = fmt.Appendf(text, ",%q:%.6g", name, l.figures[name])
	}
	return append(text, "}\n"...)
}

// read returns a folder's lines, less any that are unsound, and the size of the file up to the end of its last whole line.
func read(dir string) (lines []line, whole int, err error) {
	text, err := os.ReadFile(filepath.Join(dir, File))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	}
	whole = bytes.LastIndexByte(text, '\n') + 1
	for encoded := range bytes.Lines(text[:whole]) {
		var fields map[string]any
		if json.Unmarshal(encoded, &fields) != nil {
			continue
		}
		l := line{figures: map[string]float64{}}
		l.series, _ = fields["series"].(string)
		for name, value := range fields {
			if number, is := value.(float64); is {
				l.figures[name] = number
			}
		}
		l.step, l.time = int(l.figures["step"]), l.figures["time"]
		delete(l.figures, "step")
		delete(l.figures, "time")
		lines = append(lines, l)
	}
	return lines, whole, err
}

// A Writer appends to a folder's file. A nil one writes nothing.
type Writer struct {
	plain  *os.File
	events *events
}

// Open drops a last line that was left half written. With tensorBoard, all lines, old and new, also go to that program's format.
func Open(dir string, tensorBoard bool) (*Writer, error) {
	lines, whole, err := read(dir)
	if err != nil {
		return nil, err
	}
	w, path := &Writer{}, filepath.Join(dir, File)
	if w.plain, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666); err != nil {
		return nil, err
	}
	if err = os.Truncate(path, int64(whole)); err == nil && tensorBoard {
		w.events, err = createEvents(dir, lines)
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Add appends the figures of a series at a step, less any that are not finite.
func (w *Writer) Add(series string, step int, figures map[string]float64) error {
	if w == nil {
		return nil
	}
	l := line{series, step, float64(time.Now().UnixMilli()) / 1000, maps.Clone(figures)}
	maps.DeleteFunc(l.figures, func(_ string, value float64) bool { return math.IsNaN(value) || math.IsInf(value, 0) })
	if _, err := w.plain.Write(l.encode()); err != nil || w.events == nil {
		return err
	}
	return w.events.add(l)
}

// Close closes the files.
func (w *Writer) Close() error {
	if w.events == nil {
		return w.plain.Close()
	}
	return errors.Join(w.plain.Close(), w.events.file.Close())
}

// A Curve is one figure of one series, by rising step.
type Curve struct {
	Series string    `json:"series"`
	Name   string    `json:"name"`
	Steps  []int     `json:"steps"`
	Values []float64 `json:"values"`
}

// Read returns a folder's curves so far, in the order in which they began. It takes no lock.
func Read(dir string) (curves []Curve, err error) {
	lines, _, err := read(dir)
	places := map[[2]string]int{}
	for _, l := range lines {
		for _, name := range slices.Sorted(maps.Keys(l.figures)) {
			key := [2]string{l.series, name}
			if _, begun := places[key]; !begun {
				places[key], curves = len(curves), append(curves, Curve{Series: l.series, Name: name})
			}
			// Going back to a step takes back all that came after it.
			c := &curves[places[key]]
			kept, _ := slices.BinarySearch(c.Steps, l.step)
			c.Steps, c.Values = append(c.Steps[:kept], l.step), append(c.Values[:kept], l.figures[name])
		}
	}
	return curves, err
}
