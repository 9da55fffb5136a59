package retention

import "errors"

// What an account pays for.
const (
	forTraining   = "training"
	forEvaluation = "evaluation"
	forPromotion  = "promotion"
	forPlay       = "play"
)

// errUnaffordable is returned, before any work is done, for work that might cost more than is left.
var errUnaffordable = errors.New("the account cannot pay for it")

// A Receipt is one payment, in multiply-adds.
type Receipt struct {
	For    string `json:"for"`
	Amount int64  `json:"amount"`
}

// An account pays for an arm's work, and never more than its balance.
type account struct {
	balance  int64
	receipts []Receipt
}

// buy does work only if the most that it can cost is covered, and then pays what it did cost.
func (a *account) buy(purpose string, most int64, work func() (cost int64, err error)) error {
	if most > a.balance {
		return errUnaffordable
	}
	cost, err := work()
	if err == nil && cost > most {
		err = errors.New("work for " + purpose + " cost more than its bound")
	}
	if err == nil {
		a.balance, a.receipts = a.balance-cost, append(a.receipts, Receipt{purpose, cost})
	}
	return err
}

// total adds up the receipts for a purpose, or with none all of them.
func total(receipts []Receipt, purpose string) (sum int64) {
	for _, r := range receipts {
		if purpose == "" || r.For == purpose {
			sum += r.Amount
		}
	}
	return sum
}
