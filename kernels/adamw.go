package kernels

// AdamW holds the settings of one optimizer step.
type AdamW struct {
	Rate, Beta1, Beta2, Epsilon float32
	Decay                       float32 // decoupled: w −= Rate·Decay·w
	GradientScale               float32 // multiplies the gradient, for clipping
	Correction1, Correction2    float32 // 1−βᵗ at step t
}

// Step updates weights and their two moments from gradient. A moment that has
// decayed to almost nothing becomes zero.
func (o AdamW) Step(weights, gradient, mean, variance []float32) {
	n := len(weights)
	mustMatch(len(gradient) == n && len(mean) == n && len(variance) == n)
	gain1, gain2 := (1-o.Beta1)*o.GradientScale, (1-o.Beta2)*o.GradientScale*o.GradientScale
	root := sqrt(o.Correction2)
	rate, epsilon, decay := o.Rate*root/o.Correction1, float32(o.Epsilon*root), o.Rate*o.Decay
	if accelerated {
		adamVector(weights, gradient, mean, variance, o.Beta1, gain1, o.Beta2, gain2, rate, epsilon, decay)
		return
	}
	for i, g := range gradient {
		mean[i] = flush(float32(o.Beta1*mean[i]) + float32(gain1*g))
		variance[i] = flush(float32(o.Beta2*variance[i]) + float32(gain2*g*g))
		weights[i] -= float32(decay*weights[i]) + rate*mean[i]/(sqrt(variance[i])+epsilon)
	}
}
