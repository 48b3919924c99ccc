//! The measures of a blocking, for people.

use std::cmp::Reverse;
use std::fmt;

use footlights_measure::{Fault, Figures, Masking, Measures, Movement, Sightlines, Spacing, Stillness};
use footlights_page::clock;

use super::table::{Table, figure};

pub struct Measured<'a>(pub &'a Measures);

impl fmt::Display for Measured<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Measures { whole, scenes, faults, player, passes, .. } = self.0;
        let mut table = Table::headed(&["scene", "length"]);
        table.0[0].extend(SPACING.into_iter().chain(["hidden %", "moves/min", "stillest s", "faults"]).map(Into::into));
        if scenes.len() > 1 {
            table.0.extend(scenes.iter().map(|scene| row(scene.number.to_string(), &scene.figures)));
        }
        table.0.push(row("all".to_owned(), whole));
        writeln!(out, "{table}")?;
        if let Some(player) = player {
            let distance = figure(whole.spacing.distance_to_player, 2);
            writeln!(out, "The others stand a mean of {distance} m from the player, {player}.\n")?;
        }
        movement(&whole.movement, out)?;
        sightlines(&whole.sightlines, out)?;
        audit(faults, out)?;
        writeln!(out, "\nThe blocking {} the audit.", if *passes { "passes" } else { "fails" })
    }
}

pub(super) const SPACING: [&str; 4] = ["occlusion %", "across %", "depth %", "apart m"];

pub(super) fn spacing(spacing: &Spacing) -> [String; 4] {
    let Spacing { occlusion, clustering_x, clustering_y, distance, .. } = *spacing;
    [figure(occlusion, 2), figure(clustering_x, 1), figure(clustering_y, 1), figure(distance, 2)]
}

fn row(label: String, figures: &Figures) -> Vec<String> {
    let stillest = figures.movement.longest_stillness.map_or(0.0, |lull| (lull.end - lull.start).seconds());
    let mut row = vec![label, clock(figures.length)];
    row.extend(spacing(&figures.spacing));
    row.extend([figure(figures.sightlines.hidden, 2), figure(figures.movement.motivated_a_minute, 2)]);
    row.extend([format!("{stillest:.0}"), figures.fault_count.to_string()]);
    row
}

fn movement(movement: &Movement, out: &mut fmt::Formatter) -> fmt::Result {
    let Movement { motivated, directed, .. } = movement;
    let (rate, occasions) = (figure(movement.motivated_a_minute, 2), figure(movement.occasions_a_minute, 2));
    writeln!(out, "Motivated moves: {motivated}, or {rate} a minute ({occasions} if those made together are one).")?;
    let mut rules: Vec<_> = movement.by_rule.iter().collect();
    rules.sort_by_key(|&(_, count)| Reverse(count));
    rules.iter().try_for_each(|(rule, count)| writeln!(out, "{count:>10}  {rule}"))?;
    writeln!(out, "Directed moves: {directed}.")?;
    if let Some(Stillness { scene, start, end, line }) = movement.longest_stillness {
        let seconds = (end - start).seconds();
        writeln!(out, "Longest stillness: {seconds:.0} s from {} {}.", clock(start), place(scene, line))?;
    }
    writeln!(out)
}

fn sightlines(sightlines: &Sightlines, out: &mut fmt::Formatter) -> fmt::Result {
    let Some(hidden) = sightlines.hidden.value() else { return writeln!(out, "Nobody speaks on stage.\n") };
    let most = Sightlines::MOST_HIDDEN;
    writeln!(out, "The speaker is hidden from over a third of the seats {hidden:.2}% of the time ({most}% fails).")?;
    for Masking { scene, start, end, line, speaker, seats, by } in &sightlines.worst {
        let (seconds, by, place) =
            ((*end - *start).seconds(), by.as_deref().unwrap_or("furniture"), place(*scene, *line));
        writeln!(out, "{:>10} {seconds:4.1} s  {speaker} is behind {by} for {seats}% of them {place}", clock(*start))?;
    }
    writeln!(out)
}

fn audit(faults: &[Fault], out: &mut fmt::Formatter) -> fmt::Result {
    if faults.is_empty() {
        return writeln!(out, "Nobody passes through a person or a piece of furniture, and nobody jumps.");
    }
    writeln!(out, "Faults: {}.", faults.len())?;
    faults.iter().try_for_each(|fault| {
        let seconds = (fault.end - fault.start).seconds();
        writeln!(out, "{:>10} {seconds:4.1} s  {fault} {}", clock(fault.start), place(fault.scene, fault.line))
    })
}

fn place(scene: usize, line: u32) -> String {
    if line > 0 { format!("(scene {scene}, line {line})") } else { format!("(scene {scene})") }
}
