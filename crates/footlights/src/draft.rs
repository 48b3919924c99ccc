//! A script's text, with a place in it where a dialogue adds to it in the script's own convention.

use footlights_script::{self as script, Element, Form, Part, Scene, Script, Span};

/// Something that is added to a script.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Addition {
    /// A sentence or more.
    Direction(String),
    /// A speech.
    Line {
        /// Whose it is.
        speaker: String,
        /// What they say.
        words: String,
    },
    /// With its title, which may be empty.
    Scene(String),
}

#[derive(Debug, Clone)]
pub(crate) struct Draft {
    before: String,
    pub additions: Vec<Addition>,
    after: String,
    /// The number of the scene that `before` ends in.
    scene: usize,
    layout: Layout,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Layout {
    Prose,
    Fountain,
    Play { brackets: [&'static str; 2], after_cue: &'static str },
}

const PLAIN_PLAY: Layout = Layout::Play { brackets: ["[", "]"], after_cue: ". " };

impl Draft {
    pub fn blank() -> Self {
        Self { before: "SCENE 1".into(), additions: Vec::new(), after: "\n".into(), scene: 1, layout: Layout::Prose }
    }

    /// Goes on from the end of a scene. A script whose own text cannot be added to, such as a PDF, is typed out afresh.
    pub fn after(script: &Script, scene: usize) -> Self {
        let (text, end) = (script.source.text(), end_of(&script.scenes[scene - 1], script));
        let own = Layout::of(script);
        let plain = if script.form == Form::Play { PLAIN_PLAY } else { own };
        let (before, after) = (text[..end].to_owned(), text[end..].to_owned());
        let in_place = Self { before, additions: Vec::new(), after, scene, layout: own };
        if in_place.can_add_to(script) { in_place } else { Self::retyped(script, scene, plain) }
    }

    fn retyped(script: &Script, scene: usize, layout: Layout) -> Self {
        let typed = script.scenes.iter().enumerate().map(|(at, scene)| layout.scene(at + 1, scene));
        let mut before: Vec<String> = typed.collect();
        let after = before.split_off(scene).iter().map(|scene| format!("\n\n{scene}")).collect::<String>() + "\n";
        Self { before: before.join("\n\n"), additions: Vec::new(), after, scene, layout }
    }

    /// Whether one addition of each sort is read as that, and changes nothing else.
    fn can_add_to(&self, original: &Script) -> bool {
        const DIRECTION: &str = "She sits.";
        let speaker = original.roles.first().map_or("Ada", |role| &role.name).to_owned();
        let line = Addition::Line { speaker, words: "Good evening.".into() };
        let additions = vec![line, Addition::Direction(DIRECTION.into()), Addition::Scene(String::new())];
        let trial = Self { additions, ..self.clone() };
        script::read(trial.text().as_bytes()).is_ok_and(|(trial, _)| {
            let last = trial.scenes.get(self.scene - 1).and_then(|scene| scene.elements.last());
            trial.scenes.len() == original.scenes.len() + 1
                && speeches(&trial) == speeches(original) + 1
                && matches!(last, Some(Element::Direction(last)) if last.text.as_str() == DIRECTION)
        })
    }

    pub fn text(&self) -> String {
        self.up_to(self.additions.len()) + &self.after
    }

    /// The number of the scene that is being added to.
    pub fn scene(&self) -> usize {
        self.scene + self.additions.iter().filter(|addition| matches!(addition, Addition::Scene(_))).count()
    }

    /// The line on which the text ends after its first `count` additions.
    pub fn line_after(&self, count: usize) -> u32 {
        self.up_to(count).lines().count() as u32
    }

    fn up_to(&self, count: usize) -> String {
        let (mut text, mut scene) = (self.before.clone(), self.scene);
        for addition in &self.additions[..count] {
            text += "\n\n";
            text += &match addition {
                Addition::Direction(words) => self.layout.direction(words),
                Addition::Line { speaker, words } => self.layout.speech(speaker, words),
                Addition::Scene(title) => {
                    scene += 1;
                    self.layout.heading(scene, title)
                }
            };
        }
        text
    }
}

impl Layout {
    /// The one that a script is written in.
    pub fn of(script: &Script) -> Self {
        let text = script.source.text();
        let commonest = |count: &dyn Fn(&str) -> usize, options: &[&'static str]| {
            options.iter().rev().copied().max_by_key(|option| count(option)).unwrap_or_default()
        };
        match script.form {
            Form::Prose => Self::Prose,
            Form::Screenplay => Self::Fountain,
            Form::Play => {
                let (capitals, name) = (text.to_uppercase(), script.roles.first().map_or("", |role| &role.name));
                let cues = |after: &str| capitals.matches(&format!("{name}{after}")).count();
                let is_round = commonest(&|open| text.matches(open).count(), &["[", "("]) == "(";
                let brackets = if is_round { ["(", ")"] } else { ["[", "]"] };
                Self::Play { brackets, after_cue: commonest(&cues, &[". ", ": ", "\n", ".\n"]) }
            }
        }
    }

    /// The ways to write something among a writer's own words. Fountain's marks are a last resort.
    pub fn unobtrusively(self, addition: &Addition) -> Vec<String> {
        let sure = match addition {
            Addition::Direction(words) => self.direction(words),
            Addition::Line { speaker, words } => self.speech(speaker, words),
            Addition::Scene(_) => return Vec::new(),
        };
        let bare = matches!(self, Self::Fountain).then(|| sure[1..].to_owned());
        bare.into_iter().chain([sure]).collect()
    }

    fn scene(self, number: usize, scene: &Scene) -> String {
        let setting = scene.setting.iter().map(|text| self.direction(text.as_str()));
        let elements = scene.elements.iter().map(|element| match element {
            Element::Speech(speech) => {
                let parts = speech.parts.iter().map(|part| match (part, self) {
                    (Part::Words(words), _) => words.text.as_str().to_owned(),
                    (Part::Direction(direction), Self::Fountain) => format!("({})", direction.text.as_str()),
                    (Part::Direction(direction), _) => self.direction(direction.text.as_str()),
                });
                let joint = if matches!(self, Self::Fountain) { "\n" } else { " " };
                let voice = match speech.voice {
                    script::Voice::OnStage => "",
                    script::Voice::OffStage => " (O.S.)",
                    script::Voice::Over => " (V.O.)",
                };
                self.speech(&(speech.speakers.join(" AND ") + voice), &parts.collect::<Vec<_>>().join(joint))
            }
            Element::Transition(words) if matches!(self, Self::Fountain) => format!("> {}", words.text.as_str()),
            Element::Title(words) if matches!(self, Self::Fountain) => format!("> {} <", words.text.as_str()),
            Element::Direction(words) | Element::Transition(words) | Element::Title(words) => {
                self.direction(words.text.as_str())
            }
        });
        [self.heading(number, &scene.heading)]
            .into_iter()
            .chain(setting)
            .chain(elements)
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    fn heading(self, number: usize, title: &str) -> String {
        match (self, title) {
            (Self::Fountain, "") => format!(".SCENE {number}"),
            (Self::Fountain, _) => format!(".{}", title.to_uppercase()),
            (_, "") => format!("SCENE {number}"),
            _ => format!("SCENE {number}. {title}"),
        }
    }

    fn direction(self, words: &str) -> String {
        match self {
            Self::Prose => words.to_owned(),
            Self::Fountain => format!("!{words}"),
            Self::Play { brackets: [open, close], .. } => format!("{open}{}{close}", words.replace(['[', ']'], "")),
        }
    }

    fn speech(self, speaker: &str, words: &str) -> String {
        match self {
            Self::Prose => format!("{speaker} says, \"{words}\""),
            Self::Fountain => format!("@{}\n{words}", speaker.to_uppercase()),
            Self::Play { after_cue, .. } => format!("{}{after_cue}{words}", speaker.to_uppercase()),
        }
    }
}

fn speeches(script: &Script) -> usize {
    let elements = script.scenes.iter().flat_map(|scene| &scene.elements);
    elements.filter(|element| matches!(element, Element::Speech(_))).count()
}

/// The end of the last line of a scene, in bytes.
fn end_of(scene: &Scene, script: &Script) -> usize {
    let last = scene.elements.last().map(extent_of);
    let span = last.or(scene.setting.last().map(script::Text::span)).unwrap_or(script.source.line_span(scene.line));
    let (text, end) = (script.source.text(), span.range().end);
    text.get(end..).and_then(|rest| rest.find('\n')).map_or(text.len(), |length| end + length)
}

/// From its cue, if it has one, to its last word.
pub(crate) fn extent_of(element: &Element) -> Span {
    match element {
        Element::Speech(speech) => {
            let last = speech.parts.last().map_or(speech.cue, |part| match part {
                Part::Words(words) => words.text.span(),
                Part::Direction(direction) => direction.text.span(),
            });
            Span { start: speech.cue.start.min(last.start), end: last.end }
        }
        Element::Direction(words) | Element::Transition(words) | Element::Title(words) => words.text.span(),
    }
}
