package memory

import (
	"context"
	"encoding/binary"
	"iter"
	"strings"
	"time"

	"github.com/frugal/frugal/internal/companions/memory/embedding"
	"github.com/frugal/frugal/internal/companions/memory/lexis"
)

// passageLines is how many lines share a vector. One line alone says too little to have a meaning.
const passageLines = 4

const timeSize = 8

// A text is a source as it is stored.
type text struct {
	Text string `json:"text"`
	// Times has the microseconds since 1970 of each line that is not blank, little-endian.
	Times    []byte           `json:"times"`
	Passages embedding.Packed `json:"passages"`
}

// lines yields those that are not blank, each with its number from 1.
func lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.SplitSeq(text, "\n") {
			if number++; strings.TrimSpace(line) != "" && !yield(number, line) {
				return
			}
		}
	}
}

func (t *text) count() int { return len(t.Times) / timeSize }

func (t *text) time(line int) int64 {
	return int64(binary.LittleEndian.Uint64(t.Times[line*timeSize:]))
}

// date gives each line the time of the nearest stamp on or above it. Any other line keeps the
// time that it had in the old text, so that adding a file again does not make old facts new.
func (t *text) date(old text, now time.Time) {
	known, at := map[string][]int64{}, 0
	for _, line := range lines(old.Text) {
		known[line], at = append(known[line], old.time(at)), at+1
	}
	stamped := false
	for _, line := range lines(t.Text) {
		if when, ok := lexis.Time(lexis.Split(line).Stamp); ok {
			now, stamped = when, true
		}
		when := now.UnixMicro()
		if times := known[line]; len(times) > 0 && !stamped {
			when, known[line] = times[0], times[1:]
		}
		t.Times = binary.LittleEndian.AppendUint64(t.Times, uint64(when))
	}
}

func passages(content string) (all []string) {
	at := 0
	for _, line := range lines(content) {
		if at%passageLines == 0 {
			all = append(all, "")
		}
		all[at/passageLines] += lexis.Split(line).Body + "\n"
		at++
	}
	return all
}

// embed gives each passage a vector. Those with which the old text began alike keep theirs, so a growing conversation pays only for what is new.
func (t *text) embed(ctx context.Context, encoder embedding.Encoder, old text) error {
	const atOnce = 4096
	wanted, had, kept := passages(t.Text), passages(old.Text), 0
	for kept < min(len(wanted), len(had), old.Passages.Rows()) && wanted[kept] == had[kept] {
		kept++
	}
	t.Passages = old.Passages.First(kept)
	for wanted = wanted[kept:]; len(wanted) > 0; wanted = wanted[min(atOnce, len(wanted)):] {
		vectors, err := encoder.Embed(ctx, wanted[:min(atOnce, len(wanted))])
		if err == nil {
			err = t.Passages.Append(vectors)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
