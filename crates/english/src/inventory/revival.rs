//! Brings back the set of an earlier scene for one that is headed "The same".

use std::collections::BTreeMap;

use footlights_library::people::plain_words;
use footlights_library::scenery::Locution;
use footlights_script::{Form, Scene};
use footlights_world::{Mention, Outlook, Placing, SceneBrief};

use crate::Reading;
use crate::scene::Reader;

/// How many words into its setting a scene may say that it is the same as another, and how far back that may be.
const OPENING_WORDS: usize = 12;
const MOST_SCENES_BACK: usize = 50;

impl Reader<'_> {
    /// Starts `scene` with the furniture of whichever `earlier` one it says that it shares a set with.
    pub(crate) fn following(mut self, earlier: &[Reading], scene: &Scene) -> Self {
        let Some(brief) = self.model_for(scene, earlier) else { return self };
        let is_fixed = |mention: &Mention| {
            let entry = mention.description.kind.as_ref().and_then(|kind| self.lexicon.library.thing.get(kind));
            mention.described && entry.is_some_and(|entry| !entry.is_prop())
        };
        let kept = brief.things.iter().enumerate().filter(|(_, mention)| is_fixed(mention)).map(|(index, _)| index);
        let kept: Vec<_> = kept.collect();
        let mut introduce = |&old: &usize| Some((old, self.inventory.introduce(&brief.things[old].description, &[])?));
        let renumbered: BTreeMap<_, _> = kept.iter().filter_map(&mut introduce).collect();
        let new = |old: usize| renumbered.get(&old).copied();
        for (&old, &index) in &renumbered {
            let (before, mention) = (&brief.things[old], &mut self.inventory.mentions[index]);
            mention.wall = before.wall;
            mention.placed = before.placed.and_then(|placing| match placing {
                Placing::By(side, other) => Some(Placing::By(side, new(other)?)),
                Placing::Between(one, other) => Some(Placing::Between(new(one)?, new(other)?)),
                Placing::Floor => None,
            });
            mention.facing = before.facing.and_then(|outlook| match outlook {
                Outlook::Thing(other) => new(other).map(Outlook::Thing),
                _ => Some(outlook),
            });
        }
        self.inventory.same_as = Some(brief.scenery());
        self
    }

    /// The scene that "The same" or "Same as Act I" points back to.
    fn model_for<'a>(&self, scene: &Scene, earlier: &'a [Reading]) -> Option<&'a SceneBrief> {
        let last = &earlier.last().filter(|_| self.script.form != Form::Screenplay)?.brief;
        let setting = scene.setting.first().map_or("", |text| text.as_str());
        let recent = || earlier.iter().rev().take(MOST_SCENES_BACK).map(|reading| &reading.brief);
        let opening = plain_words(setting.split('.').next().unwrap_or_default());
        // "The same room in which they met" is the last that was a room.
        if let Some(words) = opening
            .windows(4)
            .take(OPENING_WORDS)
            .find(|words| words[0] == "same" && words[2..].iter().any(|word| word == "which" || word == "where"))
        {
            let is_one = |brief: &&SceneBrief| {
                let scenery = plain_words(&brief.scenery());
                scenery.iter().take(OPENING_WORDS).any(|word| word.rsplit('-').next() == Some(&words[1]))
            };
            return recent().find(is_one);
        }
        let mut sentences = scene.heading.split(['.', ':']).chain(setting.split(['.', ':', ';', ',']).take(3));
        let after = sentences.find_map(|sentence| {
            let words = plain_words(sentence);
            let means = |word: &String| self.lexicon.phrasebook.get(word);
            let same = words.iter().take(OPENING_WORDS).position(|word| means(word) == Some(Locution::Same))?;
            // "The same evening" may be anywhere.
            let is_place =
                |word: &String| word == "as" || matches!(means(word), Some(Locution::Scene | Locution::Part));
            let is_side = |word: &String| word == "side" || word == "time";
            // Nor is "the same room in which they met" the last one.
            let is_another = words[same..].iter().take(4).any(|word| word == "which" || word == "where");
            let is_a_set = words.get(same + 1).is_none_or(|next| is_place(next) && !is_side(next)) && !is_another;
            is_a_set.then(|| words[same + 1..].to_vec())
        })?;
        // An aside may come between: "the same, in every respect, as that of the First Act".
        let after =
            if after.is_empty() { opening.into_iter().skip_while(|word| word != "same").collect() } else { after };
        let is_idle = |word: &&String| ["as", "in", "the", "that", "of"].contains(&word.as_str());
        let named = after.iter().skip_while(|word| *word != "as").filter(|word| !is_idle(word));
        let named: Vec<_> = named.collect();
        let is_named = |brief: &&SceneBrief| {
            let heading = plain_words(&brief.heading);
            !named.is_empty() && named.iter().all(|&word| heading.contains(word))
        };
        recent().find(is_named).or(Some(last))
    }
}
