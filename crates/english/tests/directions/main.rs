//! Small scripts, and what they are understood to ask for.

mod grammar;
mod groups;
mod meaning;
mod people;
mod portraits;

use std::fmt::Write;

use expect_test::Expect;
use footlights_english::{Understanding, understand};
use footlights_library::Library;
use footlights_library::stagecraft::Register;
use footlights_script::Voice;
use footlights_world::{Act, Doing, Ensemble, Intent, Reference, Request, Route, Site, Timing};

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
            Timing::Later(wait) => &format!("{} s later ", wait.seconds()),
            Timing::OnArrival => "on arrival ",
        };
        let request = match &intent.request {
            Request::Act(act) => show(act),
            Request::Ensemble(ensemble) => show_ensemble(ensemble),
            Request::Befall(befalling) => {
                let site = befalling.site.iter().map(|site| format!(" {}", show_site(site)));
                format!(
                    "{} {}{}",
                    befalling.event,
                    if befalling.is_over { "ends" } else { "begins" },
                    site.collect::<String>()
                )
            }
            Request::Caption(caption) => format!("{caption:?}"),
            Request::Inward(inward) => format!("{inward:?}"),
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

fn name(reference: &Reference) -> String {
    match reference {
        Reference::Person(name) => name.clone(),
        Reference::Group(group) => format!("{}[{}]", group.name, group.members.len()),
        Reference::Thing(thing) => thing.noun.clone(),
        Reference::Area(area) => format!("{:?} {:?}", area.across, area.up),
        other => format!("{other:?}"),
    }
}

fn show_site(site: &Site) -> String {
    match site {
        Site::By(goal) => format!("{:?} {}", goal.relation, name(&goal.reference)),
        Site::Near(landmark) => format!("Near {}", name(landmark)),
        Site::Around(landmark) => format!("Around {}", name(landmark)),
        Site::Between(one, other) => format!("Between {} and {}", name(one), name(other)),
    }
}

fn show_ensemble(ensemble: &Ensemble) -> String {
    let parts = [
        Some(name(&Reference::Group(ensemble.group.clone()))),
        matches!(ensemble.doing, Doing::Severally(_)).then(|| "each".to_owned()),
        Some(format!("{}{}", ensemble.doing.name(), if ensemble.is_lasting { "..." } else { "" })),
        (ensemble.route != Route::Within).then(|| format!("{:?}", ensemble.route).to_lowercase()),
        ensemble.partner.as_ref().map(|partner| format!("> {}", name(partner))),
        ensemble.from.as_ref().map(|site| format!("from {}", show_site(site))),
        ensemble.to.as_ref().map(show_site),
        ensemble.distance.map(|metres| format!("{metres} m")),
        ensemble.angle.map(|degrees| format!("{degrees} degrees")),
        ensemble.manner.feeling.as_ref().map(|feeling| format!("({feeling})")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn show(act: &Act) -> String {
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
