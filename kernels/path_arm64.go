package kernels

import "golang.org/x/sys/cpu"

var narrowMultiplier = false

func supportedPaths() []string {
	if !cpu.ARM64.HasASIMDDP {
		return []string{portable}
	}
	return []string{portable, neon}
}
