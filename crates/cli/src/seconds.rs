//! Times, as people write and read them.

use std::time::Duration;

/// Reads seconds (`90`, `12.5`), a clock time (`1:30`, `1:02:05.5`) or a fraction of a second (`1/24`).
pub fn parse(text: &str) -> Result<Duration, &'static str> {
    let number = |part: &str| part.parse::<f64>().ok().filter(|number| number.is_sign_positive());
    let seconds = match text.split_once('/') {
        Some((above, below)) => number(above).zip(number(below)).map(|(above, below)| above / below),
        None => text.splitn(3, ':').try_fold(0.0, |sum, part| Some(sum * 60.0 + number(part)?)),
    };
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("write a time from 0 up, in seconds (12.5) or in minutes and seconds (1:30)")
}

/// As exactly as anyone would say it.
pub fn in_words(duration: Duration) -> String {
    let seconds = duration.as_secs_f64().round() as u64;
    match seconds {
        0..3 => format!("{:.1} s", duration.as_secs_f64()),
        3..60 => format!("{seconds} s"),
        60..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        _ => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_each_form() {
        let read = ["12.5", "1:30", "1:02:05.5", "1/4"].map(|text| parse(text).unwrap().as_secs_f64());
        assert_eq!(read, [12.5, 90.0, 3725.5, 0.25]);
    }

    #[test]
    fn what_is_no_time_is_refused() {
        for text in ["", "-1", "1:-5", "soon", "nan", "inf", "1/0", "1e400", "1:2:3:4"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
