//go:build !amd64 && !arm64

package kernels

func supportedPaths() []string { return []string{portable} }
