"""The examples in the docs that need PyTorch. They download two models from Hugging Face."""

import runpy
from pathlib import Path

import pytest

DOCS = runpy.run_path(Path(__file__).parents[1] / "unit" / "test_docs.py")


@pytest.mark.parametrize("page", ["README.md", "docs/pytorch.md"])
def test_examples(page, tmp_path):
    DOCS["run_examples"](DOCS["ROOT"] / page, tmp_path, with_torch=True)
