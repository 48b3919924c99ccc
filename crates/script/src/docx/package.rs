//! Unpacks the two parts of a DOCX that hold its words and styles.

use miniz_oxide::inflate::{self, TINFLStatus};
use rawzip::{CompressionMethod, ZipArchive};

use super::KIND;
use crate::{MAX_BYTES, ReadError, decode};

/// Files that show an archive to be some other program's document.
const OTHERS: &[(&str, &str)] = &[
    ("META-INF/container.xml", "an EPUB book"),
    ("content.xml", "an OpenDocument file"),
    ("Index/Document.iwa", "a Pages document"),
    ("document.xml", "a Fade In document"),
    ("xl/workbook.xml", "an Excel workbook"),
    ("ppt/presentation.xml", "a PowerPoint presentation"),
];

pub struct Package {
    pub document: String,
    pub styles: Option<String>,
}

impl Package {
    pub fn open(bytes: &[u8]) -> Result<Self, ReadError> {
        let damaged =
            |_| ReadError::Damaged { kind: "a DOCX or other ZIP archive", fault: "it is cut short".to_owned() };
        let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let (mut document, mut styles, mut other) = (None, None, "a ZIP archive with no Word document in it");
        let mut room = MAX_BYTES;
        let mut entries = archive.entries();
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            let path = String::from_utf8_lossy(entry.file_path().as_bytes()).replace('\\', "/");
            // Word on the web numbers its parts: "document2.xml".
            let part = match path.strip_suffix(".xml").map(|stem| stem.trim_end_matches(char::is_numeric)) {
                Some("word/document") if document.is_none() => &mut document,
                Some("word/styles") if styles.is_none() => &mut styles,
                _ => {
                    other = OTHERS.iter().find(|(sign, _)| *sign == path).map_or(other, |&(_, kind)| kind);
                    continue;
                }
            };
            if entry.flags().is_encrypted() {
                return Err(ReadError::Encrypted { kind: KIND });
            }
            let packed = archive.get_entry(entry.wayfinder()).map_err(damaged)?;
            let unpacked = unpack(packed.data(), entry.compression_method(), room)?;
            room -= unpacked.len();
            *part = Some(decode::characters(&unpacked).into_owned());
        }
        Ok(Self { document: document.ok_or(ReadError::Unsupported { kind: other })?, styles })
    }
}

/// The size that an archive claims for a part is not believed.
fn unpack(packed: &[u8], method: CompressionMethod, room: usize) -> Result<Vec<u8>, ReadError> {
    if method == CompressionMethod::STORE {
        return if packed.len() <= room { Ok(packed.to_vec()) } else { Err(ReadError::UnpacksTooLarge) };
    }
    inflate::decompress_to_vec_with_limit(packed, room).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => ReadError::UnpacksTooLarge,
        _ => ReadError::Damaged { kind: KIND, fault: "its text cannot be unpacked".to_owned() },
    })
}
