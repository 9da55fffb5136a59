package game

// Diagnosed is a game whose seats hold a private best answer, and whose solver can stand in
// for one. 'frugal diagnose' then splits a team's loss into three parts.
type Diagnosed[B, R, O, E any] interface {
	// LastCandidates returns, by seat, the score of its last legal candidate, or 0 if it had none.
	// It leaves out each seat that was never asked for one.
	LastCandidates(episode E) map[int]float64
	// Held returns the best use of what a seat holds: the exact solver's score on its view and on the statements that it has heard.
	Held(match Match[B, R], seat int, seen O) float64
}

// Muted is a game that can take the speech out of a reply and leave its move. Without it, a
// muted reply is an empty one, which must pass the turn.
type Muted interface {
	// Mute returns a seat's legal reply with nothing stated, asked or told, and whether anything was.
	Mute(seat int, text string) (muted string, spoke bool)
}

func addDiagnosis[B, R, O, E any](a *Any, g Game[B, R, O, E]) {
	if diagnosed, ok := g.(Diagnosed[B, R, O, E]); ok {
		a.Diagnosed = erasedDiagnosed[B, R, O, E]{diagnosed}
	}
	a.Mute = func(int, string) (string, bool) { return "", true }
	if muted, ok := g.(Muted); ok {
		a.Mute = muted.Mute
	}
}

type erasedDiagnosed[B, R, O, E any] struct{ Diagnosed[B, R, O, E] }

func (d erasedDiagnosed[B, R, O, E]) LastCandidates(episode any) map[int]float64 {
	return d.Diagnosed.LastCandidates(episode.(E))
}

func (d erasedDiagnosed[B, R, O, E]) Held(match Match[any, any], seat int, seen any) float64 {
	m, _ := typed[B, R](match) // it was played
	return d.Diagnosed.Held(m, seat, seen.(O))
}
