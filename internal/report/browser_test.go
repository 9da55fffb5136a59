//go:build browser

package report

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/mediation"
	"github.com/frugal/frugal/games/mediation/messages"
	"github.com/frugal/frugal/internal/text/terminal"
)

func startBrowser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("there is no chromium on PATH; install Debian's package of that name")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // Chromium will not start its sandbox as root
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute) // or a step would wait for ever for what never appears
	t.Cleanup(cancel)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return ctx
}

// watch returns a function that lists the page's requests, errors and breaches of its policy so far.
func watch(ctx context.Context, t *testing.T) func() []string {
	var (
		mu     sync.Mutex
		events []string
	)
	err := chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(event.Request.URL, "data:") {
				events = append(events, event.Request.URL)
			}
		case *runtime.EventExceptionThrown:
			events = append(events, event.ExceptionDetails.Text)
		case *log.EventEntryAdded:
			events = append(events, event.Entry.Text)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(events)
	}
}

// A tab has a report open, at a phone's width.
type tab struct {
	*testing.T
	ctx     context.Context
	address string
	events  func() []string
}

func open(t *testing.T, files Files) tab {
	ctx := startBrowser(t)
	b := tab{t, ctx, (&url.URL{Scheme: "file", Path: files.Page}).String(), watch(ctx, t)}
	b.do(chromedp.EmulateViewport(375, 700), chromedp.Navigate(b.address))
	b.expect("document.documentElement.scrollWidth", 375)
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) expect(expression string, want any) {
	b.Helper()
	if got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")")); err != nil || got != fmt.Sprint(want) {
		b.Errorf("%s is %q, want %q (%v)", expression, got, fmt.Sprint(want), err)
	}
}

// await waits for a condition, across a change of page, during which it cannot be evaluated.
func (b tab) await(condition string) {
	b.Helper()
	for holds := false; !holds; time.Sleep(20 * time.Millisecond) {
		if b.ctx.Err() != nil {
			b.Fatalf("%s never came to hold", condition)
		}
		holds, _ = chromedp.Run(b.ctx, chromedp.Evaluate[bool](condition))
	}
}

func textOf(selector string) string {
	return fmt.Sprintf("document.querySelector(%q).textContent", selector)
}
func countOf(selector string) string {
	return fmt.Sprintf("document.querySelectorAll(%q).length", selector)
}

func TestPlainViewerShowsEachOfThreeSeatsWhatItSaw(t *testing.T) {
	stored, files := rollCalled(t)
	board, b := must(game.At(stored.Recipe.Boards, 0)).(rollBoard), open(t, files)
	b.expect(textOf("#steps [aria-current] code"), terminal.Printable(hostile))
	b.expect("JSON.parse("+textOf("#whole")+").digits.join(' ')", strings.Trim(fmt.Sprint(board.Digits), "[]"))
	for seat, asides := range []string{
		"Illegal: it is not the seat's digit", "Lost: the player's own fault: it crashed,Illegal: it is not the seat's digit", "",
	} {
		b.expect(textOf("#seer"), fmt.Sprintf("What seat %d saw", seat))
		b.expect("JSON.parse("+textOf("#seen")+").digit", board.Digits[seat])
		b.expect("[...document.querySelectorAll('#steps [aria-current] .aside')].map(aside => aside.textContent)", asides)
		b.do(chromedp.Click("#next"))
	}
	b.expect(textOf("#status"), "Step 4 of 4 The ending is “called”.")
	b.expectNothingRan()
}

func TestViewerStepsThroughAConversationAndRunsNoPlayersText(t *testing.T) {
	stored, files := vandalised(t)
	first := must(stored.Log().First(evaluation.Choice{Arm: game.Treatment, Board: new(0)})).Episode.(conductor.Episode)
	calls, board, b := first.Calls, must(game.At(stored.Recipe.Boards, 0)).(boards.Board), open(t, files)
	do, expect := b.do, b.expect
	drawnOn := func(id string) string {
		return fmt.Sprintf("[...document.querySelectorAll('#%s .candidate')].map(td => td.cellIndex - 1).join('')", id)
	}
	atStep := func(step int) {
		t.Helper()
		expect(textOf("#status .who"), fmt.Sprintf("Step %d of %d", step, len(calls)+1))
	}

	atStep(1)
	expect("[...document.images].map(image => image.naturalWidth > 0)", "true,true,true")
	expect(countOf("#seat-0 .seen"), board.Seen[0].Len())
	expect(countOf("#seat-1 .seen"), board.Seen[1].Len())
	expect(drawnOn("seat-0"), calls[0].Record.Candidate)
	expect(drawnOn("seat-1"), "")
	told := calls[0].Record.Statements[0]
	expect(fmt.Sprintf("document.querySelectorAll('#seat-1 td')[%d].querySelector('i').textContent", told.Cell), told.Shown)

	do(chromedp.Click("#next"))
	atStep(2)
	expect(textOf("#steps [aria-current] code"), terminal.Printable(hostile))
	do(chromedp.KeyEvent(kb.ArrowRight))
	atStep(3)
	expect(drawnOn("truth"), calls[2].Record.Candidate)
	do(chromedp.KeyEvent(kb.End + kb.ArrowRight))
	atStep(len(calls) + 1)
	expect(drawnOn("truth"), first.Matching)
	best, _ := board.Table.Best()
	expect("[...document.querySelectorAll('#truth .best')].map(td => td.cellIndex - 1).join('')", best)
	expect(textOf("#status")+".slice(-9, -1)", best)
	do(chromedp.KeyEvent(kb.Home + kb.ArrowLeft))
	atStep(1)

	do(chromedp.Focus("#arm"), chromedp.KeyEvent(kb.ArrowDown))
	expect(textOf("#arm :checked"), terminal.Printable(hostile))
	expect(textOf("#steps .aside")+".slice(0, 8)", "Heard as")
	b.expectNothingRan()
}

func (b tab) expectNothingRan() {
	b.Helper()
	// Escaping must hold by itself, so the policy must have had nothing to stop.
	b.expect("typeof ran", "undefined")
	b.expect(countOf("script"), 2)
	if got := b.events(); !slices.Equal(got, []string{b.address}) {
		b.Errorf("the page should load itself and do nothing else: %q", got)
	}
	// And the policy stops a script that does get in.
	b.expect(`(() => {
		try { document.body.append(Object.assign(document.createElement("script"), {text: "ran = 1"})) } catch {}
		return typeof ran
	})()`, "undefined")
}

func TestTheAddressNamesTheEpisode(t *testing.T) {
	stored, files := reported(t, recipeOf(3, game.Treatment, "T-corrupt"), exact())
	b := open(t, files)
	expectShown := func(arm string, board int) {
		t.Helper()
		b.expect("byId('arm').value + ' ' + byId('board').value", fmt.Sprint(arm, " ", board))
		b.expect(textOf("#steps code"), must(stored.Log().First(evaluation.Choice{Arm: arm, Board: &board})).Outcome.Calls[0].Text)
	}
	b.do(chromedp.Focus("#arm"), chromedp.KeyEvent(kb.ArrowDown), chromedp.Focus("#board"), chromedp.KeyEvent(kb.ArrowDown))
	expectShown("T-corrupt", 1)

	// Leave by a caption's link, and come back.
	b.do(chromedp.Click("#arms .figures a.file"))
	b.await("document.readyState === 'complete' && document.documentElement.tagName === 'svg'")
	b.expect("location.pathname", filepath.Join(files.Folder, "arms-main.svg"))
	b.expect("void setTimeout(() => history.back())", "undefined")
	b.await("document.readyState === 'complete' && document.querySelector('#steps') !== null")
	expectShown("T-corrupt", 1)

	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.address+"#arm=T-corrupt&board=2"))
	expectShown("T-corrupt", 2)
	b.expect("byId('missing').hidden + ' ' + byId('link').hash", "true #set=0&arm=T-corrupt&board=2")
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.address+"#arm=T-corrupt&board=99"))
	b.expect("byId('missing').hidden", false)
}

// overflowing counts the elements that hide some of their content.
func overflowing(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1).length", selector)
}

func (b tab) emulate(media, scheme string) {
	b.Helper()
	params := emulation.SetEmulatedMediaParams{Media: media, Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, params); err != nil {
		b.Fatal(err)
	}
}

func TestPhonePrintAndDarkShowEverything(t *testing.T) {
	speech := "[message] " + strings.Repeat("A long story. ", 100) + "The end."
	talker := game.Script("talker", func(messages.Observation, *rand.Rand) string { return speech })
	b := open(t, mediated(t, mediation.FreeText, talker))
	b.expect(textOf("#status code"), speech)
	b.expect(overflowing("#status, #steps button"), 0)

	b = open(t, mediated(t, mediation.Game, mediation.Game.Scripts["exact"]))
	b.expect(`[...document.querySelectorAll("#ladder td")].filter(td => getComputedStyle(td).position === "sticky").map(td => td.textContent)`,
		"zero,half,normal,double,unlimited")
	b.expect(countOf("#calendars .chosen")+" + "+countOf("#calendars .best"), 4)

	b.emulate("screen", "dark")
	b.expect("getComputedStyle(document.body).backgroundColor", "rgb(23, 24, 27)")

	b.do(chromedp.EmulateViewport(700, 1000)) // A4, less its margins
	b.emulate("print", "dark")
	b.expect("getComputedStyle(document.body).backgroundColor", "rgb(255, 255, 255)")
	b.expect(countOf("details table")+" > 0", true)
	b.expect(`[...document.querySelectorAll("table")].filter(t => !t.checkVisibility() || t.getBoundingClientRect().right > 700).length`, 0)
	b.expect(overflowing(".scroll"), 0)
	b.expectNothingRan()
}
