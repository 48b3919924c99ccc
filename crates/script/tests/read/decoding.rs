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
        marked.chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect(),
        marked.into_bytes(),
        encoding_rs::MACINTOSH.encode(PLAY).0.into_owned(),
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
fn legacy_encodings_are_told_apart() {
    use encoding_rs::{GBK, KOI8_R, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};
    let russian = "АННА. Ты опять опоздал на поезд.\n\nБОРИС. Прости, часы стоят.\n";
    let plays = [
        (WINDOWS_1251, russian),
        (KOI8_R, russian),
        (
            WINDOWS_1250,
            "ŁUCJA. Już późno, zamknij drzwi i usiądź.\n\nMICHAŁ. Proszę, jeszcze chwilę. Dzień się kończy.\n",
        ),
        (WINDOWS_1252, "HÉLÈNE. Déjà là ? Où étais-tu, à cette heure ?\n\nRENÉ. Près du théâtre, ça va.\n"),
        (WINDOWS_1253, "ΕΛΕΝΗ. Άργησες πάλι απόψε.\n\nΝΙΚΟΣ. Το τρένο δεν ήρθε ποτέ.\n"),
        (SHIFT_JIS, "美咲：もう遅いですよ。\n\n健太：電車が来なかったんです。\n"),
        (GBK, "小明：你今天又迟到了。\n\n小红：对不起，火车没有来。\n"),
    ];
    for (encoding, play) in plays {
        assert_eq!(outline(&encoding.encode(play).0), outline(play.as_bytes()), "{}", encoding.name());
    }
}

#[test]
fn lines_are_those_of_the_file() {
    let source = read(b"One.\r\n\rThree.\nFour.").unwrap().0.source;
    assert_eq!([1, 2, 3, 4, 5].map(|line| source.line(line)), ["One.", "", "Three.", "Four.", ""]);
}

#[test]
fn what_is_not_a_script_is_named() {
    let refusals: [(&[u8], &str); 10] = [
        (b"", "is empty"),
        (b"\xEF\xBB\xBF \r\n\t\xC2\xA0", "is empty"),
        (b"%PDF-1.7\n", "a PDF, but it is damaged"),
        (b"PK\x03\x04\x14\0", "DOCX"),
        (b"\x89PNG\r\n", "a PNG image"),
        (b"\x7FELF\x02\x01\x01\0\0\0\0\0", "binary data"),
        (b"{\\rtf1 ADA. Hello.}", "an RTF document"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1", "an old Word document"),
        (b"<!DOCTYPE html>\n<html>", "an HTML page"),
        (b"<?xml version=\"1.0\"?>\n<svg/>", "not FDX, TEI or BML"),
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
