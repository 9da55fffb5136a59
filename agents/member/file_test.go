package member_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

// reloaded saves and loads a member, and also returns the size of its file.
func reloaded(t *testing.T, m *core.Member) (*member.Member, int64) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.member")
	if err := m.Save(path); err != nil {
		t.Fatal(err)
	}
	loaded, err := member.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	return loaded, info.Size()
}

func TestAPackedMemberIsTheSameMemberInASmallerFileAndCannotBeTrained(t *testing.T) {
	weights, err := model.NewWeights(member.Shape(model.Shape{Width: 32, Layers: 2, Experts: 4, ExpertWidth: 128}), 1)
	if err != nil {
		t.Fatal(err)
	}
	made, err := member.New(weights, core.Card{Name: "tiny", Temperature: 1})
	if err != nil {
		t.Fatal(err)
	}
	packed, small := reloaded(t, made.Pack())
	precise, large := reloaded(t, made.Member)
	if !packed.Packed() || precise.Packed() || !reflect.DeepEqual(precise.Weights(), weights) {
		t.Error("packing must round the copy, and leave the member as it was")
	}
	if packed.Identity() != made.Identity() || packed.Name() != made.Name() {
		t.Errorf("%s, %s became %s, %s", made.Name(), made.Identity(), packed.Name(), packed.Identity())
	}
	if small > large/2 {
		t.Errorf("the packed file has %d bytes, and the precise one %d", small, large)
	}
	_, err = trainer.Train(t.Context(), trainer.Job{
		Start: packed.Weights(), Schedule: trainer.Schedule{Steps: 1, Batch: 1, Shards: 1, Rate: 1, Rounds: 1},
	})
	if err == nil || !strings.Contains(err.Error(), "for play only") {
		t.Errorf("training a packed member gave %v", err)
	}
}

// FuzzLoad varies what a file holds under sound checksums, which the store's own targets cover.
func FuzzLoad(f *testing.F) {
	format, path := store.Format{Name: "member", Version: 2}, filepath.Join(f.TempDir(), "a.member")
	weights, err := model.NewWeights(member.Shape(model.Shape{Width: 1, Layers: 1, Experts: 2, ExpertWidth: 1}), 1)
	if err != nil {
		f.Fatal(err)
	}
	precise, err := member.New(weights, core.Card{Name: "tiny", Temperature: 1})
	if err != nil {
		f.Fatal(err)
	}
	for _, m := range []*core.Member{precise.Member, precise.Pack()} {
		var content msgpack.RawMessage
		if err := errors.Join(m.Save(path), store.ReadFile(path, format, &content)); err != nil {
			f.Fatal(err)
		}
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		data, err := store.Encode(format, msgpack.RawMessage(content))
		if err != nil {
			return
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		m, err := member.Load(path)
		if err != nil {
			if !strings.HasPrefix(err.Error(), path+": ") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		if err := m.Weights().Validate(); err != nil {
			t.Errorf("a member opened with unsound weights: %v", err)
		}
	})
}
