//! The report: one page of HTML, with no script and nothing from elsewhere.

mod charts;
mod excerpt;
mod flow;

use std::collections::BTreeMap;
use std::io::{self, Write};

use footlights_export::escape;
use rayon::prelude::*;

use crate::Analysis;
use crate::analysis::{Cluster, Fault, NO_ENDING, Oddity, Summary, Verdict};
use excerpt::Excerpt;

/// How many cases of a fault are shown before the fold, and behind it.
const SHOWN: usize = 4;
const MOST_FOLDED: usize = 400;
/// The most clusters that have a story told, and the most plays that are shown one by one.
const MOST_TOLD: usize = 12;
const MOST_PLAYS: usize = 60;
/// They are apart to the colour-blind too, and can be read on a light page or a dark one.
const CLUSTER_COLOURS: [&str; 8] =
    ["#2f7fc1", "#e0761b", "#1f9d76", "#c05aa0", "#b8960c", "#7563d0", "#33a7c2", "#96653f"];
const ENDING_COLOURS: [&str; 8] =
    ["#d1495b", "#3d8f5f", "#e0a030", "#5470b8", "#9c5fb5", "#4aa8a8", "#8a7a5c", "#d67fa3"];
const UNUSED: &str =
    "What never comes up here may still be there for someone who plays another role, or types their own words.";
const GREY: &str = "#8d867d";

impl Analysis<'_> {
    pub fn write_report(&self, mut out: impl Write) -> io::Result<()> {
        let name = match &self.shelf.logs[..] {
            [only] => &only.id,
            _ => self.shelf.inventory.title.as_deref().unwrap_or("A map of stories"),
        };
        let sections = match self.shelf.logs.len() {
            1 => vec![self.one_by_one(), self.faults()],
            _ => vec![
                self.verdicts(),
                self.faults(),
                self.overview(),
                self.flow(),
                self.clusters(),
                self.oddities(),
                self.one_by_one(),
            ],
        };
        write!(
            out,
            "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             <title>{name}</title><style>{}</style></head>\n<body><h1>{name}</h1><p class=\"facts\">{}</p>\n{}</body></html>\n",
            include_str!("report.css"),
            self.facts(),
            sections.concat(),
            name = escape(name),
        )
    }

    fn facts(&self) -> String {
        let Summary { stories, sequences, clusters, precision, chance, .. } = &self.summary;
        let mean = self.shelf.logs.iter().map(|log| log.length).sum::<f32>() / *stories as f32;
        if *stories == 1 {
            return format!("It runs {}.", charts::clock(mean));
        }
        let judged = precision.zip(*chance).map(|(it, chance)| {
            format!(
                " They sort {:.0}% of the stories rightly, where chance would sort {:.0}%.",
                it * 100.0,
                chance * 100.0
            )
        });
        format!(
            "{stories} stories, of {} on average, with {sequences} different sequences of sub-scenes. They fall into {} clusters, \
             found without looking at how they end.{}",
            charts::clock(mean),
            clusters.len(),
            judged.unwrap_or_default()
        )
    }

    fn verdicts(&self) -> String {
        let verdict = |Verdict { expected, shortfall }: &Verdict| match shortfall {
            Some(how) => format!("<li class=\"unmet\"><b>Not met:</b> {}. {}</li>", escape(expected), escape(how)),
            None => format!("<li class=\"met\"><b>Met:</b> {}</li>", escape(expected)),
        };
        let all: String = self.summary.expectations.iter().map(verdict).collect();
        if all.is_empty() { all } else { section("Expectations", &format!("<ul class=\"verdicts\">{all}</ul>")) }
    }

    fn faults(&self) -> String {
        let fault = |what: &str, cases: &[String]| {
            let (shown, folded) = cases.split_at(if cases.len() <= SHOWN + 1 { cases.len() } else { SHOWN });
            let more = match folded.len() {
                0 => String::new(),
                count => format!(
                    "<details><summary>and {count} more</summary>{}</details>",
                    list(&folded[..count.min(MOST_FOLDED)])
                ),
            };
            format!("<article class=\"fault\"><h3>{}</h3>{}{more}</article>", escape(what), list(shown))
        };
        let unread =
            (!self.summary.unread.is_empty()).then(|| fault("Stories that could not be read", &self.summary.unread));
        let all: String =
            self.summary.faults.iter().map(|Fault { what, cases, .. }| fault(what, cases)).chain(unread).collect();
        match all.is_empty() {
            true if self.shelf.are_scripts() => all,
            true => section(
                "To mend",
                "<p>Nothing: all that was written comes up, and no story stalls or goes round in circles.</p>",
            ),
            false if self.shelf.inventory.title.is_none() => {
                section("To mend", &format!("<div class=\"cards\">{all}</div>"))
            }
            false => section("To mend", &format!("<p>{UNUSED}</p><div class=\"cards\">{all}</div>")),
        }
    }

    fn overview(&self) -> String {
        let (map, logs) = (self.space.map(), &self.shelf.logs);
        let name = |story: usize| format!("{}: {}", logs[story].id, self.title_of(self.ending_of(story)));
        let name = |story: usize| if self.has_endings() { name(story) } else { logs[story].id.clone() };
        let by_cluster =
            charts::map(&map, &|it| cluster_colour(self.clustering.clusters[it]), &name, &self.clustering.typical);
        let by_ending = self.has_endings().then(|| {
            let map = charts::map(&map, &|story| self.ending_colour(self.ending_of(story)), &name, &[]);
            format!("<figure>{map}<figcaption>By ending{}</figcaption></figure>", self.shares(&self.summary.endings))
        });
        let caption = "By cluster. Each dot is a story, and those that are alike are near each other. A number is on the typical one.";
        let maps =
            format!("<figure>{by_cluster}<figcaption>{caption}</figcaption></figure>{}", by_ending.unwrap_or_default());
        section("The space of stories", &format!("<div class=\"pair\">{maps}</div>"))
    }

    fn clusters(&self) -> String {
        let clusters = &self.summary.clusters;
        let excerpt = |it: &Cluster| Some(Excerpt::of(self.shelf.production(it.typical)?));
        let mut excerpts: Vec<_> = clusters.par_iter().take(MOST_TOLD).map(excerpt).collect();
        excerpts.resize_with(clusters.len(), || None);
        let cards = clusters.iter().zip(excerpts).enumerate().map(|(index, (cluster, excerpt))| {
            let Cluster { size, typical, typical_id, endings, traits } = cluster;
            let members: Vec<_> = self.clustering.members(index).map(|story| &self.shelf.logs[story]).collect();
            let curves =
                charts::tension(&members, &self.shelf.logs[*typical], self.tension_range(), cluster_colour(index));
            format!(
                "<article class=\"cluster\"><h3><i style=\"background:{}\">{}</i> {size} of the stories ({:.0}%)</h3>\
                 <div class=\"pair\"><div>{}<h4>What sets it apart</h4>{}</div>{curves}</div>\
                 <h4>A typical story: {}</h4>{}</article>",
                cluster_colour(index),
                index + 1,
                *size as f32 * 100.0 / self.summary.stories as f32,
                if self.has_endings() { self.shares(endings) } else { String::new() },
                if traits.is_empty() { "<p>Nothing much.</p>".to_owned() } else { list(traits) },
                escape(typical_id),
                excerpt.map_or_else(|| excerpt::outline(&self.shelf.logs[*typical]), |excerpt| excerpt.html()),
            )
        });
        section("The clusters", &cards.collect::<String>())
    }

    fn oddities(&self) -> String {
        let card = |Oddity { id, ending, traits }: &Oddity| {
            let ending = ending.as_ref().map_or(String::new(), |it| format!(": {}", escape(self.title_of(it))));
            format!("<article><h3>{}{ending}</h3>{}</article>", escape(id), list(traits))
        };
        match self.summary.oddities.iter().map(card).collect::<String>() {
            cards if cards.is_empty() => cards,
            cards => section(
                "Oddities",
                &format!("<p>These are least like any cluster.</p><div class=\"cards\">{cards}</div>"),
            ),
        }
    }

    /// For written plays, each of which is worth a look.
    fn one_by_one(&self) -> String {
        if !self.shelf.are_scripts() && self.shelf.logs.len() > 1 {
            return String::new();
        }
        let cards = self.shelf.logs.iter().zip(&self.clustering.clusters).take(MOST_PLAYS).map(|(log, &cluster)| {
            let curve = charts::tension(&[], log, self.tension_range(), cluster_colour(cluster));
            let heading = format!(
                "<h3><i style=\"background:{}\">{}</i> {}</h3>",
                cluster_colour(cluster),
                cluster + 1,
                escape(&log.id)
            );
            let heading = if self.shelf.logs.len() > 1 { heading } else { String::new() };
            format!(
                "<article class=\"cluster\">{heading}<div class=\"pair\">{curve}{}</div></article>",
                charts::meetings(log)
            )
        });
        section("Tension, and who meets whom", &cards.collect::<String>())
    }

    /// A bar and its key.
    fn shares(&self, endings: &BTreeMap<String, usize>) -> String {
        let (whole, mut endings) = (endings.values().sum::<usize>() as f32, Vec::from_iter(endings));
        endings.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        let parts = endings.into_iter().take(2 * ENDING_COLOURS.len()).map(|(name, &count)| {
            let (colour, share) = (self.ending_colour(name), count as f32 * 100.0 / whole);
            let key = format!(
                "<li><i style=\"background:{colour}\"></i>{} <b>{share:.0}%</b></li>",
                escape(self.title_of(name))
            );
            (
                format!("<i style=\"background:{colour};width:{share:.1}%\"></i>"),
                if share < 0.5 { key.replace("<b>0%", "<b>under 1%") } else { key },
            )
        });
        let (bar, key): (String, String) = parts.unzip();
        format!("<div class=\"bar\">{bar}</div><ul class=\"key\">{key}</ul>")
    }

    fn ending_of(&self, story: usize) -> &str {
        self.shelf.logs[story].ending.as_deref().unwrap_or(NO_ENDING)
    }

    fn ending_colour(&self, ending: &str) -> &'static str {
        let place = self.summary.endings.keys().filter(|name| *name != NO_ENDING).position(|name| name == ending);
        place.map_or(GREY, |place| ENDING_COLOURS[place % ENDING_COLOURS.len()])
    }

    /// All the charts of tension have one scale, which takes in 0.
    fn tension_range(&self) -> (f32, f32) {
        let values = self.shelf.logs.iter().take(500).flat_map(|log| &log.tension);
        values.fold((-0.05, 0.05), |(least, most), &value| (value.min(least), value.max(most)))
    }
}

fn cluster_colour(cluster: usize) -> &'static str {
    CLUSTER_COLOURS[cluster % CLUSTER_COLOURS.len()]
}

fn section(title: &str, body: &str) -> String {
    format!("<section><h2>{title}</h2>{body}</section>\n")
}

/// The author's own names are between backticks.
fn list(items: &[String]) -> String {
    let item = |words: &String| format!("<li>{}</li>", marked_up(words, '`', "code"));
    format!("<ul>{}</ul>", items.iter().map(item).collect::<String>())
}

/// Words as HTML, with what stands between each pair of `mark`s put in an element.
fn marked_up(words: &str, mark: char, element: &str) -> String {
    let part = |(at, part): (usize, &str)| {
        if at % 2 == 1 { format!("<{element}>{}</{element}>", escape(part)) } else { escape(part) }
    };
    words.split(mark).enumerate().map(part).collect()
}
