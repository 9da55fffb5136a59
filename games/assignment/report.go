package assignment

import (
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/ceilings"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
)

// Captions explains Assignment's figures.
func (Rulebook) Captions() game.Captions {
	return game.Captions{
		Score:  "A score is a matching's sum over the best matching's sum.",
		Rounds: "A round is two turns, and an agreed matching carries forward.",
		Bounds: "The floor, and what an exact solver would score in S-local and in the pooled arms.",
		Cautions: []string{
			"A real speaker cannot know which cells its partner lacks, nor pick a rule in hindsight. The blind rungs are what it can really do.",
			"The humans' 0.921 was scored on DialOp's own boards. Compare a team with it on those 134 boards only.",
		},
		Rungs: []string{ceilings.Alone.String(), ceilings.Random.String(), ceilings.Fair.String(), ceilings.Omniscient.String()},
		Terms: []game.Term{
			{Name: "alone", Meaning: "The listener learns nothing."},
			{Name: "random", Meaning: "It learns cells that it lacks, in random order."},
			{Name: "tell", Meaning: "It learns cells that it lacks, highest first."},
			{Name: "ask", Meaning: "It learns the answers to questions about its current matching."},
			{Name: "fair", Meaning: "The better of tell and ask, for each board and listener."},
			{Name: "omniscient", Meaning: "At each step it learns the cell that leaves it the highest true score."},
			{Name: "random-blind", Meaning: "It hears any of its partner's cells, at random."},
			{Name: "tell-blind", Meaning: "It hears its partner's highest cells."},
		},
	}
}

// Observer returns an empty [Observer].
func (Rulebook) Observer() game.Observer[boards.Board, conductor.Episode] { return &Observer{} }

// Profile describes the episodes so far, as a report shows them.
func (o *Observer) Profile() game.Profile { return o.Behaviour().Profile() }

// Profile returns the behaviour as a report shows it.
func (b Behaviour) Profile() game.Profile {
	p := game.Profile{
		About: "A statement's rank runs from 0, for the lowest number that its speaker sees, to 1 for the highest, so chance is 0.5. " +
			"It is news if the partner neither sees that cell nor has been told it. Answered counts only the questions that the partner could answer.",
		Idle: b.Statements+b.Questions+b.Proposals == 0,
		Figures: []game.Figure{
			{Name: "statements", Value: b.Statements, Applies: true, Places: 1},
			{Name: "rank", Value: b.Rank, Applies: b.Statements > 0, Places: 2},
			{Name: "news", Value: b.News, Applies: b.Statements > 0, Share: true},
			{Name: "questions", Value: b.Questions, Applies: true, Places: 1},
			{Name: "answered", Value: b.Answered, Applies: b.Questions > 0, Share: true},
			{Name: "proposals", Value: b.Proposals, Applies: true, Places: 1},
			{Name: "opener proposes first", Value: b.OpenerProposes, Applies: b.Proposals > 0, Share: true},
			{Name: "turns to agree", Value: b.AgreementTurn, Applies: b.AgreementTurn > 0, Places: 1},
		},
	}
	if b.Statements > 0 {
		p.Histograms = []game.Histogram{{
			Name: "ranks", Caption: "Which of its own numbers a speaker states", X: "fifth of the speaker's numbers", Y: "share of statements",
			Bins: []string{"lowest", "2", "3", "4", "highest"}, Shares: b.RankFifths[:],
		}}
	}
	return p
}
