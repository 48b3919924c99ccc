"""Gathers the licence of everything that is in the `footlights` binary, for `scripts/release`.

It takes every licence and notice that a package carries, at any depth, since that of a crate's C library, font or
speech data is not the one that its manifest declares.
"""

import json
import re
import shutil
import subprocess
import tempfile
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TEXTS = ROOT / "scripts/licences"
# For packages that name a licence and leave its text out. The first that a package offers is used.
STANDARD = {
    "Apache-2.0": ROOT / "LICENSE-APACHE",
    **{name: TEXTS / f"{name}.txt" for name in ["MIT", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0"]},
}
NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
CODE = {".c", ".cpp", ".h", ".js", ".json", ".map", ".mjs", ".py", ".rs", ".sh", ".toml", ".ts"}
NOT_BUILT = {"benches", "examples", "node_modules", "test", "tests"}


class Refusal(Exception):
    """Why no archive can be made."""


@dataclass
class Work:
    name: str
    licence: str
    source: str = ""
    texts: dict[str, str] = field(default_factory=dict)
    """By the name of the file that each is from."""


def notices(target: str) -> str:
    """The whole document, for a build for `target`. A text that several works share is printed once."""
    sections = {"Crates": crates(target), "The studio's page": page_packages(), "The comic's typefaces": typefaces()}
    numbers: dict[str, int] = {}
    index, texts = [read(TEXTS / "preface.txt")], [heading("Texts")]
    for title, works in sections.items():
        index.append(heading(title))
        for work in works:
            lines = [f"{work.name} ({work.licence}) {work.source}".rstrip()]
            for file, text in work.texts.items():
                words = " ".join(text.split())
                if words not in numbers:
                    numbers[words] = len(numbers) + 1
                    texts.append(f"-------- text {numbers[words]} --------\n\n{text}")
                lines.append(f"    {file}: text {numbers[words]}")
            index.append("\n".join(lines))
    return "\n\n".join(index + texts) + "\n"


def crates(target: str) -> Iterator[Work]:
    # Unlike the metadata, the tree leaves out what only tests and unused features need.
    tree = run("cargo", "tree", "--locked", "-pfootlights-cli", "-enormal", "--prefix=none", f"--target={target}")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(run("cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={target}"))
    for crate in metadata["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in used:
            work = Work(f"{crate['name']} {crate['version']}", crate["license"] or "its own", crate["repository"] or "")
            yield with_texts(work, Path(crate["manifest_path"]).parent, crate["authors"])


def page_packages() -> Iterator[Work]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file in ["package.json", "package-lock.json"]:
            shutil.copy(ROOT / "crates/studio/web" / file, folder)
        run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", at=folder)
        # Vite makes the page, and is not in it.
        run("npm", "pkg", "delete", "dependencies.vite", at=folder)
        packages = json.loads(run("npm", "query", ":root .prod:not(:extraneous)", at=folder))
        for package in sorted(packages, key=lambda it: it["name"]):
            work = Work(f"{package['name']} {package['version']}", package["license"])
            yield with_texts(work, folder / package["location"], [])


def typefaces() -> Iterator[Work]:
    folder = ROOT / "crates/page/fonts"
    for family in sorted({font.name.split("-")[0] for font in folder.glob("*.ttf")}):
        yield Work(family, "OFL-1.1", texts={f"{family}-OFL.txt": read(folder / f"{family}-OFL.txt")})


def with_texts(work: Work, folder: Path, authors: list[str]) -> Work:
    files = sorted(
        file.relative_to(folder) for file in folder.rglob("*") if NOTICE.search(file.name) and file.is_file()
    )
    files = [file for file in files if file.suffix not in CODE and NOT_BUILT.isdisjoint(file.parts)]
    work.texts = {file.as_posix(): read(folder / file) for file in files}
    if all(len(file.parts) > 1 for file in files):
        choices = re.split(" OR |/", work.licence)
        licence = next((name for name in STANDARD if name in choices), None)
        if licence is None:
            raise Refusal(f"{work.name} has no text for its licence, {work.licence}: add one to scripts/notices.py")
        holders = ", ".join(author.split(" <")[0] for author in authors) or "its authors"
        work.texts[f"by {holders}, with no file of its own, under the standard {licence}"] = read(STANDARD[licence])
    return work


def heading(title: str) -> str:
    return f"\n{title}\n{'=' * len(title)}"


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace").strip("\n")


def run(program: str | Path, *arguments: str | Path, at: Path = ROOT) -> str:
    """Gives the standard output of a command that must succeed."""
    # On Windows, npm is found only by its whole name.
    found = shutil.which(str(program))
    if found is None:
        raise Refusal(f"cannot run {program}")
    done = subprocess.run([found, *arguments], cwd=at, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise Refusal(f"{Path(program).name} {arguments[0]} failed:\n{textwrap.indent(done.stderr.strip(), '  ')}")
    return done.stdout
