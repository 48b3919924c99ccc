//! The shapes of pictures.

use std::str::FromStr;

use crate::{Error, Size};

/// How many times as wide a picture is as it is high. It is written as `2.39` or `9:16`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Aspect(f64);

impl Aspect {
    const WIDEST: f64 = 4.0;
}

impl FromStr for Aspect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text.split_once([':', '/', 'x']).unwrap_or((text, "1"));
        let side = |text: &str| text.trim().parse::<f64>().ok().filter(|&side| side > 0.0);
        match side(width).zip(side(height)).map(|(width, height)| width / height) {
            Some(ratio) if (Self::WIDEST.recip()..=Self::WIDEST).contains(&ratio) => Ok(Self(ratio)),
            Some(_) => Err(Error::BadOption(format!("a shape may be from 1:{0} to {0}:1", Self::WIDEST))),
            None => Err(Error::BadOption("write a shape such as 2.39, 4:3 or 9:16".into())),
        }
    }
}

impl Size {
    /// The largest size of that shape, with even sides, that fits within this one either way up.
    pub fn with_aspect(self, Aspect(ratio): Aspect) -> Result<Self, Error> {
        let (long, short) = (f64::from(self.width().max(self.height())), f64::from(self.width().min(self.height())));
        let stretch = ratio.max(ratio.recip());
        let even = |side: f64, most: f64| ((side / 2.0).round().min((most / 2.0).floor()) * 2.0) as u32;
        let (long, short) = (even(short * stretch, long), even(long / stretch, short));
        if ratio < 1.0 { Self::new(short, long) } else { Self::new(long, short) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_fits_within_the_size() {
        let shaped = |aspect: &str| Size::default().with_aspect(aspect.parse()?).map(|size| size.to_string());
        let sizes = ["2.39", "16:9", "4:3", "1:1", "9:16"].map(|aspect| shaped(aspect).unwrap());
        assert_eq!(sizes, ["1280x536", "1280x720", "960x720", "720x720", "720x1280"]);
        assert!(["wide", "0", "1:0", "-4:-3", "NaN", "inf:inf", "9:1"].iter().all(|aspect| shaped(aspect).is_err()));
    }
}
