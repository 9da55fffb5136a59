package model

import "github.com/frugal/frugal/kernels"

// head is the Bayesian output layer. Each weight is a normal distribution with
// a learned mean and the deviation softplus(rho), under a standard normal
// prior. Play uses the means; each training step uses one sample.
type head struct {
	*linear // its tensor holds the means
	rho     *Tensor

	noise, deviation, sample kernels.Matrix // vocabulary × width, as are the means and rho
}

// headChunk is how many weights are taken through all steps of a formula at
// once, so that they stay in the first-level cache.
const headChunk = 1024

// draw replaces the weights in use with the sample that key selects.
func (h *head) draw(weights []float32, key uint64) {
	rows, cols := h.rho.Rows, h.rho.Cols
	noise, deviation := sized(&h.noise, rows, cols).Data, sized(&h.deviation, rows, cols).Data
	sample := sized(&h.sample, rows, cols).Data
	mean, rho := h.weights.In(weights), h.rho.In(weights)
	for from := 0; from < len(sample); from += headChunk {
		to := min(from+headChunk, len(sample))
		kernels.Normal(noise[from:to], key, from)
		kernels.Softplus(deviation[from:to], rho[from:to])
		copy(sample[from:to], mean[from:to])
		kernels.AddProduct(sample[from:to], deviation[from:to], noise[from:to])
	}
	h.use(h.sample)
}

// addKL finishes the gradient of the last draw. The passes left the sample's
// gradient in the means' place; this derives rho's from it, and adds that of
//
//	KL = Σ (deviation² + mean² − 1)/2 − log deviation
//
// at the given weight. It returns the KL.
func (h *head) addKL(weights, gradient []float32, weight float32) float64 {
	var kl float64
	var space [headChunk]float32
	for from := 0; from < h.rho.Len(); from += headChunk {
		to := min(from+headChunk, h.rho.Len())
		mean, rho := h.weights.In(weights)[from:to], h.rho.In(weights)[from:to]
		dmean, drho := h.weights.In(gradient)[from:to], h.rho.In(gradient)[from:to]
		deviation, scratch := h.deviation.Data[from:to], space[:to-from]

		kernels.Log(scratch, deviation)
		squares := kernels.Dot(deviation, deviation) + kernels.Dot(mean, mean) - float32(to-from)
		kl += float64(float32(squares/2) - kernels.Sum(scratch))

		// 1/deviation is exp(−log deviation), which keeps the loop on the vector kernels.
		kernels.Scale(scratch, -1, scratch)
		kernels.Exp(scratch, scratch)
		kernels.Product(drho, dmean, h.noise.Data[from:to])
		kernels.AddScaled(drho, weight, deviation)
		kernels.AddScaled(drho, -weight, scratch)
		kernels.Sigmoid(scratch, rho)
		kernels.Product(drho, drho, scratch)
		kernels.AddScaled(dmean, weight, mean)
	}
	return kl
}
