package game

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"

	"github.com/frugal/frugal/internal/random"
)

// A Player is anyone who can be given a seat.
type Player interface {
	// Name identifies the player in results.
	Name() string
}

// An Agent replies to observations O. It keeps no state between calls, since all that it may know
// is in the observation, and it is safe for concurrent use. An Agent[any] can sit in every game.
type Agent[O any] interface {
	Player
	// Act makes one call. Drawing only from random keeps a run repeatable.
	//
	// An error is an outage, which fails the episode and is nobody's move, unless it
	// wraps [ErrFault]. A bad record is no error: return its text, and the game rules on it.
	Act(ctx context.Context, seen O, random *rand.Rand) (Reply, error)
}

// ErrFault is wrapped by an error that is the player's own doing, such as a crash or
// running out of tokens. The call counts as an illegal reply, and the episode is scored.
var ErrFault = errors.New("the player's own fault")

// Identified is a player whose name alone does not fix how it plays. A folder is
// never resumed by a player of another identity.
type Identified interface {
	// Identity changes whenever the play might: a hash of its weights, say.
	Identity() string
}

// Batched is a player that serves its calls in batches, through a queue of package batching.
// If all of a team's players do, each worker plays several episodes at once.
type Batched interface {
	// Batches is given the player as seated. It must report false for a wrapper that
	// embeds this one, since the wrapper may act in a way of its own.
	Batches(seated Player) bool
}

// Trained is a player that learned under some rules.
type Trained interface {
	// TrainedUnder returns the treatment's rules in its latest training, or nil.
	TrainedUnder() any
	// Caveat returns a note for results under these rules if it was not trained for them, or else "".
	Caveat(rules any) string
}

// Served is a player behind a chat server, whose play depends on the settings of the requests.
type Served interface {
	Asked() (asked Asked, ok bool)
}

// Asked records the settings of the requests to a player's server.
type Asked struct {
	Player string `json:"player"`
	// Fields is a JSON object. Any setting that it lacks, such as the temperature, was left to the server.
	Fields string `json:"request_fields"`
	// Without lists the parts of the usual request that the server refused.
	Without []string `json:"without,omitempty"`
}

func (a Asked) String() string {
	text := fmt.Sprintf("%s was asked with the fields %s, and otherwise its server's defaults", a.Player, a.Fields)
	if a.Fields == "{}" {
		text = a.Player + " was asked with no temperature or other setting, so its server's defaults applied"
	}
	if a.Without != nil {
		text += "; the server takes no " + strings.Join(a.Without, " or ")
	}
	return text
}

// A Seat says which player sat in a seat, as a recipe stores it.
type Seat struct {
	Name string `json:"name"`
	// Identity is empty unless the player is [Identified].
	Identity string `json:"identity,omitempty"`
	// Source is how to seat the player again, such as "scripted:exact".
	Source string `json:"source,omitempty"`
}

// SeatOf describes a player, and leaves the source empty.
func SeatOf(p Player) Seat {
	seat := Seat{Name: p.Name()}
	if identified, ok := p.(Identified); ok {
		seat.Identity = identified.Identity()
	}
	return seat
}

// Key is equal for players that play alike.
func (s Seat) Key() string { return cmp.Or(s.Identity, s.Name) }

// BuiltinPrefix starts the source of each built-in member.
const BuiltinPrefix = "builtin:"

// Called returns the name, or for a built-in member the one by which it is asked for.
func (s Seat) Called() string {
	if strings.HasPrefix(s.Source, BuiltinPrefix) {
		return s.Source
	}
	return s.Name
}

// String returns what the player is called, and the start of any identity that adds to that.
func (s Seat) String() string {
	if s.Identity == "" || strings.HasPrefix(s.Identity, s.Name) {
		return s.Called()
	}
	return fmt.Sprintf("%s (%.12s)", s.Called(), s.Identity)
}

// An Actor is a player bound to one seat, and to one random stream, for one episode.
type Actor[O any] func(ctx context.Context, seen O) (Reply, error)

// Sit has a player act on observations O, with a random stream of its own.
func Sit[O any](p Player, stream *rand.Rand) (Actor[O], error) {
	switch agent := p.(type) {
	case Agent[O]:
		return func(ctx context.Context, seen O) (Reply, error) { return agent.Act(ctx, seen, stream) }, nil
	case Agent[any]:
		return func(ctx context.Context, seen O) (Reply, error) { return agent.Act(ctx, seen, stream) }, nil
	}
	return nil, fmt.Errorf("%s cannot play this game: it has no method Act for a %v", p.Name(), reflect.TypeFor[O]())
}

// SitAll gives each player the seat of its index, with that seat's stream of a match's seed.
func SitAll[O any](seed uint64, team ...Player) (actors []Actor[O], err error) {
	actors = make([]Actor[O], len(team))
	for seat := 0; err == nil && seat < len(team); seat++ {
		actors[seat], err = Sit[O](team[seat], random.Stream(seed, "seat", uint64(seat)))
	}
	return actors, err
}

// ScriptPrefix starts the source of each scripted player.
const ScriptPrefix = "scripted:"

// Script makes a scripted player of a policy, which returns the text of a record.
func Script[O any](name string, policy func(seen O, random *rand.Rand) string) Agent[O] {
	return script[O]{ScriptPrefix + name, policy}
}

type script[O any] struct {
	name   string
	policy func(O, *rand.Rand) string
}

func (s script[O]) Name() string { return s.name }

func (s script[O]) Act(_ context.Context, seen O, random *rand.Rand) (Reply, error) {
	return Reply{Text: s.policy(seen, random)}, nil
}
