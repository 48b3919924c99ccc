//! Encodings, line ends, and files that are refused.

use footlights_script::{MAX_BYTES, MAX_ROLES, ReadError, read};

use crate::outline;

const PLAY: &str = "ZOË. It’s late.\n\nACT II\n\nRENÉ. I know.\n";

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn every_way_of_saving_reads_alike() {
    let marked = format!("\u{FEFF}{PLAY}");
    let variants = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(PLAY, u16::to_le_bytes),
        utf16(PLAY, u16::to_be_bytes),
        marked.into_bytes(),
        b"ZO\xCB. It\x92s late.\n\nACT II\n\nREN\xC9. I know.\n\x1A".to_vec(),
        PLAY.replace('\n', "\r\n").into_bytes(),
        PLAY.replace('\n', "\r").into_bytes(),
        PLAY.replace(' ', "\u{A0}").into_bytes(),
        PLAY.replace("RENÉ", "\x1B[1;32mRENÉ\x1B[0m").into_bytes(),
        PLAY.replace('É', "E\u{301}").into_bytes(),
    ];
    for variant in variants {
        assert_eq!(outline(&variant), outline(PLAY.as_bytes()), "{variant:?}");
    }
}

#[test]
fn lines_are_those_of_the_file() {
    let source = read(b"One.\r\n\rThree.\nFour.").unwrap().0.source;
    assert_eq!([1, 2, 3, 4, 5].map(|line| source.line(line)), ["One.", "", "Three.", "Four.", ""]);
}

#[test]
fn what_is_not_a_script_is_named() {
    let refusals: [(&[u8], &str); 8] = [
        (b"", "is empty"),
        (b"\xEF\xBB\xBF \r\n\t\xC2\xA0", "is empty"),
        (b"%PDF-1.7\n", "a PDF, which is not read yet"),
        (b"PK\x03\x04\x14\0", "DOCX"),
        (b"\x89PNG\r\n", "a PNG image"),
        (b"\x7FELF\x02\x01\x01\0\0\0\0\0", "binary data"),
        (b"<?xml version=\"1.0\"?>\n<FinalDraft>", "(FDX)"),
        (b"\n<TEI>", "a TEI document"),
    ];
    for (bytes, expected) in refusals {
        let message = read(bytes).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn limits() {
    assert_eq!(read(&vec![b'a'; MAX_BYTES + 1]), Err(ReadError::TooLarge));

    let crowd = |size: usize| (0..size).map(|number| format!("GUARD {number}: Halt.\n")).collect::<String>();
    assert_eq!(read(crowd(MAX_ROLES).as_bytes()).unwrap().0.roles.len(), MAX_ROLES);
    assert_eq!(read(crowd(MAX_ROLES + 1).as_bytes()), Err(ReadError::TooManyRoles { line: 1001 }));
}
