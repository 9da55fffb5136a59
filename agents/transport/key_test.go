package transport

import (
	"net/url"
	"strings"
	"testing"
)

func TestTheDefaultKeyGoesOnlyToOpenAI(t *testing.T) {
	t.Setenv(DefaultKeyVariable, testKey)
	// None of these is called.
	for base, sent := range map[string]bool{
		"https://api.openai.com/v1":          true,
		"https://API.openai.com:443/v1":      true,
		"http://api.openai.com/v1":           false,
		"https://api.openai.com:8443/v1":     false,
		"https://api.openai.com.example/v1":  false,
		"https://example.com/api.openai.com": false,
		"http://127.0.0.1:8080/v1":           false,
	} {
		address, err := url.Parse(base)
		if err != nil || (keyFor(address, "") == testKey) != sent || keyFor(address, DefaultKeyVariable) != testKey {
			t.Errorf("%s gets %q, %v", base, keyFor(address, ""), err)
		}
	}
}

func TestAKeyInASourceIsConcealed(t *testing.T) {
	t.Setenv("MY_SERVICE_TOKEN", "from-the-environment")
	for source, key := range map[string]string{
		"exec:TOKEN=% bot":                          "plain-and-long",
		"exec:env DB_PASSWORD='%' bot":              "two words",
		"exec:API_KEY=% bot":                        "short",
		"exec:bot --api-key %":                      "short",
		`exec:bot --hf-token="%" -v`:                "plain-and-long",
		"exec:bot -H 'Authorization: Bearer %'":     "plain.and.long",
		"exec:bot -H 'x-api-key: %'":                "plain-and-long",
		`exec:bot --config '{"api_key": "%"}'`:      "plain-and-long",
		"exec:bot https://me:%@example.com":         "short",
		"exec:bot 'https://example.com/?key=%&v=1'": "plain-and-long",
		"exec:bot %":                                "sk-made-up-0123456789abcdef",
		"exec:X=% bot":                              "4f7Qm2Xr9Lt6Bv3Nc8Zp1Hd5",
		"exec:bot -k %":                             "0123456789abcdef0123456789abcdef",
		"exec:bot -x %":                             "from-the-environment",
		"chat:https://example.com/%/v1":             "sk-made-up-0123456789abcdef",
	} {
		if got, want := Public(strings.ReplaceAll(source, "%", key)), strings.ReplaceAll(source, "%", concealed); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, source := range []string{
		"exec:TOKENIZERS_PARALLELISM=false bot --max-tokens 1000000000 --tokenizer some/long-name --key score --stop-token END",
		`exec:API_KEY=$OTHER bot --api-key "$(cat key)" --secret --fast --api-key-file /run/secrets/key`,
		"exec:python3 task-with-a-long-name-of-its-own.py --model Qwen2.5-Coder-32B-Instruct-Q8_0.gguf hf_player_with_a_long_name.py",
	} {
		if got := Public(source); got != source {
			t.Errorf("got %s", got)
		}
	}
}

func TestAKeyInTheFieldsIsNeitherEchoedNorPartOfThePlayer(t *testing.T) {
	identities := map[string]bool{}
	for _, key := range []string{"the-first-key", "the-second-key"} {
		endpoint, _ := serve(t, Options{Fields: `{"api_key":"` + key + `"}`}, answering(400, "bad "+key))
		_, err := endpoint.Call(t.Context(), Request{})
		wantError(t, err, "bad [key]")
		identities[endpoint.Identity()] = true
	}
	if len(identities) != 1 {
		t.Error("a new key makes another player")
	}
}

func TestAKeyUnderALongerNameIsNotStored(t *testing.T) {
	for command, want := range map[string]string{
		"OPENAI_KEY_PROD=abcd1234efgh play":                "OPENAI_KEY_PROD=[key] play",
		"DB_PWD=abcd1234efgh play":                         "DB_PWD=[key] play",
		"play -k 550e8400-e29b-41d4-a716-446655440000":     "play -k [key]",
		"TOKEN_MODE=conservative play -k 1000000000000000": "TOKEN_MODE=conservative play -k 1000000000000000",
	} {
		if got := Public("exec:" + command); got != "exec:"+want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzACommandIsStoredWithoutItsKey(f *testing.F) {
	f.Add(`python3 "my bot.py" --token=abc -u me:pw`, "| tee log")
	f.Fuzz(func(t *testing.T, before, after string) {
		const key = "sk-0123456789abcdefghij"
		command := before + " ; API_KEY=" + key + " " + after
		if public := Public(command); strings.Contains(public, key) {
			t.Errorf("%q is stored as %q", command, public)
		}
		for _, word := range words(command) {
			if len(word) > len(command) {
				t.Errorf("%q has the word %q", command, word)
			}
		}
	})
}
