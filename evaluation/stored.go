package evaluation

import (
	"context"
	"iter"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/evaluation"
)

// Stored is a finished evaluation in a folder.
type Stored struct {
	Recipe Recipe
	// Digest is a SHA-256 over the episodes, by board and then by arm.
	Digest string
	// Arms has each arm's figures, by name.
	Arms map[string]Summary

	folder *evaluation.Stored
}

// A Summary says how one arm did. Failed episodes count in Failed alone.
type Summary struct {
	Episodes, Failed int
	// Score is the mean, with its interval.
	Score Estimate
	// LegalRate is the share of records that were legal.
	LegalRate float64
	// AgreementRate is the share of episodes that ended in agreement. It is nil where one seat answers.
	AgreementRate *float64
	// Cost is the total over the episodes.
	Cost conductor.Cost
}

// Open reads the evaluation in dir, or the last one of a folder that 'frugal run' made.
func Open(dir string) (*Stored, error) {
	folder, err := evaluation.Open(dir)
	if err != nil {
		return nil, err
	}
	result, err := folder.Result()
	if err != nil {
		return nil, err
	}
	s := &Stored{
		Recipe: Recipe{folder.Recipe.Boards, publicArms(folder.Recipe.Arms), folder.Recipe.Seed},
		Digest: result.Digest, Arms: map[string]Summary{}, folder: folder,
	}
	for name, arm := range result.Arms {
		score := Estimate{arm.Episodes, arm.Score, arm.Interval[0], arm.Interval[1]}
		s.Arms[name] = Summary{arm.Episodes, arm.Failed, score, arm.LegalRate, arm.AgreementRate, arm.Cost}
	}
	return s, nil
}

// An Entry is one stored episode.
type Entry struct {
	Arm string
	// Board is an index into the recipe's boards.
	Board   int
	Episode conductor.Episode
	// Failure says why a player could not go on. The episode then has no ending and no score.
	Failure string
}

// Entries yields every episode, by board and then by arm. An error is the last thing yielded.
func (s *Stored) Entries() iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for e, err := range s.folder.Entries() {
			if !yield(Entry{e.Arm, e.Board, e.Episode, e.Failure}, err) {
				return
			}
		}
	}
}

// Scores returns an arm's score on each board, with NaN for a failed episode.
func (s *Stored) Scores(arm string) ([]float64, error) { return s.folder.Scores(arm) }

// Verify replays every transcript through the Conductor, and returns an error unless
// the digest and every figure come out as stored. It calls no player.
func (s *Stored) Verify(ctx context.Context) error {
	_, err := s.folder.Verify(ctx, evaluation.Options{})
	return err
}
