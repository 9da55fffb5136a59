//go:build unix

package bench

import (
	"runtime"
	"syscall"
)

// PeakMemory returns the most bytes that the process has had resident, if the system tells.
func PeakMemory() (bytes float64, known bool) {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	if runtime.GOOS == "darwin" { // the others count in kibibytes
		return float64(usage.Maxrss), err == nil
	}
	return float64(usage.Maxrss) * 1024, err == nil
}
