//! Finds the speeches that are said together, and those that are cut short by the next.

use footlights_library::Library;
use footlights_script::{Part, Speech};
use footlights_world::{Intent, Request, Say, Timing};

use crate::scene::Reader;

/// How the last speech stood with those round it.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum Overlap {
    #[default]
    None,
    /// It was the first to be marked "together", and so goes with the speech before unless the next is marked too.
    Opened,
    Joined,
}

impl Reader<'_> {
    /// Settles what `speech` does to the one before it, and says whether the two start together.
    pub(crate) fn overlaps(&mut self, speech: &Speech) -> bool {
        let library = self.lexicon.library;
        let heading = speech.parts.iter().map_while(|part| match part {
            Part::Direction(direction) => Some(direction.text.as_str().to_lowercase()),
            Part::Words(_) => None,
        });
        let heading = heading.collect::<Vec<_>>().join(",");
        let remarks = || heading.split([',', ';', '.']).map(str::trim);
        let interrupts = remarks().any(|remark| phrases(library, "interrupting").any(|it| remark.starts_with(it)));
        // Under a cue for several, "together" says only that they all speak.
        let is_for_one = matches!(&speech.speakers[..], [name] if self.cast.person(name).is_some());
        let is_marked = is_for_one && remarks().any(|remark| phrases(library, "together").any(|it| remark == it));

        let said = self.reading.intents.iter_mut().rev().filter_map(|Intent { request, timing, .. }| match request {
            Request::Say(say) => Some((say, timing)),
            _ => None,
        });
        let mut said = said.peekable();
        let Some((last, _)) = said.peek_mut() else {
            self.overlap = if is_marked { Overlap::Opened } else { Overlap::None };
            return false;
        };
        last.delivery.interrupted |= interrupts;
        self.overlap = match (is_marked, self.overlap) {
            (false, _) => Overlap::None,
            (true, Overlap::None) => Overlap::Opened,
            (true, Overlap::Opened) => {
                let opening = said.find(|(say, _): &(&mut Say, _)| say.opens_speech);
                opening.into_iter().for_each(|(_, timing)| *timing = Timing::After);
                Overlap::Joined
            }
            (true, Overlap::Joined) => Overlap::Joined,
        };
        is_marked || speech.simultaneous
    }
}

fn phrases<'l>(library: &'l Library, name: &str) -> impl Iterator<Item = &'l str> {
    library.overlap.get(name).into_iter().flat_map(|list| list.iter())
}
