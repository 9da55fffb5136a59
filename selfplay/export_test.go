package selfplay

import (
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

// FirstTraining is the job with which [Setup.Teach] begins.
func (e Setup) FirstTraining(shape model.Shape, plan Teaching) trainer.Job {
	job, _, _, err := e.prepare(must(e.untaught(shape)), plan.stagePlans(Gates{})[0], plan.ValidationBoards)
	return must(job, err)
}
