//go:build !unix

package bench

// PeakMemory returns the most bytes that the process has had resident, if the system tells.
func PeakMemory() (bytes float64, known bool) { return 0, false }
