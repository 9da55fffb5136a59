package replytext

import (
	"strings"
	"testing"
)

func FuzzReasoningIsNeverSpoken(f *testing.F) {
	f.Add("<think>a</think>", "[accept]")
	f.Add("[THINK]", "<Thinking >a")
	f.Add("<seed:think>", "<answer>a</answer><|im_end|>```thinking\nb```◁think▷")
	f.Add("", "Here is my thought process: a Here is my response: <s>b</s>")
	f.Fuzz(func(t *testing.T, reasoning, rest string) {
		spoken := StripReasoning(rest)
		if got := StripReasoning(reasoning + "</think>" + rest); got != spoken && !strings.Contains(reasoning+rest, "<|") {
			t.Errorf("got %q after reasoning, and %q without", got, spoken)
		}
		if strings.Contains(spoken, "<think>") || strings.Contains(spoken, "</think>") {
			t.Errorf("a tag is left in %q", spoken)
		}
	})
}

func TestEachKindOfReasoningIsTakenOff(t *testing.T) {
	const analysis = "<|channel|>analysis<|message|>private"
	for _, text := range []string{
		analysis + "<|end|><|start|>assistant<|channel|>final<|message|>said<|return|>",
		analysis + "<|end|><|start|>assistant<|channel|>commentary<|message|>private<|end|>said",
		"private<|end|><|start|>assistant<|channel|>final<|message|>said",
		"<|channel|>final<|message|>said<|end|><|start|>assistant" + analysis,
		"said" + analysis,
		"analysisprivateassistantfinalsaid",
		"<seed:think>private</seed:think>said<seed:eos>", "private</seed:think>said", "said<seed:think>private",
		"<|channel>thought\nprivate<channel|>said<turn|>", "said<|channel>thought private",
		"◁think▷private◁/think▷said", "said◁think▷private",
		"<|START_THINKING|>private<|END_THINKING|><|START_RESPONSE|>said<|END_RESPONSE|>", "said<|START_THINKING|>private",
		"<|begin_of_thought|>private<|end_of_thought|><|begin_of_solution|>said<|end_of_solution|>",
		"<scratchpad>private</scratchpad><answer>said</answer>", `said<thinking mode="deep">private`,
		"```thinking\nprivate\n```\nsaid", "Here is my thought process: private Here is my response: said",
		"[THINK]private[/THINK]said</s>", "said<|im_end|>", "said<｜end▁of▁sentence｜>",
		"said[|endofturn|]", "said<end_of_utterance>", "said[e~[", "said<SPECIAL_12>", "<s>said</s><pad>", "[ANSWER]said[/ANSWER]",
		"<|start_header_id|>assistant<|end_header_id|>said<|eot_id|>", `<solution lang="en">said</solution>`, "<final answer>said</final answer>",
	} {
		if got := StripReasoning(text); got != "said" {
			t.Errorf("%q is read as %q", text, got)
		}
	}
	const plain = "[message] My analysis: I think 3 < 4, and <b> is final."
	if got := StripReasoning(plain); got != plain || StripReasoning(analysis) != "" {
		t.Errorf("got %q and %q", got, StripReasoning(analysis))
	}
}

func TestWrappingIsTakenOffAndAllElseKept(t *testing.T) {
	for text, want := range map[string]string{
		"```rust\n[accept]\n```": "[accept]", "~~~python3\r\n0123\r\n~~~": "0123", "```any-label 0123```": "0123", "````\n0123\n````": "0123",
		"```accept\n```": "accept", "```propose\n0123```": "propose 0123", "```\n0123\n```\nOr\n4567": "0123 Or 4567", "```r0p1\nr1p0```": "r0p1 r1p0",
		`\[ \boxed{\text{[accept]}} \]`: "[accept]", `So: $\boxed{0123}$`: "So: 0123", "`[reject]`": "[reject]",
		`\boxed{0123} or \boxed{4567}`: "0123 or 4567", "[message] $5 or {$6}": "[message] $5 or {$6}",
	} {
		if got := strings.Join(strings.Fields(Unwrap(text)), " "); got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
}

func FuzzUnwrapKeepsEveryRecord(f *testing.F) {
	f.Add("```text\n", "\n``` $\\boxed{", "}$")
	f.Add("<pre><code>", "</code></pre>~~~json title=\"a\"\n\\[\\text{{", "}}\\]")
	f.Fuzz(func(t *testing.T, before, between, after string) {
		text := before + " 01234567 " + between + " 76543210 " + after
		if got := Unwrap(text); !strings.Contains(got, "01234567") || !strings.Contains(got, "76543210") {
			t.Errorf("%q is read as %q", text, got)
		}
	})
}
