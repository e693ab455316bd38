"""The names that mlir-opt 22 knows, to tell what pyopt lacks from what is misspelt."""

from pathlib import Path
from typing import Literal


def upstream_has(sort: Literal["passes", "transform-ops"], name: str) -> bool:
    return name in Path(__file__).with_name(f"{sort}.txt").read_text().split()
