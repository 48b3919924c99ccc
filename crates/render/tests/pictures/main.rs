//! What a picture must show, checked on small scenes.

mod awkward;
mod look;
mod motion;
mod props;
mod repeatable;
