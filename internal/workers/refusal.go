package workers

import (
	"errors"
	"io"
	"log"
	"net"
	"os"
	"sync"
	"time"

	"google.golang.org/grpc/credentials"
)

const (
	sameSecret = "give both ends the same --secret"
	// tlsHandshake is the first byte that a caller with a secret sends.
	tlsHandshake = 0x16
)

// refusals logs who is turned away. A coordinator tries again and again, so each
// host and cause is logged once a minute.
type refusals struct {
	log    *log.Logger
	mutex  sync.Mutex
	logged map[[2]string]bool
	since  time.Time
}

func (r *refusals) tell(caller net.Addr, cause string) {
	const most = 100 // in a minute
	host, _, _ := net.SplitHostPort(caller.String())
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if time.Since(r.since) > time.Minute {
		r.logged, r.since = map[[2]string]bool{}, time.Now()
	}
	if key := [2]string{host, cause}; !r.logged[key] && len(r.logged) < most {
		r.logged[key] = true
		r.log.Printf("refused %s: %s", caller, cause)
	}
}

// loggedCredentials tell of a caller with another secret, whom gRPC drops without a word.
type loggedCredentials struct {
	credentials.TransportCredentials
	refusals *refusals
}

func (c loggedCredentials) ServerHandshake(raw net.Conn) (net.Conn, credentials.AuthInfo, error) {
	if c.Info().SecurityProtocol != "tls" {
		return c.TransportCredentials.ServerHandshake(&watchedConn{Conn: raw, first: func(data []byte, _ error) {
			if len(data) > 0 && data[0] == tlsHandshake {
				c.refusals.tell(raw.RemoteAddr(), "it has a secret, and this worker has none; "+sameSecret)
			}
		}})
	}
	secured, info, err := c.TransportCredentials.ServerHandshake(raw)
	if err != nil && !errors.Is(err, io.EOF) && !isSilence(err) {
		c.refusals.tell(raw.RemoteAddr(), "it lacks this worker's secret; "+sameSecret)
	}
	return secured, info, err
}

// isSilence reports whether a read ended because this end gave up waiting.
func isSilence(err error) bool {
	return errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, net.ErrClosed)
}

// A watchedConn tells what its first read gave.
type watchedConn struct {
	net.Conn
	first func(data []byte, err error)
	once  sync.Once
}

func (c *watchedConn) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into)
	c.once.Do(func() { c.first(into[:n], err) })
	return n, err
}
