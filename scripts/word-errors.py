#!/usr/bin/env python3
"""Measures how well a film's speech is understood: the share of its words that Whisper gets wrong.

Each line is cut from the finished film, with whatever else is heard during it, and transcribed twice: by itself,
and in a run with its neighbours, as Whisper is usually used and as an audience hears it.
It needs ffmpeg, and `pip install torch transformers`. Whisper is downloaded from Hugging Face.

    cargo build --release
    scripts/word-errors.py examples/the-reading-of-the-will.fountain --seeds 5
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from transformers import WhisperForConditionalGeneration, WhisperProcessor

RATE = 16_000
# Seconds of the film on each side of a line.
MARGIN = 0.2
# Whisper hears up to 30 seconds at once.
LONGEST_RUN = 28

Sound = NDArray[np.float32]


@dataclass(frozen=True)
class Line:
    text: str
    sound: Sound


class Listener:
    def __init__(self, model: str) -> None:
        self.processor = WhisperProcessor.from_pretrained(model)
        self.model = WhisperForConditionalGeneration.from_pretrained(model)

    def transcribe(self, sound: Sound) -> str:
        features = self.processor(sound, sampling_rate=RATE, return_tensors="pt").input_features
        tokens = self.model.generate(features, language="en", task="transcribe", max_new_tokens=160)
        return str(self.processor.tokenizer.decode(tokens[0], skip_special_tokens=True)).strip()

    def words(self, text: str) -> list[str]:
        """Whisper's own normal form, which ignores case, punctuation, contractions and British spelling."""
        return str(self.processor.tokenizer.normalize(text)).split()


def lines_of(footlights: Path, play: Sequence[str], voices: str) -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        saved, film = Path(folder, "performance.json"), Path(folder, "film.mp4")
        subprocess.run([footlights, "export", *play, "-o", saved], check=True)
        picture = ["--size", "32x18", "--fps", "1"]
        made = subprocess.run(
            [footlights, "film", saved, "-o", film, *picture, "--voices", voices, "--no-cache"],
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
        # A figure for the wrong voices would be worse than none.
        if made.returncode != 0 or "stands in" in made.stderr:
            raise SystemExit(made.stderr)
        decode = ["ffmpeg", "-v", "error", "-i", str(film), "-vn", "-ar", str(RATE), "-f", "f32le", "-"]
        sound = np.frombuffer(subprocess.run(decode, check=True, stdout=subprocess.PIPE).stdout, np.float32)
        scenes = json.loads(saved.read_text(encoding="utf-8"))["scenes"]

    opens = 0.0
    for scene in scenes:
        for line in scene["lines"]:
            start, end = opens + line["start"] - MARGIN, opens + line["end"] + MARGIN
            text = " ".join(word["text"] for word in line["words"])
            yield Line(text, sound[max(0, int(start * RATE)) : int(end * RATE)])
        opens += scene["length"]


def runs_of(lines: Sequence[Line]) -> list[Line]:
    runs: list[Line] = []
    for line in lines:
        if runs and len(runs[-1].sound) + len(line.sound) <= LONGEST_RUN * RATE:
            runs[-1] = Line(f"{runs[-1].text} {line.text}", np.concatenate([runs[-1].sound, line.sound]))
        else:
            runs.append(line)
    return runs


def errors_between(said: Sequence[str], heard: Sequence[str]) -> int:
    """The fewest words that must be changed, added or dropped."""
    row = list(range(len(heard) + 1))
    for count, word in enumerate(said, 1):
        last, row = row, [count]
        for at, other in enumerate(heard):
            row.append(min(last[at] + (word != other), last[at + 1] + 1, row[at] + 1))
    return row[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("script")
    parser.add_argument("--set", help="a set file")
    parser.add_argument("--seeds", type=int, default=1, help="how many castings, from seed 0")
    parser.add_argument("--voices", choices=["neural", "embedded"], default="neural")
    parser.add_argument("--model", default="openai/whisper-tiny")
    parser.add_argument("--footlights", type=Path, default=Path(__file__).parent.parent / "target/release/footlights")
    arguments = parser.parse_args()

    listener = Listener(arguments.model)
    errors: Counter[str] = Counter()
    words: Counter[str] = Counter()
    for seed in range(arguments.seeds):
        play = [arguments.script, "--seed", str(seed), *(["--set", arguments.set] if arguments.set else [])]
        lines = list(lines_of(arguments.footlights, play, arguments.voices))
        for way, pieces in [("in runs", runs_of(lines)), ("line by line", lines)]:
            for piece in pieces:
                said, heard = listener.words(piece.text), listener.transcribe(piece.sound)
                wrong = errors_between(said, listener.words(heard))
                errors[way] += wrong
                words[way] += len(said)
                if wrong and pieces is lines:
                    print(f"   said: {piece.text}\n  heard: {heard}")
            share = errors[way] / max(words[way], 1)
            print(f"up to seed {seed}, {way}: {errors[way]} errors in {words[way]} words, {share:.1%}", flush=True)


if __name__ == "__main__":
    main()
