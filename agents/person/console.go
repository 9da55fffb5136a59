package person

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/game"
)

// A Console is a game with a screen of its own for a person. Observations, boards and episodes are of its own types.
type Console interface {
	// Briefing is shown before the first turn, and when the person asks for help.
	Briefing(seen any) string
	Show(screen io.Writer, seen any) error
	// Record reads a typed line as a legal record. It may use only what the seat was shown.
	Record(line string, seen any) (string, error)
	// Reveal shows the whole board once the game is over.
	Reveal(screen io.Writer, board, episode any) error
}

// plain is the console of a game that has none.
type plain struct{ prompt *guest.Prompt }

func (plain) Briefing(any) string {
	return "Type each reply on one line. An illegal one uses up your turn.\n"
}

func (p plain) Show(screen io.Writer, seen any) error {
	text, err := p.prompt.Text(seen)
	if err == nil {
		_, err = fmt.Fprintf(screen, "\n%s\n", strings.Map(func(r rune) rune {
			if r != '\n' && !unicode.IsGraphic(r) {
				return unicode.ReplacementChar // a partner's text must not drive the terminal
			}
			return r
		}, text))
	}
	return err
}

func (plain) Record(line string, _ any) (string, error) { return line, nil }

func (plain) Reveal(screen io.Writer, board, _ any) error {
	line, err := game.AppendLine([]byte("The board was "), board)
	if err == nil {
		_, err = screen.Write(line)
	}
	return err
}
