import pytest


@pytest.fixture
def pack(tmp_path):
    """Write a pack of this text under a path that is not ASCII."""

    def write(text):
        file = tmp_path / "Zoë 戦" / "pack.yaml"
        file.parent.mkdir(exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return file

    return write
