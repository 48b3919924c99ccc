//! What is wrong with the shots of a film.

use std::fmt;

use footlights_page::clock;
use footlights_world::Time;
use serde::Serialize;

#[derive(Debug, Default, Serialize)]
pub struct Audit {
    shots: usize,
    /// Those whose chief subject is a person.
    shots_of_faces: usize,
    faults: Vec<Fault>,
}

#[derive(Debug, Serialize)]
struct Fault {
    start: Time,
    scene: usize,
    fault: Blemish,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Blemish {
    FaceAverted,
    FaceHidden,
    Inside,
    JumpCut,
    CrossesTheLine,
}

impl Audit {
    pub fn add(&mut self, start: Time, scene: usize, is_of_a_face: bool, blemishes: impl Iterator<Item = Blemish>) {
        self.shots += 1;
        self.shots_of_faces += usize::from(is_of_a_face);
        self.faults.extend(blemishes.map(|fault| Fault { start, scene, fault }));
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for Fault { start, scene, fault } in &self.faults {
            let words = match fault {
                Blemish::FaceAverted => "the subject's face is turned away",
                Blemish::FaceHidden => "over a tenth of the subject's face is hidden or out of frame",
                Blemish::Inside => "the camera is inside something",
                Blemish::JumpCut => "it is a jump cut",
                Blemish::CrossesTheLine => "it crosses the line",
            };
            writeln!(out, "{:>10}  {words} (scene {scene})", clock(*start))?;
        }
        let count = |sort| self.faults.iter().filter(|it| it.fault == sort).count();
        let clear = self.shots_of_faces - count(Blemish::FaceAverted) - count(Blemish::FaceHidden);
        let share = if self.shots_of_faces == 0 { 100.0 } else { 100.0 * clear as f32 / self.shots_of_faces as f32 };
        writeln!(
            out,
            "Shots: {}. The face is clear in {clear} of the {} that are of a person ({share:.1}%).",
            self.shots, self.shots_of_faces
        )?;
        let [inside, jumps, crossings] = [Blemish::Inside, Blemish::JumpCut, Blemish::CrossesTheLine].map(count);
        writeln!(out, "Cameras inside things: {inside}. Jump cuts: {jumps}. Crossings of the line: {crossings}.")
    }
}
