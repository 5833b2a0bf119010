from tests.cli.conftest import pack  # noqa: F401
