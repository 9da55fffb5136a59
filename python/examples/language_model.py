"""An instruction-tuned model takes a seat, and answers a batch of calls at a time. It needs torch and transformers.

python python/examples/language_model.py --count 8
"""

import argparse
from typing import Any

from transformers import AutoModelForCausalLM, AutoTokenizer

import frugal


def seat(name: str, batch: int) -> frugal.Player:
    tokenizer = AutoTokenizer.from_pretrained(name, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(name, dtype="float32")

    def answer(requests: list[dict[str, Any]]) -> list[frugal.Reply]:
        chats = [request["messages"] for request in requests]
        read = tokenizer.apply_chat_template(
            chats, add_generation_prompt=True, padding=True, return_dict=True, return_tensors="pt"
        )
        written = model.generate(**read, max_new_tokens=32, do_sample=False)[:, read["input_ids"].shape[1] :]
        return [
            frugal.Reply(
                tokenizer.decode(tokens, skip_special_tokens=True),
                tokens_read=int(prompt.sum()),
                tokens_written=int((tokens != tokenizer.pad_token_id).sum()),
            )
            for prompt, tokens in zip(read["attention_mask"], written, strict=True)
        ]

    return frugal.Player(answer, batch=batch, request=True, name=name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--partner", default="builtin:frozen")
    parser.add_argument("--count", type=int, default=8)
    parser.add_argument("--batch", type=int, default=8)
    options = parser.parse_args()
    player = seat(options.model, options.batch)
    result = frugal.evaluate(player, partner=options.partner, count=options.count, arms=["T-dialogue"])
    print(result)
    own = result.turns[result.turns["seat"] == 0]
    print(f"{own['legal'].sum()} of the model's {len(own)} records were legal")
    print(result.episodes.groupby("opener")["score"].mean())


if __name__ == "__main__":
    main()
