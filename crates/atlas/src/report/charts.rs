//! The report's charts, as SVG that takes its type and its greys from the page.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use footlights_explore::log::{Log, stretched};
use footlights_export::escape;

const WIDTH: f32 = 520.0;
const MOST_DOTS: usize = 1500;
/// On a map of fewer stories than this, each is named.
const FEW: usize = 30;
const POINTS: usize = 60;
const MOST_PEOPLE: usize = 14;

pub fn clock(seconds: f32) -> String {
    match seconds.round() as u64 {
        whole @ ..3600 => format!("{}:{:02}", whole / 60, whole % 60),
        whole => format!("{} h {} min", whole / 3600, whole / 60 % 60),
    }
}

pub fn svg(label: &str, [width, height]: [f32; 2], body: &str) -> String {
    format!("<svg role=\"img\" aria-label=\"{label}\" viewBox=\"0 0 {width:.0} {height:.0}\">{body}</svg>")
}

pub fn shortened(words: &str, letters: usize) -> String {
    let cut =
        words.char_indices().nth(letters).map(|_| words.chars().take(letters - 1).chain(['…']).collect::<String>());
    escape(cut.as_deref().unwrap_or(words))
}

/// The `numbered` stories are marked, from 1.
pub fn map(
    points: &[[f32; 2]],
    colour: &dyn Fn(usize) -> &'static str,
    name: &dyn Fn(usize) -> String,
    numbered: &[usize],
) -> String {
    let (size, is_named) = ([WIDTH, 380.0], points.len() < FEW);
    let [across, up] = [0, 1].map(|axis| {
        let (least, most) =
            points.iter().fold((f32::MAX, f32::MIN), |(least, most), it| (it[axis].min(least), it[axis].max(most)));
        let margin = if is_named && axis == 0 { 70.0 } else { 26.0 };
        move |story: usize| {
            margin + (points[story][axis] - least + 1e-6) / (most - least + 2e-6) * (size[axis] - 2.0 * margin)
        }
    });
    let dots = (0..points.len()).step_by(points.len().div_ceil(MOST_DOTS)).map(|story| {
        let (x, y, colour, radius) = (across(story), up(story), colour(story), if is_named { 6.0 } else { 2.8 });
        let label =
            format!("<text x=\"{x:.0}\" y=\"{:.0}\" class=\"middle\">{}</text>", y - 13.0, shortened(&name(story), 22));
        let dot = format!("<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"{radius}\" fill=\"{colour}\" class=\"dot\">");
        format!("{dot}<title>{}</title></circle>{}", escape(&name(story)), if is_named { &label } else { "" })
    });
    let numbers = numbered.iter().enumerate().map(|(index, &story)| {
        let (x, y, colour) = (across(story), up(story), colour(story));
        format!(
            "<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"11\" fill=\"{colour}\" class=\"ring\"/><text x=\"{x:.0}\" y=\"{:.0}\" class=\"number\">{}</text>",
            y + 4.5,
            index + 1
        )
    });
    svg("A map of the stories", size, &dots.chain(numbers).collect::<String>())
}

/// One story's curve, over the spread of some others. Each is stretched to the same length.
pub fn tension(others: &[&Log], own: &Log, (least, most): (f32, f32), colour: &str) -> String {
    const HEIGHT: f32 = 200.0;
    if own.tension.is_empty() {
        return String::new();
    }
    let up = |value: f32| 8.0 + ((most - value) / (most - least)).clamp(0.0, 1.0) * (HEIGHT - 30.0);
    let path = |values: &[f32]| {
        let across = |at: usize| 46.0 + at as f32 / (values.len() - 1) as f32 * (WIDTH - 50.0);
        Vec::from_iter(values.iter().enumerate().map(|(at, &value)| format!("{:.0},{:.1}", across(at), up(value))))
    };
    let curves: Vec<Vec<_>> = others.iter().take(500).map(|log| stretched(&log.tension, POINTS).collect()).collect();
    let quantile = |share: f32| {
        let at = |point: usize| {
            let mut values: Vec<_> = curves.iter().map(|curve| curve[point]).collect();
            values.sort_by(f32::total_cmp);
            values[((values.len() - 1) as f32 * share).round() as usize]
        };
        path(&Vec::from_iter((0..POINTS).map(at)))
    };
    let band = |share: f32| {
        let outline =
            Vec::from_iter(quantile(share).into_iter().chain(quantile(1.0 - share).into_iter().rev())).join(" ");
        format!("<polygon points=\"{outline}\" fill=\"{colour}\" opacity=\".2\"/>")
    };
    let (spread, caption) = match curves.len() {
        0 | 1 => (String::new(), "Tension, as it goes on."),
        _ => (
            band(0.1) + &band(0.25),
            "Tension. The line is the typical story's; the bands hold half of the cluster, and four fifths.",
        ),
    };
    let line = path(&Vec::from_iter(stretched(&own.tension, 2 * POINTS))).join(" ");
    let body = format!(
        "{spread}<path d=\"M46 {zero:.0}H{WIDTH}\" class=\"axis\"/><polyline points=\"{line}\" stroke=\"{colour}\" class=\"curve\"/>\
         <text x=\"0\" y=\"16\">tense</text><text x=\"0\" y=\"{:.0}\">at ease</text>\
         <text x=\"46\" y=\"{foot:.0}\">start</text><text x=\"{WIDTH}\" y=\"{foot:.0}\" class=\"end\">{}</text>",
        HEIGHT - 22.0,
        clock(own.length),
        zero = up(0.0),
        foot = HEIGHT - 4.0,
    );
    format!("<figure>{}<figcaption>{caption}</figcaption></figure>", svg("Tension", [WIDTH, HEIGHT], &body))
}

/// Those who are on longest, in a ring, joined as thickly as the time that they have together.
pub fn meetings(log: &Log) -> String {
    const HEIGHT: f32 = 300.0;
    let mut times = BTreeMap::<&String, f32>::new();
    log.sub_scenes().for_each(|(scene, end)| {
        scene.people.iter().for_each(|who| *times.entry(who).or_default() += end - scene.time)
    });
    let mut people: Vec<_> = times.into_iter().collect();
    people.sort_by(|one, other| other.1.total_cmp(&one.1));
    people.truncate(MOST_PEOPLE);
    let Some(longest) = people.first().map(|it| it.1.max(1.0)) else { return String::new() };
    let place = |at: usize, beyond: f32| {
        let (sine, cosine) = (at as f32 / people.len() as f32 * TAU).sin_cos();
        (WIDTH / 2.0 + sine * (130.0 + beyond), HEIGHT / 2.0 - cosine * (115.0 + beyond))
    };
    let pairs = (0..people.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let ties = pairs.filter_map(|(one, other)| {
        let shared = log.sub_scenes().filter(|(scene, _)| [one, other].iter().all(|&it| scene.people.contains(people[it].0)));
        let seconds = shared.map(|(scene, end)| end - scene.time).reduce(|sum, more| sum + more)?;
        let ((x, y), (u, v), share) = (place(one, 0.0), place(other, 0.0), seconds / longest);
        Some(format!(
            "<path d=\"M{x:.0} {y:.0}L{u:.0} {v:.0}\" stroke-width=\"{:.1}\" opacity=\"{:.2}\" class=\"tie\"><title>{} and {}: {}</title></path>",
            0.5 + 10.0 * share,
            0.2 + 0.6 * share.sqrt(),
            escape(people[other].0),
            escape(people[one].0),
            clock(seconds)
        ))
    });
    let names = people.iter().enumerate().map(|(at, (name, seconds))| {
        let radius = 3.0 + 9.0 * (seconds / longest).sqrt();
        let ((x, y), (u, v)) = (place(at, 0.0), place(at, radius + 8.0));
        let side = if (u - WIDTH / 2.0).abs() < 5.0 {
            "middle"
        } else if u < WIDTH / 2.0 {
            "end"
        } else {
            ""
        };
        let disc = format!("<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"{radius:.1}\" class=\"person\"/>");
        format!("{disc}<text x=\"{u:.0}\" y=\"{:.0}\" class=\"name {side}\">{}</text>", v + 4.0, shortened(name, 16))
    });
    let chart = svg("Who meets whom", [WIDTH, HEIGHT], &ties.chain(names).collect::<String>());
    format!(
        "<figure>{chart}<figcaption>Who meets whom. A thicker line is more time on stage together.</figcaption></figure>"
    )
}
