package evaluation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// A Recipe is all that decides an evaluation's result.
type Recipe struct {
	// Game may be nil, for the registered game whose rules the arms have.
	Game   *game.Any
	Boards game.Boards
	Arms   []Arm
	// Seed fixes every random draw of play.
	Seed uint64
	// Players says who sat in each seat. [Run] takes the names and identities from the team.
	Players []game.Seat
}

// Solo reports whether one seat plays an arm alone: no second gets a turn on any of the first few boards. Game must be set.
func (r Recipe) Solo(arm Arm) (bool, error) {
	const tries = 16
	for board := range min(r.Boards.Len(), tries) {
		match, err := r.Game.Match(r.Boards, board, arm.Rules, r.Seed)
		if err != nil {
			return false, err
		}
		if speakers, err := r.Game.Speakers(match); err != nil || len(speakers) > 1 {
			return false, err
		}
	}
	return true, nil
}

// storedRecipe is a recipe in a file. Only the game can decode boards B.
type storedRecipe[B any] struct {
	Game    string      `json:"game,omitempty"`
	Boards  B           `json:"boards"`
	Arms    []Arm       `json:"arms"`
	Seed    uint64      `json:"play_seed"`
	Players []game.Seat `json:"players"`
}

// Form returns the recipe as it is stored, hashed and compared.
func (r Recipe) Form() any {
	if own, ok := r.Filed(); ok {
		return own.FileRecipe(r)
	}
	return storedRecipe[any]{r.Game.StoredName(), r.Boards, r.Arms, r.Seed, r.Players}
}

func readRecipe(read func(into any) error) (r Recipe, err error) {
	var stored storedRecipe[store.Raw]
	if err := read(&stored); err != nil {
		return r, err
	}
	r = Recipe{Arms: stored.Arms, Seed: stored.Seed, Players: stored.Players}
	if r.Game, err = game.Named(stored.Game); err != nil {
		return r, err
	}
	if r.Boards, err = r.Game.Boards.Restore(stored.Boards); err != nil {
		return r, err
	}
	return r, TypeArms(r.Game, r.Arms)
}

// TypeArms gives arms that were decoded from a file the game's own type of rules, and validates them.
func TypeArms(g *game.Any, arms []Arm) (err error) {
	for i, arm := range arms {
		if arm.Name == "" {
			return fmt.Errorf("arm %d has no name", i)
		}
		if armIndex(arms, arm.Name) != i {
			return fmt.Errorf("arm %q is listed twice", arm.Name)
		}
		if arms[i].Rules, err = g.Change(nil, arm.Rules); err != nil {
			return fmt.Errorf("arm %q: %w", arm.Name, err)
		}
	}
	return nil
}

// armIndex returns the position of the named arm, or -1.
func armIndex(arms []Arm, name string) int {
	return slices.IndexFunc(arms, func(arm Arm) bool { return arm.Name == name })
}

// Episodes returns how many episodes the recipe asks for.
func (r Recipe) Episodes() int { return r.Boards.Len() * len(r.Arms) }

func (r Recipe) validate() error {
	if r.Boards == nil || r.Boards.Len() < 1 || len(r.Arms) < 1 {
		return errors.New("an evaluation needs at least one board and one arm")
	}
	if r.Boards.Len() > MaxEpisodes/len(r.Arms) {
		return fmt.Errorf("%d boards make %d episodes, and the limit is %d", r.Boards.Len(), r.Episodes(), MaxEpisodes)
	}
	return nil
}

// MaxEpisodes is far above real use, and catches a slip of the keys.
const MaxEpisodes = 1_000_000_000

// PlayedBy returns the recipe with its game, and with the team's names and identities. It is
// an error unless the team can play it.
func (r Recipe) PlayedBy(team Team) (_ Recipe, err error) {
	if err := r.validate(); err != nil {
		return r, err
	}
	if r.Game == nil {
		if r.Game, err = game.Under(r.Arms[0].Rules); err != nil {
			return r, err
		}
	}
	r.Arms, r.Players = slices.Clone(r.Arms), team.describe(r.Players)
	if err := TypeArms(r.Game, r.Arms); err != nil {
		return r, err
	}
	_, _, err = Matches{Game: r.Game, Team: team, At: r.match}.start(0)
	return r, err
}

func (r Recipe) match(index int) (game.Match[any, any], error) {
	return r.Game.Match(r.Boards, index/len(r.Arms), r.Arms[index%len(r.Arms)].Rules, r.Seed)
}

// ID returns twelve hexadecimal digits that tell this recipe, played by this team, from any other.
func (r Recipe) ID(team Team) (string, error) {
	r, err := r.PlayedBy(team)
	if err != nil {
		return "", err
	}
	return store.ShortHash(r.Form())
}

// describe returns the team's seats, with the sources of those given.
func (t Team) describe(given []game.Seat) []game.Seat {
	seats := make([]game.Seat, len(t))
	for i, player := range t {
		if seats[i] = game.SeatOf(player); i < len(given) {
			seats[i].Source = given[i].Source
		}
	}
	return seats
}

// caveats returns each of the team's caveats once, with the arms that it is about.
func (t Team) caveats(arms []Arm, seats []game.Seat) []Note {
	var notes []Note
	for _, arm := range arms {
		for seat, player := range t {
			trained, ok := player.(game.Trained)
			if !ok {
				continue
			}
			text := strings.Replace(trained.Caveat(arm.Rules), seats[seat].Name, seats[seat].Called(), 1)
			switch at := slices.IndexFunc(notes, func(note Note) bool { return note.Text == text }); {
			case text == "":
			case at < 0:
				notes = append(notes, Note{[]string{arm.Name}, text})
			case !slices.Contains(notes[at].Arms, arm.Name):
				notes[at].Arms = append(notes[at].Arms, arm.Name)
			}
		}
	}
	return notes
}

// asked returns how the team's servers were asked, each way once.
func (t Team) asked() (all []game.Asked) {
	for _, player := range t {
		if served, ok := player.(game.Served); ok {
			if asked, ok := served.Asked(); ok && !slices.ContainsFunc(all, func(a game.Asked) bool { return a.String() == asked.String() }) {
				all = append(all, asked)
			}
		}
	}
	return all
}

// TeamName names the players, and each only once for seats that it holds in a row.
func TeamName(seats []game.Seat) string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		names[i] = seat.String()
	}
	return strings.Join(slices.Compact(names), " with ")
}
