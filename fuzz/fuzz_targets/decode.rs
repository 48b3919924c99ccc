//! Any bytes, in any encoding or format.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    footlights_fuzz::read(bytes);
});
