//! Subtitle files. The cues are in order of starting.

use std::io::{self, Write};

use footlights_page::Cue;
use footlights_world::Time;

/// SubRip has no escapes, so whatever a player would take for a tag or a timing is broken by an invisible joiner.
pub fn srt(cues: &[Cue], mut out: impl Write) -> io::Result<()> {
    for (number, cue) in (1..).zip(cues) {
        let text = text_of(cue).replace('<', "<\u{2060}").replace('{', "{\u{2060}").replace("-->", "--\u{2060}>");
        writeln!(out, "{number}\n{} --> {}\n{text}\n", timestamp(cue.start, ','), timestamp(cue.end, ','))?;
    }
    Ok(())
}

/// In WebVTT, captions keep their place at the top of the picture.
pub fn vtt(cues: &[Cue], mut out: impl Write) -> io::Result<()> {
    writeln!(out, "WEBVTT\n")?;
    for cue in cues {
        let text = text_of(cue).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let place = if cue.speaker.is_none() { " line:0" } else { "" };
        writeln!(out, "{} --> {}{place}\n{text}\n", timestamp(cue.start, '.'), timestamp(cue.end, '.'))?;
    }
    Ok(())
}

/// A line after its speaker's name, or a caption in square brackets.
pub(crate) fn text_of(cue: &Cue) -> String {
    let words = cue.lines.join("\n");
    let text = match &cue.speaker {
        Some(speaker) => format!("{}: {words}", speaker.label),
        None => format!("[{words}]"),
    };
    // A blank line would end the cue.
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

fn timestamp(time: Time, decimal_mark: char) -> String {
    let milliseconds = (f64::from(time) * 1000.0).round() as u64;
    let seconds = milliseconds / 1000;
    format!(
        "{:02}:{:02}:{:02}{decimal_mark}{:03}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60,
        milliseconds % 1000
    )
}

#[cfg(test)]
mod tests {
    use expect_test::expect;
    use footlights_page::Speaker;

    use super::*;

    fn written(format: fn(&[Cue], &mut Vec<u8>) -> io::Result<()>) -> String {
        let speaker = Some(Speaker { label: "ADA".into(), seen: true, importance: 1 });
        let cues = [
            Cue { start: 1.5.into(), end: 3.0.into(), speaker, lines: vec!["Salt & <b>".into(), "A --> B".into()] },
            Cue { start: 3599.0.into(), end: 3601.25.into(), speaker: None, lines: vec!["Thunder.".into()] },
        ];
        let mut out = Vec::new();
        format(&cues, &mut out).unwrap();
        String::from_utf8(out).unwrap().replace('\u{2060}', "·")
    }

    #[test]
    fn words_stay_words_in_subrip() {
        expect![[r#"
            1
            00:00:01,500 --> 00:00:03,000
            ADA: Salt & <·b>
            A --·> B

            2
            00:59:59,000 --> 01:00:01,250
            [Thunder.]

        "#]]
        .assert_eq(&written(|cues, out| srt(cues, out)));
    }

    #[test]
    fn words_stay_words_in_webvtt() {
        expect![[r#"
            WEBVTT

            00:00:01.500 --> 00:00:03.000
            ADA: Salt &amp; &lt;b&gt;
            A --&gt; B

            00:59:59.000 --> 01:00:01.250 line:0
            [Thunder.]

        "#]]
        .assert_eq(&written(|cues, out| vtt(cues, out)));
    }
}
