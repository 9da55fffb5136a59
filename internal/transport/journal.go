package transport

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"sync"

	"github.com/frugal/frugal/internal/store"
)

// A Journal keeps responses in a folder, and answers a repeated request from
// there. So an interrupted or failed episode goes on from where it stopped, even
// with a player that would not repeat itself. The zero value keeps nothing until
// it is given a folder.
type Journal struct {
	mu      sync.Mutex
	dirs    []string
	log     *store.Log[journalEntry]
	answers map[string]*answer
	spent   Spent
}

// Spent counts the responses that a journal had to ask for.
type Spent struct {
	Replies, Cut              int
	TokensRead, TokensWritten int
}

// An answer is locked while it is being asked for.
type answer struct {
	sync.Mutex
	response *Response
}

// KeepIn names the journal's folder, and any others whose responses it may use.
// None is touched before the first call, by when the caller must hold dir's lock.
func (j *Journal) KeepIn(dir string, others ...string) { j.dirs = append([]string{dir}, others...) }

// Wrap returns a transport whose responses the journal keeps.
func (j *Journal) Wrap(t Transport) Transport { return journaled{t, j} }

// Spent returns what was asked for since the journal was given its folder.
func (j *Journal) Spent() Spent {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.spent
}

func (j *Journal) countTokens(response Response) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.spent.TokensRead += response.TokensRead
	j.spent.TokensWritten += response.TokensWritten
}

func (j *Journal) keep(entry journalEntry) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.spent.Replies++
	if entry.Response.Cut {
		j.spent.Cut++
	}
	return j.log.Append(entry)
}

// Close must follow the last call.
func (j *Journal) Close() error {
	if j.log == nil {
		return nil
	}
	return j.log.Close()
}

func (j *Journal) open() (err error) {
	j.answers = map[string]*answer{}
	remember := func(entry journalEntry) error {
		j.answers[entry.Request] = &answer{response: &entry.Response}
		return nil
	}
	for _, dir := range j.dirs[1:] {
		for entry, err := range store.Records[journalEntry](filepath.Join(dir, journalFile), journalFormat) {
			if errors.Is(err, fs.ErrNotExist) {
				break
			}
			if err := cmp.Or(err, remember(entry)); err != nil {
				return err
			}
		}
	}
	j.log, err = store.OpenLog(filepath.Join(j.dirs[0], journalFile), journalFormat, remember)
	return err
}

func (j *Journal) answerTo(request string) (*answer, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.log == nil {
		if err := j.open(); err != nil {
			return nil, err
		}
	}
	if j.answers[request] == nil {
		j.answers[request] = &answer{}
	}
	return j.answers[request], nil
}

type journaled struct {
	Transport
	journal *Journal
}

func (t journaled) Call(ctx context.Context, request Request) (Response, error) {
	if t.journal.dirs == nil {
		return t.Transport.Call(ctx, request)
	}
	sent, sentErr := json.Marshal(request)
	hash, hashErr := store.Hash([]any{t.Identity(), sent})
	known, err := t.journal.answerTo(hash)
	if err := cmp.Or(sentErr, hashErr, err); err != nil {
		return Response{}, err
	}
	known.Lock()
	defer known.Unlock()
	if known.response == nil {
		response, err := t.Transport.Call(ctx, request)
		if t.journal.countTokens(response); err == nil {
			err = t.journal.keep(journalEntry{Request: hash, Response: response})
		}
		if err != nil {
			return Response{}, err
		}
		known.response = &response
	}
	return *known.response, nil
}
