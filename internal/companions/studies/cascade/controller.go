package cascade

import (
	"github.com/frugal/frugal/agents/scripted/belief"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
)

// The tools.
const (
	askTool      = "ask"
	verifyTool   = "verify"
	scoreTool    = "score"
	askHumanTool = "ask_human"
)

// The endings. An escalated case waits for a person, and its last legal answer stands meanwhile.
const (
	accepted  = "accepted"
	escalated = "escalated"
	rejected  = "rejected"
)

// A Case is one episode, and the evidence that a person gets with it.
type Case struct {
	Steps  []Step `json:"steps"`
	Ending string `json:"ending"`
	// Answer is the last legal one. It is nil in a rejected case, whose Score is 0.
	Answer *boards.Matching `json:"answer"`
	Score  float64          `json:"score"`
	Cost   game.Cost        `json:"cost"`
}

// A Step is one use of a tool, on the answer of one tier.
type Step struct {
	Tool string `json:"tool"`
	Tier int    `json:"tier"`
	// An ask has a reply and its true score, which only the oracle's gate may see.
	Reply   *Reply  `json:"reply,omitempty"`
	Score   float64 `json:"score,omitempty"`
	Finding Finding `json:"finding,omitempty"`
}

// A Reply is a tier's record. A player that cannot tell its confidence has none.
type Reply struct {
	Text       string    `json:"text"`
	Confidence float32   `json:"confidence"`
	Cost       game.Cost `json:"cost"`
}

// A controller is a case in progress, with a tier in each seat.
type controller struct {
	Rules
	board boards.Board
	seen  conductor.Observation

	tier int
	log  Case
}

func (c *controller) Turn() (tier int, over bool)    { return c.tier, c.log.Ending != "" }
func (c *controller) Observe() conductor.Observation { return c.seen }
func (c *controller) Episode() Case                  { return c.log }

// Apply takes a tier's reply, and either ends the case or moves up a tier.
func (c *controller) Apply(given game.Reply) {
	reply := Reply{given.Text, given.Confidence, given.Logged(c.tier).Cost}
	record, err := conductor.ParseRecord(reply.Text)
	var answer boards.Matching
	ask := Step{Tool: askTool, Tier: c.tier, Reply: &reply}
	legal := err == nil && c.seen.Check(record) == nil
	if legal {
		answer, ask.Score = record.Candidate, c.board.Score(record.Candidate)
		c.log.Answer, c.log.Score = &answer, ask.Score
	}
	c.log.Steps, c.log.Cost = append(c.log.Steps, ask), c.log.Cost.Add(reply.Cost)

	switch {
	case c.keeps(answer, ask) && legal:
		c.log.Ending = accepted
	case c.tier < c.Policy.Last && c.hasStep():
		c.tier++
	case c.log.Answer == nil:
		c.log.Ending = rejected
	default:
		c.log.Steps, c.log.Ending = append(c.log.Steps, Step{Tool: askHumanTool, Tier: c.tier}), escalated
	}
}

// hasStep keeps the last step of all for asking a human.
func (c *controller) hasStep() bool { return len(c.log.Steps) < c.Steps-1 }

// keeps decides on an answer. The check decides if it can, and confidence only if it cannot.
// A tool for which no step is left has not vouched for the answer.
func (c *controller) keeps(answer boards.Matching, ask Step) bool {
	finding := Unknown
	if c.Policy.Verifies && c.hasStep() {
		past := belief.Recall(c.seen.Transcript)
		check := swapCheck{believed: belief.Estimate(c.seen.View, &past), tolerance: c.Tolerance}
		finding = verify(check.passes, answer)
		c.log.Steps = append(c.log.Steps, Step{Tool: verifyTool, Tier: c.tier, Finding: finding})
		c.log.Cost.MultiplyAdds += check.additions
	}
	switch {
	case finding != Unknown:
		return finding == Pass
	case c.Policy.Scores && c.hasStep():
		c.log.Steps = append(c.log.Steps, Step{Tool: scoreTool, Tier: c.tier})
		return float64(ask.Reply.Confidence) >= c.Confident
	case c.Policy.Oracle:
		return ask.Score >= c.Right
	}
	return !c.Policy.Verifies && !c.Policy.Scores
}
