//go:build unix

package cli

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const secretFile = "team.secret"

func launchWorker(t *testing.T, dir, listen string) (worker *process, address string) {
	t.Helper()
	worker = launch(t, dir, "worker", "--listen", listen, "--workers", "1", "--secret", secretFile)
	return worker, worker.await(`listening on (\S+) `, nap)
}

// crawl returns a pause in which the process runs a tenth of the time, so that a short job outlasts a test's steps.
func (p *process) crawl() func() {
	return func() {
		p.signal(syscall.SIGSTOP)
		time.Sleep(45 * time.Millisecond)
		p.signal(syscall.SIGCONT)
		time.Sleep(5 * time.Millisecond)
	}
}

func TestWorkersDieFreezeAndJoinLate(t *testing.T) {
	dir := t.TempDir()
	launch(t, dir, "worker", "secret", secretFile).exit(0)
	launch(t, dir, "teach", tinyStudy(t), "--out", "pupil").exit(0)
	eval := []string{"eval", "--player", filepath.Join(dir, "pupil", "taught.member"), "--count", "500", "--out", "out", "--json"}
	want := launch(t, t.TempDir(), eval...).exit(0)

	killed, first := launchWorker(t, dir, "127.0.0.1:0")
	frozen, second := launchWorker(t, dir, "127.0.0.1:0")
	absent, third := launchWorker(t, dir, "127.0.0.1:0")
	absent.signal(os.Interrupt)
	absent.exit(0)

	coordinator := launch(t, dir, append(eval, "--workers", "1", "--secret", secretFile, "--remote", first+","+second+","+third)...)
	killed.await("playing for", coordinator.crawl())
	frozen.await("playing for", coordinator.crawl())
	coordinator.signal(syscall.SIGSTOP)
	killed.signal(syscall.SIGKILL)
	frozen.signal(syscall.SIGSTOP)
	late, _ := launchWorker(t, dir, third)
	late.await("playing for", coordinator.crawl())

	if got := coordinator.exit(0); got != want {
		t.Errorf("with workers:\n%s\nalone:\n%s", got, want)
	}
	coordinator.await(first+" is away", nap)
	launch(t, dir, "verify", "out").exit(0)
}

func TestARunOnAWorkerTrainsTheSameMembers(t *testing.T) {
	text, err := os.ReadFile(tinyStudy(t))
	if err != nil {
		t.Fatal(err)
	}
	dir, alone := t.TempDir(), t.TempDir()
	study := filepath.Join(dir, "study.toml")
	if err := os.WriteFile(study, []byte(strings.Replace(string(text), "conversations = 2", "conversations = 100", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	run := []string{"run", study, "--out", "out", "--json", "--workers", "1"}
	want := launch(t, alone, run...).exit(0)

	launch(t, dir, "worker", "secret", secretFile).exit(0)
	worker, address := launchWorker(t, dir, "127.0.0.1:0")
	coordinator := launch(t, dir, append(run, "--secret", secretFile, "--remote", address)...)
	worker.await("playing for", coordinator.crawl())
	worker.await("learning for", coordinator.crawl())
	if got := coordinator.exit(0); got != want {
		t.Errorf("with a worker:\n%s\nalone:\n%s", got, want)
	}
	sameMembers(t, alone, dir)
}

func TestWorkersThatDieFreezeAndJoinLateTeachTheSameMember(t *testing.T) {
	text, err := os.ReadFile(tinyStudy(t))
	if err != nil {
		t.Fatal(err)
	}
	dir, alone := t.TempDir(), t.TempDir()
	study := filepath.Join(dir, "study.toml")
	longer := strings.Replace(string(text), "form = { steps = 6, batch = 4,", "form = { steps = 1200, batch = 12, shards = 3,", 1)
	if err := os.WriteFile(study, []byte(longer), 0o600); err != nil {
		t.Fatal(err)
	}
	teach := []string{"teach", study, "--out", "out", "--json", "--workers", "1"}
	want := launch(t, alone, teach...).exit(0)

	launch(t, dir, "worker", "secret", secretFile).exit(0)
	killed, first := launchWorker(t, dir, "127.0.0.1:0")
	frozen, second := launchWorker(t, dir, "127.0.0.1:0")
	coordinator := launch(t, dir, append(teach, "--secret", secretFile, "--remote", first+","+second)...)
	killed.await("learning for", coordinator.crawl())
	frozen.await("learning for", coordinator.crawl())
	coordinator.signal(syscall.SIGSTOP)
	killed.signal(syscall.SIGKILL)
	frozen.signal(syscall.SIGSTOP)
	<-killed.ended
	late, _ := launchWorker(t, dir, first)
	late.await("learning for", coordinator.crawl())

	if got := coordinator.exit(0); got != want {
		t.Errorf("with workers:\n%s\nalone:\n%s", got, want)
	}
	coordinator.await(first+" is away", nap)
	sameMembers(t, alone, dir)
}

func TestAnExperimentOnAWorkerGivesTheSameVerdicts(t *testing.T) {
	dir, e1 := registered(t), []string{"e1", "registration.toml", "--out", "out", "--json", "--workers", "1"}
	want := timeless(launch(t, copyOf(t, dir), e1...).exit(0))

	launch(t, dir, "worker", "secret", secretFile).exit(0)
	worker, address := launchWorker(t, dir, "127.0.0.1:0")
	coordinator := launch(t, dir, append(e1, "--secret", secretFile, "--remote", address)...)
	worker.await("playing for", coordinator.crawl())
	if got := timeless(coordinator.exit(0)); got != want {
		t.Errorf("with a worker:\n%s\nalone:\n%s", got, want)
	}
}

func TestACallerWithoutTheSecretGetsNothing(t *testing.T) {
	dir := t.TempDir()
	launch(t, dir, "worker", "secret", secretFile).exit(0)
	launch(t, dir, "worker", "secret", "wrong.secret").exit(0)
	worker, address := launchWorker(t, dir, "127.0.0.1:0")
	eval := func(secret string) *process {
		return launch(t, dir, "eval", "--player", "scripted:exact", "--count", "300", "--workers", "1", "--remote", address, "--secret", secret)
	}
	for _, secret := range []string{"", "wrong.secret"} {
		caller := eval(secret)
		caller.exit(statusFailed)
		caller.await("hung up: give both ends the same --secret", nap)
	}
	worker.await("refused .*: it lacks this worker's secret", nap)
	if log := worker.stderr.String(); strings.Count(log, "\n") != 2 {
		t.Errorf("the worker did more than listen, and tell once of the refusals:\n%s", log)
	}
	caller := eval(secretFile)
	worker.await("playing for", caller.crawl())
	caller.exit(0)
}

func TestALateWorkerWithAnotherSecretIsToldOfAtBothEnds(t *testing.T) {
	dir := t.TempDir()
	launch(t, dir, "worker", "secret", secretFile).exit(0)
	launch(t, dir, "worker", "secret", "wrong.secret").exit(0)
	for _, secrets := range [][2]string{{secretFile, "wrong.secret"}, {secretFile, ""}, {"", secretFile}} {
		absent, address := launchWorker(t, dir, "127.0.0.1:0")
		absent.signal(os.Interrupt)
		absent.exit(0)
		coordinator := launch(t, dir, "eval", "--count", "100000", "--workers", "1", "--out", t.TempDir(), "--remote", address, "--secret", secrets[0])
		coordinator.await(address+" is away", nap)
		late := launch(t, dir, "worker", "--listen", address, "--secret", secrets[1])
		coordinator.await(address+" hung up: give both ends the same --secret", nap)
		late.await("refused .*give both ends the same --secret", nap)
		coordinator.signal(syscall.SIGKILL)
	}
}
