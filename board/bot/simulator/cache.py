"""Where the simulator's compiled code is kept. Asking this does not load numba."""

import hashlib
from pathlib import Path

_HERE = Path(__file__).parent
_PATHS = *_HERE.glob("*.py"), *(_HERE.parents[1] / "games").rglob("*.py")
_TEXTS = (path.read_bytes() for path in sorted(_PATHS))
_SOURCE = hashlib.sha256(b"".join(text for text in _TEXTS if b"\n@compiled" in text or b"\nNumber =" in text))
CACHE = _HERE / "__pycache__" / _SOURCE.hexdigest()[:12]
"""It is named for all the source, since numba notices a change only in a kernel's own file."""


def is_compiled() -> bool:
    """Whether `prepare` has done its work."""
    return any(CACHE.glob("*/moving.appraise*.nbc"))
