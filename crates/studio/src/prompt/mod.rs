//! The prompt: sentences and questions at the playhead, with a click for "that" and "there".

mod spot;
mod statement;

use std::sync::{Arc, Mutex};

use footlights::backstage::{Addition, Backstage, so_far};
use footlights_english::dialogue::{BareSpot, Command, Doubt, Pointing, Prompter, Recollection, SpeltOut, Utterance};
use footlights_world::{PersonId, PlayedScene, Point, Target, ThingId, Time};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::statement::{Added, Statement};
use crate::counter::{Counter, Request};
use crate::draft::Draft;
use crate::studio::Studio;
use crate::watch::Clicked;
use crate::{Refusal, lock};

/// In bytes.
const LONGEST_LINE: usize = 4000;
const HELP: &str = "Say what happens (Ada sits on the sofa), give an order (Ben, open the door), a line \
    (Ada: Come in) or a shot (Close on Ada), or ask (Where is Ben? Why did she do that?). \
    Click the stage or the plan for \"there\" and \"that\".";

pub fn offer(counter: &mut Counter) {
    counter.offer::<TellPrompter>();
}

#[derive(Default)]
pub struct Desk(Mutex<Conversation>);

/// What one exchange leaves for the next.
#[derive(Default)]
struct Conversation {
    /// The scene and the time that it was left at. Moving the playhead starts it afresh.
    moment: Option<(usize, Time)>,
    recollection: Recollection,
    /// What has just been asked of the writer, and the spot that their line was about.
    doubt: Option<(Doubt, Option<BareSpot>)>,
    /// The revision that the last statement made, and the line that this ends on, which the next one follows.
    last_added: Option<(u64, u32)>,
}

#[derive(Deserialize, TS)]
struct TellPrompter {
    scene: usize,
    time: f64,
    words: String,
    floor: Option<[f32; 2]>,
    target: Option<Clicked>,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum PrompterReply {
    Answer {
        words: String,
    },
    /// It needs to be told which is meant.
    Query {
        words: String,
    },
    /// Nothing was changed.
    Objection {
        words: String,
    },
    Added(Added),
    /// It is the page that does this, as for any other change.
    Retrace {
        back: bool,
    },
}

impl Request for TellPrompter {
    type Reply = PrompterReply;

    fn answer(self, studio: &Arc<Studio>) -> Result<PrompterReply, Refusal> {
        let line = self.words.replace(|letter: char| letter.is_control() || letter == '\u{feff}', " ");
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=LONGEST_LINE).contains(&line.len()) {
            return Err(Refusal::new(format!("the prompt takes a line of up to {LONGEST_LINE} letters")));
        }
        let mut conversation = lock(&studio.prompt_desk.0);
        if let Some(added) = statement::open_blank_script(studio, &line)? {
            return Ok(added);
        }
        let draft = studio.fresh_draft()?;
        let whole = draft.scene(self.scene)?;
        let scene = so_far(whole, self.time.clamp(0.0, whole.length.into()).into());
        let prompter = Prompter::new(&scene, draft.production.entries());
        if conversation.moment != Some((self.scene, scene.length)) {
            *conversation = Conversation { moment: Some((self.scene, scene.length)), ..Conversation::default() };
            prompter.catch_up(&mut conversation.recollection);
        }
        let hearing = Hearing { studio, draft: &draft, prompter, scene: self.scene, time: scene.length };
        hearing.hear(&line, self.pointing(&scene), &mut conversation)
    }
}

impl TellPrompter {
    /// The script may have changed since the click, so what was clicked is known by its name.
    fn pointing(&self, scene: &PlayedScene) -> Option<Pointing> {
        let target = self.target.as_ref().and_then(|clicked| match clicked {
            Clicked::Person { name, .. } => {
                scene.company.iter().position(|it| it.name == *name).map(|who| Target::Person(PersonId(who)))
            }
            Clicked::Thing { index, name } => {
                let namesakes = scene.set.things.iter().enumerate().filter(|(_, thing)| thing.name == *name);
                namesakes.min_by_key(|(at, _)| at.abs_diff(*index)).map(|(at, _)| Target::Thing(ThingId(at)))
            }
        });
        Some(Pointing { floor: self.floor.map(Point::from).filter(|floor| floor.is_finite())?, target })
    }
}

/// The prompter, at one moment of one draft.
struct Hearing<'a> {
    studio: &'a Studio,
    draft: &'a Draft,
    prompter: Prompter<'a>,
    scene: usize,
    time: Time,
}

impl Hearing<'_> {
    fn hear(
        &self,
        line: &str,
        pointing: Option<Pointing>,
        conversation: &mut Conversation,
    ) -> Result<PrompterReply, Refusal> {
        let SpeltOut { line, spot } = match self.make_plain(line, pointing, conversation) {
            Ok(plain) => plain,
            Err(words) => return Ok(PrompterReply::Objection { words }),
        };
        let (prompter, recollection) = (&self.prompter, &mut conversation.recollection);
        let answer = match prompter.hear(&line, recollection) {
            Utterance::Question => prompter.answer(&line, recollection),
            Utterance::Statement(words) => match prompter.doubt(&words, recollection) {
                Some(doubt) => Err(doubt),
                None => return self.add(Statement { addition: Addition::Direction(words), spot }, conversation),
            },
            Utterance::Line { speaker, words } => {
                return self.add(Statement { addition: Addition::Line { speaker, words }, spot }, conversation);
            }
            Utterance::Command(command, rest) => match command {
                Command::Undo | Command::Redo => return Ok(PrompterReply::Retrace { back: command == Command::Undo }),
                Command::Recount => Ok(prompter.recount()),
                Command::Describe if rest.is_empty() || rest.ends_with("scene") => Ok(prompter.describe()),
                Command::Describe => prompter.answer(&format!("What is {rest}?"), recollection),
                Command::Help => Ok(HELP.to_owned()),
                Command::NewScene => Ok("To start a scene, type its heading in the script.".to_owned()),
                Command::Render => Ok("Pictures and films are in the Export menu.".to_owned()),
                Command::Save | Command::Quit => Ok("Everything is saved as you go.".to_owned()),
            },
        };
        Ok(match answer {
            Ok(words) => PrompterReply::Answer { words },
            Err(doubt) => PrompterReply::Query { words: conversation.doubt.insert((doubt, spot)).0.question.clone() },
        })
    }

    /// The line that was in doubt, if this one settles it; or else this one, with names for what is pointed at.
    fn make_plain(
        &self,
        line: &str,
        pointing: Option<Pointing>,
        conversation: &mut Conversation,
    ) -> Result<SpeltOut, String> {
        pointing.into_iter().for_each(|it| self.prompter.attend_to(it, &mut conversation.recollection));
        let doubt = conversation.doubt.take();
        let spelt = match self.prompter.hear(line, &conversation.recollection) {
            // What someone is to say is left as it was typed.
            Utterance::Line { .. } => SpeltOut { line: line.to_owned(), spot: None },
            _ => self.prompter.spell_out(line, pointing)?,
        };
        let settled = |(doubt, spot)| Some(SpeltOut { line: self.prompter.settle(&doubt, &spelt.line)?, spot });
        Ok(doubt.and_then(settled).unwrap_or(spelt))
    }
}
