package core

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model"
)

const (
	// SafetensorsSuffix ends the name of a file that [Kind.Load] reads as [Member.WriteSafetensors] wrote it.
	SafetensorsSuffix = ".safetensors"
	// tensorsVersion changes with the tensors' names or the metadata's meaning.
	tensorsVersion = "1"
)

// WriteSafetensors writes each tensor as a matrix of 32-bit floats. A packed member's
// ternary tensors hold their three levels, and any other's the precise values that play rounds.
func (m *Member) WriteSafetensors(w io.Writer) error {
	weights := m.Weights()
	views := map[string]safetensors.TensorView{}
	var ternary []string
	for _, tensor := range weights.Shape.Tensors() {
		data, err := model.Floats(tensor.In(weights.Values)).MarshalBinary()
		if err != nil {
			return err
		}
		views[tensor.Name], err = safetensors.NewTensorView(safetensors.F32, []uint64{uint64(tensor.Rows), uint64(tensor.Cols)}, data)
		if err != nil {
			return err
		}
		if tensor.Ternary {
			ternary = append(ternary, tensor.Name)
		}
	}

	metadata := map[string]string{"frugal": tensorsVersion, "identity": m.Identity()}
	if m.kind.Game != game.First {
		metadata["game"] = m.kind.Game
	}
	// Metadata can only be text.
	for key, value := range map[string]any{"shape": weights.Shape, "card": m.Card(), "ternary": ternary, "rounded": weights.Rounded} {
		text, err := json.Marshal(value)
		if err != nil {
			return err
		}
		metadata[key] = string(text)
	}
	return safetensors.SerializeToWriter(views, metadata, w)
}

// loadSafetensors reads an export back. If its weights have changed, it is a descendant, named for its file.
func (k *Kind) loadSafetensors(path string) (*Member, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > largestFile) {
		return nil, fmt.Errorf("it is no ordinary file of at most %d bytes", largestFile)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	_, header, headerErr := safetensors.ReadMetadata(data)
	file, fileErr := safetensors.Deserialize(data)
	if err := cmp.Or(headerErr, fileErr); err != nil {
		return nil, fmt.Errorf("it is no whole safetensors file: %w", err)
	}
	metadata := header.Metadata()
	switch version := metadata["frugal"]; version {
	case tensorsVersion:
	case "":
		return nil, errors.New("it lacks a member's shape and card: save it with the metadata of the file that 'frugal safetensors' wrote")
	default:
		return nil, fmt.Errorf("it is of version %.20q, and this release reads %s", version, tensorsVersion)
	}
	if err := k.checkGame(metadata["game"]); err != nil {
		return nil, err
	}
	weights, err := weightsIn(file, metadata["shape"])
	if err != nil {
		return nil, err
	}
	card, err := k.cardIn(metadata["card"])
	if err != nil {
		return nil, fmt.Errorf("the card in its metadata: %w", err)
	}
	m, err := k.New(weights, card)
	if was := metadata["identity"]; err == nil && m.identity != was {
		m.card.Name, m.card.Ancestors = strings.TrimSuffix(filepath.Base(path), SafetensorsSuffix), append(card.Ancestors, was)
	}
	return m, err
}

func weightsIn(file safetensors.SafeTensors, shape string) (w model.Weights, err error) {
	if err := cmp.Or(json.Unmarshal([]byte(shape), &w.Shape), w.Shape.Validate()); err != nil {
		return w, fmt.Errorf("the shape in its metadata: %w", err)
	}
	unknown := file.Names()
	for _, tensor := range w.Shape.Tensors() {
		view, found := file.Tensor(tensor.Name)
		if !found {
			return w, fmt.Errorf("it lacks the tensor %s", tensor.Name)
		}
		if want := []uint64{uint64(tensor.Rows), uint64(tensor.Cols)}; view.DType() != safetensors.F32 || !slices.Equal(view.Shape(), want) {
			return w, fmt.Errorf("%s is %v %v, and must be F32 %v", tensor.Name, view.DType(), view.Shape(), want)
		}
		var values model.Floats
		if err := values.UnmarshalBinary(view.Data()); err != nil {
			return w, fmt.Errorf("%s: %w", tensor.Name, err)
		}
		w.Values, unknown = append(w.Values, values...), slices.DeleteFunc(unknown, func(name string) bool { return name == tensor.Name })
	}
	if len(unknown) > 0 {
		return w, fmt.Errorf("a member has no tensor %.80q", unknown[0])
	}
	// The values say whether they are rounded, since training leaves the metadata as it was.
	// Rounding three levels again would shrink them.
	w.Rounded = true
	levels, err := w.Pack().Unpack()
	w.Rounded = slices.Equal(levels.Values, w.Values)
	return w, err
}

func (k *Kind) cardIn(text string) (Card, error) {
	var given struct {
		Card
		Rules     []json.RawMessage `json:"rules"`
		Treatment json.RawMessage   `json:"treatment"`
		Boards    []json.RawMessage `json:"boards"`
	}
	err := json.Unmarshal([]byte(text), &given)
	decode := func(data json.RawMessage, like any) any {
		value := reflect.New(reflect.TypeOf(like))
		err = cmp.Or(err, json.Unmarshal(data, value.Interface()))
		return value.Elem().Interface()
	}
	card := given.Card
	for _, data := range given.Rules {
		card.Rules = append(card.Rules, decode(data, k.Rules))
	}
	if given.Treatment != nil {
		card.Treatment = decode(given.Treatment, k.Rules)
	}
	for _, data := range given.Boards {
		// Only a set that the game restores can draw its boards.
		stored, unwritten := store.Marshal(decode(data, k.Boards.List("", nil)))
		set, unread := k.Boards.Restore(stored)
		card.Boards, err = append(card.Boards, set), cmp.Or(err, unwritten, unread)
	}
	return card, err
}
