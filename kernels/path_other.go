//go:build !amd64 && !arm64

package kernels

var narrowMultiplier = false

func supportedPaths() []string { return []string{portable} }
