//go:build !amd64 && !arm64

package kernels

const hasVNNI = false

func supportedPaths() []string { return []string{portable} }
