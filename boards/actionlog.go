package boards

import (
	"encoding/json"
	"errors"
	"fmt"
)

// A Line is one step of a recorded conversation, as its player would have typed it.
type Line struct {
	// Seat is 0 or 1, or -1 if the log does not say.
	Seat int `json:"seat"`
	// Text begins with [message], [propose], [accept] or [reject].
	Text string `json:"text"`
}

// An action is one step of an action log. Only Type, Proposal and Response decide its score.
type action struct {
	Type     string              `json:"type"`
	Proposal [][]json.RawMessage `json:"proposal_ids"`
	Response struct {
		Accept json.RawMessage `json:"accept"`
	} `json:"response"`

	Player       json.RawMessage `json:"player"`
	Message      any             `json:"message"`
	ProposalText any             `json:"proposal"`
}

func (a action) line() Line {
	line := Line{Seat: -1}
	if seat, ok := whole(a.Player, 1); ok {
		line.Seat = int(seat)
	}
	switch accept, _ := whole(a.Response.Accept, 1); {
	case a.Type == "proposal":
		text, _ := a.ProposalText.(string)
		line.Text = "[propose] " + text
	case a.Type != "proposal_response":
		fields, _ := a.Message.(map[string]any)
		text, _ := fields["data"].(string)
		line.Text = "[message] " + text
	case accept == 1:
		line.Text = "[accept]"
	default:
		line.Text = "[reject]"
	}
	return line
}

// replay finds the proposal that an action log accepts. Messages may come
// between a proposal and its response, and the first acceptance ends the game.
func (g *Recording) replay(log json.RawMessage) error {
	var steps []json.RawMessage
	if json.Unmarshal(log, &steps) != nil {
		return fmt.Errorf("action_log is %s, but must be a list of actions", excerpt(log))
	}
	g.Played = len(steps) > 0
	var pending *action
	for i, raw := range steps {
		var step action
		if json.Unmarshal(raw, &step) != nil {
			return fmt.Errorf("action_log[%d] is %s, but must be a message, a proposal or a response", i, excerpt(raw))
		}
		g.Lines = append(g.Lines, step.line())
		switch step.Type {
		case "proposal":
			pending = &step
		case "proposal_response":
			accept, ok := whole(step.Response.Accept, 1)
			switch {
			case !ok:
				return fmt.Errorf("action_log[%d] needs response.accept to be true or false", i)
			case accept == 0:
				pending = nil
			case pending == nil:
				return fmt.Errorf("action_log[%d] accepts, but no proposal is pending", i)
			default:
				matching, err := parseProposal(pending.Proposal)
				if err != nil {
					return fmt.Errorf("action_log[%d] accepts a proposal that is no matching: %w", i, err)
				}
				g.Agreed, g.Accepted = true, matching
				return nil
			}
		}
	}
	return nil
}

// parseProposal reads (reviewer, paper) pairs, in any order.
func parseProposal(pairs [][]json.RawMessage) (Matching, error) {
	if len(pairs) != Size {
		return Matching{}, fmt.Errorf("proposal_ids has %d pairs, but needs %d", len(pairs), Size)
	}
	var matching Matching
	var placed [Size]bool
	for i, pair := range pairs {
		if len(pair) != 2 {
			return Matching{}, fmt.Errorf("proposal_ids[%d] must be [reviewer, paper]", i)
		}
		reviewer, reviewerOK := whole(pair[0], Size-1)
		paper, paperOK := whole(pair[1], Size-1)
		if !reviewerOK || !paperOK {
			return Matching{}, fmt.Errorf("proposal_ids[%d] must hold whole numbers from 0 to %d", i, Size-1)
		}
		if placed[reviewer] {
			return Matching{}, fmt.Errorf("reviewer %d is used twice", reviewer)
		}
		matching[reviewer], placed[reviewer] = paper, true
	}
	if !matching.Valid() {
		return Matching{}, errors.New("a paper is used twice")
	}
	return matching, nil
}
