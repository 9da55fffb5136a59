package trainer

// A Recorder hears a training's figures at a step, by name. Its error stops the training.
type Recorder func(steps int, figures map[string]float64) error

// recordEvery is how many steps' losses make one point of a curve.
const recordEvery = 20

// A curve averages a job's figures on their way to its recorder.
type curve struct{ loss, norm, steps float64 }

func (c *curve) add(job *Job, steps int, loss, norm float64) error {
	c.loss, c.norm, c.steps = c.loss+loss, c.norm+norm, c.steps+1
	if job.Record == nil || steps%recordEvery != 0 && !job.Schedule.endsRound(steps) {
		return nil
	}
	figures := map[string]float64{"loss": c.loss / c.steps, "gradient_norm": c.norm / c.steps}
	*c = curve{}
	return job.Record(steps, figures)
}
