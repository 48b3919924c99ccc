//! The changes that the stage knows how to make, from which the library's actions are built.

mod alighting;
mod doors;
mod entrances;
mod handling;
mod lamps;
mod lying;
mod partnering;
mod party;
mod posture;
mod room;
mod showing;
mod station;
mod throwing;
mod traffic;
mod walking;

use footlights_library::action::{Operation, Task};
use footlights_world::{Target, Time};

pub(crate) use doors::Door;
pub(crate) use entrances::Entrance;
pub(crate) use party::Companion;
pub(crate) use posture::before_seat;

use crate::blocking::Distance;
use crate::boards::Boards;
use crate::interpret::{Hitch, Job};

impl Boards {
    pub fn operate(&mut self, task: &Task, at: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let skill = task.skill.as_deref().unwrap_or_default();
        match task.operation {
            Operation::Enter => self.enter(skill, at, job),
            Operation::Leave => self.leave(skill, at, job),
            Operation::Go => self.go(skill, at, Distance::Talking, job).and_then(|()| self.alight(at, job)),
            Operation::Approach => self.go(skill, at, Distance::Reach, job),
            Operation::Accost => self.go(skill, at, Distance::Touch, job),
            Operation::CloseIn => self.go(skill, at, Distance::Embrace, job),
            Operation::Engage => self.go(skill, at, Distance::Duel, job),
            Operation::GiveGround => self.give_ground(skill, at, job),
            Operation::Follow => self.accompany(skill, at, job),
            Operation::Withdraw => self.withdraw(skill, at, job),
            Operation::Turn => self.turn(skill, at, job),
            Operation::Sit => self.sit(skill, at, job),
            Operation::Rise => self.rise(skill, job),
            Operation::Kneel => self.kneel(skill, job),
            Operation::Lie => self.lie(skill, at, job),
            Operation::PickUp => self.pick_up(skill, job),
            Operation::PutDown => self.put_down(skill, at, job),
            Operation::HandOver => self.hand_over(at, job),
            Operation::Throw => self.throw(skill, at, job),
            Operation::Drop => self.let_fall(skill, job),
            Operation::Open => self.swing(skill, at, true, job),
            Operation::Close => self.swing(skill, at, false, job),
            Operation::Light => self.kindle(skill, at, true, job),
            Operation::PutOut => self.kindle(skill, at, false, job),
            Operation::Play => self.play(skill, at, job),
            Operation::Look => {
                self.regard(at, job);
                Ok(())
            }
            Operation::Feel => {
                self.show_feeling(1.4, job);
                Ok(())
            }
            Operation::Become => {
                if let Some(feeling) = &job.manner.feeling {
                    self.set_mood(job.actor, feeling, job.manner.strength, job.clock);
                }
                self.show_feeling(2.3, job);
                Ok(())
            }
            Operation::Wait => {
                job.clock += self.pause(&job.manner);
                Ok(())
            }
        }
    }

    /// How long a skill takes in this job. The job waits until its actor is free to begin it.
    fn begin(&self, skill: &str, job: &mut Job) -> Result<Time, Hitch> {
        job.clock = job.clock.max(self.actors[job.actor.0].busy_until);
        self.length_of(skill, job)
    }

    fn length_of(&self, skill: &str, job: &Job) -> Result<Time, Hitch> {
        // Beyond this, a movement is too quick to be seen, or too slow to be recognised.
        Ok(Time::from_seconds(job.skill(skill)?.seconds / self.tempo_of(&job.manner, job.library).clamp(0.55, 1.5)))
    }
}
