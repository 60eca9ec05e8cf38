"""Write each chapter as a self-contained notebook, to hand out for Colab.

Its first cell carries the package. A student uploads the notebook and chooses "Run all". It needs
no install and no network.
"""

import argparse
import base64
import bz2
import json
import re
from pathlib import Path

from .. import envs
from ..files import write_file
from .files import chapters

# Colab shows a cell with a title and "cellView" as one line. JupyterLab obeys "source_hidden".
COLLAPSED = {"cellView": "form", "jupyter": {"source_hidden": True}}
CARRIER = """\
# @title Run this cell first. It unpacks the course's package as `rl`.
def unpack(packed):
    import base64, bz2, json, pathlib, sys, tempfile

    folder = tempfile.mkdtemp()  # real files, so that source and tracebacks can be shown
    for name, text in json.loads(bz2.decompress(base64.b85decode(packed))).items():
        pathlib.Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        pathlib.Path(folder, name).write_text(text, "utf-8")
    sys.path.insert(0, folder)


unpack("{packed}")
del unpack
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to write the notebooks")


def run(args: argparse.Namespace) -> int:
    copies = {args.folder / chapter.name: chapter for chapter in chapters()}
    for path in copies:
        if path.exists():
            raise ValueError(f"{path} is already there, so nothing was written. Use a new folder.")
    carrier = CARRIER.format(packed=packed_package())
    for path, chapter in copies.items():
        notebook = self_contained(json.loads(chapter.read_bytes()), carrier)
        write_file(path, json.dumps(notebook, indent=1).encode() + b"\n")
    print(f'Wrote {len(copies)} notebooks to {args.folder}. Upload one to Colab and "Run all".')
    return 0


def packed_package() -> str:
    """The package's code as one line of text. The chapters are left out."""
    # In a clone, envs/ stands beside the rest of the package and not inside it.
    folders = {"rlbyhand": Path(__file__).parents[1], "rlbyhand/envs": Path(envs.__file__).parent}
    files = {
        f"{package}/{path.relative_to(folder).as_posix()}": path.read_text("utf-8")
        for package, folder in folders.items()
        for path in folder.rglob("*")
        if path.suffix in (".py", ".js") and not path.is_relative_to(folder / "notebooks")
    }
    return base64.b85encode(bz2.compress(json.dumps(files, sort_keys=True).encode())).decode()


def self_contained(notebook: dict, carrier: str) -> dict:
    """Make a chapter's first code cell carry the package, and move that cell to the top."""
    cells = notebook["cells"]
    for cell in cells:
        if cell["cell_type"] == "markdown":  # on Colab, one notebook cannot link to another file
            link = r"\[([^][]+)\]\((\w+\.ipynb)(#[^)]*)?\)"
            cell["source"] = re.sub(link, r"\1 (the notebook `\2`)", "".join(cell["source"]))
    first = next((cell for cell in cells if cell["cell_type"] == "code"), None)
    if first:  # the glossary has no code
        cells.remove(first)
        source, metadata = carrier + "".join(first["source"]), first["metadata"] | COLLAPSED
        cells.insert(0, first | {"source": source, "metadata": metadata})
    return notebook
