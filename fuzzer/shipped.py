"""The version, and the data folders of nanfuzz: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

VERSION = "0.1.0"
_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

CORPUS = _ROOT / "corpus"
KERNELS = _ROOT / "kernels"
REPRODUCERS = _ROOT / "reproducers"
