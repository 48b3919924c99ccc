//! Tells a file's format by its content, and hands it to the reader for that.

use crate::transcript::Transcript;
use crate::{MAX_BYTES, ReadError, Source, bml, decode, docx, fdx, pdf, tei, xml};

/// How far into a PDF its signature may stand.
const PDF_PREAMBLE: usize = 1024;

const ZIP: &[u8] = b"PK\x03\x04";
const OFFICE_CONTAINER: &[u8] = b"\xD0\xCF\x11\xE0";

const MEDIA: &[(&[u8], &str)] = &[
    (b"\x89PNG", "a PNG image"),
    (b"\xFF\xD8\xFF", "a JPEG image"),
    (b"GIF87a", "a GIF image"),
    (b"GIF89a", "a GIF image"),
    (b"II*\0", "a TIFF image"),
    (b"MM\0*", "a TIFF image"),
    (b"\x1F\x8B", "a gzip archive"),
];

/// What a file holds, out of its wrapping.
pub enum Contents {
    /// Text whose conventions are still to be worked out.
    Text(Source),
    /// Paragraphs that the file itself tells apart.
    Labelled(Transcript),
}

pub fn open(bytes: &[u8]) -> Result<Contents, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    if bytes.starts_with(ZIP) {
        return docx::open(bytes);
    }
    if let Some(start) = pdf_start(bytes) {
        return pdf::open(&bytes[start..]);
    }
    refuse_by_signature(bytes)?;
    let text = decode::decode(bytes)?;
    match xml::root_name(&text).map(str::to_ascii_lowercase).as_deref() {
        Some("finaldraft") => fdx::transcribe(&text).map(Contents::Labelled),
        Some("tei" | "tei.2" | "teicorpus") => tei::transcribe(&text).map(Contents::Labelled),
        Some(root) if root == "bml" || text.contains("<bml") => bml::transcribe(&text).map(Contents::Labelled),
        Some("html") => Err(ReadError::Unsupported { kind: "an HTML page" }),
        _ if text.trim_start().starts_with("<?xml") => {
            Err(ReadError::Unsupported { kind: "an XML document that is not FDX, TEI or BML" })
        }
        _ => Ok(Contents::Text(Source::new(text))),
    }
}

/// Whether any text that a file has is inside a DOCX or a PDF.
pub fn is_wrapped(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || pdf_start(bytes).is_some()
}

/// Mail and web servers sometimes leave a few lines before the signature.
fn pdf_start(bytes: &[u8]) -> Option<usize> {
    let start = find(&bytes[..bytes.len().min(PDF_PREAMBLE)], b"%PDF-")?;
    (start == 0 || find(bytes, b"endobj").is_some()).then_some(start)
}

fn refuse_by_signature(bytes: &[u8]) -> Result<(), ReadError> {
    if bytes.starts_with(OFFICE_CONTAINER) {
        // Word keeps an encrypted DOCX in its old container, under this name.
        let package: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
        return Err(match find(bytes, &package) {
            Some(_) => ReadError::Encrypted { kind: docx::KIND },
            None => ReadError::Unsupported { kind: "an old Word document (.doc)" },
        });
    }
    if bytes.starts_with(b"{\\rtf") {
        return Err(ReadError::Unsupported { kind: "an RTF document" });
    }
    match MEDIA.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        Some(&(_, kind)) => Err(ReadError::Binary { kind }),
        None => Ok(()),
    }
}

fn find(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes.windows(wanted.len()).position(|window| window == wanted)
}
