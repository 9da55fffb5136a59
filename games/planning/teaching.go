package planning

import (
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/pupil"
	"github.com/frugal/frugal/games/planning/trip"
	"github.com/frugal/frugal/games/planning/tutor"
	"github.com/frugal/frugal/selfplay"
)

var members = pupil.NewKind(Rulebook{}.Name(), Rulebook{}.Boards())

var (
	_ game.Learned    = Rulebook{}
	_ selfplay.Taught = Rulebook{}
)

// Builtins lists the built-in members, the default first.
func (Rulebook) Builtins() []string { return members.Builtins() }

// Builtin returns a member that ships with the game.
func (Rulebook) Builtin(name string) (game.Player, error) { return members.Builtin(name) }

// Load reads a member's file.
func (Rulebook) Load(path string) (game.Player, error) { return members.Load(path) }

// Decode reads the bytes of a member's file.
func (Rulebook) Decode(file []byte) (game.Player, error) { return members.Decode(file) }

// Teacher returns what teaching and self-play need of Planning.
func (Rulebook) Teacher() selfplay.Teacher { return describing{tutor.Tutor{Members: members}} }

// describing adds this package's measures of a policy to the teacher.
type describing struct{ tutor.Tutor }

func (describing) Watcher() selfplay.Watcher { return &watcher{} }

func (describing) Profile(behaviour any) (game.Profile, error) {
	var figures map[string]float64
	err := game.Retype(behaviour, &figures)
	profile := new(observer).Profile()
	for i, f := range profile.Figures {
		profile.Figures[i].Value, profile.Figures[i].Applies = figures[f.Name]
	}
	return profile, err
}

type watcher struct{ observer observer }

func (w *watcher) Add(episode, board any) {
	w.observer.Add(episode.(booking.Episode), board.(trip.Board))
}

// Behaviour has each figure that applies, under its name.
func (w *watcher) Behaviour() any {
	figures := map[string]float64{}
	for _, f := range w.observer.Profile().Figures {
		if f.Applies {
			figures[f.Name] = f.Value
		}
	}
	return figures
}
