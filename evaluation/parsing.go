package evaluation

import (
	"context"
	"math/rand/v2"
	"strings"

	"github.com/frugal/frugal/conductor"
)

// Tidied is an agent whose text is cleaned up before the Conductor reads it.
// [Run] calls Write in place of Act, and keeps both texts.
type Tidied interface {
	// Write is Act, and also returns the text as it was before clean-up.
	Write(ctx context.Context, seen conductor.Observation, random *rand.Rand) (reply conductor.Reply, written string, err error)
}

// Parsing says how the replies of [Tidied] agents were read. A reply that
// parsed may still be illegal.
type Parsing struct {
	Replies int `json:"replies"`
	// AsWritten is the share that needed no clean-up, and AfterCleanUp the further
	// share that parsed only with it.
	AsWritten    float64 `json:"parsed_as_written"`
	AfterCleanUp float64 `json:"parsed_after_clean_up"`
}

type parsingTally struct{ asWritten, afterCleanUp share }

func (t *parsingTally) add(entry Entry) {
	for i := range entry.Episode.Calls {
		if written, tidied := entry.Written[i]; tidied {
			text := entry.Episode.Calls[i].Text
			_, err := conductor.ParseRecord(text)
			untouched := strings.TrimSpace(written) == strings.TrimSpace(text)
			t.asWritten.add(err == nil && untouched)
			t.afterCleanUp.add(err == nil && !untouched)
		}
	}
}

func (t *parsingTally) summary() *Parsing {
	if t.asWritten.of == 0 {
		return nil
	}
	return &Parsing{t.asWritten.of, t.asWritten.rate(), t.afterCleanUp.rate()}
}
