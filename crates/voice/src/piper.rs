//! Piper's neural voices, which are VITS models in ONNX.
//!
//! A model is run in two halves. The first says how long it would make each symbol. Those lengths are fitted to the
//! times of the words, and the second half speaks to them. Its noise is ours too, so that it says the same each time.

mod british;
mod fit;
mod spelling;

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use footlights_world::Dice;
use rten::{Model, NodeId, RunOptions, ThreadPool, Value, ValueOrView};
use rten_onnx::onnx::ModelProto;
use serde::Deserialize;

use crate::utterance::{Spoken, dice_for};
use crate::{Clip, Engine, Fault};

/// The samples in one of a model's frames.
const HOP: usize = 256;
/// Shares of the noise that a model is meant to have. Less makes it more regular, and so clearer.
const TIMING_NOISE: f32 = 0.1;
const SOUND_NOISE: f32 = 0.55;

/// What the `.onnx.json` beside a model says.
#[derive(Debug, Clone, Deserialize)]
pub struct PiperConfig {
    audio: Audio,
    phoneme_id_map: BTreeMap<String, Vec<i32>>,
    #[serde(default)]
    phoneme_type: Option<String>,
    #[serde(default)]
    espeak: Espeak,
    #[serde(default)]
    inference: Inference,
    #[serde(default)]
    num_speakers: u16,
    #[serde(default)]
    speaker_id_map: BTreeMap<String, u16>,
}

#[derive(Debug, Clone, Deserialize)]
struct Audio {
    sample_rate: u32,
}

#[derive(Debug, Clone, Default, Deserialize)]
struct Espeak {
    voice: String,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(default)]
struct Inference {
    noise_scale: f32,
    noise_w: f32,
}

impl Default for Inference {
    fn default() -> Self {
        Self { noise_scale: 0.667, noise_w: 0.8 }
    }
}

impl PiperConfig {
    pub fn parse(json: &[u8]) -> Result<Self, Fault> {
        let config: Self =
            serde_json::from_slice(json).map_err(|error| Fault(format!("its .onnx.json is not Piper's: {error}")))?;
        if config.phoneme_type.as_ref().is_some_and(|sort| !sort.to_lowercase().ends_with("espeak")) {
            return Err(Fault("it reads the letters of another language, and cannot be given English sounds".into()));
        }
        if !(8_000..=96_000).contains(&config.audio.sample_rate) {
            return Err(Fault(format!("it cannot have {} samples a second", config.audio.sample_rate)));
        }
        Ok(config)
    }

    /// The number of the speaker with this name, or else with this number.
    pub fn speaker(&self, name: Option<&str>) -> Result<u16, Fault> {
        let (Some(name), count) = (name, self.num_speakers.max(1)) else { return Ok(0) };
        let number = self.speaker_id_map.get(name).copied().or(name.parse().ok());
        number.filter(|&number| number < count).ok_or_else(|| {
            let names: Vec<_> = self.speaker_id_map.keys().take(4).map(|name| format!("\"{name}\", ")).collect();
            Fault(match count {
                1 => format!("it has only one speaker, and no \"{name}\""),
                _ => format!("it has no speaker \"{name}\": try {}or a number up to {}", names.concat(), count - 1),
            })
        })
    }
}

/// A model that is ready to run.
pub struct Piper {
    model: Model,
    config: PiperConfig,
    threads: Option<Arc<ThreadPool>>,
    /// The values at which the model is cut open.
    lengths: NodeId,
    timing_noise: NodeId,
    sound_noise: NodeId,
    /// How many numbers the sound's noise has in a frame.
    channels: usize,
}

impl Piper {
    /// It runs on so many `threads`, or else on every core.
    pub fn load(onnx: Vec<u8>, config: PiperConfig, threads: Option<usize>) -> Result<Self, Fault> {
        let damaged = |error: &dyn std::fmt::Display| Fault(format!("its model is damaged or is not ONNX: {error}"));
        let graph = ModelProto::parse_buf(&onnx).map_err(|error| damaged(&error))?.graph;
        // Each version of the exporter names the nodes differently, so they are known by what they do.
        let nodes = graph.map(|graph| graph.node).unwrap_or_default();
        let made_by = |operator: &str| {
            let nodes = nodes.iter().filter(|node| node.op_type.as_deref().is_some_and(|it| it.starts_with(operator)));
            nodes.filter_map(|node| node.output.first().cloned()).collect::<Vec<_>>()
        };
        let ([lengths], [timing_noise, sound_noise]) = (&made_by("Ceil")[..], &made_by("RandomNormal")[..]) else {
            return Err(Fault("its model is not laid out as Piper's are".into()));
        };
        let model = Model::load(onnx).map_err(|error| damaged(&error))?;
        let [lengths, timing_noise, sound_noise] =
            [lengths, timing_noise, sound_noise].map(|name| model.node_id(name).map_err(Fault::of));
        let threads = threads.map(|count| Arc::new(ThreadPool::with_num_threads(count)));
        let (lengths, timing_noise, sound_noise) = (lengths?, timing_noise?, sound_noise?);
        let mut piper = Self { model, config, threads, lengths, timing_noise, sound_noise, channels: 0 };
        let ([_, channels, _], _) =
            piper.run(&[0; 8], 0, Vec::new(), sound_noise)?.into_shape_vec::<f32, 3>().map_err(Fault::of)?;
        piper.channels = channels;
        Ok(piper)
    }

    /// One of its speakers, by number.
    pub fn speaker(&self, number: u16) -> impl Engine {
        Speaker { piper: self, number }
    }

    /// Works out `wanted` for a run of symbols, with some of the values on the way `given`.
    fn run(&self, symbols: &[i32], speaker: u16, given: Vec<(NodeId, Value)>, wanted: NodeId) -> Result<Value, Fault> {
        let Inference { noise_scale, noise_w } = self.config.inference;
        let inputs = [
            ("input", Value::from_shape([1, symbols.len()], symbols.to_vec()).map_err(Fault::of)?),
            ("input_lengths", Value::from_shape([1], vec![symbols.len() as i32]).map_err(Fault::of)?),
            ("scales", Value::from_shape([3], vec![noise_scale, 1.0, noise_w]).map_err(Fault::of)?),
            ("sid", Value::from_shape([1], vec![i32::from(speaker)]).map_err(Fault::of)?),
        ];
        let inputs = inputs.into_iter().filter_map(|(name, value)| Some((self.model.find_node(name)?, value)));
        let inputs = inputs.chain(given).map(|(node, value)| (node, ValueOrView::from(value))).collect();
        let options = RunOptions::default().with_thread_pool(self.threads.clone());
        let [value] = self.model.run_n(inputs, [wanted], Some(options)).map_err(Fault::of)?;
        Ok(value)
    }
}

struct Speaker<'a> {
    piper: &'a Piper,
    number: u16,
}

impl Engine for Speaker<'_> {
    fn rate(&self) -> u32 {
        self.piper.config.audio.sample_rate
    }

    fn speak(&self, phrase: &[Spoken]) -> Result<(f32, Vec<f32>), Fault> {
        let (piper, mut dice) = (self.piper, dice_for(phrase));
        let (symbols, edges) = spelling::spell(phrase, &piper.config);

        let calm = Value::from_shape([1, 2, symbols.len()], noise(2 * symbols.len(), TIMING_NOISE, &mut dice))
            .map_err(Fault::of)?;
        let natural = numbers_of(piper.run(&symbols, self.number, vec![(piper.timing_noise, calm)], piper.lengths)?)?;
        if natural.len() != symbols.len() {
            return Err(Fault("its model does not time each symbol".into()));
        }

        let frames_a_second = self.rate() as f32 / HOP as f32;
        let start = phrase[0].start();
        let ends: Vec<f32> = phrase.iter().map(|word| (word.end() - start).seconds() * frames_a_second).collect();
        let lengths = fit::fit(&natural, &edges, &ends);
        let (lead, frames) = (lengths[..edges[0]].iter().sum::<f32>(), lengths.iter().sum::<f32>() as usize);
        let hiss = noise(piper.channels * frames, SOUND_NOISE, &mut dice);
        let given = vec![
            (piper.lengths, Value::from_shape([1, 1, symbols.len()], lengths).map_err(Fault::of)?),
            (piper.sound_noise, Value::from_shape([1, piper.channels, frames], hiss).map_err(Fault::of)?),
        ];
        let sound = piper.model.node_id("output").map_err(Fault::of)?;
        let mut clip =
            Clip { rate: self.rate(), samples: numbers_of(piper.run(&symbols, self.number, given, sound)?)? };
        clip.trim(0.0, clip.seconds());
        Ok((start.seconds() - lead / frames_a_second, clip.samples))
    }
}

/// Normal deviates, by Box and Muller's method.
fn noise(count: usize, deviation: f32, dice: &mut Dice) -> Vec<f32> {
    (0..count).map(|_| deviation * (-2.0 * (1.0 - dice.share()).ln()).sqrt() * (TAU * dice.share()).cos()).collect()
}

/// Lengths have three dimensions, and sound has three or four.
fn numbers_of(value: Value) -> Result<Vec<f32>, Fault> {
    let of_three = value.clone().into_shape_vec::<f32, 3>().map(|(_, numbers)| numbers);
    of_three.or_else(|_| value.into_shape_vec::<f32, 4>().map(|(_, numbers)| numbers)).map_err(Fault::of)
}
