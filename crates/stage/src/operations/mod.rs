//! The changes that the stage knows how to make, from which the library's actions are built.

mod doors;
mod entrances;
mod handling;
mod lamps;
mod lying;
mod posture;
mod room;
mod showing;
mod traffic;
mod walking;

use footlights_library::action::{Kind, Operation, Task};
use footlights_world::{Target, Time};

pub(crate) use doors::Door;
pub(crate) use posture::before_seat;

use crate::blocking::Distance;
use crate::boards::Boards;
use crate::interpret::{Hitch, Job};

impl Boards {
    /// Fills in what the direction leaves out and the task cannot do without: "He sits", "She gives it back".
    pub fn assume_parties(&self, task: &Task, job: &mut Job) -> Result<(), Hitch> {
        let held = || self.holdings(job.actor).last().map(|(thing, _)| Target::Thing(thing));
        let partner = || self.partner_of(job.actor).map(Target::Person);
        match task.operation {
            Operation::PickUp => self.check_portable(job.object, job)?,
            Operation::PutDown => {
                job.object = job.object.or_else(held);
                self.check_portable(job.object, job)?;
                job.goal = job.goal.or_else(|| self.handy_surface(job.actor).map(Target::Thing));
            }
            Operation::HandOver => {
                (job.object, job.goal) = (job.object.or_else(held), job.goal.or_else(partner));
                self.check_portable(job.object, job)?;
            }
            Operation::Play if job.kind == Kind::Touch => {
                job.object = job.object.or(job.goal).or_else(partner);
            }
            Operation::Play if job.kind == Kind::Give => {
                (job.object, job.goal) = (job.object.or_else(held), job.goal.or_else(partner));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn operate(&mut self, task: &Task, at: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let skill = task.skill.as_deref().unwrap_or_default();
        match task.operation {
            Operation::Enter => self.enter(skill, at, job),
            Operation::Leave => self.leave(skill, at, job),
            Operation::Go => self.go(skill, at, Distance::Talking, job),
            Operation::Approach => self.go(skill, at, Distance::Reach, job),
            Operation::CloseIn => self.go(skill, at, Distance::Embrace, job),
            Operation::Withdraw => self.withdraw(skill, at, job),
            Operation::Turn => self.turn(skill, at, job),
            Operation::Sit => self.sit(skill, at, job),
            Operation::Rise => self.rise(skill, job),
            Operation::Kneel => self.kneel(skill, job),
            Operation::Lie => self.lie(skill, at, job),
            Operation::PickUp => self.pick_up(skill, job),
            Operation::PutDown => self.put_down(skill, at, job),
            Operation::HandOver => self.hand_over(at, job),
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
                self.show_feeling(job);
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
        Ok(Time::from_seconds(job.skill(skill)?.seconds / self.tempo_of(&job.manner, job.library)))
    }
}
