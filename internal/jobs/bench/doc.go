// Package bench times the code that real runs use, on the work that the scripts
// in scripts/peers give to PyTorch and SciPy. Weights and tokens are random: it
// measures time, not quality.
//
// Its golden tests hold the digests that no tuning, kernel or processor may change.
package bench
