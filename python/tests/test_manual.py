import re

from conftest import ROOT


def test_the_manuals_code_runs() -> None:
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    blocks = list(re.finditer(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
    assert blocks
    names: dict[str, object] = {}
    for block in blocks:
        # Blank lines make a traceback name the page's own.
        exec(compile("\n" * page.count("\n", 0, block.start(1)) + block[1], ROOT / "docs/python.md", "exec"), names)
