//! Lays out words and pictures: subtitles, captions, title cards and contact sheets.
//!
//! Invariant: no file formats here.
//!
//! Internal to Footlights: programs should use the `footlights` crate.
