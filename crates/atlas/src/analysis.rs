//! All that is worked out about a shelf of stories.

use std::collections::BTreeMap;

use footlights_explore::expectations::Expectation;
use footlights_explore::faults::{Cases, STALL, Tally, never, stories_with};
use footlights_explore::features::Corpus;
use footlights_explore::judged::{Trial, Truth, compare};
use footlights_explore::log::Log;
use footlights_explore::means::Clustering;
use footlights_explore::space::Space;
use footlights_explore::traits::Census;
use footlights_world::Dice;
use serde::Serialize;

use crate::Shelf;

/// The most stories that the distances are compared on, since that takes a table of all pairs.
const MOST_COMPARED: usize = 2000;
const STARTS: u64 = 100;
const ODDITIES: usize = 5;
/// An ending that is in fewer of the stories than this is worth a word.
const RARE: f32 = 0.02;

#[derive(Debug, Clone, Default)]
pub struct Inquiry {
    /// By default their number is chosen.
    pub clusters: Option<usize>,
    /// The label that clusters are judged by, in place of the ending.
    pub by: Option<String>,
    pub seed: u64,
    pub expectations: Vec<Expectation>,
    /// The numbers of clusters with which each of Bída's distances is to be tried too.
    pub compare: Vec<usize>,
}

pub struct Analysis<'s> {
    pub(crate) shelf: &'s Shelf,
    pub(crate) corpus: Corpus<'s>,
    pub(crate) space: Space,
    pub(crate) clustering: Clustering,
    pub(crate) summary: Summary,
}

/// This is what `analyse --json` prints.
#[derive(Serialize)]
pub(crate) struct Summary {
    pub stories: usize,
    pub endings: BTreeMap<String, usize>,
    /// Stories that all lack the label that they are judged by have neither.
    pub precision: Option<f32>,
    pub chance: Option<f32>,
    pub clusters: Vec<Cluster>,
    pub sequences: usize,
    pub oddities: Vec<Oddity>,
    pub faults: Vec<Fault>,
    pub expectations: Vec<Verdict>,
    pub unread: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comparison: Vec<Trial>,
}

#[derive(Serialize)]
pub(crate) struct Cluster {
    pub size: usize,
    /// The place of a story among them all, from 0.
    pub typical: usize,
    pub typical_id: String,
    pub endings: BTreeMap<String, usize>,
    pub traits: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Oddity {
    pub id: String,
    pub ending: Option<String>,
    pub traits: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Fault {
    pub kind: &'static str,
    /// A heading, with no full stop.
    pub what: String,
    pub cases: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Verdict {
    pub expected: String,
    pub shortfall: Option<String>,
}

impl<'s> Analysis<'s> {
    /// The shelf must have a story.
    pub fn new(shelf: &'s Shelf, inquiry: &Inquiry) -> Self {
        let (logs, dice, label) = (&shelf.logs[..], Dice::new(inquiry.seed), inquiry.by.as_deref().unwrap_or("ending"));
        let (corpus, tally, truth) = (Corpus::new(logs), Tally::new(logs, &shelf.inventory), Truth::by(label, logs));
        let (space, census) = (Space::new(&corpus), Census::new(&corpus));
        let clustering =
            inquiry.clusters.map_or_else(|| Clustering::choosing(&space, dice), |it| Clustering::new(&space, it, dice));
        let cluster = |(index, &typical): (usize, &usize)| {
            let members: Vec<_> = clustering.members(index).collect();
            let (endings, traits) = (endings(members.iter().map(|&it| &logs[it])), census.of_a_cluster(&members, 4));
            Cluster { size: members.len(), typical, typical_id: logs[typical].id.clone(), endings, traits }
        };
        let oddity = |(story, traits): (usize, _)| Oddity {
            id: logs[story].id.clone(),
            ending: logs[story].ending.clone(),
            traits,
        };
        let verdict = |it: &Expectation| Verdict { expected: it.words.clone(), shortfall: it.shortfall(&tally) };
        let is_judged = logs.iter().any(|log| log.label(label).is_some());
        let compared = || Vec::from_iter(logs.iter().step_by(logs.len().div_ceil(MOST_COMPARED)).cloned());
        let compared = (!inquiry.compare.is_empty()).then(compared);
        let comparison =
            compared.map(|it| compare(&Corpus::new(&it), &Truth::by(label, &it), &inquiry.compare, STARTS));
        let summary = Summary {
            stories: logs.len(),
            endings: endings(logs.iter()),
            precision: is_judged.then(|| truth.precision(&clustering.clusters)),
            chance: is_judged.then(|| truth.chance(&clustering.clusters, dice)),
            clusters: clustering.typical.iter().enumerate().map(cluster).collect(),
            sequences: corpus.sequences(),
            oddities: census.oddities(&clustering, ODDITIES).into_iter().map(oddity).collect(),
            faults: if shelf.are_scripts() { Vec::new() } else { faults(&tally, shelf) },
            expectations: inquiry.expectations.iter().map(verdict).collect(),
            unread: shelf.troubles.clone(),
            comparison: comparison.unwrap_or_default(),
        };
        Self { shelf, corpus, space, clustering, summary }
    }

    /// Each expectation that is not met, and how.
    pub fn shortfalls(&self) -> impl Iterator<Item = (&str, &str)> {
        self.summary.expectations.iter().filter_map(|it| Some((it.expected.as_str(), it.shortfall.as_deref()?)))
    }

    /// The title of an ending, by its key in a count of them.
    pub(crate) fn title_of<'a>(&'a self, ending: &'a str) -> &'a str {
        if ending == NO_ENDING { "No ending" } else { self.shelf.inventory.title_of(ending) }
    }

    pub(crate) fn has_endings(&self) -> bool {
        self.summary.endings.keys().any(|name| name != NO_ENDING)
    }
}

pub(crate) const NO_ENDING: &str = "(none)";

fn endings<'l>(logs: impl Iterator<Item = &'l Log>) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    logs.for_each(|log| *counts.entry(log.ending.as_deref().unwrap_or(NO_ENDING).to_owned()).or_default() += 1);
    counts
}

/// The gravest first.
fn faults(tally: &Tally, Shelf { logs, inventory, .. }: &Shelf) -> Vec<Fault> {
    let unused = |kind, what: &str, counts| Fault {
        kind,
        what: what.into(),
        cases: never(counts).into_iter().map(|name| format!("`{name}`")).collect(),
    };
    let in_stories = |kind, what: &str, cases: &Cases| {
        let mut forms: Vec<_> = cases.iter().collect();
        forms.sort_by_key(|(_, stories)| std::cmp::Reverse(stories.len()));
        let case = |(form, stories): (_, &Vec<usize>)| {
            format!("{form}: in {}, such as story {}", stories.len(), logs[stories[0]].id)
        };
        let what = format!("{what}, in {:.1}% of the stories", stories_with(cases) as f32 * 100.0 / logs.len() as f32);
        Fault { kind, what, cases: forms.into_iter().map(case).collect() }
    };
    let rare = tally.endings.iter().filter(|(_, count)| **count > 0 && (**count as f32) < RARE * logs.len() as f32);
    let unsaid = inventory.passages.iter().filter(|(place, _)| tally.passages[place] == 0);
    let mut faults = vec![
        unused("ending", "Endings that are never reached", &tally.endings),
        in_stories("unended", "The time runs out with no ending", &tally.unended),
        in_stories("stall", &format!("Nobody does anything for {STALL} s"), &tally.stalls),
        in_stories("loop", "The same actions go round four times running", &tally.loops),
        Fault {
            kind: "rare-ending",
            what: format!("Endings in under {:.0}% of the stories", RARE * 100.0),
            cases: rare.map(|(name, count)| format!("`{name}`: in {count}")).collect(),
        },
        unused("rule", "Rules that never fire", &tally.rules),
        unused("action", "Actions and beats that are never played", &tally.actions),
        Fault {
            kind: "line",
            what: "Lines that are never said".into(),
            cases: unsaid.map(|(place, words)| format!("`{place}` {words}")).collect(),
        },
    ];
    faults.retain(|fault| !fault.cases.is_empty());
    faults
}
