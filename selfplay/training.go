package selfplay

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"reflect"
	"slices"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/text/terminal"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

// train runs a job on the setup's workers, and shows its progress.
func (e Setup) train(ctx context.Context, label string, job trainer.Job) (trainer.Result, error) {
	var progress *terminal.Progress
	job.Workers, job.Gradients = e.Workers, e.Gradients
	job.Machines, _ = e.Machines.(trainer.Machines)
	job.Progress = func(steps int) {
		if progress == nil {
			progress = terminal.ResumeProgress(e.Log, label, steps-1, job.Schedule.Steps)
		}
		progress.Add(1)
	}
	result, err := trainer.Train(ctx, job)
	if progress != nil {
		progress.Close()
	}
	return result, err
}

// childCard returns the card of a member that comes from parent, by way of some rules and boards.
func childCard(parent *core.Member, name string, rules []any, met ...game.Boards) core.Card {
	card := parent.Card()
	if card.Name != "" { // random weights are no ancestor
		card.Ancestors = append(card.Ancestors, parent.Identity())
	}
	card.Name = name
	for _, r := range rules {
		if !card.Lists(r) {
			card.Rules = append(card.Rules, r)
		}
	}
	for _, set := range met {
		if !slices.ContainsFunc(card.Boards, func(known game.Boards) bool { return sameDraws(known, set) }) {
			card.Boards = append(card.Boards, set)
		}
	}
	return card
}

func sameDraws(a, b game.Boards) bool {
	return reflect.DeepEqual(a.Origin(), b.Origin()) && a.Len() == b.Len()
}

func memberFile(name string) string { return "members/" + name + ".member" }

// saveMember stores a member, and then drops the checkpoint that it has made needless.
func (e Setup) saveMember(weights model.Weights, card core.Card, file, checkpoint string) (*core.Member, error) {
	m, err := e.teacher().Kind().New(weights, card)
	if err != nil {
		return nil, err
	}
	if err := m.Save(e.path(file)); err != nil {
		return nil, err
	}
	if err := os.Remove(checkpoint); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return m, nil
}
