"""The TOML files that ship in a game's folder, such as its ready-made characters."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def shipped(path: Path) -> dict[str, Any]:
    """Read once and shared, so a caller must not change it."""
    return tomllib.loads(path.read_text(encoding="utf-8"))
