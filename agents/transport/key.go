package transport

import (
	"cmp"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
)

// DefaultKeyVariable holds the key for OpenAI's own address, unless [Options] name another.
const DefaultKeyVariable = "OPENAI_API_KEY"

const (
	concealed = "[key]"
	// shortestKey spares placeholders such as "none", which local servers are given and which are also plain words.
	shortestKey = 9
)

func keyIn(variable string) string { return strings.TrimSpace(os.Getenv(variable)) }

// keyFor returns the key to send to an address.
func keyFor(address *url.URL, variable string) string {
	if address.Scheme == "https" && strings.EqualFold(address.Hostname(), "api.openai.com") && cmp.Or(address.Port(), "443") == "443" {
		variable = cmp.Or(variable, DefaultKeyVariable)
	}
	return keyIn(variable)
}

// environmentWithout returns the environment less some variables, and any copies of their keys.
func environmentWithout(variables []string) []string {
	return slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, value, _ := strings.Cut(setting, "=")
		return slices.ContainsFunc(variables, func(variable string) bool {
			key := keyIn(variable)
			return name == variable || len(key) >= shortestKey && strings.Contains(value, key)
		})
	})
}

const (
	// A sureName is only ever given to a secret. A likelyName also fits a setting, as in --stop-token.
	sureName   = `(?:api[_-]?key|secret(?:[_-]?key)?|passw(?:or)?d|passphrase)`
	likelyName = `(?:key|token|auth|authorization|credentials?|[_-]pass|[_-]pat|[_-]pwd)`
	// assigned follows a name, in a variable, flag, query, header or JSON object.
	assigned = `(?:\\?["']?\s*[=:]\s*|\s+)`
	value    = `(?:"([^"\\]+)"|'([^']+)'|\\?["']?([^\s"'\\;&|<>(){},]+))`
)

var (
	secretVariable = regexp.MustCompile(`(?i)(?:` + sureName + `|` + likelyName + `)(?:_?\d+)?$|api_?key|secret`)

	// keyPatterns find keys, as their last group that matched.
	keyPatterns = []struct {
		*regexp.Regexp
		shortest int
	}{
		{regexp.MustCompile(`(?i)\b(?:bearer|authorization: *(?:basic|token)) +([\w.~+/=-]+)`), 1},
		{regexp.MustCompile(`://[^\s/:@]*:([^\s/]+)@`), 1},
		{regexp.MustCompile(`://([^\s/:@]+)@`), shortestKey},
		{regexp.MustCompile(`(?:\s-u|--user)[ =]["']?[^\s:]+:([^\s"']+)`), shortestKey},
		{named(sureName), 1},
		{named(likelyName), shortestKey},
		// A name with more after it, or -k, counts if its value is no word and no number.
		{regexp.MustCompile(`(?i)(?:(?:^|[\s:_-])(?:` + sureName + `|key|token)(?:[_-][a-z]+)+=|\s-k[ =])["']?([a-z]+\d+[a-z][a-z\d]*|\d+[a-z]+\d[a-z\d]*|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:$|[\s"';])`), 12},
		// The prefixes of well-known services' keys, and a signed web token.
		{regexp.MustCompile(`(?:^|[^\w-]|\s-\w)((?:(?:sk|xai|pplx|nvapi|csk|glpat|xox[abp])-[\w-]{16,}|(?:sk|hf|gsk|r8|fw|gh[opsu]|github_pat)_[\w-]*[A-Za-z0-9]{20}[\w-]*|AIza[\w-]{30,}|AKIA[A-Z0-9]{16}|eyJ[\w-]+\.[\w-]+\.[\w-]+))`), 1},
	}
	longWord = regexp.MustCompile(`[\w./-]{24,}`)
	hexKey   = regexp.MustCompile(`^(?:[0-9a-f]{32}|[0-9a-f]{64})$`)
	// jumble is letters of both cases and digits in no order, as no name has them.
	jumble = regexp.MustCompile(`^[A-Za-z0-9]*(?:\d[A-Za-z]+[A-Za-z0-9]*){3}\d*$`)
)

// named finds what is given to a name. Only a flag takes it after a mere space.
func named(name string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:(?:^|\s)--?[\w-]*?` + name + assigned + `|` + name + `(?:_?\d+)?(?:=|\\?["']?\s*:\s*))` + value)
}

// secrets are keys, which servers and programs are known to echo.
type secrets []string

// secretsIn returns the keys that are written in a text, and those in the environment.
func secretsIn(text string, more ...string) secrets {
	found := secrets(more)
	add := func(key string, shortest int) {
		// A variable, a file or the next flag only says where a key is.
		_, err := os.Stat(key)
		if len(key) >= shortest && err != nil && !strings.ContainsAny(key[:1], "$`") && !strings.HasPrefix(key, "--") && !strings.HasPrefix(key, "~/") {
			found = append(found, key)
		}
	}
	for _, setting := range os.Environ() {
		if name, key, _ := strings.Cut(setting, "="); secretVariable.MatchString(name) {
			add(strings.TrimSpace(key), shortestKey)
		}
	}
	for _, pattern := range keyPatterns {
		for _, groups := range pattern.FindAllStringSubmatch(text, -1) {
			add(cmp.Or(groups[1:]...), pattern.shortest)
		}
	}
	for _, word := range longWord.FindAllString(text, -1) {
		if hexKey.MatchString(word) || jumble.MatchString(word) && word != strings.ToLower(word) {
			add(word, 1)
		}
	}
	// One key may hold another.
	slices.SortFunc(found, func(a, b string) int { return len(b) - len(a) })
	return slices.DeleteFunc(found, func(key string) bool { return key == "" })
}

// Public returns a source as it may be stored and shown, with "[key]" for each key in it.
func Public(source string) string { return secretsIn(source).scrub(source) }

// PublicArguments is [Public] for a command line. It also conceals the key in any variable that a flag such as --key-variable names.
func PublicArguments(arguments []string) (public []string) {
	var named secrets
	for i, argument := range arguments {
		if flag, variable, joined := strings.Cut(argument, "="); strings.HasSuffix(flag, "key-variable") {
			if !joined && i+1 < len(arguments) {
				variable = arguments[i+1]
			}
			if key := strings.TrimSpace(os.Getenv(variable)); key != "" {
				named = append(named, key)
			}
		}
	}
	for _, argument := range arguments {
		public = append(public, named.scrub(Public(argument)))
	}
	return public
}

// scrub takes the keys out of a command or an error. A short one counts only as a whole word.
func (s secrets) scrub(text string) string {
	text = s.scrubText(text)
	for _, key := range s {
		if len(key) < shortestKey && strings.Contains(text, key) {
			word := regexp.MustCompile(`(^|[\s=:"'])` + regexp.QuoteMeta(strings.ToValidUTF8(key, "")) + `($|[^\w./-]|\.(?:\s|$))`)
			text = word.ReplaceAllString(text, "${1}"+concealed+"${2}")
		}
	}
	return text
}

// scrubText is scrub for text that has a meaning to keep, and spares short keys.
func (s secrets) scrubText(text string) string {
	for _, key := range s {
		if len(key) >= shortestKey {
			text = strings.ReplaceAll(text, key, concealed)
		}
	}
	return text
}
