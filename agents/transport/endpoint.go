package transport

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"time"

	"github.com/frugal/frugal/internal/store"
)

// An endpoint is a server of chat completions.
type endpoint struct {
	source, address string
	key             string
	keys            secrets
	fields          map[string]json.RawMessage
	model           string
	identity        string
	client          *http.Client
}

func newEndpoint(base string, keys secrets, options Options) (*endpoint, error) {
	address, err := url.Parse(base)
	_, keyIsSet := os.LookupEnv(options.KeyVariable)
	switch {
	case err != nil || address.Hostname() == "" || (address.Scheme != "http" && address.Scheme != "https"):
		return nil, errors.New("chat: needs the endpoint's base address, as in chat:http://127.0.0.1:8080/v1")
	case address.User != nil || address.RawQuery != "":
		return nil, errors.New("chat: the address is stored, so it may hold no password or query: put the key in a variable, and name that with --key-variable")
	case cmp.Or(options.KeyVariable, DefaultKeyVariable) != DefaultKeyVariable && !keyIsSet:
		// The name is not repeated, since it may be the key itself.
		return nil, errors.New("chat: the key's variable is not set: give its name, and set it to nothing for no key")
	case options.Model == "":
		return nil, errors.New("chat: needs the name of a model: give --model")
	}
	e := &endpoint{source: Public(chatPrefix + base), address: address.JoinPath("chat/completions").String(), key: keyFor(address, options.KeyVariable), keys: keys, model: options.Model}
	if err := json.Unmarshal([]byte(cmp.Or(options.Fields, "{}")), &e.fields); err != nil {
		return nil, fmt.Errorf(`chat: the request's fields are not a JSON object such as {"temperature":0}: %w`, err)
	}
	for _, name := range []string{"model", "messages", "stream"} {
		if _, set := e.fields[name]; set {
			return nil, fmt.Errorf("chat: the request's field %q cannot be replaced: leave it out", name)
		}
	}
	connections := http.DefaultTransport.(*http.Transport).Clone()
	connections.MaxIdleConnsPerHost = options.InFlight
	e.client = &http.Client{
		Transport: connections,
		// A redirect would send the key to an address that the user never gave.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	fields, err := json.Marshal(e.fields)
	if err != nil {
		return nil, err
	}
	e.identity, err = store.Hash([]string{e.model, Public(string(fields))})
	return e, err
}

func (e *endpoint) Identity() string { return e.identity }

func (e *endpoint) Traits() Traits { return Traits{Source: e.source} }

func (e *endpoint) Close() error {
	e.client.CloseIdleConnections()
	return nil
}

func (e *endpoint) Call(ctx context.Context, request Request) (Response, error) {
	post, err := e.post(ctx, request)
	if err != nil {
		return Response{}, err
	}
	answer, err := e.client.Do(post)
	if err != nil {
		return Response{}, e.unreachable(err)
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(io.LimitReader(answer.Body, maxResponse+1))
	switch {
	case err != nil:
		return Response{}, e.unreachable(err)
	case len(body) > maxResponse:
		return Response{}, fmt.Errorf("the endpoint sent more than %d bytes", maxResponse)
	}

	response, err := readCompletion(answer.StatusCode, body, e.keys)
	if e.key == "" && (answer.StatusCode == http.StatusUnauthorized || answer.StatusCode == http.StatusForbidden) {
		err = fmt.Errorf("%w; no key was sent: name its variable with --key-variable, or --partner-key-variable", err)
	}
	wait := retryAfter(answer.Header.Get("Retry-After"))
	// A gateway's 402 names a wait if calls in flight only hold the credit for now.
	creditIsHeld := answer.StatusCode == http.StatusPaymentRequired && wait > 0
	if failure, _ := errors.AsType[attemptError](err); failure.passing || creditIsHeld {
		if failure.wait, failure.passing = wait, true; wait > longestWait {
			failure.error, failure.passing = fmt.Errorf("%w; it asks for a wait of %v", failure.error, failure.wait), false
		}
		err = failure
	}
	return response, err
}

func (e *endpoint) post(ctx context.Context, request Request) (*http.Request, error) {
	fields := map[string]any{"model": e.model, "messages": request.Messages, "seed": request.Seed, "stream": false}
	for name, value := range e.fields {
		if fields[name] = value; string(value) == "null" {
			delete(fields, name)
		}
	}
	body, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, e.address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	post.Header.Set("Content-Type", "application/json")
	if e.key != "" {
		post.Header.Set("Authorization", "Bearer "+e.key)
	}
	return post, nil
}

func (e *endpoint) unreachable(err error) error {
	return attemptError{error: errors.New(e.keys.scrubText(err.Error())), passing: true, outage: true}
}

// retryAfter reads a number of seconds or a date. Anything else asks for no wait.
func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds > 0 {
		const year = 365 * 24 * 60 * 60 // far past any wait, and short of overflow
		return time.Duration(min(seconds, year) * float64(time.Second))
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(time.Until(date), 0)
	}
	return 0
}
