package transport

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
)

// A completion is the part of an endpoint's body that is read. Servers disagree
// on the form of an error.
type completion struct {
	Error   any    `json:"error"`
	Model   string `json:"model"`
	Choices []struct {
		Error        any    `json:"error"`
		FinishReason string `json:"finish_reason"`
		Message      struct {
			Content content `json:"content"`
			Refusal string  `json:"refusal"`
		} `json:"message"`
	} `json:"choices"`
	Usage struct {
		Prompt     uint32 `json:"prompt_tokens"`
		Completion uint32 `json:"completion_tokens"`
	} `json:"usage"`
}

// content is a string, or the text in a list of parts. Its other parts are reasoning or media.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(c))
	}
	var parts []struct {
		Type    string `json:"type"`
		Text    any    `json:"text"`
		Thought bool   `json:"thought"`
	}
	err := json.Unmarshal(data, &parts)
	for _, part := range parts {
		if text, ok := part.Text.(string); ok && !part.Thought && (cmp.Or(part.Type, "text") == "text" || part.Type == "output_text") {
			*c += content(text)
		}
	}
	return err
}

var (
	// An empty account shares its status with a rate limit, and no wait fills it.
	outOfCredit = regexp.MustCompile(`insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)`)

	// tooLong is a refusal of a request that does not fit the model's context. It must not match llama-server's
	// "Context size has been exceeded", which all calls in flight get when the context that they share is full.
	tooLong = regexp.MustCompile(`(?i)context[_ ](?:length|window)[_ ]?exceeded|ContextWindowExceeded|maximum (?:context|model|prompt|sequence) (?:length|limit)|` +
		`(?:exceed|longer than|greater than|larger than|too large for|overflows)[^.]{0,60}context[_ ](?:size|length|window|limit)|` +
		`(?:prompt|input)(?: is)? too long|input token count[^.]{0,40}exceeds|input tokens exceed|tokens \+ .max_new_tokens. must be|` +
		`.inputs. must have less than|reduce the length of the (?:messages|prompt)|context length of only`)
	outOfTokens = regexp.MustCompile(`(?i)^(?:length|model_length|max_tokens|model_context_window_exceeded)$`)
)

// readCompletion returns the model's text or its fault, or else the server's failure.
// Status 200 promises little: gateways send it before the model has run.
func readCompletion(status int, body []byte, keys secrets) (Response, error) {
	var read completion
	malformed := json.Unmarshal(body, &read) != nil
	// A reply that is of no use may still be billed.
	response := Response{TokensRead: int(read.Usage.Prompt), TokensWritten: int(read.Usage.Completion)}
	describe := func(what string) string {
		return fmt.Sprintf("the endpoint %s: %.300q", what, keys.scrub(plainly(body)))
	}
	fail := func(what string, passing, outage bool) (Response, error) {
		return response, attemptError{error: errors.New(describe(what)), passing: passing, outage: outage}
	}
	model := fmt.Sprintf("%.300s", keys.scrubText(read.Model))
	fault := func(what string) (Response, error) {
		response.Model, response.Fault = model, describe(what)
		return response, nil
	}

	refused := status != http.StatusOK || read.Error != nil || len(read.Choices) > 0 && read.Choices[0].Error != nil
	switch {
	case refused && status != http.StatusTooManyRequests && tooLong.MatchString(plainly(body)):
		model = "" // no model ran
		return fault("says that the model's context is too short")
	case status != http.StatusOK:
		passing := status == http.StatusRequestTimeout || status == http.StatusConflict ||
			status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
		passing = passing && !outOfCredit.Match(body)
		ofThisRequest := status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge
		return fail("answered with status "+strconv.Itoa(status), passing, !ofThisRequest)
	case malformed:
		return fail("sent no chat completion", true, true)
	case read.Error != nil:
		return fail("sent an error", true, true)
	case len(read.Choices) == 0:
		return fail("sent no choices", true, true)
	}
	choice := read.Choices[0]
	text, cut := string(choice.Message.Content), outOfTokens.MatchString(choice.FinishReason)
	switch blank := strings.TrimSpace(text) == ""; {
	case choice.Error != nil || choice.FinishReason == "error" || choice.FinishReason == "abort":
		return fail("broke off with an error", true, true)
	case choice.FinishReason == "content_filter":
		return fail("withheld the reply", false, false)
	case choice.Message.Refusal != "":
		return fault("sent the model's refusal")
	case blank && cut:
		return fault("reached its limit on tokens before any reply")
	case blank && choice.FinishReason != "" && response.TokensWritten > 0:
		return fault("says that the model ended with no reply")
	case blank:
		return fail("sent no content", true, false)
	}
	response.Text, response.Cut, response.Model = keys.scrubText(text), cut, model
	return response, nil
}

// plainly undoes JSON's escapes, behind which a key would not be found.
func plainly(body []byte) string {
	var value any
	if json.Unmarshal(body, &value) != nil {
		return string(body)
	}
	return strings.ReplaceAll(fmt.Sprint(value), "map[", "[")
}
