package model

// Learner is a network whose weights change between steps. A step goes: Refresh
// every part, run any number of passes, sum their gradients, then AddKL.
type Learner struct {
	network     *Network
	tensors     []*Tensor
	lossWeights LossWeights
	gradients   Gradients
}

// NewLearner keeps the weights, and sees changes to them at each Refresh.
func NewLearner(w Weights, lossWeights LossWeights, gradients Gradients) *Learner {
	n, tensors := layOut(w.Shape)
	n.weights = w.Values
	return &Learner{network: n, tensors: tensors, lossWeights: lossWeights, gradients: gradients}
}

// Parts is the number of working copies. They can be refreshed at the same time.
func (l *Learner) Parts() int { return 1 + len(l.network.linears) }

// Refresh rebuilds one working copy. key selects the output layer's sample.
func (l *Learner) Refresh(part int, key uint64) {
	n := l.network
	if part == 0 {
		n.head.draw(n.weights, key)
		return
	}
	n.linears[part-1].refresh(n.weights, l.gradients)
}

// AddKL completes the summed gradient with that of the output layer's deviations
// and of its weighted KL from the prior, which it returns.
func (l *Learner) AddKL(gradient []float32) float64 {
	weight := l.lossWeights.KL
	return float64(float64(weight) * l.network.head.addKL(l.network.weights, gradient, weight))
}
