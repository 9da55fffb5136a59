package member_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/model"
)

// exported writes a member's safetensors, edits the bytes, and reads them back.
func exported(t *testing.T, m *core.Member, edit func([]byte) []byte) (*core.Member, error) {
	t.Helper()
	var file bytes.Buffer
	if err := m.WriteSafetensors(&file); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "tuned.safetensors")
	if err := os.WriteFile(path, edit(file.Bytes()), 0o600); err != nil {
		t.Fatal(err)
	}
	player, err := member.Kind.Load(path)
	return core.Of(player), err
}

func tinyMember(t testing.TB) *core.Member {
	t.Helper()
	frozen, err := member.Kind.Builtin("frozen")
	if err != nil {
		t.Fatal(err)
	}
	weights, err := model.NewWeights(member.Shape(model.Shape{Width: 8, Layers: 2, Experts: 3, ExpertWidth: 12}), 1)
	if err != nil {
		t.Fatal(err)
	}
	m, err := member.Kind.New(weights, core.Of(frozen).Card())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAnExportHoldsTheWholeMember(t *testing.T) {
	precise := tinyMember(t)
	for _, want := range []*core.Member{precise, precise.Pack()} {
		got, err := exported(t, want, bytes.Clone)
		if err != nil || got.Identity() != want.Identity() || !reflect.DeepEqual(got.Weights(), want.Weights()) || !reflect.DeepEqual(got.Card(), want.Card()) {
			t.Errorf("with packed %v, the export is another member: %v", want.Packed(), err)
		}
	}
}

func TestChangedWeightsAreADescendant(t *testing.T) {
	m := tinyMember(t)
	got, err := exported(t, m, func(data []byte) []byte {
		data[len(data)-1] ^= 0x80
		return data
	})
	if err != nil {
		t.Fatal(err)
	}
	if ancestors := got.Card().Ancestors; got.Name() != "tuned" || ancestors[len(ancestors)-1] != m.Identity() {
		t.Errorf("it is %s, and descends from %v", got.Name(), ancestors)
	}
}

func TestAnExportThatDoesNotFitIsRefused(t *testing.T) {
	m := tinyMember(t)
	replace := func(old, with string) func([]byte) []byte {
		return func(data []byte) []byte { return bytes.Replace(data, []byte(old), []byte(with), 1) }
	}
	for cause, edit := range map[string]func([]byte) []byte{
		"no whole safetensors file":  func(data []byte) []byte { return data[:len(data)-1] },
		"not finite":                 func(data []byte) []byte { return append(data[:len(data)-4], 0, 0, 0xc0, 0x7f) },
		"lacks a member's shape":     replace(`"frugal"`, `"format"`),
		"this release reads 1":       replace(`"frugal":"1"`, `"frugal":"2"`),
		"lacks the tensor head.rho":  replace(`"head.rho":`, `"head.tau":`),
		"is I32":                     replace(`"F32"`, `"I32"`),
		"the card in its metadata: ": replace(`\"gates\":[`, `\"gates\":{`),
	} {
		if _, err := exported(t, m, edit); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func FuzzSafetensors(f *testing.F) {
	var file bytes.Buffer
	if err := tinyMember(f).WriteSafetensors(&file); err != nil {
		f.Fatal(err)
	}
	f.Add(file.Bytes())
	path := filepath.Join(f.TempDir(), "a.safetensors")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := member.Kind.Load(path); err != nil && !strings.HasPrefix(err.Error(), path+": ") {
			t.Errorf("the file is not named: %v", err)
		}
	})
}
