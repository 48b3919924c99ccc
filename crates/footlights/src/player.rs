//! A role that is driven from outside the cast.

use std::collections::BTreeMap;

use footlights_stage::Understudy;
use footlights_world::{Point, Time, same_name};

use crate::{Error, table};

/// Rows of a track that are nearer in time than this are samples of one move.
const SAME_MOVE: f64 = 0.6;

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
        let mut samples: BTreeMap<usize, Vec<(f64, Point)>> = BTreeMap::new();
        table::each_row(table, "time, x and y", |row| {
            if row.get("character").is_none_or(|name| same_name(name, role)) {
                let (scene, point) = (row.number_or(0.0, "scene", 1.0..=1e6)?, row.point()?);
                samples.entry(scene as usize).or_default().push((row.seconds()?, point));
            }
            Ok(())
        })?;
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
    fn a_spreadsheets_table_is_read_as_a_plain_one() {
        let read = |table: &str| Player::following("Ada", table.as_bytes()).unwrap();
        assert_eq!(read("Act one;;\r\nTime;X;Y\r\n;;\r\n1,5;−2;0\r\n"), read("time,x,y\n1.5,-2,0\n"));
    }

    #[test]
    fn a_bad_table_is_refused_with_its_cause() {
        let refusal = |table: &str| Player::following("Ada", table.as_bytes()).unwrap_err().to_string();
        assert_eq!(refusal("time,x,y\n1,left,0"), "line 2: x is \"left\", and must be a number from -500 to 500");
        assert!(refusal("time,across,up\n1,2,3").starts_with("there is no column \"x\""));
        assert_eq!(refusal(""), "there are no rows for Ada");
    }
}
