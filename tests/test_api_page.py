"""Every Python example on the API page runs, in order, and gives the result shown."""

import doctest
import re
from pathlib import Path

from sheets.library import Library

PAGE = Path(__file__).parent.parent / "docs/api.md"
BLOCK = re.compile(r"^```(?:pycon|python|py)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def examples(text):
    for block in BLOCK.finditer(text):
        found = doctest.DocTestParser().get_examples(block[1])
        assert found, f"Write this as a >>> session, so that it is run:\n{block[1]}"
        for example in found:
            example.lineno += text.count("\n", 0, block.start(1))
            yield example


def test_the_examples_give_the_results_shown():
    text = PAGE.read_text(encoding="utf-8")
    found = list(examples(text))
    assert len(found) == len(re.findall(r"^\s*>>> ", text, re.MULTILINE)) > 0
    page = doctest.DocTest(found, {}, PAGE.name, str(PAGE), 0, text)
    runner = doctest.DocTestRunner(
        verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    )
    report = []
    results = runner.run(page, out=report.append, clear_globs=False)
    for value in page.globs.values():
        if isinstance(value, Library):
            value.close()
    assert not results.failed, "".join(report)
