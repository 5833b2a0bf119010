"""Regenerate the model files: `python -m models`."""

from pathlib import Path

from models.catalogue import generate


def main() -> None:
    """Write every generated file into this folder."""
    for name, content in generate():
        path = Path(__file__).parent / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        print(f"{name:32}{len(content) / 1024:6.0f} KB")


if __name__ == "__main__":
    main()
