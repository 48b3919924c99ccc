//! A user's recording of a line: reading it, finding the speech in it, and timing the words to that.

use std::ops::Range;

use footlights_world::{Time, Word};
use hound::{SampleFormat, WavReader};

use crate::{Clip, Fault};

/// Reads a WAV file of any usual depth, with its channels mixed.
pub fn read_wav(bytes: &[u8]) -> Result<Clip, Fault> {
    let damaged = |error| Fault(format!("it is not a WAV file of plain samples, or is damaged ({error})"));
    let mut reader = WavReader::new(bytes).map_err(damaged)?;
    let format = reader.spec();
    if !(4_000..=384_000).contains(&format.sample_rate) {
        return Err(Fault(format!("it cannot have {} samples a second", format.sample_rate)));
    }
    let full = f32::from(format.bits_per_sample - 1).exp2();
    let mut samples: Box<dyn Iterator<Item = hound::Result<f32>>> = match format.sample_format {
        SampleFormat::Float => {
            Box::new(reader.samples::<f32>().map(|it| it.map(|it| if it.is_nan() { 0.0 } else { it.clamp(-8.0, 8.0) })))
        }
        SampleFormat::Int => Box::new(reader.samples::<i32>().map(|it| it.map(|it| it as f32 / full))),
    };
    let mut clip = Clip::silence(0.0, format.sample_rate);
    while let Some(first) = samples.next() {
        let sum: hound::Result<f32> =
            [first].into_iter().chain(samples.by_ref().take(usize::from(format.channels) - 1)).sum();
        clip.samples.push(sum.map_err(damaged)? / f32::from(format.channels));
    }
    // A cheap microphone adds a constant, which would be taken for sound.
    let offset = (clip.samples.iter().map(|&it| f64::from(it)).sum::<f64>() / clip.samples.len() as f64) as f32;
    clip.samples.iter_mut().for_each(|sample| *sample -= offset);
    Ok(clip)
}

/// The stretches of a recording that have speech in them. There is always one.
#[derive(Debug, Clone, PartialEq)]
pub struct Bursts(Vec<Range<Time>>);

impl Bursts {
    /// `None` if it is silent.
    pub fn of(clip: &Clip) -> Option<Self> {
        const STEP: f32 = 0.01;
        const SHORTEST_PAUSE: Time = Time::millis(220);
        /// Anything shorter, by itself, is a click.
        const SHORTEST_BURST: Time = Time::millis(60);
        let powers = clip.powers(STEP);
        let mut ranked = powers.clone();
        ranked.sort_by(f32::total_cmp);
        let (noise, loudest) = (*ranked.get(ranked.len() / 20)?, ranked[ranked.len() - 1]);
        // Speech stands out from the noise of the room, and is not far below the loudest of itself.
        let least = (noise * 8.0).clamp(loudest * 5e-4, loudest * 0.05).max(1e-8);
        let time = |step: usize| Time::from((step * clip.count(STEP)) as f64 / f64::from(clip.rate));

        let mut bursts: Vec<Range<Time>> = Vec::new();
        for step in (0..powers.len()).filter(|&step| powers[step] > least) {
            match bursts.last_mut().filter(|last| time(step) - last.end < SHORTEST_PAUSE) {
                Some(last) => last.end = time(step + 1),
                None => bursts.push(time(step)..time(step + 1)),
            }
        }
        bursts.retain(|burst| burst.end - burst.start >= SHORTEST_BURST);
        (!bursts.is_empty()).then_some(Self(bursts))
    }

    /// When the speech starts.
    pub fn start(&self) -> Time {
        self.0[0].start
    }

    /// Times `words` from the start of the speech to its end. They keep their proportions, and keep out of its pauses.
    pub fn fit(&self, words: &mut [Word]) {
        let length = |word: &Word| (word.end - word.start).seconds().max(0.001);
        let sounding: f32 = self.0.iter().map(|burst| (burst.end - burst.start).seconds()).sum();
        let pace = sounding / words.iter().map(length).sum::<f32>();

        let (mut rest, mut heard, mut said) = (words, 0.0, 0.0);
        let mut bursts = self.0.iter();
        let mut start = None;
        while let Some(burst) = bursts.next() {
            heard += (burst.end - burst.start).seconds();
            // The burst ends after whichever word comes nearest, and a written pause is worth going a little further for.
            let ends = rest.iter().scan(said, |said, word| Some(*said + length(word) * pace).inspect(|&it| *said = it));
            let miss = |(at, end): (usize, f32)| {
                let is_pause = rest.get(at + 1).is_some_and(|next| next.start > rest[at].end);
                ((end - heard).abs() - 0.35 * f32::from(is_pause), at + 1, end)
            };
            let best = ends.enumerate().map(miss).min_by(|one, other| one.0.total_cmp(&other.0));
            let Some((_, count, end)) = best else { return };
            let from = *start.get_or_insert(burst.start);
            let (count, is_last) = if bursts.len() == 0 { (rest.len(), true) } else { (count, false) };
            // The last word must end with the last burst.
            if count == rest.len() && !is_last {
                continue;
            }
            let within;
            (within, rest) = rest.split_at_mut(count);
            let (whole, mut so_far) = (within.iter().map(length).sum::<f32>(), 0.0);
            for word in within {
                let at = |so_far: f32| from - self.start() + (burst.end - from).scaled(so_far / whole);
                let before = so_far;
                so_far += length(word);
                (word.start, word.end) = (at(before), at(so_far));
            }
            (said, start) = (end, None);
        }
    }
}
