//! Takes off, after the event, those whom the script forgets to.

use footlights_library::action::Kind;
use footlights_library::words::Class;
use footlights_world::{Act, Intent, Origin, Reference, Request, Timing};

use super::{ENTER, EXIT, Mark};
use crate::cast::RoleId;
use crate::scene::Reader;

/// Whoever is told to enter after so many speeches with no part in them has been out.
const ABSENCE: usize = 4;
/// A servant who has no part in so many speeches at the end of a scene has gone back to work.
const LONG_ABSENCE: usize = 20;

impl Reader<'_> {
    /// Makes sense of the entrances, in the direction just read, of people who were on stage already.
    pub(super) fn explain_entrances(&mut self, before: &[RoleId], origin: Origin, mark: Mark) {
        let actions = self.reading.directions[mark.directions..].iter().flat_map(|direction| &direction.actions);
        let entering = actions.filter(|action| action.kind == Kind::Enter);
        let roles: Vec<RoleId> = entering.filter_map(|action| self.cast.person(action.actor.as_ref()?)).collect();
        let mut place = mark.intents;
        for role in roles.into_iter().filter(|role| before.contains(role)) {
            let is_asked = self.is_asked(role, Kind::Enter, Mark { intents: place, ..mark });
            if !is_asked && self.presence.is_on(role) && self.send_off_earlier(role, place, ABSENCE) {
                place += 1;
                self.presence.seat(role, false);
                self.reading.intents.insert(place, self.implied(role, ENTER, origin));
            }
        }
    }

    /// Sends off the servants who came in to say or do one thing and were left standing.
    pub(crate) fn dismiss_servants(&mut self) {
        let is_servant =
            |role: &RoleId| self.lexicon.words_of(Class::Servant).any(|noun| self.cast.is_called(*role, noun));
        let servants: Vec<RoleId> = self.presence.on_stage().iter().copied().filter(is_servant).collect();
        for role in servants {
            if !self.traffic.dead.contains(&role) {
                self.send_off_earlier(role, self.reading.intents.len(), LONG_ABSENCE);
            }
        }
    }

    /// Gives `role` an exit one speech after their last part in the intents before `end`, if they have had none in
    /// the `absence` speeches since.
    fn send_off_earlier(&mut self, role: RoleId, end: usize, absence: usize) -> bool {
        let (name, intents) = (self.cast.name(role), &self.reading.intents[..end]);
        let Some(last) = intents.iter().rposition(|intent| has_part(name, intent)) else { return false };
        let opens_speech = |&at: &usize| matches!(&intents[at].request, Request::Say(say) if say.opens_speech);
        let speeches: Vec<usize> = (last + 1..end).filter(opens_speech).collect();
        if speeches.len() < absence {
            return false;
        }
        let exit = self.implied(role, EXIT, intents[speeches[1] - 1].origin);
        self.reading.intents.insert(speeches[1], exit);
        self.roll_calls.iter_mut().rev().take(speeches.len() - 1).for_each(|call| call.strike_off(role));
        true
    }

    fn implied(&self, role: RoleId, action: &str, origin: Origin) -> Intent {
        let act = Act { actor: Some(self.cast.name(role).to_owned()), action: action.to_owned(), ..Act::default() };
        Intent::new(Request::Act(act), Timing::After, origin)
    }
}

fn has_part(name: &str, intent: &Intent) -> bool {
    match &intent.request {
        Request::Act(act) => {
            let mut others = act.object.iter().chain(act.goal.iter().map(|goal| &goal.reference));
            act.actor.as_deref() == Some(name)
                || others.any(|it| matches!(it, Reference::Person(other) if other == name))
        }
        Request::Say(say) => say.speakers.iter().chain(&say.to).any(|other| other == name),
        _ => false,
    }
}
