//! Kinds of place, and how each is built and furnished.
