package kernels

import "golang.org/x/sys/cpu"

var hasVNNI = cpu.X86.HasAVX512VNNI //nolint:unused // the assembly reads it

func supportedPaths() []string {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return []string{portable}
	case !cpu.X86.HasAVX512BW || !cpu.X86.HasAVX512DQ:
		return []string{portable, avx2}
	}
	return []string{portable, avx2, avx512}
}
