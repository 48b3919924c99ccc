//! Piper voices as files: in the user's folder, and among the downloads.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use footlights_voice::{Piper, PiperConfig};
use ring::digest::{Context, Digest, SHA256, digest};

use crate::Error;
use crate::files::{read_up_to, write_whole};

/// A voice whose files have been found and checked.
#[derive(Debug, Clone)]
pub(crate) struct Model {
    file: PathBuf,
    pub config: PiperConfig,
    /// Those of its two files, a line for each.
    pub checksums: String,
}

impl Model {
    pub const MOST_BYTES: usize = 512 << 20;
    pub const MOST_CONFIG_BYTES: usize = 4 << 20;

    /// `file` is the model itself. The error is the end of a sentence.
    pub fn open(file: &Path) -> Result<Self, String> {
        let beside = file.with_added_extension("json");
        let config = read_up_to(&beside, Self::MOST_CONFIG_BYTES, "a voice's .onnx.json");
        let config = config.map_err(|error| format!("its .onnx.json cannot be read: {error}"))?;
        let checksums = format!("{}\n{}\n", sha256_of(file).map_err(|error| error.to_string())?, sha256(&config));
        Ok(Self { file: file.to_owned(), config: PiperConfig::parse(&config).map_err(|it| it.0)?, checksums })
    }

    /// The download of this name in `folder`, unless it is missing or is no longer as it came.
    pub fn kept(name: &str, folder: &Path) -> Option<Self> {
        let checksums = fs::read_to_string(folder.join(format!("{name}.sha256"))).ok()?;
        Self::open(&folder.join(format!("{name}.onnx"))).ok().filter(|model| model.checksums == checksums)
    }

    pub fn seems_kept(name: &str, folder: &Path) -> bool {
        ["onnx", "sha256"].iter().all(|extension| folder.join(format!("{name}.{extension}")).is_file())
    }

    /// Puts a download in `folder`. The checksums go last, so that one that is cut short is not taken for whole.
    pub fn keep(name: &str, folder: &Path, model: &[u8], config: &[u8]) -> io::Result<()> {
        write_whole(&folder.join(format!("{name}.onnx")), model)?;
        write_whole(&folder.join(format!("{name}.onnx.json")), config)?;
        write_whole(
            &folder.join(format!("{name}.sha256")),
            format!("{}\n{}\n", sha256(model), sha256(config)).as_bytes(),
        )
    }

    pub fn load(&self, threads: Option<usize>) -> Result<Piper, Error> {
        let onnx = read_up_to(&self.file, Self::MOST_BYTES, "a voice").map_err(|error| self.fault(&error))?;
        Piper::load(onnx, self.config.clone(), threads).map_err(|fault| self.fault(&fault))
    }

    pub fn fault(&self, reason: &dyn std::fmt::Display) -> Error {
        Error::Unreadable(format!("the voice {} cannot be used: {reason}", self.file.display()))
    }
}

/// The models in `folder` by name. They may be as deep in it as they are in a copy of Piper's whole collection.
pub(super) fn list(folder: &Path) -> Result<BTreeMap<String, PathBuf>, Error> {
    const DEEPEST: usize = 5;
    let unreadable = |error| Error::Unreadable(format!("cannot look for voices in {}: {error}", folder.display()));
    let mut files = crate::files::find(folder, "onnx", DEEPEST).map_err(unreadable)?;
    if files.is_empty() {
        return Err(Error::Unreadable(format!("there are no voices in {}: it has no .onnx file", folder.display())));
    }
    files.reverse();
    Ok(files.into_iter().filter_map(|file| Some((file.file_stem()?.to_str()?.to_owned(), file))).collect())
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    hex(digest(&SHA256, bytes))
}

fn sha256_of(file: &Path) -> io::Result<String> {
    let mut file = File::open(file)?.take(Model::MOST_BYTES as u64);
    let (mut sum, mut buffer) = (Context::new(&SHA256), vec![0; 1 << 16]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hex(sum.finish())),
            count => sum.update(&buffer[..count]),
        }
    }
}

fn hex(digest: Digest) -> String {
    digest.as_ref().iter().fold(String::new(), |mut text, byte| {
        _ = write!(text, "{byte:02x}");
        text
    })
}
