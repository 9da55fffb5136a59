package transport

import (
	"cmp"
	"context"
	"fmt"
)

// maxHeld is how many calls a program may lose before its first answer.
const maxHeld = 32

// ask gets a new response. A program that has never answered is more likely set up wrongly
// than weak, so its faults are held, and fail their episodes, until it has.
func (t *journaled) ask(ctx context.Context, request Request, known *answer) (Response, error) {
	if known.held == nil {
		if err := t.unproven(maxHeld); err != nil {
			return Response{}, err
		}
		response, err := t.Limited.Call(ctx, request)
		if t.journal.countTokens(response); err != nil || response.Fault == "" || !t.hold(response.Fault) {
			return response, err
		}
		known.held = &response
	}
	return *known.held, t.unproven(1)
}

// pass gets a response that is not kept. No call is made twice, so a fault cannot be held:
// [Journal.Confirm] refuses the whole result if the program never answered.
func (t *journaled) pass(ctx context.Context, request Request) (Response, error) {
	if err := t.unproven(maxHeld); err != nil {
		return Response{}, err
	}
	response, err := t.Limited.Call(ctx, request)
	if t.journal.countTokens(response); err != nil {
		return response, err
	}
	if response.Fault != "" {
		t.hold(response.Fault)
	}
	t.journal.mu.Lock()
	defer t.journal.mu.Unlock()
	if t.journal.spent.countReply(response); response.Fault == "" {
		t.replies++
	}
	t.model = cmp.Or(t.model, response.Model)
	return response, nil
}

// hold counts a fault, and reports true, if it is that of a program with no answer so far.
func (t *journaled) hold(fault string) bool {
	t.journal.mu.Lock()
	defer t.journal.mu.Unlock()
	// Release 0.1 stored answers without saying whose they were.
	if t.replies > 0 || t.journal.spent.Unchecked || t.Traits().Source != "" {
		return false
	}
	t.held, t.firstHeld = t.held+1, cmp.Or(t.firstHeld, fault)
	return true
}

// unproven returns an error if so many faults are held, and there is still no answer.
func (t *journaled) unproven(faults int) error {
	t.journal.mu.Lock()
	defer t.journal.mu.Unlock()
	if t.replies > 0 || t.held < faults {
		return nil
	}
	return fmt.Errorf("no request has been answered, so check how the player is set up: %s", t.firstHeld)
}
