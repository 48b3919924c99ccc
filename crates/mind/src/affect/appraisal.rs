//! The rules of Ortony, Clore and Collins, with ALMA's two additions: how an event strikes someone, to 24 emotions.

/// An emotion weaker than this is not felt.
const FAINTEST: f32 = 0.02;
/// What makes a blend of two equal emotions a little stronger than either.
const BLEND: f32 = 0.8;

/// Each number is from -1 to 1.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Appraisal {
    pub desirable: f32,
    pub praise: f32,
    pub attraction: f32,
    /// How good it is for someone else, and how the appraiser feels about them.
    pub fortune: f32,
    pub fondness: f32,
    /// The appraiser did it.
    pub is_own: bool,
    pub prospect: Option<(String, Prospect)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Prospect {
    Likely(f32),
    /// Whether it came true.
    Settled(bool),
}

impl Appraisal {
    pub fn emotions(&self) -> impl Iterator<Item = (&'static str, f32)> {
        let &Self { desirable, praise, attraction, fortune, fondness, is_own, .. } = self;
        let signed = |value: f32, good, bad| (if value > 0.0 { good } else { bad }, value.abs());
        let blend = |one: f32, other: f32| if one * other > 0.0 { one.hypot(other).copysign(one) * BLEND } else { 0.0 };
        let prospect = self.prospect.as_ref().map(|&(_, prospect)| prospect);
        let outcome = match prospect {
            None => signed(desirable, "joy", "distress"),
            Some(Prospect::Likely(likely)) => signed(desirable * likely, "hope", "fear"),
            Some(Prospect::Settled(true)) => signed(desirable, "satisfaction", "fears-confirmed"),
            Some(Prospect::Settled(false)) => signed(desirable, "disappointment", "relief"),
        };
        let with_credit = blend(if prospect.is_none() { desirable } else { 0.0 }, praise);
        // Even a stranger's fortune is felt a little.
        let sympathy = fortune * (0.5 + fondness.abs() / 2.0);
        let emotions = [
            outcome,
            if is_own { signed(praise, "pride", "shame") } else { signed(praise, "admiration", "reproach") },
            match is_own {
                true => signed(with_credit, "gratification", "remorse"),
                false => signed(with_credit, "gratitude", "anger"),
            },
            signed(attraction, "liking", "disliking"),
            signed(if is_own { 0.0 } else { blend(attraction, praise) }, "love", "hate"),
            match fondness >= 0.0 {
                true => signed(sympathy, "happy-for", "pity"),
                false => signed(sympathy, "resentment", "gloating"),
            },
        ];
        emotions.into_iter().filter(|&(_, intensity)| intensity >= FAINTEST)
    }
}

pub(super) fn is_attraction(emotion: &str) -> bool {
    matches!(emotion, "liking" | "disliking")
}

pub(super) fn is_expectant(emotion: &str) -> bool {
    matches!(emotion, "hope" | "fear")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use expect_test::expect;
    use footlights_library::Library;

    use super::*;

    #[test]
    fn every_one_of_the_24_has_its_cause() {
        let (mut listing, mut seen) = (String::new(), BTreeSet::new());
        let awaited = |prospect| Some((String::new(), prospect));
        for sign in [0.5, -0.5] {
            let plain = Appraisal { desirable: sign, ..Appraisal::default() };
            for (cause, appraisal) in [
                ("another's doing", Appraisal { praise: sign, ..plain.clone() }),
                ("own doing", Appraisal { praise: sign, is_own: true, ..plain.clone() }),
                ("attraction", Appraisal { attraction: sign, praise: sign, ..Appraisal::default() }),
                ("a friend's fortune", Appraisal { fortune: sign, fondness: 0.5, ..Appraisal::default() }),
                ("a foe's fortune", Appraisal { fortune: sign, fondness: -0.5, ..Appraisal::default() }),
                ("awaited", Appraisal { prospect: awaited(Prospect::Likely(0.5)), ..plain.clone() }),
                ("came true", Appraisal { prospect: awaited(Prospect::Settled(true)), ..plain.clone() }),
                ("did not", Appraisal { prospect: awaited(Prospect::Settled(false)), ..plain.clone() }),
            ] {
                let emotions: Vec<_> = appraisal.emotions().map(|(name, _)| name).collect();
                listing += &format!("{sign:+} {cause}: {}\n", emotions.join(", "));
                seen.extend(emotions);
            }
        }
        expect![[r#"
            +0.5 another's doing: joy, admiration, gratitude
            +0.5 own doing: joy, pride, gratification
            +0.5 attraction: admiration, liking, love
            +0.5 a friend's fortune: happy-for
            +0.5 a foe's fortune: resentment
            +0.5 awaited: hope
            +0.5 came true: satisfaction
            +0.5 did not: disappointment
            -0.5 another's doing: distress, reproach, anger
            -0.5 own doing: distress, shame, remorse
            -0.5 attraction: reproach, disliking, hate
            -0.5 a friend's fortune: pity
            -0.5 a foe's fortune: gloating
            -0.5 awaited: fear
            -0.5 came true: fears-confirmed
            -0.5 did not: relief
        "#]]
        .assert_eq(&listing);
        let known = Library::builtin().emotion.iter().filter(|(_, emotion)| !emotion.bodily);
        assert_eq!(seen, known.map(|(name, _)| name.as_str()).collect());
        assert_eq!(seen.len(), 24);
    }
}
