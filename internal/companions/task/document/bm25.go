package document

import "github.com/frugal/frugal/kernels"

// BM25's two constants. A mild charge for length keeps the long rows that hold evidence.
const (
	saturation   = 1.2
	lengthCharge = 0.2
)

// Rarity is the inverse document frequency of a term that some of the rows hold.
func Rarity(holding, rows int) float32 {
	rarity := []float32{1 + (float32(rows)-float32(holding)+0.5)/(float32(holding)+0.5)}
	kernels.Log(rarity, rarity)
	return rarity[0]
}

// Damping is the charge on a row of so many terms, among rows that have a total of them.
func Damping(terms, rows, total int) float32 {
	return float32(saturation * (1 - lengthCharge + lengthCharge*float32(terms*rows)/float32(total)))
}

// BM25 is what a term of some weight adds to the score of a row that holds it count times.
func BM25(weight, count, damping float32) float32 {
	return weight * count * (saturation + 1) / (count + damping)
}
