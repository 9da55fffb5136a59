package embedding

import (
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/transport"
)

func open(t *testing.T, source string) *Static {
	t.Helper()
	encoder, err := Open(t.Context(), source, transport.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return encoder.(*Static)
}

// Hugging Face's tokenizers wrote both files, and gives these tokens but for the unknown one.
func TestTokensAreThoseOfTheLibrary(t *testing.T) {
	for model, want := range map[string][][]int{
		"tiny":      {{3, 10, 13}, {7, 12}, nil, {6, 11}},
		"clustered": {{2, 3, 6, 7}, {1}, {5, 6}, {1, 3}},
	} {
		for i, text := range []string{"Dogs!", "CAFÉ.", "cars☃", "paying"} {
			if got := open(t, "testdata/"+model).tokenizer.encode(text); !slices.Equal(got, want[i]) {
				t.Errorf("%s cuts %q into %v, want %v", model, text, got, want[i])
			}
		}
	}
}

func TestAVectorFollowsTheMappingAndWeightsAndSurvivesSaving(t *testing.T) {
	path := filepath.Join(t.TempDir(), "matrix")
	if err := open(t, "testdata/clustered").Save(path); err != nil {
		t.Fatal(err)
	}
	s, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	vectors, _ := s.Embed(t.Context(), []string{"dog car", "☃"})
	// "▁do" and "g" weigh 1 and 2 on (1, 0), and "▁car" 8 on (0, -0.5).
	if !slices.EqualFunc(vectors.Data, []float64{0.6, -0.8, 0, 0}, func(got float32, want float64) bool { return math.Abs(float64(got)-want) < 1e-5 }) {
		t.Errorf("got %v", vectors.Data)
	}
}

func TestAHubGivesWhatAFolderDoes(t *testing.T) {
	hub := httptest.NewServer(http.StripPrefix("/owner/tiny/resolve/main", http.FileServer(http.Dir("testdata/tiny"))))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	if got, want := open(t, "hub:owner/tiny"), open(t, "testdata/tiny"); got.Identity() != want.Identity() || !reflect.DeepEqual(got.matrix.Vectors, want.matrix.Vectors) {
		t.Error("the two differ")
	}
	for source, want := range map[string]string{"hub:owner/other": "404", "hub:../x": "name the hub's model", "absent": "name a Model2Vec folder"} {
		if _, err := Open(t.Context(), source, transport.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", source, err, want)
		}
	}
}

func TestABadModelIsRefusedWithItsCause(t *testing.T) {
	for _, test := range []struct{ file, old, replacement, want string }{
		{"tokenizer.json", `"WordPiece"`, `"BPE"`, "reads WordPiece and Unigram"},
		{"tokenizer.json", `"BertPreTokenizer"`, `"ByteLevel"`, `a step "ByteLevel"`},
		{"tokenizer.json", `"car":1`, `"car":99`, "not numbered"},
		{"tokenizer.json", `"car":1`, `"car":1,"bus":14`, "14 rows for 15 tokens"},
		{"tokenizer.json", `{`, `<`, "not a tokenizer"},
		{"model.safetensors", `embeddings`, `encoder.00`, "not a static model"},
		{"model.safetensors", "\x00\x00\x80\x3f", "", "not a whole safetensors file"},
		{"model.safetensors", "\x00\x00\x80\x3f", "\x00\x00\xc0\x7f", "not finite"},
	} {
		dir := t.TempDir()
		data, _ := os.ReadFile("testdata/tiny/" + test.file)
		if os.CopyFS(dir, os.DirFS("testdata/tiny")) != nil || os.WriteFile(filepath.Join(dir, test.file), []byte(strings.Replace(string(data), test.old, test.replacement, 1)), 0o666) != nil {
			t.Fatal("cannot copy the model")
		}
		if _, err := Open(t.Context(), dir, transport.Options{}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q gives %v, want %s", test.replacement, err, test.want)
		}
	}
}
