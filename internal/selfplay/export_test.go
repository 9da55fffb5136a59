package selfplay

import (
	"github.com/frugal/frugal/internal/member"
	"github.com/frugal/frugal/internal/model"
	"github.com/frugal/frugal/internal/trainer"
)

// FirstTraining is the job with which [Lab.Teach] begins.
func (l Lab) FirstTraining(shape model.Shape, plan Teaching) trainer.Job {
	job, _, _, err := l.prepare(must(model.NewWeights(member.Shape(shape), l.Seed)), plan.courses(Gates{})[0], plan.ValidationBoards)
	return must(job, err)
}
