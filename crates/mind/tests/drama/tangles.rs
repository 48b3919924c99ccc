//! Dramas that are put together at random, in which anything may interrupt, drop or summon anything else.

use footlights_mind::{Control, Input, Story};
use footlights_world::{Dice, PersonId, Time};

use crate::drama;

const ROLES: [&str; 3] = ["ada", "ben", "cora"];
const PARTIES: [&str; 5] = ["me", "other", "ada", "ben", "cora"];
const GOALS: usize = 6;
const SCRIPTS: [&str; 9] = [
    "{me}: Well?",
    "{me} sits.",
    "{me} exits.",
    "Cora enters.\\nCora: Hello.",
    "{me} gives the key to {other}.",
    "{me} puts the key on the floor.",
    "{me} picks up the key.",
    "{me} walks to stage left. {other} walks beside {me}.",
    "{me} embraces {other}.\\n{other}: Oh.",
];

struct Author(Dice);

impl Author {
    fn one<'a>(&mut self, options: &[&'a str]) -> &'a str {
        self.0.pick(options).unwrap()
    }

    fn below(&mut self, most: usize) -> usize {
        self.0.bits() as usize % most
    }

    fn maybe(&mut self, chance: f32, text: String) -> String {
        if self.0.chance(chance) { text + "\n" } else { String::new() }
    }

    fn condition(&mut self) -> String {
        let (who, number) = (self.one(&PARTIES), self.below(40));
        let conditions = [
            format!("time > {number}"),
            format!("{who}.alone"),
            format!("luck < 0.{number:02}"),
            format!("{who}.wants(\"g1\")"),
        ];
        format!("'{}'", self.0.pick(&conditions).unwrap())
    }

    fn effect(&mut self) -> String {
        let (who, goal, other) = (self.one(&PARTIES), self.below(GOALS), self.one(&ROLES));
        let call = self.one(&["adopt(", "adopt(", "adopt_in(3, ", "drop("]);
        format!("'{who}.{call}\"g{goal}\"{})'", if call == "drop(" { String::new() } else { format!(", {other}") })
    }

    /// They may pursue any goal after `own`.
    fn steps(&mut self, own: usize) -> String {
        let step = |_| match self.below(8) {
            0 => format!("go {}", self.one(&["park", "cafe", "away", "other", "cora"])),
            1 => format!("wait {}", self.below(5)),
            2 if own + 1 < GOALS => format!("goal g{}", own + 1 + self.below(GOALS - own - 1)),
            3 => format!("{}: any? > {}", self.one(&PARTIES), self.one(&PARTIES)),
            _ => format!("a{}{}", self.below(SCRIPTS.len()), self.one(&["", "?"])),
        };
        format!("{:?}", Vec::from_iter((0..3).map(step)))
    }

    fn drama(&mut self) -> String {
        let mut text = format!("control = '{}'\nthing.key.holder = 'ada'\nlimit = 45\n", self.one(&["nudge", "full"]));
        for role in ROLES {
            let goals = [(); 2].map(|()| format!("g{}", self.below(GOALS)));
            text +=
                &format!("role.{role} = {{ {} goals = {goals:?} }}\n", self.one(&["at = 'park',", "at = 'cafe',", ""]));
        }
        let mut add = |author: &mut Self, key: &str, chance, value: String| {
            text += &author.maybe(chance, format!("{key} = {value}"))
        };
        for (number, script) in SCRIPTS.iter().enumerate() {
            let (effect, goal, reach) = (self.effect(), self.below(GOALS), self.one(&["'secret'", "'afar'"]));
            let proposal = format!("{{ accept = 'luck > 0.5', yes = 'any', no = 'a0', goal = 'g{goal}' }}");
            let keys = [
                ("script", 1.0, format!("\"{script}\"")),
                ("sorts", 1.0, "'any'".into()),
                ("label", 1.0, "'Do'".into()),
            ];
            let more = [
                ("then", 0.3, effect),
                ("proposal", 0.2, proposal),
                ("reach", 0.2, reach.into()),
                ("meanwhile", 0.2, "true".into()),
            ];
            keys.into_iter()
                .chain(more)
                .for_each(|(key, chance, it)| add(self, &format!("action.a{number}.{key}"), chance, it));
        }
        for goal in 0..GOALS {
            let means = match self.below(4) {
                0 if goal + 2 < GOALS => (self.one(&["all", "any"]), format!("['g{}', 'g{}']", goal + 1, goal + 2)),
                _ => {
                    let [steps, freeze, resume] = [goal, GOALS, GOALS].map(|own| self.steps(own));
                    let first = format!(
                        "{{ when = {}, steps = {steps}, freeze = {freeze}, resume = {resume} }}",
                        self.condition()
                    );
                    ("plan", format!("[{first}, {{ steps = {}, finish = {} }}]", self.steps(goal), self.steps(GOALS)))
                }
            };
            let keys =
                [(means.0, 1.0, means.1), ("priority", 1.0, self.below(90).to_string()), ("joint", 0.3, "true".into())];
            let more = [
                ("repeat", 0.4, "true".into()),
                ("fails", 0.2, self.condition()),
                ("on-success", 0.4, self.effect()),
                ("on-failure", 0.4, self.effect()),
            ];
            keys.into_iter()
                .chain(more)
                .for_each(|(key, chance, it)| add(self, &format!("goal.g{goal}.{key}"), chance, it));
        }
        for number in 0..2 {
            let (on, steps, effect) = (self.one(&["any", "arrive", "leave", "meet"]), self.steps(GOALS), self.effect());
            add(
                self,
                &format!("rule.r{number}"),
                1.0,
                format!("{{ on = '{on}', as = 'anyone', rest = 9, interrupts = true, do = {steps}, then = {effect} }}"),
            );
            let (when, steps, cast) = (self.condition(), self.steps(GOALS), [self.one(&ROLES), self.one(&ROLES)]);
            add(
                self,
                &format!("beat.b{number}"),
                0.7,
                format!("{{ when = {when}, cast = {cast:?}, steps = {steps}, script = 'Ada: Beat.' }}"),
            );
        }
        text + "ending.dusk = { script = \"Ada: Good night.\\nBen: Good night.\" }"
    }
}

#[test]
fn every_tangle_comes_to_its_ending_and_resumes_to_the_same_one() {
    let tangles = std::env::var("TANGLES").map_or(12, |many| many.parse().unwrap());
    for seed in 0..tangles {
        let text = Author(Dice::new(seed)).drama();
        let drama = drama(&text);
        let mut story = Story::new(&drama, seed);
        let control = [Control::Mind, Control::Random, Control::Player][seed as usize % 3];
        story.give(PersonId(1), Input::Hand(control), &drama).unwrap();
        story.advance(Time::millis(20_100), &drama);
        let mut resumed = Story::resume(&story.save(&drama), &drama).unwrap();
        [&mut story, &mut resumed].into_iter().for_each(|story| story.play_out(&drama));

        let is_circling = drama.remarks().iter().any(|it| it.message.starts_with("a story was stopped"));
        assert!(story.ending().is_some() || is_circling, "tangle {seed}:\n{text}");
        assert!(story.into_performance(&drama) == resumed.into_performance(&drama), "tangle {seed}");
    }
}
