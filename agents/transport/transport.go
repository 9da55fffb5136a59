package transport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/frugal/frugal/agents/replytext"
)

// A Transport reaches one player. It is safe for concurrent use.
type Transport interface {
	Call(ctx context.Context, request Request) (Response, error)
	// Identity is a hash of what is known to decide the responses: a model and its
	// settings, or a command and its script.
	Identity() string
	// Traits are what else is known of the player now.
	Traits() Traits
	// Close frees connections and ends processes. It must not run beside a call.
	Close() error
}

// Traits help to tell whether a player of the same identity has changed.
type Traits struct {
	// Source is an endpoint's, as [Public] has it.
	Source string `json:"source,omitempty"`
	// Fields are those that the user adds to an endpoint's requests, and Without the parts of a request that it refused.
	Fields  string   `json:"fields,omitempty"`
	Without []string `json:"without,omitempty"`
	// Files has the digest of each that a program is likely to read, or "" for one that it writes.
	Files map[string]string `json:"files,omitempty"`
}

// A Request holds all that the player may know. No call depends on another.
type Request struct {
	// Seed is for the player's random draws. Some servers take only 31 bits.
	Seed     int32     `json:"seed"`
	Messages []Message `json:"messages"`
	// Observation is the same situation as data. Only a program is sent it.
	Observation any `json:"observation,omitempty"`
	// Template is what the messages were made from. It is not sent: a journal keeps it, so that they can be made again.
	Template string `json:"-"`

	form form
}

// A Message is part of a prompt. Its role is "system", "user" or "assistant".
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// A Response is what the player wrote, and the tokens that it says it used.
type Response struct {
	Text          string `json:"text"`
	TokensRead    int    `json:"tokens_read"`
	TokensWritten int    `json:"tokens_written"`
	// Cut is set if a limit on tokens ended the text.
	Cut bool `json:"cut,omitempty"`
	// Model is the one that an endpoint says it answered with.
	Model string `json:"model,omitempty"`
	// Fault says how the player, by its own doing, gave no text.
	Fault string `json:"fault,omitempty"`
	// Status is the exit status of a command from [OpenCommand].
	Status int `json:"status,omitempty"`
}

// Spoken returns the text that may be parsed or passed to a partner. A response
// that was cut has none: it may be all reasoning, or half of another move.
func (r Response) Spoken() string {
	if r.Cut {
		return ""
	}
	return replytext.StripReasoning(r.Text)
}

// Options are a transport's settings. Only Model and Fields can change a response.
type Options struct {
	// Model is required by an endpoint.
	Model string
	// Fields is a JSON object, if not empty, whose fields are added to each request
	// to an endpoint. A null takes a field out.
	Fields string
	// KeyVariable names the environment variable with the key. With none, only OpenAI's
	// own address gets a key, from [DefaultKeyVariable].
	KeyVariable string
	// Withheld names the variables that a program does not inherit.
	Withheld []string

	// Timeout bounds each attempt; 0 means [DefaultTimeout], or a minute for a program.
	Timeout time.Duration
	// Retries is how many more attempts may follow an endpoint's passing failure.
	Retries int
	// InFlight caps the calls under way at once; 0 means 1.
	InFlight int
	// MaxCalls caps all attempts, retries included; 0 means no cap.
	MaxCalls int
}

// DefaultTimeout leaves room for a slow model to reason.
const DefaultTimeout = 5 * time.Minute

const (
	// maxResponse bounds, in bytes, an endpoint's body or a program's line.
	maxResponse = 1 << 20
	// maxText keeps the longest episode within one record of a log.
	maxText = 256 << 10
)

const (
	chatPrefix = "chat:"
	execPrefix = "exec:"
)

// Opens reports whether a source is of a form that [Open] takes.
func Opens(source string) bool {
	return strings.HasPrefix(source, chatPrefix) || strings.HasPrefix(source, execPrefix) || IsHosted(source)
}

// IsEndpoint reports whether a source is a chat endpoint.
func IsEndpoint(source string) bool { return strings.HasPrefix(source, chatPrefix) }

// TwoHosts reports whether two sources are endpoints that differ in scheme, host or port.
func TwoHosts(a, b string) bool {
	host := func(source string) string {
		base, isEndpoint := strings.CutPrefix(source, chatPrefix)
		if address, err := url.Parse(base); isEndpoint && err == nil {
			return address.Scheme + "://" + address.Host
		}
		return ""
	}
	return host(a) != "" && host(b) != "" && host(a) != host(b)
}

// Open returns the transport that a source names. Nothing is sent or started
// before the first call. A source must come from the user, never from a file.
func Open(source string, options Options) (*Limited, error) {
	key := secrets{keyIn(options.KeyVariable)}
	for _, variable := range options.Withheld {
		key = append(key, keyIn(variable))
	}
	if stored := Public(source) + options.Model; key.scrubText(stored) != stored || secretsIn("").scrubText(options.Model) != options.Model {
		return nil, errors.New("the player's name holds the key, and names are stored: leave the key in the environment alone")
	}
	keys := secretsIn(source+" "+options.Fields, key...)
	if min(options.Retries, options.InFlight, options.MaxCalls) < 0 || options.Timeout < 0 {
		return nil, errors.New("a time-out, or a number of retries or calls, cannot be negative")
	}
	options.InFlight = max(options.InFlight, 1)

	var (
		bare Transport
		err  = fmt.Errorf("%q is neither %sBASE_URL nor %sCOMMAND", Public(source), chatPrefix, execPrefix)
	)
	if base, ok := strings.CutPrefix(source, chatPrefix); ok {
		options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
		bare, err = newEndpoint(base, keys, options)
	} else if command, ok := strings.CutPrefix(source, execPrefix); ok {
		options.Timeout = cmp.Or(options.Timeout, time.Minute)
		bare, err = newProgram(command, keys, options)
	} else if name, ok := strings.CutPrefix(source, hostPrefix); ok {
		options.Timeout = cmp.Or(options.Timeout, hostTimeout)
		bare, err = newHosted(name)
	}
	if err != nil {
		return nil, err
	}
	return Limit(bare, options), nil
}
