package seal

import (
	"fmt"

	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/settings"
)

// A Stamp is embedded in a registration, which is both a text file and a folder's recipe.
type Stamp struct {
	Version Version `json:"-" toml:"version"`
	// Fingerprint covers all the rest of the registration.
	Fingerprint string `json:"fingerprint" toml:"fingerprint"`
}

func (s *Stamp) stamp() *Stamp { return s }

// stamped is a pointer to a registration R.
type stamped[R any] interface {
	*R
	stamp() *Stamp
}

// Sign returns the stamp that a registration should have.
func Sign[R any, P stamped[R]](registration R) (Stamp, error) {
	*P(&registration).stamp() = Stamp{}
	fingerprint, err := store.Hash(registration)
	return Stamp{CurrentVersion, fingerprint}, err
}

// CheckUnedited reports a registration that has changed since it was signed.
func CheckUnedited[R any, P stamped[R]](registration R) error {
	signed, err := Sign[R, P](registration)
	if err != nil {
		return err
	}
	return settings.Require(signed.Fingerprint == P(&registration).stamp().Fingerprint,
		"fingerprint", "the registration has changed since it was made; restore it, or register anew")
}

// Register writes a signed registration once. what is the kind of thing registered, and command the one that opens its boards.
func Register(path, what, command string, registration any) error {
	return WriteOnce(path, fmt.Sprintf("# A registered %s. Commit it before 'frugal %s' opens its boards.\n"+
		"# The fingerprint covers every setting below, so an edited file is refused.", what, command), registration)
}
