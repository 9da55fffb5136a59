package evaluation

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
)

// Verify checks a finished evaluation. It checks every checksum, and that each episode
// is there once and is the match that the recipe gives. It replays every transcript,
// and works out the digest and every figure again. It calls no player.
func (s *Stored) Verify(ctx context.Context) error { return s.VerifyWith(ctx, Options{}) }

// VerifyWith is [Stored.Verify] with a choice of workers, and reports of progress.
func (s *Stored) VerifyWith(ctx context.Context, options Options) error {
	reported, err := s.readResult()
	if err != nil {
		return err
	}
	sums, advance := newLedger(s.Recipe, reported.Scoring), options.Stage("transcripts", 0, s.Recipe.Episodes())
	digest, err := s.Log().Verify(ctx, func(entry Entry) error {
		advance(1)
		return sums.add(entry)
	})
	if err != nil {
		return err
	}
	derived := Stored{s.Dir, s.Recipe, sums.result(digest)}
	derived.Notes, derived.Asked = reported.Notes, reported.Asked // the players' words, which no transcript holds
	if reported.Rungs != nil {
		if s.Recipe.Game.Solver == nil {
			return fmt.Errorf("%s: has rungs, which only the whole game can check: import its package under games/", s.Dir)
		}
		if err := derived.AddRungs(ctx, options); err != nil {
			return err
		}
	}
	if err := store.CheckFigures(s.resultForm(reported), s.resultForm(derived.Result)); err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(s.Dir, logbook.ResultFile), err)
	}
	return nil
}

// Replay runs one arm's transcripts through the game again, and sums them
// up. The name is read as by [Stored.Arm].
func (s *Stored) Replay(ctx context.Context, name string) (Summary, error) {
	arm, err := s.Arm(name)
	if err != nil {
		return Summary{}, err
	}
	log, tally := s.Log(), Tally{statistics: CurrentScoring.On(s.Recipe.Boards)}
	for entry, err := range log.Entries() {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return Summary{}, err
		}
		if entry.Arm != arm.Name {
			continue
		}
		if err := log.Replay(entry, nil); err != nil {
			return Summary{}, err
		}
		tally.Add(entry)
	}
	return tally.Summary(), nil
}

// PlayAgain has the team play the whole recipe afresh, and returns an error
// unless that gives the stored digest. It keeps nothing.
func (s *Stored) PlayAgain(ctx context.Context, team Team, options Options) error {
	if err := cmp.Or(s.Finished(), s.CheckTeam(team, "playing again")); err != nil {
		return err
	}
	log, digest, advance := s.Log(), store.NewDigest(), options.Stage("episodes", 0, s.Recipe.Episodes())
	add := log.digesting(digest, func(Entry) error {
		advance(1)
		return nil
	})
	matches := Matches{Game: log.Game, Team: team, Count: log.Len(), At: log.Match}
	err := matches.Play(ctx, options, func(index int, entry Entry) error { return add(log.place(index, entry)) })
	if err == nil && digest.Sum() != s.Digest {
		err = fmt.Errorf("%s: playing again gives digest %.12s, not %.12s: these are not the episodes that %s plays",
			s.Dir, digest.Sum(), s.Digest, TeamName(s.Recipe.Players))
	}
	return err
}

// CheckTeam returns an error, which names the work that needs it, unless this is the team that played.
func (s *Stored) CheckTeam(team Team, work string) error {
	if len(team) != len(s.Recipe.Players) {
		return fmt.Errorf("%s: was played by %d seats, not %d", s.Dir, len(s.Recipe.Players), len(team))
	}
	for seat, then := range s.Recipe.Players {
		if now := game.SeatOf(team[seat]); now.Key() != then.Key() {
			return fmt.Errorf("%s: seat %d was played by %s, not %s: %s needs the same team", s.Dir, seat, then, now, work)
		}
	}
	return nil
}
