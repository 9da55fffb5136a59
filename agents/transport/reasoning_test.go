package transport

import (
	"strings"
	"testing"
)

func FuzzReasoningIsNeverSpoken(f *testing.F) {
	f.Add("<think>a</think>", "[accept]")
	f.Add("[THINK]", "<Thinking >a")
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
