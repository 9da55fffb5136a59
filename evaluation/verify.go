package evaluation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/frugal/frugal/internal/store"
)

// Verify checks a finished evaluation and returns its result. It checks every
// checksum, and that each episode is there once and is the match that the recipe
// gives. It replays every transcript through the Conductor, and works out the
// digest and every figure again. It calls no player.
func (s *Stored) Verify(ctx context.Context, options Options) (Result, error) {
	reported, err := s.Result()
	if err != nil {
		return Result{}, err
	}
	ledger := newLedger(s.Recipe, reported.Scoring)
	advance := options.stage("transcripts", 0, s.Recipe.Episodes())
	err = s.book().VisitAll(ctx, func(entry Entry) error {
		if err := s.check(entry); err != nil {
			return err
		}
		advance(1)
		return ledger.add(entry)
	})
	if err != nil {
		return Result{}, err
	}

	derived, err := ledger.result(ctx, options)
	if err != nil {
		return Result{}, err
	}
	derived.Notes = reported.Notes // the players' words, which no transcript holds
	if err := store.CheckFigures(reported, derived); err != nil {
		return Result{}, fmt.Errorf("%s: %w", s.path(resultFile), err)
	}
	return derived, nil
}

// Replay runs one arm's transcripts through the Conductor again, and sums them
// up. The name is read as by [Stored.Arm].
func (s *Stored) Replay(ctx context.Context, name string) (Summary, error) {
	arm, err := s.Arm(name)
	if err != nil {
		return Summary{}, err
	}
	tally := Tally{statistics: CurrentScoring.On(s.Recipe.Boards)}
	for entry, err := range s.Entries() {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return Summary{}, err
		}
		if entry.Arm != arm.Name {
			continue
		}
		if err := s.check(entry); err != nil {
			return Summary{}, err
		}
		tally.addEntry(entry)
	}
	return tally.Summary(), nil
}

// check replays an entry as the match that the recipe gives.
func (s *Stored) check(entry Entry) error {
	arm, episode := s.Recipe.Arms[s.Recipe.armIndex(entry.Arm)], entry.Episode
	match, err := Matches(s.Recipe.Boards, arm.Rules, s.Recipe.Seed)(entry.Board)
	switch {
	case err != nil:
	case episode.Rules != match.Rules || episode.Opener != match.Opener || episode.Seed != match.Seed:
		err = errors.New("its rules, opener or seed are not the recipe's")
	case !entry.Failed():
		err = episode.Verify(match.Board)
	case episode.Ending != "":
		err = errors.New("it is marked as failed, but was played to its end")
	}
	if err != nil {
		return fmt.Errorf("%s: %s on board %d: %w", s.Dir, entry.Arm, entry.Board, err)
	}
	return nil
}

// PlayAgain has the team play the whole recipe afresh, and returns an error
// unless that gives the stored digest. It keeps nothing.
func (s *Stored) PlayAgain(ctx context.Context, team Team, options Options) error {
	stored, err := s.Result()
	if err := cmp.Or(err, s.checkTeam(team, "playing again")); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "frugal-again-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	again, err := Run(ctx, dir, s.Recipe, team, options)
	if err == nil && again.Digest != stored.Digest {
		err = fmt.Errorf("%s: playing again gives digest %.12s, not %.12s: these are not the episodes that %s plays",
			s.Dir, again.Digest, stored.Digest, s.Recipe.Players[0])
	}
	return err
}

func (s *Stored) checkTeam(team Team, work string) error {
	for seat, now := range team.describe(s.Recipe.Players) {
		if then := s.Recipe.Players[seat]; now.key() != then.key() {
			return fmt.Errorf("%s: seat %d was played by %s, not %s: %s needs the same team", s.Dir, seat, then, now, work)
		}
	}
	return nil
}
