package person

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/game"
)

// A Console is a game with a screen of its own for a person. Observations are of its own type.
type Console interface {
	// Briefing is shown before the first turn, and when the person asks for help.
	Briefing(seen any) string
	Show(screen io.Writer, seen any) error
	// Record reads a typed line as a legal record. It may use only what the seat was shown.
	Record(line string, seen any) (string, error)
}

// plain is the console of a game that has none. It shows an outside player's prompt, whose system message is the briefing.
type plain struct {
	game   *game.Any
	prompt *guest.Prompt
}

func (p plain) Briefing(seen any) string {
	rules, _, _ := p.prompt.Text(seen) // Show reports the error
	illegal := "An illegal one uses up your turn."
	if p.game.Check != nil {
		illegal = "An illegal one is explained, and not sent."
	}
	return strings.TrimLeft(printable(rules)+"\n\nType each reply on one line. "+illegal+"\n", "\n")
}

func (p plain) Show(screen io.Writer, seen any) error {
	_, text, err := p.prompt.Text(seen)
	if err == nil {
		_, err = fmt.Fprintf(screen, "\n%s\n", printable(text))
	}
	return err
}

func (p plain) Record(line string, seen any) (string, error) {
	if p.game.CleanUp != nil {
		line = p.game.CleanUp(line)
	}
	if p.game.Check == nil {
		return line, nil
	}
	return line, p.game.Check(seen, line)
}

// printable keeps a partner's text from driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Reveal shows the whole board once the game is over.
func (p *Person) Reveal(board, episode any) error {
	text, err := p.game.Uncover(board, episode)
	if err == nil {
		_, err = io.WriteString(p.screen, printable(text))
	}
	return err
}
