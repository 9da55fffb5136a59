//go:build unix

package transport

import (
	"os"
	"os/exec"
	"syscall"
)

// shell gives the command a process group, so that its children end with it.
func shell(command string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

// startTied starts a [shell], and returns the function that kills it and its children.
// A watcher kills them when its input closes, as it does however this process ends.
func startTied(cmd *exec.Cmd) (kill func(), err error) {
	watched, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer watched.Close()
	watcher := shell(`trap '' HUP INT TERM; read -r group || exit; read -r _; kill -s KILL -- "-$group"`)
	watcher.Stdin, watcher.Env = watched, []string{}
	release := func() {
		lifeline.Close()
		_ = watcher.Wait() // it fails if all had exited
	}
	// The shell names its own group, so that the command never runs unwatched.
	cmd.ExtraFiles, cmd.Args[2] = []*os.File{lifeline}, "echo $$ >&3; exec 3>&-; "+cmd.Args[2]
	if err = watcher.Start(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		release()
		return nil, err
	}
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // it fails if all have exited
		release()
	}, nil
}
