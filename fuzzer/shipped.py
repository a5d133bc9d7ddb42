"""The data folders that come with nanfuzz: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

CORPUS = _ROOT / "corpus"
KERNELS = _ROOT / "kernels"
REPRODUCERS = _ROOT / "reproducers"
