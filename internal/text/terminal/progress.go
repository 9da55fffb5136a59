package terminal

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	redrawEvery = 100 * time.Millisecond
	lineEvery   = 10 * time.Second
)

// Progress reports how far some long work has come, and the time left. On a
// terminal it is a bar that vanishes when closed. Elsewhere it is a line every
// ten seconds, so quick work says nothing. It is safe for concurrent use.
type Progress struct {
	w     io.Writer
	label string
	bar   *progressbar.ProgressBar // nil unless w is a terminal
	now   func() time.Time

	mu                   sync.Mutex
	total, done, resumed int
	started, lastLine    time.Time
}

// NewProgress starts a report on total steps.
func NewProgress(w io.Writer, label string, total int) *Progress {
	return ResumeProgress(w, label, 0, total)
}

// ResumeProgress starts a report on total steps, of which an earlier run has
// done some. Those play no part in the time left.
func ResumeProgress(w io.Writer, label string, done, total int) *Progress {
	start := time.Now()
	p := &Progress{w: w, label: label, now: time.Now, total: total, done: done, resumed: done, started: start, lastLine: start}
	if isTerminal(behind(w)) && done < total {
		p.bar = progressbar.NewOptions(total-done,
			progressbar.OptionSetWriter(behind(w)),
			progressbar.OptionSetDescription(Printable(label)),
			progressbar.OptionShowCount(),
			progressbar.OptionSetPredictTime(true),
			progressbar.OptionThrottle(redrawEvery),
			progressbar.OptionSetWidth(24),
			progressbar.OptionClearOnFinish(),
		)
	}
	return p
}

// Add counts more steps as done.
func (p *Progress) Add(steps int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += steps
	if p.bar != nil {
		_ = p.bar.Add(steps) // a bar that cannot be drawn is no reason to stop the work
		return
	}
	now := p.now()
	if now.Sub(p.lastLine) < lineEvery || p.done <= p.resumed || p.done > p.total {
		return
	}
	p.lastLine = now
	left := time.Duration(float64(now.Sub(p.started)) * float64(p.total-p.done) / float64(p.done-p.resumed))
	fmt.Fprintf(p.w, "%s: %d of %d (%d%%), %s left\n", p.label, p.done, p.total, 100*p.done/p.total, left.Round(time.Second))
}

// Close takes the bar off the screen, whether or not the work has finished.
func (p *Progress) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}
