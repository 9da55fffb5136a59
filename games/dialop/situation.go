package dialop

import (
	_ "embed" // for the default template
)

//go:embed prompt.tmpl
var prompt string

func (rulebook) Prompt() string { return prompt }

// A namedSituation is an observation as a template and a program get it. Users' files depend on its field names.
type namedSituation struct {
	Reviewers  []string    `json:"reviewers"`
	Papers     []string    `json:"papers"`
	View       []namedCell `json:"view"`
	Transcript []line      `json:"transcript"`
	Pending    bool        `json:"pending"`
	TurnsLeft  int         `json:"turns_left"`
}

type namedCell struct {
	Reviewer string `json:"reviewer"`
	Paper    string `json:"paper"`
	Shown    int    `json:"shown"`
}

// A line has the text of a legal reply, or the reason why this seat's own was not.
type line struct {
	Own    bool   `json:"own"`
	Text   string `json:"text"`
	Reason string `json:"reason"`
}

func (rulebook) Situation(seen Observation) any {
	s := namedSituation{
		Reviewers: Reviewers[:], Papers: Papers[:], View: []namedCell{},
		Pending: seen.Pending != nil, TurnsLeft: seen.TurnsLeft,
		Transcript: []line{},
	}
	for _, heard := range seen.Transcript {
		said := line{Own: heard.Own, Reason: heard.Reason}
		if heard.Reason == "" {
			said.Text = heard.Action.String()
		}
		s.Transcript = append(s.Transcript, said)
	}
	for c := range seen.View.Seen.All() {
		s.View = append(s.View, namedCell{Reviewers[c.Reviewer()], Papers[c.Paper()], seen.View.Shown[c]})
	}
	return s
}
