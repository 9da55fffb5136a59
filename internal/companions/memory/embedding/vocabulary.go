package embedding

import (
	"encoding/json"
	"fmt"
)

// A vocabulary is what is kept of a Hugging Face tokenizer.json.
type vocabulary struct {
	// Steps are its normalizers and then its pre-tokenizers.
	Steps  []step   `json:"steps"`
	Tokens []string `json:"tokens"`
	// Unknown is the token that stands for all others, or -1.
	Unknown int `json:"unknown"`
	// Scores are a Unigram model's log probabilities. A WordPiece model has none, and a Prefix for the inside of a word.
	Scores []float32 `json:"scores,omitempty"`
	Prefix string    `json:"prefix,omitempty"`
}

// A step has the settings of every kind that is read, under the file's own names.
type step struct {
	Type          string            `json:"type"`
	Lowercase     bool              `json:"lowercase,omitempty"`
	StripAccents  *bool             `json:"strip_accents,omitempty"`
	Chinese       bool              `json:"handle_chinese_chars,omitempty"`
	Pattern       map[string]string `json:"pattern,omitempty"`
	Content       string            `json:"content,omitempty"`
	Replacement   string            `json:"replacement,omitempty"`
	Normalizers   []step            `json:"normalizers,omitempty"`
	PreTokenizers []step            `json:"pretokenizers,omitempty"`
}

func (v *vocabulary) parse(data []byte) error {
	var file struct {
		Normalizer   *step `json:"normalizer"`
		PreTokenizer *step `json:"pre_tokenizer"`
		Model        struct {
			Type         string          `json:"type"`
			Vocab        json.RawMessage `json:"vocab"`
			UnknownToken string          `json:"unk_token"`
			UnknownID    *int            `json:"unk_id"`
			Prefix       string          `json:"continuing_subword_prefix"`
		} `json:"model"`
		Added []struct {
			ID int `json:"id"`
		} `json:"added_tokens"`
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return fmt.Errorf("not a tokenizer: %w", err)
	}
	v.add(file.Normalizer)
	v.add(file.PreTokenizer)
	v.Unknown, v.Prefix = -1, file.Model.Prefix
	var err error
	switch model := file.Model; model.Type {
	case "WordPiece":
		err = v.parseWordPiece(model.Vocab, model.UnknownToken)
	case "Unigram":
		if err = v.parseUnigram(model.Vocab); model.UnknownID != nil {
			v.Unknown = *model.UnknownID
		}
	default:
		err = fmt.Errorf("the tokenizer is of type %q, and Frugal reads WordPiece and Unigram: choose another model", model.Type)
	}
	for _, added := range file.Added {
		if added.ID == len(v.Tokens) { // it has a row, and no text is cut into it
			v.Tokens = append(v.Tokens, "")
		}
	}
	return err
}

// add flattens sequences.
func (v *vocabulary) add(s *step) {
	if s != nil && s.Type != "Sequence" {
		v.Steps = append(v.Steps, *s)
	} else if s != nil {
		for _, inner := range append(s.Normalizers, s.PreTokenizers...) {
			v.add(&inner)
		}
	}
}

func (v *vocabulary) parseWordPiece(vocab []byte, unknown string) error {
	var ids map[string]int
	if err := json.Unmarshal(vocab, &ids); err != nil {
		return fmt.Errorf("not a WordPiece vocabulary: %w", err)
	}
	v.Tokens = make([]string, len(ids))
	for token, id := range ids {
		if id < 0 || id >= len(ids) || v.Tokens[id] != "" {
			return fmt.Errorf("the tokens are not numbered from 0 to %d", len(ids)-1)
		}
		if v.Tokens[id] = token; token == unknown {
			v.Unknown = id
		}
	}
	return nil
}

func (v *vocabulary) parseUnigram(vocab []byte) error {
	var pairs [][2]any
	if err := json.Unmarshal(vocab, &pairs); err != nil {
		return fmt.Errorf("not a Unigram vocabulary: %w", err)
	}
	for id, pair := range pairs {
		token, isText := pair[0].(string)
		score, isNumber := pair[1].(float64)
		if !isText || !isNumber {
			return fmt.Errorf("token %d is not a text and a score", id)
		}
		v.Tokens, v.Scores = append(v.Tokens, token), append(v.Scores, float32(score))
	}
	return nil
}
