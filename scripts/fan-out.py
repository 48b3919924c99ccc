#!/usr/bin/env python3
"""Shares an exploration or a film among the machines of a Ray cluster, and joins the pieces.

    pip install ray
    scripts/fan-out.py explore examples/two-dates -o stories --pieces 16 -- --runs 100000
    scripts/fan-out.py film play.fountain -o film.mp4 --pieces 16 -- --size 1920x1080

What follows `--` is given to each piece. Every machine needs the same `footlights`, and the script or drama at the same
path. Pieces come back through Ray, and one whose worker dies is made again. A film is joined by ffmpeg, on this machine.
RAY_ADDRESS names the cluster; without it, Ray starts one here.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import ray

STORE = "stories.sqlite"


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise ChildProcessError(done.stderr or f"{command[0]} was killed")
    return done.stdout


def make(command: Sequence[str], output: str, result: str) -> bytes:
    """Runs a command that writes to `output` in a folder of its own, and gives a file that it has left there."""
    with tempfile.TemporaryDirectory() as folder:
        run(*command, "-o", Path(folder, output))
        return Path(folder, result).read_bytes()


def fan_out(jobs: Sequence[tuple[Sequence[str], str, str]], folder: Path, cores: int) -> list[Path]:
    threads = {"env_vars": {"RAYON_NUM_THREADS": str(cores)}}
    task = ray.remote(num_cpus=cores, max_retries=3, retry_exceptions=True, runtime_env=threads)(make)
    waiting = {task.remote(*job): folder / f"{index}-{Path(job[2]).name}" for index, job in enumerate(jobs)}
    pieces = list(waiting.values())
    while waiting:
        [done], _ = ray.wait(list(waiting))
        waiting.pop(done).write_bytes(ray.get(done))
        print(f"{len(pieces) - len(waiting)} of {len(pieces)} pieces", file=sys.stderr)
    return pieces


def explore(wanted: argparse.Namespace, more: Sequence[str], folder: Path) -> None:
    shards = [f"{shard + 1}/{wanted.pieces}" for shard in range(wanted.pieces)]
    jobs = [([wanted.program, "explore", wanted.input, "--shard", it, *more], "", STORE) for it in shards]
    run(wanted.program, "merge", *fan_out(jobs, folder, wanted.cores), "-o", wanted.output)


def film(wanted: argparse.Namespace, more: Sequence[str], folder: Path) -> None:
    """Pieces start on cuts, where a whole film has key frames too, so they are encoded just as it would be."""
    picture = argparse.ArgumentParser(allow_abbrev=False)
    for option in ("--size", "--fps", "--voices", "--threads"):
        picture.add_argument(option)
    given, production = picture.parse_known_args(more)
    shots = json.loads(run(wanted.program, "shots", wanted.input, "--json", *production))["shots"]
    aims = (shots[-1]["end"] * piece / wanted.pieces for piece in range(wanted.pieces))
    starts = sorted({min((shot["start"] for shot in shots), key=lambda start: abs(start - aim)) for aim in aims})

    options = [f"--{name}={value}" for name, value in vars(given).items() if value and name != "voices"]
    silent = [wanted.program, "film", wanted.input, "--voices=none", *options, *production]
    ranges = [[f"--from={start}", f"--to={end}"] for start, end in pairwise(starts)] + [[f"--from={starts[-1]}"]]
    jobs = [([*silent, *it], "piece.mp4", "piece.mp4") for it in ranges]
    whole = [wanted.program, "export", wanted.input, *more]
    beside = ["film.srt"] if given.voices == "none" else ["film.srt", "film.wav"]
    made = fan_out([(whole, name, name) for name in beside] + jobs, folder, wanted.cores)

    (folder / "pieces").write_text("".join(f"file '{piece.name}'\n" for piece in made[len(beside) :]))
    tracks = [track for track in made[: len(beside)] if track.stat().st_size > 0]
    inputs = [part for track in tracks for part in ("-i", str(track))]
    maps = [part for index in range(len(tracks)) for part in ("-map", str(index + 1))]
    joining = ["-f", "concat", "-i", str(folder / "pieces"), *inputs, "-map", "0:v", *maps]
    run("ffmpeg", "-loglevel", "error", "-y", *joining, "-c:v", "copy", "-c:s", "mov_text", wanted.output)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", choices=["explore", "film"])
    parser.add_argument("input", type=lambda path: str(Path(path).resolve()))
    parser.add_argument("-o", "--output", required=True)
    parser.add_argument("--pieces", type=int, default=8)
    parser.add_argument("--cores", type=int, default=1, help="for each piece")
    parser.add_argument("--program", default="footlights")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    wanted = parser.parse_args(sys.argv[1:split])
    if min(wanted.pieces, wanted.cores) < 1:
        parser.error("there must be at least one piece and one core")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            (explore if wanted.work == "explore" else film)(wanted, sys.argv[split + 1 :], Path(scratch))
    except ray.exceptions.RayTaskError as error:
        sys.exit(str(error.cause))
    except OSError as error:
        sys.exit(str(error))
