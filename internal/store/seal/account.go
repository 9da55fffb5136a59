package seal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// accountVariable names the environment variable that moves the account's log to another folder.
const accountVariable = "FRUGAL_HOME"

// An Account says where all that a user opens is logged. The zero value logs nothing.
type Account struct {
	Dir string
	// Optional lets a set be opened even if Dir cannot be written, as a home folder may not be.
	Optional bool
}

// UserAccount returns that of the user who runs the program.
func UserAccount() Account {
	if dir := os.Getenv(accountVariable); dir != "" {
		return Account{Dir: dir}
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return Account{Optional: true}
	}
	return Account{Dir: filepath.Join(dir, "frugal"), Optional: true}
}

type accountKey struct{}

// For returns a context for work on the account's behalf. Every set that the work opens is logged there.
func (a Account) For(ctx context.Context) context.Context {
	return context.WithValue(ctx, accountKey{}, a)
}

var errNoHome = errors.New("the account has no home that can be written")

// lockAccount returns the log of the context's account, or "". No other process changes it until release is called.
func lockAccount(ctx context.Context) (_ log, release func(), err error) {
	release = func() {}
	account, _ := ctx.Value(accountKey{}).(Account)
	if account == (Account{}) {
		return "", release, nil
	}
	lock := flock.New(filepath.Join(account.Dir, "openings.lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	if err = os.MkdirAll(account.Dir, 0o700); err == nil {
		err = lock.Lock()
	}
	switch {
	case err == nil:
		return log(filepath.Join(account.Dir, LogFile)), func() { lock.Close() }, nil
	case account.Optional:
		return "", release, errNoHome
	}
	return "", release, fmt.Errorf("%s: a sealed set is not opened unless that can be logged: %w", accountVariable, err)
}
