package transport

import (
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// shell runs the command's words directly.
func shell(command string) *exec.Cmd {
	split, err := windows.DecomposeCommandLine(command)
	if err != nil {
		return &exec.Cmd{Err: err}
	}
	return exec.Command(split[0], split[1:]...)
}

// startTied starts a command, and returns the function that kills it and its children.
// They are in a job that ends when its handle closes, as it does however this process ends.
func startTied(cmd *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		_ = windows.CloseHandle(job)
		return nil, err
	}
	// Each of these fails if the process has exited.
	_ = cmd.Process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	return func() {
		_ = cmd.Process.Kill()
		_ = windows.CloseHandle(job)
	}, nil
}
