//! An analysis for a terminal, for a program, and for a database.

use std::collections::BTreeSet;
use std::io::{self, Write};

use footlights_explore::log::Log;
use footlights_page::book::Table;

use crate::Analysis;
use crate::analysis::Summary;

/// How many cases of a fault a terminal is shown.
const SHOWN: usize = 4;

impl Analysis<'_> {
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut out, &self.summary)?;
        writeln!(out)
    }

    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        let Summary { stories, sequences, precision, chance, clusters, faults, comparison, .. } = &self.summary;
        let mut lines = vec![format!("Stories: {stories}. Different sequences of sub-scenes: {sequences}.")];
        lines.extend(
            precision.zip(*chance).map(|(it, chance)| format!("Precision {it:.2}, where chance gives {chance:.2}.")),
        );
        for (index, cluster) in clusters.iter().enumerate() {
            lines.push(format!("\nCluster {}: {}, such as story {}", index + 1, cluster.size, cluster.typical_id));
            let endings = cluster.endings.iter().filter(|_| self.has_endings());
            lines.extend(endings.map(|(name, count)| format!("  {count:>5}  {}", self.title_of(name))));
            lines.extend(cluster.traits.iter().map(|it| format!("  - {it}")));
        }
        for fault in faults {
            lines.push(format!("\n{}:", fault.what));
            lines.extend(fault.cases.iter().take(SHOWN).map(|case| format!("  {case}")));
            lines.extend(fault.cases.len().checked_sub(SHOWN + 1).map(|more| format!("  and {} more", more + 1)));
        }
        if !comparison.is_empty() {
            lines.push(format!("\n{:<32}clusters  precision  chance  time deviation", "method"));
        }
        lines.extend(comparison.iter().map(|it| {
            format!(
                "{:<32}{:>8}{:>11.3}{:>8.3}{:>14.1} s",
                it.method, it.clusters, it.precision, it.chance, it.time_deviation
            )
        }));
        // The names may have come from anywhere.
        lines
            .iter()
            .try_for_each(|line| writeln!(out, "{}", line.replace(|it: char| it.is_control() && it != '\n', " ")))
    }

    /// A row for each story.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let labels = BTreeSet::from_iter(self.shelf.logs.iter().flat_map(|log| log.labels.keys()));
        let own = ["id", "ending", "cluster", "distance", "length", "actions", "highest_tension", "sub_scenes"];
        let row = |(story, log): (usize, &Log)| {
            let sequence: Vec<_> = log.sub_scenes().map(|(scene, _)| scene.name()).collect();
            let own = [
                log.id.clone(),
                log.ending.clone().unwrap_or_default(),
                (self.clustering.clusters[story] + 1).to_string(),
                format!("{:.3}", self.clustering.distances[story]),
                format!("{:.1}", log.length),
                log.actions.len().to_string(),
                format!("{:.2}", log.tension.iter().copied().reduce(f32::max).unwrap_or_default()),
                sequence.join(" > "),
            ];
            own.into_iter().chain(labels.iter().map(|label| log.label(label).unwrap_or_default().to_owned())).collect()
        };
        let columns = own.into_iter().chain(labels.iter().map(|label| label.as_str())).map(str::to_owned).collect();
        let rows = self.shelf.logs.iter().enumerate().map(row).collect();
        footlights_export::csv(&Table { columns, rows }, out)
    }

    /// The logs themselves, each with its cluster for a label.
    pub fn write_logs(&self, mut out: impl Write) -> io::Result<()> {
        for (log, cluster) in self.shelf.logs.iter().zip(&self.clustering.clusters) {
            let mut log = log.clone();
            log.labels.insert("cluster".into(), (cluster + 1).to_string());
            out.write_all(&[log.to_line(), b"\n".to_vec()].concat())?;
        }
        Ok(())
    }
}
