from tests.resources.server import server  # noqa: F401
