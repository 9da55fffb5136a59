package kernels

import (
	"github.com/klauspost/cpuid/v2"
	"golang.org/x/sys/cpu"
)

var hasVNNI = cpu.X86.HasAVX512VNNI // the assembly reads it

// Zen 1 and Zen+ multiply half of an AVX2 vector at a time.
var narrowMultiplier = cpuid.CPU.VendorID == cpuid.AMD && cpuid.CPU.Family == 0x17 && cpuid.CPU.Model < 0x30

func supportedPaths() []string {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return []string{portable}
	case !cpu.X86.HasAVX512BW || !cpu.X86.HasAVX512DQ:
		return []string{portable, avx2}
	}
	return []string{portable, avx2, avx512}
}
