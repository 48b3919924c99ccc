//! How one picture gives way to the next.

use footlights_mesh::Image;
use footlights_world::Time;
use glam::FloatExt;

const DIP: Time = Time::millis(400);

/// How a scene meets the one before or after it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Join {
    ThroughBlack,
    /// By a cut or a dissolve.
    Direct,
}

/// How much light there is at `time`, which is less in the opening and closing moments of a scene that lasts for `length`.
pub fn fade(time: Time, length: Time, [opening, closing]: [Join; 2]) -> f32 {
    let rising = if opening == Join::Direct { 1.0 } else { time.share_of(Time::ZERO, DIP) };
    let falling = if closing == Join::Direct { 1.0 } else { 1.0 - time.share_of(length - DIP, length) };
    let light = rising.min(falling);
    light * (2.0 - light)
}

/// `light` is from 0, for black, to 1.
pub fn dim(image: &mut Image, light: f32) {
    if light < 1.0 {
        let light = (light * 256.0) as u16;
        for pixel in &mut image.pixels {
            let [red, green, blue, _] = pixel.map(|channel| ((u16::from(channel) * light) >> 8) as u8);
            *pixel = [red, green, blue, 255];
        }
    }
}

/// Lays over `image` what is left of the `outgoing` picture, when a dissolve has gone a `share` of the way.
pub fn dissolve(image: &mut Image, outgoing: &Image, share: f32) {
    let new = (share.smoothstep(0.0, 1.0) * 256.0) as u16;
    for (level, &old) in image.pixels.as_flattened_mut().iter_mut().zip(outgoing.pixels.as_flattened()) {
        *level = ((u16::from(*level) * new + u16::from(old) * (256 - new)) >> 8) as u8;
    }
}
