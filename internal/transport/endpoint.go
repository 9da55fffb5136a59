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
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/frugal/frugal/internal/store"
)

// An endpoint is a server of chat completions.
type endpoint struct {
	address  string
	key      secret
	fields   map[string]json.RawMessage
	model    string
	identity string
	client   *http.Client
}

func newEndpoint(base string, key secret, options Options) (*endpoint, error) {
	address, err := url.Parse(base)
	_, keyIsSet := os.LookupEnv(options.KeyVariable)
	switch {
	case err != nil || address.Hostname() == "" || (address.Scheme != "http" && address.Scheme != "https"):
		return nil, errors.New("chat: needs the endpoint's base address, as in chat:http://127.0.0.1:8080/v1")
	case address.User != nil || address.RawQuery != "":
		return nil, fmt.Errorf("chat: the address is stored, so it may hold no password or query: put the key in %s", DefaultKeyVariable)
	case options.KeyVariable != DefaultKeyVariable && !keyIsSet:
		// The name is not repeated, since it may be the key itself.
		return nil, errors.New("chat: the key's variable is not set: give its name, and set it to nothing for no key")
	case options.Model == "":
		return nil, errors.New("chat: needs the name of a model: give --model")
	}
	e := &endpoint{address: address.JoinPath("chat/completions").String(), key: key, model: options.Model}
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
	e.identity, err = store.Hash([]string{e.model, string(fields)})
	return e, err
}

func (e *endpoint) Identity() string { return e.identity }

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

	response, err := readCompletion(answer.StatusCode, body, e.key)
	wait := retryAfter(answer.Header.Get("Retry-After"))
	// A gateway's 402 names a wait if calls in flight only hold the credit for now.
	creditIsHeld := answer.StatusCode == http.StatusPaymentRequired && wait > 0
	if fault, _ := errors.AsType[faultError](err); fault.passing || creditIsHeld {
		if fault.wait, fault.passing = wait, true; wait > longestWait {
			fault.error, fault.passing = fmt.Errorf("%w; it asks for a wait of %v", fault.error, fault.wait), false
		}
		err = fault
	}
	return response, err
}

func (e *endpoint) post(ctx context.Context, request Request) (*http.Request, error) {
	fields := map[string]any{"model": e.model, "messages": request.Messages, "seed": request.Seed}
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
		post.Header.Set("Authorization", "Bearer "+string(e.key))
	}
	return post, nil
}

func (e *endpoint) unreachable(err error) error {
	return faultError{error: errors.New(e.key.scrubText(err.Error())), passing: true, outage: true}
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

// A completion is the part of an endpoint's body that is read. Servers disagree
// on the form of an error.
type completion struct {
	Error   any `json:"error"`
	Choices []struct {
		Error        any    `json:"error"`
		FinishReason string `json:"finish_reason"`
		Message      struct {
			Content string `json:"content"`
			Refusal string `json:"refusal"`
		} `json:"message"`
	} `json:"choices"`
	Usage struct {
		Prompt     uint32 `json:"prompt_tokens"`
		Completion uint32 `json:"completion_tokens"`
	} `json:"usage"`
}

// An empty account shares its status with a rate limit, and no wait fills it.
var outOfCredit = regexp.MustCompile(`insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)`)

// readCompletion returns the model's text, or a fault if the body has none.
// Status 200 promises little: gateways send it before the model has run.
func readCompletion(status int, body []byte, key secret) (Response, error) {
	var read completion
	fail := func(what string, passing, outage bool) (Response, error) {
		err := fmt.Errorf("the endpoint %s: %.300q", what, key.scrub(plainly(body)))
		// A reply that is of no use may still be billed.
		used := Response{TokensRead: int(read.Usage.Prompt), TokensWritten: int(read.Usage.Completion)}
		return used, faultError{error: err, passing: passing, outage: outage}
	}
	if status != http.StatusOK {
		passing := status == http.StatusRequestTimeout || status == http.StatusConflict ||
			status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
		passing = passing && !outOfCredit.Match(body)
		ofThisRequest := status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge
		return fail("answered with status "+strconv.Itoa(status), passing, !ofThisRequest)
	}

	switch err := json.Unmarshal(body, &read); {
	case err != nil:
		return fail("sent no chat completion", true, true)
	case read.Error != nil:
		return fail("sent an error", true, true)
	case len(read.Choices) == 0:
		return fail("sent no choices", true, true)
	}
	choice := read.Choices[0]
	blank, cut := strings.TrimSpace(choice.Message.Content) == "", choice.FinishReason == "length"
	switch {
	case choice.Error != nil || choice.FinishReason == "error" || choice.FinishReason == "abort":
		return fail("broke off with an error", true, true)
	case choice.FinishReason == "content_filter" || choice.Message.Refusal != "":
		return fail("withheld the reply", false, false)
	case blank && cut:
		return fail("reached its limit on tokens before any reply; raise the limit", false, false)
	case blank:
		return fail("sent no content", true, false)
	}
	return Response{Text: key.scrubText(choice.Message.Content), TokensRead: int(read.Usage.Prompt), TokensWritten: int(read.Usage.Completion), Cut: cut}, nil
}

// plainly undoes JSON's escapes, behind which a key would not be found.
func plainly(body []byte) string {
	var value any
	if json.Unmarshal(body, &value) != nil {
		return string(body)
	}
	return strings.ReplaceAll(fmt.Sprint(value), "map[", "[")
}
