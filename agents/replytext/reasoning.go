package replytext

import (
	"regexp"
	"strings"
)

var (
	// Many chat templates write the opening tag themselves, so none is required.
	throughLastClosingTag = regexp.MustCompile(`(?is)^.*(</(think|thinking|thought|reasoning)\s*>|\[/think\])`)
	fromOpeningTag        = regexp.MustCompile(`(?is)(<(think|thinking|thought|reasoning)\s*>|\[think\]).*`)
)

// StripThinkTags returns what follows the last closing tag, such as </think>, up to any
// opening tag that was never closed. Stored games rest on it, so it must not change.
func StripThinkTags(text string) string {
	text = throughLastClosingTag.ReplaceAllLiteralString(text, "")
	return strings.TrimSpace(fromOpeningTag.ReplaceAllLiteralString(text, ""))
}

const (
	// thought is a tag's name, with any maker's prefix or suffix, as in seed:think.
	thought   = `(?:\w+[:_-])*(?:think(?:ing)?|thoughts?|reason(?:ing)?|analysis|scratch_?pad|reflection|monologue|cot)(?:[:_-]\w+)*`
	answerTag = `(?:\w+:)?(?:final[_ -]?)?(?:answer|response|output|final|record|solution|result|reply|action|move)`
	bar       = `[|｜]`
)

var (
	throughThought = regexp.MustCompile(`(?is)^.*(?:<` + bar + `?/` + thought + `\s*` + bar + `?>|\[/` + thought + `\]|◁/` + thought + `▷|` +
		`<` + bar + `(?:end[_▁](?:of[_▁])?` + thought + `|` + thought + `_end|inner_suffix)` + bar + `>|<channel\|>|` +
		`\[begin final response\]|<\|content\|>)`)
	fromThought = regexp.MustCompile(`(?is)(?:<` + bar + `?(?:(?:begin|start)▁(?:of▁)?)?` + thought + `(?:\s+\w+=[^<>]*)?\s*` + bar + `?>|\[think(?:ing)?\]|◁` + thought + `▷|` +
		`<\|inner_prefix\|>|<\|channel>).*`)
	// These mark reasoning only at the start of a reply, or have an end that marks nothing alone.
	leadingThought = regexp.MustCompile(`(?s)^\s*(?:analysis.*assistantfinal|analysis[A-Z].*|Here is my thought process:(?:.*Here is my response:|.*)|` +
		`Here are my reasoning steps:.*|Thinking\.\.\.\n.*\.\.\.done thinking\.)`)
	thoughtBlock = regexp.MustCompile("(?is)```" + thought + `\s.*?(?:` + "```" + `|$)|<details[^>]*type="reasoning".*?(?:</details>|$)`)

	channelStart = regexp.MustCompile(`(?:<\|start\|>[^<]*)?<\|channel\|>`)
	finalChannel = regexp.MustCompile(`(?s)^\s*final\b(?:.*?<\|message\|>)?(.*)`)
	channelEnd   = regexp.MustCompile(`(?s)<\|end\|>(.*)`)

	// wrapping is a token that ends a turn, or a tag round an answer.
	wrapping = regexp.MustCompile(`(?i)(?:<\|(?:im_)?start\|>|<\|start_header_id\|>|<start_of_turn>)\s*(?:assistant|model)\b|[<[]` + bar + `/?[\w▁:.-]+` + bar + `[>\]]|` +
		`</?s>|<(?:(?:\w+[:_])?(?:eos|eot|eom|eod|eop|bos)|pad|end_of_\w+|turn\||extra_id_\d+|special_\d+|/assistant)>|\[(?:eos|eot)\]|\[e~\[|` +
		`</?` + answerTag + `(?:\s+\w+=[^<>]*)?\s*>|\[/?` + answerTag + `\]|\[end final response\]`)
)

// StripReasoning returns a reply without its reasoning, closed or not, in any of the ways
// that models mark it, and without the tokens and tags that wrap an answer.
func StripReasoning(text string) string {
	text = afterReasoning(text)
	for _, private := range []*regexp.Regexp{thoughtBlock, leadingThought, fromThought} {
		text = private.ReplaceAllLiteralString(text, "")
	}
	return StripThinkTags(wrapping.ReplaceAllLiteralString(text, "\n"))
}

// StripClosedReasoning is [StripReasoning] for a game whose move may look like an opening
// tag, such as [think]. What it returns may still be reasoning, and must be kept private.
func StripClosedReasoning(text string) string {
	return wrapping.ReplaceAllLiteralString(afterReasoning(text), "\n")
}

func afterReasoning(text string) string {
	return throughThought.ReplaceAllLiteralString(finalChannels(text), "")
}

// finalChannels keeps what a reply in the harmony format addresses to its reader.
func finalChannels(text string) string {
	parts := channelStart.Split(text, -1)
	if len(parts) == 1 {
		// The template may have opened the first channel.
		if _, after, found := strings.Cut(text, "<|message|>"); found && strings.HasPrefix(strings.TrimSpace(text), "analysis") {
			return afterChannel(after)
		}
		return text
	}
	var finals []string
	for _, part := range parts[1:] {
		if final := finalChannel.FindStringSubmatch(part); final != nil {
			finals = append(finals, final[1])
		}
	}
	if finals != nil {
		return strings.Join(finals, "\n")
	}
	if channelEnd.MatchString(parts[0]) {
		parts[0] = "" // a channel that the template opened
	}
	return parts[0] + afterChannel(parts[len(parts)-1])
}

func afterChannel(text string) string {
	if after := channelEnd.FindStringSubmatch(text); after != nil {
		return after[1]
	}
	return ""
}
