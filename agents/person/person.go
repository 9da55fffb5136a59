package person

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/game"
)

// Name is what results call a person.
const Name = "person"

// ErrLeft is the failure of an episode whose input ended.
var ErrLeft = errors.New("the input ended before the game did")

// A Person is an agent that reads its records from a keyboard. It plays one episode at a time.
type Person struct {
	Console
	game    *game.Any
	lines   *bufio.Scanner
	screen  io.Writer
	briefed bool
}

// New returns the person at a keyboard and a screen.
func New(g *game.Any, keyboard io.Reader, screen io.Writer) (*Person, error) {
	console, ok := g.Typed.(Console)
	if !ok {
		prompt, err := guest.ReadPrompt(g, "")
		if err != nil {
			return nil, err
		}
		console = plain{g, prompt}
	}
	return &Person{Console: console, game: g, lines: bufio.NewScanner(keyboard), screen: screen}, nil
}

// Name identifies the player in results.
func (*Person) Name() string { return Name }

// Act shows the situation, and asks until a line is a legal record.
func (p *Person) Act(ctx context.Context, seen any, _ *rand.Rand) (game.Reply, error) {
	if !p.briefed {
		p.briefed = true
		fmt.Fprint(p.screen, p.Briefing(seen))
	}
	if err := p.Show(p.screen, seen); err != nil {
		return game.Reply{}, err
	}
	for {
		fmt.Fprint(p.screen, "> ")
		line, err := p.readLine(ctx)
		if err != nil {
			fmt.Fprintln(p.screen)
			return game.Reply{}, err
		}
		if line == "help" || line == "?" {
			fmt.Fprint(p.screen, p.Briefing(seen))
			continue
		}
		record, err := p.Record(line, seen)
		if err == nil {
			fmt.Fprintf(p.screen, "Sent: %s\n", record)
			return game.Reply{Text: record}, nil
		}
		fmt.Fprintf(p.screen, "Not sent, %v. Try again, or type help.\n", err)
	}
}

// readLine gives up with the context, since a read from a terminal cannot be interrupted.
func (p *Person) readLine(ctx context.Context) (string, error) {
	scanned := make(chan bool, 1)
	go func() { scanned <- p.lines.Scan() }()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case ok := <-scanned:
		if !ok {
			return "", cmp.Or(p.lines.Err(), ErrLeft)
		}
		return p.lines.Text(), nil
	}
}
