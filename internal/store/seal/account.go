package seal

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"
)

// AccountVariable names the environment variable that moves the account's log to another folder.
// Tests have one of their own, so that they never write to a log that the user has moved.
var AccountVariable = func() string {
	if testing.Testing() {
		return "FRUGAL_TEST_HOME"
	}
	return "FRUGAL_HOME"
}()

var errNoHome = errors.New("the account has no home that can be written")

// lockAccount returns the log of all that the user's account has opened, which no other
// process changes until release is called. A test has none unless it names one, so that
// no test counts as a look at the user's boards, or at another test's.
func lockAccount() (_ log, release func(), err error) {
	release = func() {}
	dir := os.Getenv(AccountVariable)
	named := dir != ""
	if !named {
		if testing.Testing() {
			return "", release, nil
		}
		dir, err = os.UserConfigDir()
		dir = filepath.Join(dir, "frugal")
	}
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	lock := flock.New(filepath.Join(dir, "openings.lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	if err == nil {
		err = lock.Lock()
	}
	switch {
	case err == nil:
		return log(filepath.Join(dir, LogFile)), func() { lock.Close() }, nil
	case named:
		return "", release, fmt.Errorf("%s: a sealed set is not opened unless that can be logged: %w", AccountVariable, err)
	}
	return "", release, errNoHome
}
