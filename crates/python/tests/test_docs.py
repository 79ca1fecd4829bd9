"""The examples in the manual and in docstrings are true."""

import doctest
import importlib
import pkgutil
import re

import pytest
from cases import ROOT

import polycover


@pytest.mark.parametrize("name", ["python.md", "tables.md", "cards.md", "taking-apart.md"])
def test_the_manual(name: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs" / name).read_text(encoding="utf-8")
    # A blank line in place of each fence ends the output that is expected.
    text = re.sub(r"^```.*$", "", page, flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 0
    assert result.failed == 0


def test_docstrings() -> None:
    names = [module.name for module in pkgutil.walk_packages(polycover.__path__, "polycover.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["polycover", *names]]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
