//! A user's words inside XML.

/// The text as it must be written between tags or in an attribute. Characters that XML cannot hold become spaces.
pub fn escape(text: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.replace(is_forbidden, " ")).into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_stays_text() {
        assert_eq!(super::escape("<b a=\"1\">R&J\u{1}"), "&lt;b a=&quot;1&quot;&gt;R&amp;J ");
    }
}
