"""Finding the chapters, and writing files without ever replacing one."""

from pathlib import Path


def chapters() -> list[Path]:
    from .. import notebooks  # imported late: a Colab copy of the package has no chapters

    return sorted(Path(notebooks.__file__).parent.glob("*.ipynb"))


def write_new(path: Path, content: bytes) -> None:
    """Write a file and any folders above it. Raise FileExistsError if the file is there."""
    if path.parent.is_file():
        raise ValueError(f"{path.parent} is a file, not a folder. Choose another name.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(content)
