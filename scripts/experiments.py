#!/usr/bin/env python3
"""Repeats the four experiments of Michal Bída's thesis on the example dramas, and prints a table for each.

    cargo build --release && scripts/experiments.py

Each figure is a precision, as the mean of 100 starts. docs/exploring.md says how these differ from his.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Laboratory:
    program: Path
    folder: Path

    def run(self, *arguments: str | Path) -> str:
        done = subprocess.run([self.program, *arguments], capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise SystemExit(done.stderr)
        return done.stdout

    def explore(self, drama: str, runs: int, player: str = "random") -> Path:
        store = self.folder / f"{drama}-{player}-{runs}"
        self.run("explore", ROOT / "examples" / drama, "--runs", str(runs), "--player", player, "-o", store)
        return store

    def as_another_engine(self, store: Path) -> Path:
        """The stories as logs that have no more than actions and a tension curve."""
        logs = store.with_suffix(".jsonl")
        self.run("analyse", store, "-o", logs)
        kept = ("id", "ending", "ending_at", "length", "actions", "tension")
        stories = [json.loads(line) for line in logs.read_text().splitlines()]
        logs.write_text("".join(json.dumps({key: it[key] for key in kept if key in it}) + "\n" for it in stories))
        return logs

    def compare(self, title: str, stories: Sequence[Path], counts: Sequence[int], by: str = "ending") -> None:
        listed = ",".join(map(str, counts))
        found = json.loads(self.run("analyse", *stories, "--json", "--by", by, "--compare", listed))
        commonest = max(found["endings"].values()) / found["stories"]
        print(f"\n{title}\n{found['stories']} stories, by {by}; the commonest ending has {commonest:.0%}")
        print(f"{'clusters':<32}" + "".join(f"{count:>7}" for count in counts))
        rows: dict[str, list[float]] = {}
        for trial in found["comparison"]:
            rows.setdefault(trial["method"], []).append(trial["precision"])
        rows["chance"] = [trial["chance"] for trial in found["comparison"][-len(counts) :]]
        for method, figures in rows.items():
            print(f"{method:<32}" + "".join(f"{figure:>7.3f}" for figure in figures), flush=True)

    def sequences(self, store: Path) -> int:
        return int(json.loads(self.run("analyse", store, "--json"))["sequences"])


def experiment(lab: Laboratory) -> None:
    lab.compare("0. A simple drama: first-date", [lab.explore("first-date", 1135)], [2, 3, 4, 5])
    minds = lab.explore("two-dates", 41, "mind")
    lab.compare("0. A few stories of a harder one: two-dates", [minds], [2, 3, 4, 5])
    few, many = lab.explore("two-dates", 70), lab.explore("two-dates", 1000)
    lab.compare("1. Sub-scenes: two-dates", [few], [3, 4, 5])
    lab.compare("1. Sub-scenes, with more stories: two-dates", [many], [3, 4, 5])
    explored = lab.explore("two-dates", 60, "explorer")
    lab.compare("2. Telling one player from another: two-dates", [minds, explored], [2, 3, 4, 5], by="player")
    lab.compare("3. Logs from elsewhere: toothache", [lab.as_another_engine(lab.explore("toothache", 1000))], [3, 4, 5])
    found = lab.sequences(many), lab.sequences(lab.explore("two-dates", 1000, "explorer"))
    print(f"\nSequences of sub-scenes in 1000 runs of two-dates: {found[0]} at random, {found[1]} by the explorer")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--program", type=Path, default=ROOT / "target/release/footlights")
    program = parser.parse_args().program
    with tempfile.TemporaryDirectory() as folder:
        experiment(Laboratory(program, Path(folder)))
