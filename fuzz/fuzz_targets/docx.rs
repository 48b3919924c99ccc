//! The bytes as an archive, and as the XML inside a sound one.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    footlights_fuzz::read(&[b"PK\x03\x04", bytes].concat());
    footlights_fuzz::read(&footlights_fuzz::docx(bytes));
});
