//! A role that is driven from outside the cast.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use footlights_stage::Understudy;
use footlights_world::{Point, Time, same_name};

use crate::Error;

/// Rows of a track that are nearer in time than this are samples of one move.
const SAME_MOVE: f64 = 0.6;
/// Metres, and seconds.
const FURTHEST: f64 = 500.0;
const LATEST: f64 = 86_400.0;

/// Someone who plays one role, and may miss their marks and cues. The rest of the cast adapts to them.
#[derive(Debug, Clone, PartialEq)]
pub struct Player {
    pub(crate) role: String,
    way: Way,
}

#[derive(Debug, Clone, PartialEq)]
enum Way {
    Fallible(f32),
    /// By the scene's number; 0 stands for any.
    Following(BTreeMap<usize, Vec<(Time, Point)>>),
}

impl Player {
    /// A simulated person who gets a share of their cues right, from 0 to 1, and else strays, is late or dries.
    pub fn fallible(role: &str, accuracy: f32) -> Self {
        Self { role: role.to_owned(), way: Way::Fallible(accuracy) }
    }

    /// Someone who goes where a CSV table says, and makes none of the script's crosses.
    ///
    /// It has the columns `time`, in seconds from the opening of the scene, `x` and `y`. It may have `scene` and
    /// `character` too, so the trace of a scene will do.
    pub fn following(role: &str, table: &[u8]) -> Result<Self, Error> {
        let unreadable = |error: csv::Error| Error::Unreadable(format!("this is not a table in CSV: {error}"));
        let table = table.strip_prefix(b"\xef\xbb\xbf").unwrap_or(table);
        let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(table);
        let headings = reader.headers().map_err(unreadable)?.clone();
        let column = |name: &str| headings.iter().position(|heading| heading.eq_ignore_ascii_case(name));

        let mut samples: BTreeMap<usize, Vec<(f64, Point)>> = BTreeMap::new();
        for row in reader.records() {
            let row = row.map_err(unreadable)?;
            let number = |name: &str, range: RangeInclusive<f64>| {
                let missing = || {
                    Error::Unreadable(format!(
                        "there is no column \"{name}\": the first row must name time, x and y, with commas between"
                    ))
                };
                let (text, line) =
                    (&row[column(name).ok_or_else(missing)?], row.position().map_or(0, csv::Position::line));
                let wrong = format!(
                    "line {line}: {name} is \"{text}\", and must be a number from {} to {}",
                    range.start(),
                    range.end()
                );
                text.parse().ok().filter(|number| range.contains(number)).ok_or(Error::Unreadable(wrong))
            };
            if column("character").is_none_or(|at| same_name(&row[at], role)) {
                let scene = column("scene").map_or(Ok(0.0), |_| number("scene", 1.0..=1e6))?;
                let point =
                    Point::new(number("x", -FURTHEST..=FURTHEST)? as f32, number("y", -FURTHEST..=FURTHEST)? as f32);
                samples.entry(scene as usize).or_default().push((number("time", 0.0..=LATEST)?, point));
            }
        }
        if samples.is_empty() {
            return Err(Error::Unreadable(format!("there are no rows for {role}")));
        }
        let tracks = samples.into_iter().map(|(scene, samples)| (scene, moves(samples)));
        Ok(Self { role: role.to_owned(), way: Way::Following(tracks.collect()) })
    }

    pub(crate) fn understudy(&self, scene: usize) -> Understudy {
        match &self.way {
            Way::Fallible(accuracy) => Understudy::Fallible(*accuracy),
            Way::Following(tracks) => {
                Understudy::Following(tracks.get(&scene).or(tracks.get(&0)).cloned().unwrap_or_default())
            }
        }
    }
}

/// When each move starts, and where it ends.
fn moves(mut samples: Vec<(f64, Point)>) -> Vec<(Time, Point)> {
    samples.sort_by(|one, other| one.0.total_cmp(&other.0));
    samples.dedup_by(|next, last| next.1.distance(last.1) < 0.02);
    let runs = samples.chunk_by(|last, next| next.0 - last.0 < SAME_MOVE);
    runs.map(|run| (run[0].0.into(), run[run.len() - 1].1)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_samples_of_a_trace_become_moves() {
        let trace = b"time,character,x,y\n0,ADA,0,0\n0,BEN,9,9\n4,ADA,0,0\n4.25,ADA,0.5,0\n4.5,ADA,1,0\n9,ADA,1,0\n";
        let moves = vec![(Time::ZERO, Point::ZERO), (Time::millis(4250), Point::X)];
        assert_eq!(Player::following("Ada", trace).unwrap().understudy(3), Understudy::Following(moves));
    }

    #[test]
    fn a_bad_table_is_refused_with_its_cause() {
        let refusal = |table: &str| Player::following("Ada", table.as_bytes()).unwrap_err().to_string();
        assert_eq!(refusal("time,x,y\n1,left,0"), "line 2: x is \"left\", and must be a number from -500 to 500");
        assert!(refusal("time;x;y\n1;2;3").starts_with("there is no column \"x\""));
        assert_eq!(refusal(""), "there are no rows for Ada");
    }
}
