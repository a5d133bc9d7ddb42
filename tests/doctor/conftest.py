from tests.cli.conftest import fuzz
from tests.gpu.fixtures import cuda, hip, libraries, standin

__all__ = ["cuda", "fuzz", "hip", "libraries", "standin"]
