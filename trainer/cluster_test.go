package trainer

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/frugal/frugal/model"
)

// replicas are machines in this process. Each calls its fault before a task.
type replicas []func(context.Context) error

func (r replicas) Enlist(ctx context.Context, setup Setup, join func(int, Remote)) {
	for _, fault := range r {
		replica, err := NewReplica(setup, 1)
		if err != nil {
			panic(err)
		}
		join(1, func(task *Task, sent func()) error {
			sent()
			if err := fault(ctx); err != nil {
				replica.Close()
				return err
			}
			return replica.Do(task)
		})
	}
}

func sound(context.Context) error { return nil }

func TestAMachinesShardsHaveTheSameBits(t *testing.T) {
	for _, gradients := range []model.Gradients{model.IntegerGradients, model.FloatGradients} {
		for machines, wantRemote := range map[int]int{1: 2, 2: 2, 5: 3} {
			job := copying(t)
			job.Gradients, job.Workers, job.Schedule.Rounds = gradients, 1, 1
			want := train(t, job).Weights.Values

			state, err := resume(job)
			if err != nil {
				t.Fatal(err)
			}
			s := newStepper(job, state)
			s.cluster = newCluster(t.Context(), slices.Repeat(replicas{sound}, machines), job.setup())
			for range machines {
				s.cluster.machines = append(s.cluster.machines, <-s.cluster.joined)
			}
			for step := range job.Schedule.Steps {
				// Every third step is alone, so that replicas miss some.
				s.cluster.round, s.cluster.trial = time.Hour, trial{pays: step%3 > 0, left: 2}
				if err := s.step(); err != nil {
					t.Fatal(err)
				}
				local := slices.IndexFunc(s.shards, func(s shard) bool { return s.remote != nil })
				if step%3 > 0 && local != len(s.shards)-wantRemote || step%3 == 0 && local >= 0 {
					t.Fatalf("in step %d with %d machines, the first remote shard is %d", step, machines, local)
				}
			}
			s.cluster.close()
			if !slices.Equal(state.Weights, want) {
				t.Errorf("%d machines changed the weights", machines)
			}
		}
	}
}

func TestNoMachineFailsOrStallsATraining(t *testing.T) {
	job := copying(t)
	job.Workers, job.Schedule.Steps = 1, 300
	want := train(t, job)
	for name, fault := range map[string]func(context.Context) error{
		"dead":   func(context.Context) error { return errors.New("gone") },
		"frozen": func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() },
		"slow":   func(context.Context) error { time.Sleep(5 * time.Millisecond); return nil },
	} {
		tried := make(chan struct{}, job.Schedule.Steps)
		job.Machines = replicas{func(ctx context.Context) error { tried <- struct{}{}; return fault(ctx) }}
		job.Progress = func(int) {
			if len(tried) == 0 {
				time.Sleep(10 * time.Millisecond) // for it to join
			}
		}
		if got := train(t, job); len(tried) == 0 || !slices.Equal(got.Weights.Values, want.Weights.Values) || !slices.Equal(got.Rounds, want.Rounds) {
			t.Errorf("a %s machine had %d tasks, or changed the result", name, len(tried))
		}
	}
}

func TestMachinesAreUsedOnlyWhileTheyPay(t *testing.T) {
	var trial trial
	// The machines come to share the trainer's cores, and then have their own again.
	for _, period := range []struct {
		shared      time.Duration
		least, most int
	}{{60, 4900, 5000}, {110, 0, 1100}, {110, 3, 20}, {60, 3900, 5000}} {
		used := 0
		for range 5000 {
			if trial.shares() {
				trial.add(true, period.shared)
				used++
			} else {
				trial.add(false, 100)
			}
		}
		if used < period.least || used > period.most {
			t.Errorf("steps that take %d%% as long were %d of 5000", period.shared, used)
		}
	}
}

func TestALateMachineGetsFewerShardsAndThenRests(t *testing.T) {
	m := &machine{cores: 1, depth: 8}
	c := &cluster{setup: copying(t).setup(), mostShards: 8, machines: []*machine{m}, trial: trial{pays: true, left: 1}}
	c.setup.Schedule.Shards = 8
	var given []int
	for range 1000 {
		if own := c.assign(1); own < 8 {
			given, m.busy = append(given, 8-own), true
			m.judge()
			m.busy = false
		}
	}
	if want := []int{4, 3, 2, 1, 1, 1, 1, 1, 1}; !slices.Equal(given, want) {
		t.Errorf("it was given %v shards, want %v", given, want)
	}
}
