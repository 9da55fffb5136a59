//go:build unix

package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// serveBodies starts an endpoint that answers each request's body, one at a time, and returns the command that plays it.
func serveBodies(t *testing.T, answer func(body string) (status int, reply string)) []string {
	var mu sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mu.Lock()
		defer mu.Unlock()
		status, reply := answer(string(body))
		w.WriteHeader(status)
		fmt.Fprint(w, reply)
	}))
	t.Cleanup(server.Close)
	return []string{"eval", "--player", "chat:" + server.URL, "--model", "m", "--out", "e", "--retries", "0"}
}

func completionOf(text, more string) string {
	content, _ := json.Marshal(text)
	return `{"choices":[{"finish_reason":"stop","message":{"content":` + string(content) + `}}]` + more + `}`
}

func TestAResumedRunGetsPastRequestsThatAlwaysFail(t *testing.T) {
	for _, c := range []struct {
		name           string
		status, failed int
		flags          []string
	}{{"refused", 400, 12, nil}, {"crashing", 500, 20, nil}, {"capped", 500, 6, []string{"--max-calls", "8"}}} {
		t.Run(c.name, func(t *testing.T) {
			dir, failing := t.TempDir(), map[string]bool{}
			command := serveBodies(t, func(body string) (int, string) {
				if failing[body] || len(failing) < c.failed {
					failing[body] = true
					return c.status, `{"error":"not this one"}`
				}
				return 200, completionOf("01234567", "")
			})
			const rest = 10
			command = append(append(command, "--arms", "S-local", "--count", fmt.Sprint(c.failed+rest), "--in-flight", "1", "--json"), c.flags...)
			launch(t, dir, command...).exit(1)
			if arm := resultIn(t, launch(t, dir, command...).exit(1)).Arms["S-local"]; arm.Episodes != rest || arm.Failed != c.failed {
				t.Errorf("%d episodes were played, and %d failed", arm.Episodes, arm.Failed)
			}
			launch(t, dir, "verify", "e").exit(0)
		})
	}
}

func TestARequestGoesWithoutWhatTheServerRefuses(t *testing.T) {
	for _, c := range []struct {
		name, part string
		status     int
		refusal    string
	}{
		{"seed", `"seed":`, 400, `[{"error":{"code":400,"message":"Invalid JSON payload received. Unknown name \"seed\": Cannot find field."}}]`},
		{"seed", `"seed":`, 422, `{"detail":[{"type":"extra_forbidden","loc":["body","seed"],"msg":"Extra inputs are not permitted"}]}`},
		{"system role", `"role":"system"`, 500, `{"error":{"message":"System role not supported"}}`},
		{"system role", `"role":"system"`, 400, `{"error":{"message":"Conversation roles must alternate user/assistant/user/assistant/..."}}`},
		{"system role", `"role":"system"`, 400, `{"error":{"message":"Developer instruction is not enabled for models/gemma-3-1b-it"}}`},
		{"system role", `"role":"system"`, 400, `{"error":{"message":"Unsupported value: 'messages[0].role' does not support 'system' with this model."}}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir, refusals := t.TempDir(), 0
			command := append(serveBodies(t, func(body string) (int, string) {
				switch {
				case strings.Contains(body, c.part):
					refusals++
					return c.status, c.refusal
				case !strings.Contains(body, "You and a partner") || !strings.Contains(body, "Your view") || !strings.Contains(body, `"stream":false`):
					t.Errorf("more than the %s is missing from %s", c.name, body)
				}
				return 200, completionOf("01234567", "")
			}), "--arms", "S-local", "--count", "3", "--in-flight", "1", "--request-fields", `{"temperature":0.1}`)
			for range 2 {
				want := `chat:m was asked with the fields {"temperature":0.1}, and otherwise its server's defaults; the server takes no ` + c.name + "\n"
				if output := launch(t, dir, command...).exit(0); !strings.Contains(output, want) || refusals != 1 {
					t.Errorf("after %d refusals, got %s", refusals, output)
				}
			}
		})
	}
}

func TestAResultSaysWhatWasLeftToTheServer(t *testing.T) {
	for _, game := range []string{"frugal", "dialop"} {
		dir := t.TempDir()
		command := append(serveBodies(t, func(string) (int, string) { return 200, completionOf("```md\n[message] Hello\n```", "") }), "--count", "1", "--rules", game)
		if output := launch(t, dir, command...).exit(0); !strings.Contains(output, "no temperature") || !strings.Contains(output, " unknown ") {
			t.Errorf("got %s", output)
		}
		if lines := launch(t, dir, "export", "e").exit(0); game == "dialop" && !strings.Contains(lines, `"text":"Hello"`) {
			t.Errorf("the fence was passed on: %.1000s", lines)
		}
		launch(t, dir, "verify", "e").exit(0)
	}
}

func TestAPromptThatWasCutIsNeverScored(t *testing.T) {
	for counts, status := range map[string]int{
		`,"system_fingerprint":"fp_ollama","usage":{"prompt_tokens":300,"completion_tokens":9}`:  1,
		`,"usage":{"prompt_tokens":258,"completion_tokens":9}`:                                   1,
		`,"system_fingerprint":"fp_ollama","usage":{"prompt_tokens":1024,"completion_tokens":9}`: 0,
		`,"usage":{"prompt_tokens":300,"completion_tokens":9}`:                                   0,
	} {
		command := serveBodies(t, func(string) (int, string) { return 200, completionOf("01234567", counts) })
		if arm := resultIn(t, launch(t, t.TempDir(), append(command, "--arms", "S-local", "--count", "1", "--json")...).exit(status)).Arms["S-local"]; arm.Failed != status {
			t.Errorf("%s: %+v", counts, arm)
		}
	}
}
