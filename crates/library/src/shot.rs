//! The sizes of shot.
