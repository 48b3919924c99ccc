//! Changes the pitch of speech and leaves its length and resonances alone, by Moulines and Charpentier's PSOLA.
//!
//! Voiced sound is cut into grains, one for each pulse of the larynx, and they are laid out again at a new spacing.

use std::f32::consts::PI;

use crate::Clip;
use crate::clip::dot;
use crate::filter::Filter;

/// In hertz.
const LOWEST: f32 = 55.0;
const HIGHEST: f32 = 520.0;
/// The seconds from one estimate of the pitch to the next.
const STEP: f32 = 0.01;
/// How like itself one period later a sound must be to count as voiced.
const VOICED: f32 = 0.55;

/// `wanted` is given a time and the pitch then, and gives the new pitch. Both are in semitones from the clip's usual.
pub(crate) fn bend(clip: &mut Clip, wanted: impl Fn(f32, f32) -> f32) {
    let Some((usual, periods)) = track(clip) else { return };
    let (source, rate, step) = (clip.samples.clone(), clip.rate as f32, STEP * clip.rate as f32);
    let mut first = 0;
    for run in periods.chunk_by(|one, next| one.is_some() == next.is_some()) {
        let stretch = (first as f32 * step) as usize..(((first + run.len()) as f32 * step) as usize).min(source.len());
        let period_at =
            |at: usize| run[((at - stretch.start) as f32 / step).min(run.len() as f32 - 1.0) as usize].unwrap_or(usual);
        first += run.len();
        let marks = if run[0].is_some() { pulses(&source, stretch.clone(), period_at) } else { Vec::new() };
        if marks.len() < 3 {
            continue;
        }
        // The grains add up to the sound that they are cut from, so taking them away leaves a fade at each end.
        (0..marks.len()).for_each(|grain| lay(&source, &marks, grain, marks[grain], -1.0, &mut clip.samples));
        let (mut at, mut grain) = (marks[0] as f32, 0);
        while at <= marks[marks.len() - 1] as f32 {
            while marks.get(grain + 1).is_some_and(|&next| (next + marks[grain]) as f32 / 2.0 < at) {
                grain += 1;
            }
            let own = 12.0 * (usual / period_at(marks[grain])).log2();
            let ratio = ((wanted(at / rate, own) - own) / 12.0).exp2();
            let ratio = if ratio.is_nan() { 1.0 } else { ratio.clamp(0.5, 2.5) };
            lay(&source, &marks, grain, at.round() as usize, ratio.sqrt().recip(), &mut clip.samples);
            at += spacing(&marks, grain).1 as f32 / ratio;
        }
    }
}

/// The samples to the marks on either side of one.
fn spacing(marks: &[usize], at: usize) -> (usize, usize) {
    let gap = |after: usize| marks[after + 1] - marks[after];
    (gap(at.saturating_sub(1)), gap(at.min(marks.len() - 2)))
}

/// Adds a grain to `out`, with its middle at `centre`.
fn lay(source: &[f32], marks: &[usize], grain: usize, centre: usize, gain: f32, out: &mut [f32]) {
    let (before, after) = spacing(marks, grain);
    for offset in -(before as isize)..after as isize {
        let from = marks[grain].checked_add_signed(offset).and_then(|at| source.get(at));
        if let (Some(sample), Some(sum)) = (from, centre.checked_add_signed(offset).and_then(|at| out.get_mut(at))) {
            let reach = if offset < 0 { before } else { after };
            *sum += gain * sample * (0.5 + 0.5 * (PI * offset as f32 / reach as f32).cos());
        }
    }
}

/// Where the pulses are in a voiced stretch: at its highest peak, and from there wherever that shape is best repeated.
fn pulses(samples: &[f32], stretch: std::ops::Range<usize>, period_at: impl Fn(usize) -> f32) -> Vec<usize> {
    let peak = stretch.clone().max_by(|&one, &other| samples[one].abs().total_cmp(&samples[other].abs()));
    let next = |from: usize, way: f32| {
        let period = period_at(from);
        let round = |at: usize| samples.get(at.checked_sub(period as usize / 2)?..at + period as usize / 2);
        let (own, ends) = (round(from)?, [0.85, 1.15].map(|share| (from as f32 + way * share * period) as usize));
        let likeness = |at: usize| Some((at, round(at).map(|it| dot(own, it) / dot(it, it).sqrt().max(1e-9))?));
        let best =
            (ends[0].min(ends[1])..=ends[0].max(ends[1])).filter_map(likeness).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map(|(at, _)| at).filter(|at| stretch.contains(at))
    };
    let mut marks: Vec<usize> = std::iter::successors(peak, |&at| next(at, -1.0)).collect();
    marks.reverse();
    marks.extend(std::iter::successors(peak, |&at| next(at, 1.0)).skip(1));
    marks
}

/// The usual period in samples, and that of each step which is voiced.
fn track(clip: &Clip) -> Option<(f32, Vec<Option<f32>>)> {
    // The pitch is in the lowest frequencies, so most samples can be passed over.
    let skip = (clip.rate as usize / 5000).max(1);
    let mut filter = Filter::low_pass(900.0, clip.rate);
    let filtered: Vec<f32> = clip.samples.iter().map(|&sample| filter.pass(sample)).collect();
    let low: Vec<f32> = filtered.into_iter().step_by(skip).collect();
    let rate = clip.rate as f32 / skip as f32;
    let quiet = low.iter().fold(0.0f32, |peak, sample| peak.max(sample.abs())) * 0.015;

    let periods = |shortest: f32, longest: f32| -> Vec<Option<f32>> {
        let centres = (0..(clip.seconds() / STEP) as usize).map(|step| ((step as f32 + 0.5) * STEP * rate) as usize);
        let window = (longest * 1.3) as usize;
        centres.map(|centre| period(&low, centre, window, shortest as usize..=longest as usize, quiet)).collect()
    };
    // A second look, near the usual pitch, is not led an octave astray.
    let usual = median(periods(rate / HIGHEST, rate / LOWEST).into_iter().flatten())?;
    let found = periods((usual / 1.9).max(3.0), usual * 1.6);
    let smoothed = (0..found.len()).map(|at| {
        let near: Vec<f32> = found[at.saturating_sub(2)..(at + 3).min(found.len())].iter().flatten().copied().collect();
        (near.len() >= 3).then(|| median(near.into_iter()))?.map(|period| period * skip as f32)
    });
    Some((usual * skip as f32, smoothed.collect()))
}

/// The lag at which the sound about `centre` is most like itself, with a leaning to the shorter.
fn period(
    samples: &[f32],
    centre: usize,
    window: usize,
    lags: std::ops::RangeInclusive<usize>,
    quiet: f32,
) -> Option<f32> {
    let likeness = |lag: usize| {
        let start = centre.checked_sub((window + lag) / 2)?;
        let (one, other) = (samples.get(start..start + window)?, samples.get(start + lag..start + lag + window)?);
        let power = (dot(one, one) * dot(other, other)).sqrt();
        (power > quiet * quiet * window as f32).then(|| dot(one, other) / power)
    };
    let first = lags.start() - 1;
    let curve: Vec<f32> = (first..=lags.end() + 1).map(|lag| likeness(lag).unwrap_or(0.0)).collect();
    let peaks =
        curve.array_windows().zip(first + 1..).filter(|([before, peak, after], _)| peak > before && peak >= after);
    let peaks = peaks.map(|(&[before, peak, after], lag)| {
        let off = 0.5 * (before - after) / (before - 2.0 * peak + after);
        (lag as f32 + off, peak - 0.25 * (before - after) * off)
    });
    let score = |&(lag, height): &(f32, f32)| height - 0.06 * lag.log2();
    peaks.filter(|&(_, height)| height > VOICED).max_by(|a, b| score(a).total_cmp(&score(b))).map(|(lag, _)| lag)
}

fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
