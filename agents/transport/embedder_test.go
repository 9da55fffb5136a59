package transport

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

func TestEmbeddingsComeInTheOrderOfTheirTextsAfterARetry(t *testing.T) {
	t.Setenv("EMBEDDINGS_KEY", "a-made-up-key")
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var asked struct{ Input []string }
		if json.NewDecoder(r.Body).Decode(&asked) != nil || r.URL.Path != "/v1/embeddings" || r.Header.Get("Authorization") != "Bearer a-made-up-key" || calls.Add(1) == 1 {
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		var items []string
		for i, text := range slices.Backward(asked.Input) {
			items = append(items, fmt.Sprintf(`{"index":%d,"embedding":[%s]}`, i, text))
		}
		fmt.Fprintf(w, `{"data":[%s]}`, strings.Join(items, ","))
	}))
	defer server.Close()
	embedder, err := OpenEmbedder(server.URL+"/v1", Options{Model: "m", KeyVariable: "EMBEDDINGS_KEY", Retries: 1, InFlight: 2})
	if err != nil {
		t.Fatal(err)
	}
	texts := make([]string, 2*embeddingBatch+1)
	for i := range texts {
		texts[i] = strconv.Itoa(i)
	}
	vectors, err := embedder.Vectors(t.Context(), texts)
	if err != nil || !slices.EqualFunc(vectors, texts, func(v []float32, text string) bool { return fmt.Sprint(v[0]) == text }) {
		t.Errorf("%v: %v", vectors, err)
	}
}

func TestABadAnswerGivesNoEmbeddings(t *testing.T) {
	t.Setenv("EMBEDDINGS_KEY", "a-made-up-key")
	for body, want := range map[string]string{
		`{"error":"bad key a-made-up-key"}`:                                  "bad key [key]",
		`{"data":[{"embedding":[1]}]}`:                                       "for each of 2 texts",
		`{"data":[{"index":0,"embedding":[1]},{"index":0,"embedding":[1]}]}`: "for each of 2 texts",
		`{"data":[{"embedding":[1]},{"embedding":[1,2]}]}`:                   "different widths",
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }))
		embedder, err := OpenEmbedder(server.URL, Options{Model: "m", KeyVariable: "EMBEDDINGS_KEY"})
		if err == nil {
			_, err = embedder.Vectors(t.Context(), []string{"a", "b"})
		}
		if server.Close(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", body, err, want)
		}
	}
}
