from tests.gpu.fixtures import cuda, hip, libraries, standin

__all__ = ["cuda", "hip", "libraries", "standin"]
