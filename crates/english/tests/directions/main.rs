//! Small scripts, and what they are understood to ask for.

mod grammar;
mod meaning;
mod people;

use std::fmt::Write;

use expect_test::Expect;
use footlights_english::{Understanding, understand};
use footlights_library::Library;
use footlights_library::stagecraft::Register;
use footlights_script::Voice;
use footlights_world::{Act, Intent, Reference, Request, Timing};

fn read(script: &str) -> Understanding {
    let (script, _) = footlights_script::read(script.as_bytes()).unwrap();
    understand(&script, Library::builtin())
}

/// Checks the intents of `lines`, in a play where Ada and Ben have just spoken.
fn check(lines: &str, expected: Expect) {
    let understanding = read(&format!("ADA. Well.\n\nBEN. Well.\n\nADA. So.\n\nBEN. So.\n\n{lines}\n"));
    expected.assert_eq(&list(&understanding.scenes[0].intents[4..]));
}

fn list(intents: &[Intent]) -> String {
    let mut listing = String::new();
    for intent in intents {
        let timing = match intent.timing {
            Timing::After => "",
            Timing::With => "+ ",
            Timing::Already => "= ",
            Timing::Later(_) => "later ",
            Timing::OnArrival => "on arrival ",
        };
        let request = match &intent.request {
            Request::Act(act) => show(act),
            Request::Ensemble(ensemble) => format!("{} {}", ensemble.group.name, ensemble.doing.name()),
            Request::Befall(befalling) => befalling.event.clone(),
            Request::Caption(caption) => format!("{caption:?}"),
            Request::Say(say) => {
                let to = say.to.iter().map(|to| format!(" to {to}"));
                let how: String = to.chain(say.manner.feeling.iter().map(|feeling| format!(" ({feeling})"))).collect();
                let verb = match (say.voice, say.manner.register) {
                    (Voice::OffStage, _) => "says off",
                    (_, Register::Aside) => "says aside",
                    (_, Register::Whisper) => "whispers",
                    _ => "says",
                };
                format!("{} {verb}{how}", say.speakers.join(" and "))
            }
        };
        writeln!(listing, "{timing}{request}").unwrap();
    }
    listing
}

fn show(act: &Act) -> String {
    let name = |reference: &Reference| match reference {
        Reference::Person(name) => name.clone(),
        Reference::Thing(thing) => thing.noun.clone(),
        Reference::Area(area) => format!("{:?} {:?}", area.across, area.up),
        other => format!("{other:?}"),
    };
    let goal = act.goal.as_ref().map(|goal| format!("{:?} {}", goal.relation, name(&goal.reference)));
    let feeling = act.manner.feeling.as_ref().map(|feeling| format!("({feeling})"));
    let parts = [act.actor.clone(), Some(act.action.clone()), act.object.as_ref().map(name), goal, feeling];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Checks the company and the intents of a whole script.
fn check_whole(script: &str, expected: Expect) {
    let scene = &read(script).scenes[0];
    let company: Vec<_> = scene.brief.company.iter().map(|portrait| portrait.name.as_str()).collect();
    let things: Vec<_> = scene.brief.things.iter().map(|thing| thing.description.noun.as_str()).collect();
    expected.assert_eq(&format!("{company:?} {things:?}\n{}", list(&scene.intents)));
}
