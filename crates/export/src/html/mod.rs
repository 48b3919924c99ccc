//! One web page that plays the film beside its script.
//!
//! Every line is a link to its moment in the film, so the page is of use even where its script may not run.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use footlights_mesh::Image;
use footlights_page::book::{Libretto, TimedPassage};
use footlights_world::{PassageKind, Time};

use crate::xml::escape;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

#[derive(Debug)]
pub struct WebPage<'a> {
    pub title: &'a str,
    pub author: Option<&'a str>,
    /// The URL of the film.
    pub film: String,
    pub size: (usize, usize),
    pub length: Time,
    /// What is shown until the film is played.
    pub poster: Image,
    /// The label and the URL of each.
    pub links: Vec<(&'a str, String)>,
    /// Each with the moment of the film at which it opens, which is negative if the film starts within it.
    pub scenes: Vec<(Time, Libretto)>,
}

pub fn html(page: &WebPage, mut out: impl Write) -> io::Result<()> {
    let (title, film, (width, height)) = (escape(page.title), escape(&page.film), page.size);
    let author = page.author.map_or(String::new(), |author| format!("<p class=\"author\">{}</p>", escape(author)));
    let poster = BASE64_STANDARD.encode(crate::png(&page.poster));
    let link = |(label, url): &(&str, String)| format!("<a href=\"{}\">{}</a>", escape(url), escape(label));
    let links: String = page.links.iter().map(link).collect();
    let option = |(opens, scene): &(Time, Libretto)| {
        format!("<option value=\"{}\">{}</option>", seconds(*opens), escape(&scene.heading))
    };
    let (scenes, hidden): (String, _) =
        (page.scenes.iter().map(option).collect(), if page.scenes.len() > 1 { "" } else { " hidden" });
    write!(
        out,
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Footlights">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<section class="house" aria-label="Film">
<header><h1>{title}</h1>{author}</header>
<video src="{film}" width="{width}" height="{height}" style="--aspect: {width} / {height}" controls playsinline preload="metadata" poster="data:image/png;base64,{poster}"></video>
<p class="missing" role="alert" hidden>The film, <a href="{film}">{film}</a>, is missing or cannot be played here.</p>
<nav aria-label="Scenes and other files"><select aria-label="Scene"{hidden}>{scenes}</select>{links}</nav>
<p class="keys">Click a line to play from it. <kbd>Space</kbd> plays, <kbd>↑</kbd> <kbd>↓</kbd> go by lines, and <kbd>←</kbd> <kbd>→</kbd> by five seconds.</p>
</section>
<main aria-label="Script">
"#
    )?;
    for (opens, scene) in &page.scenes {
        writeln!(out, "<h2>{}</h2>", cue(page, (*opens).max(Time::ZERO), &scene.heading))?;
        scene.passages.iter().try_for_each(|passage| paragraph(page, *opens, passage, &mut out))?;
    }
    write!(out, "</main>\n<script type=\"module\">\n{SCRIPT}</script>\n</body>\n</html>\n")
}

fn paragraph(page: &WebPage, opens: Time, passage: &TimedPassage, mut out: impl Write) -> io::Result<()> {
    let class = match passage.kind {
        PassageKind::Direction => "direction",
        PassageKind::Transition => "transition",
        PassageKind::Speaker => "speaker",
        PassageKind::Words => "words",
        PassageKind::Parenthetical => "parenthetical",
    };
    write!(out, "<p class=\"{class}\">")?;
    for phrase in &passage.phrases {
        let text = phrase.text.trim_end();
        let gap = if phrase.text.ends_with('\n') { "<br>" } else { &phrase.text[text.len()..] };
        match passage.kind {
            PassageKind::Speaker => write!(out, "{}", escape(text)),
            _ => write!(out, "{}{gap}", cue(page, opens + phrase.start, text)),
        }?;
    }
    writeln!(out, "</p>")
}

/// Words that lead to their moment, if that is in the film.
fn cue(page: &WebPage, start: Time, text: &str) -> String {
    match (Time::ZERO..page.length).contains(&start) {
        true => format!("<a href=\"{}#t={}\">{}</a>", escape(&page.film), seconds(start), escape(text)),
        false => format!("<span class=\"unfilmed\">{}</span>", escape(text)),
    }
}

fn seconds(time: Time) -> String {
    format!("{:.3}", f64::from(time).max(0.0))
}
