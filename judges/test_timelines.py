"""The timelines, as OpenTimelineIO and its CMX 3600 adapter read them."""

import json
import os
import subprocess
import unittest
from pathlib import Path

import opentimelineio as otio

EVIDENCE = Path(os.environ["EVIDENCE"])
RATE = int(os.environ["RATE"])


def frames_in_film() -> int:
    """As many as ffprobe can decode."""
    count = "-v error -select_streams v -count_frames -show_entries stream=nb_read_frames -of csv=p=0"
    return int(subprocess.check_output(["ffprobe", *count.split(), EVIDENCE / "film.mp4"]))


class Timelines(unittest.TestCase):
    def check(self, timeline: otio.schema.Timeline) -> None:
        shots = json.loads((EVIDENCE / "shots.json").read_text())["shots"]
        [pictures] = timeline.video_tracks()
        dissolves = [item for item in pictures if isinstance(item, otio.schema.Transition)]
        self.assertEqual(timeline.duration(), otio.opentime.RationalTime(frames_in_film(), RATE))
        self.assertEqual(len(dissolves), 1)
        self.assertEqual(len(pictures.find_clips()), len(shots))
        for clip, shot in zip(pictures.find_clips(), shots, strict=True):
            self.assertEqual(clip.source_range, clip.range_in_parent())
            self.assertAlmostEqual(clip.source_range.start_time.to_seconds(), shot["start"], delta=1 / RATE)

    def test_otio_has_a_clip_for_each_shot_and_the_length_of_the_film(self) -> None:
        timeline = otio.adapters.read_from_file(str(EVIDENCE / "film.otio"))
        self.check(timeline)
        self.assertEqual({clip.media_reference.target_url for clip in timeline.find_clips()}, {"film.mp4"})
        self.assertIn("BEN: Walking the dog.", [marker.name for marker in timeline.tracks.markers])

    def test_the_edl_has_the_same(self) -> None:
        timeline = otio.adapters.read_from_file(str(EVIDENCE / "film.edl"), rate=RATE)
        self.check(timeline)
        self.assertIn("BEN: Walking the dog.", [it.name for clip in timeline.find_clips() for it in clip.markers])
