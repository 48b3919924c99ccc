//! A stage that holds for people's cues, for as long as they take.

use footlights_library::Library;
use footlights_world::{Intent, PersonId, PlayedScene, Time};

use super::{Cue, Stage, Ticket};
use crate::Impulse;

impl Stage {
    /// The intents that are still to be played, in order.
    pub fn waiting(&self) -> impl Iterator<Item = (Ticket, &Intent)> {
        self.waiting.iter().map(|(ticket, intent)| (*ticket, intent))
    }

    /// Plays on until an intent `is_held`, and gives its ticket. It stops short of any that starts at `until` or
    /// later. What it plans is the same however often it is stopped on the way.
    pub fn play_to_hold(
        &mut self,
        until: Option<Time>,
        is_held: impl Fn(Ticket) -> bool,
        library: &Library,
    ) -> Option<Ticket> {
        while !self.is_over()
            && self.wait_for_groups(until, library)
            && until.is_none_or(|until| self.next_cue_time() < until)
        {
            if is_held(self.waiting[0].0) {
                return Some(self.waiting[0].0);
            }
            self.play_next(library);
        }
        None
    }

    /// Plays the next intent as it is written, whoever's it is.
    pub fn play_next(&mut self, library: &Library) {
        // A door that may have been seen to shut cannot be kept open after all.
        self.boards.shut_doors(self.next_cue_time());
        self.run_next(library);
    }

    /// Drops the next intent, and has what follows wait until whatever was done instead `ends`.
    pub fn pass_over(&mut self, ends: Time) {
        let start = self.next_cue_time();
        self.cue = Cue::between(start, self.cue.end.max(ends).max(start));
        self.waiting.pop_front();
    }

    /// Has someone who is on stage do what the script does not ask, from the horizon or as soon after as they are free.
    /// Gives the moment at which it is done. Or else it says why it cannot be, and nothing has changed.
    pub fn follow(&mut self, who: PersonId, impulse: Impulse, library: &Library) -> Result<Time, String> {
        if self.boards.now.people.get(who.0).is_none_or(Option::is_none) {
            return Err("nothing can be done from off stage".to_owned());
        }
        let mut boards = self.boards.clone();
        boards.expect(self.waiting.iter().take(super::FORESIGHT).map(|(_, intent)| intent), library);
        let end = boards.act_on(who, impulse, self.horizon.on_grid(), library)?;
        self.boards = boards;
        Ok(end)
    }

    /// The performance up to `until`, if nothing more is played before then.
    pub fn standing_by(mut self, until: Time, library: &Library) -> PlayedScene {
        let end = self.boards.last_moment().max(until);
        self.boards.shut_doors(end);
        self.ring_down(end, library).0
    }
}
