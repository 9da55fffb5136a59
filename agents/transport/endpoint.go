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
	"sync/atomic"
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
	asked           string // the fields, as they may be stored

	form  atomic.Uint32 // the one that the server has taken
	gauge gauge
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
	e.asked = Public(string(fields))
	e.identity, err = store.Hash([]string{e.model, e.asked})
	return e, err
}

func (e *endpoint) Identity() string { return e.identity }

func (e *endpoint) Traits() Traits {
	return Traits{Source: e.source, Fields: e.keys.scrubText(e.asked), Without: form(e.form.Load()).names()}
}

func (e *endpoint) Close() error {
	e.client.CloseIdleConnections()
	return nil
}

func (e *endpoint) Call(ctx context.Context, request Request) (Response, error) {
	request.form |= form(e.form.Load())
	answer, err := e.exchange(ctx, request.form.fields(e.model, request), maxResponse)
	if err != nil {
		return Response{}, err
	}
	response, err := readCompletion(answer.status, answer.body, e.keys)
	if failure, failed := errors.AsType[attemptError](err); failed {
		return response, e.judge(failure, request, answer)
	}
	e.form.Or(uint32(request.form))
	if pieces := piecesIn(request.Messages); e.gauge.cut(response.TokensRead, pieces, fromOllama(answer.body)) {
		return Response{TokensRead: response.TokensRead, TokensWritten: response.TokensWritten}, attemptError{error: fmt.Errorf(
			"the endpoint cut the prompt short: it read %d tokens of %d words and numbers; give the server a longer context, as OLLAMA_CONTEXT_LENGTH does for Ollama",
			response.TokensRead, pieces)}
	}
	return response, err
}

// judge adds to a failure what the server's answer says of another attempt.
func (e *endpoint) judge(failure attemptError, request Request, answer httpAnswer) attemptError {
	status, body := answer.status, answer.body
	if e.key == "" && (status == http.StatusUnauthorized || status == http.StatusForbidden) {
		failure.error = fmt.Errorf("%w; no key was sent: name its variable with --key-variable, or --partner-key-variable", failure.error)
	}
	if !failure.refused {
		body = nil // it may hold the model's own words
	}
	// A chat template's complaint often comes as the server's own error.
	ofRequest := status == http.StatusOK || status == http.StatusBadRequest || status == http.StatusUnprocessableEntity || status == http.StatusInternalServerError
	if plainer := request.form.plainer(plainly(body), request, e.fields); ofRequest && plainer != request.form {
		failure.plainer = plainer
	}
	failure.wait = askedWait(answer.header, body)
	// A gateway's 402 names a wait if calls in flight only hold the credit for now.
	failure.passing = failure.passing || status == http.StatusPaymentRequired && failure.wait > 0
	if told, err := strconv.ParseBool(answer.header.Get("X-Should-Retry")); err == nil {
		failure.passing = told
	}
	if failure.passing && failure.wait > longestWait {
		failure.error, failure.passing = fmt.Errorf("%w; it asks for a wait of %v", failure.error, failure.wait.Round(time.Second)), false
	}
	return failure
}

// exchange posts the fields, with the user's own, and reads a body of at most limit bytes.
func (e *endpoint) exchange(ctx context.Context, fields map[string]any, limit int) (httpAnswer, error) {
	post, err := e.post(ctx, fields)
	if err != nil {
		return httpAnswer{}, err
	}
	answer, err := e.client.Do(post)
	if err != nil {
		return httpAnswer{}, e.unreachable(err)
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(io.LimitReader(answer.Body, int64(limit)+1))
	switch {
	case err != nil:
		return httpAnswer{}, e.unreachable(err)
	case len(body) > limit:
		return httpAnswer{}, fmt.Errorf("the endpoint sent more than %d bytes", limit)
	}
	return httpAnswer{answer.StatusCode, answer.Header, body}, nil
}

// An httpAnswer is all that a server sent back.
type httpAnswer struct {
	status int
	header http.Header
	body   []byte
}

func (e *endpoint) post(ctx context.Context, fields map[string]any) (*http.Request, error) {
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
