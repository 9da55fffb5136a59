package humans_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frugal/frugal/games/planning/humans"
	"github.com/frugal/frugal/games/planning/internal/village"
)

func TestScoresAreWorkedOutAgain(t *testing.T) {
	for _, test := range [][3]string{
		{`"score": 20`, `"score": 30`, "0.981 [result.score is 30, and the accepted proposal scores 20] <nil>"},
		{`"total": -4`, `"total": 4`, "0.981 [action_log[2] logs a total of 4 for a proposal that scores -4] <nil>"},
		{`"norm": 0.9`, `"norm": 0.8`, "0.981 [result.norm is 0.8"},
		{`"accept": true`, `"accept": false`, "0.000 [] <nil>"},
		{`"accept": true`, `"accepted": true`, "action_log[5]: response.accept is missing"},
		{`"best": 21`, `"best": 22`, "are not this board's, which are 21 and"},
		{`{"name": "Corner Cafe"}`, `{"name": "Elm Park"}`, "action_log[2]: incomplete: a site is visited twice"},
		{`{"name": "Corner Cafe"}`, `{"name": "Zoo"}`, "action_log[2]: no site is named"},
		{`"type": "message"`, `"type": "song"`, "action_log[0]: type is"},
	} {
		r, err := humans.Parse([]byte(strings.Replace(village.Line, test[0], test[1], 1)))
		if got := fmt.Sprintf("%.3f %v %v", r.Score, r.Differences, err); !strings.Contains(got, test[2]) {
			t.Errorf("with %s: %s, want %s", test[1], got, test[2])
		}
	}
}
