//! Finds a few shapes that can be added together to give every shape that a mesh takes.
//!
//! Faces, skirts and animals are worked out in ways that no file can hold. But their shapes lie close to a space of a
//! few dozen dimensions, whose axes are found by taking, over and over, whatever the axes so far explain worst.

use std::sync::Arc;

use footlights_mesh::{Curve, Form, Mesh, Role, Target};
use glam::{Vec3, Vec3A};

/// The first axes are chosen among this many shapes, so that the largest movements are served first.
const SAMPLES: usize = 200;
/// A normal may be out by this much for each tolerance by which a position is.
const NORMAL_TOLERANCE: f32 = 0.12;

#[derive(Debug, Clone, Copy)]
pub struct Fit {
    /// How far a vertex may be from its place, while there are targets to spare.
    pub tolerance: f32,
    pub most_targets: usize,
}

/// Axes of length 1, at right angles to each other.
struct Basis {
    axes: Vec<Vec<Vec3A>>,
    fit: Fit,
}

impl Fit {
    /// `form` must be as it is in the first of `states`, which are timed. `positions` gives its vertices in any.
    pub fn positions<T: PartialEq>(self, form: Form, states: &[(f32, T)], positions: impl Fn(&T) -> Vec<Vec3>) -> Role {
        let (targets, weights) = self.learn(states, positions);
        let targets = targets.into_iter().map(|positions| Target { positions, normals: Vec::new() }).collect();
        Role::Model { form: Arc::new(Form { targets, ..form }), weights }
    }

    /// The same for a mesh whose normals change too. It must always have the same triangles.
    pub fn meshes<T: PartialEq>(self, form: Form, states: &[(f32, T)], mesh: impl Fn(&T) -> Arc<Mesh>) -> Role {
        let worth = self.tolerance / NORMAL_TOLERANCE;
        let (targets, weights) = self.learn(states, |state| {
            mesh(state).vertices.iter().flat_map(|it| [it.position, it.normal * worth]).collect()
        });
        let target = |points: Vec<Vec3>| {
            let (positions, normals) = points.chunks_exact(2).map(|pair| (pair[0], pair[1] / worth)).unzip();
            Target { positions, normals }
        };
        Role::Model { form: Arc::new(Form { targets: targets.into_iter().map(target).collect(), ..form }), weights }
    }

    fn learn<T: PartialEq>(
        self,
        states: &[(f32, T)],
        points: impl Fn(&T) -> Vec<Vec3>,
    ) -> (Vec<Vec<Vec3>>, Curve<Vec<f32>>) {
        let runs: Vec<_> = states.chunk_by(|one, next| one.1 == next.1).collect();
        let [first, _, ..] = runs[..] else { return Default::default() };
        let base = points(&first[0].1);
        let change = |run: &[(f32, T)]| -> Vec<Vec3A> {
            points(&run[0].1).into_iter().zip(&base).map(|(point, &base)| (point - base).into()).collect()
        };
        let mut basis = Basis { axes: Vec::new(), fit: self };
        basis.start_with(runs.iter().step_by(runs.len().div_ceil(SAMPLES)).map(|run| change(run)).collect());
        let keys = runs.iter().flat_map(|run| {
            let weights = basis.explain(change(run));
            run.iter().map(move |&(time, _)| (time, weights.clone()))
        });
        let weights = keys.collect();
        basis.finish(weights)
    }
}

impl Basis {
    /// A quarter of the axes are kept for what the samples have missed.
    fn start_with(&mut self, mut samples: Vec<Vec<Vec3A>>) {
        let mut errors: Vec<_> = samples.iter().map(|sample| reach(sample)).collect();
        while self.axes.len() < self.fit.most_targets * 3 / 4
            && let Some(worst) = (0..errors.len()).max_by(|&one, &other| errors[one].total_cmp(&errors[other]))
            && errors[worst] > self.fit.tolerance
        {
            self.add(samples[worst].clone());
            for (sample, error) in samples.iter_mut().zip(&mut errors).filter(|(_, error)| **error > self.fit.tolerance)
            {
                take_out(&self.axes[self.axes.len() - 1], sample);
                *error = reach(sample);
            }
        }
    }

    /// How far a shape goes along each axis. One that is badly explained becomes an axis itself.
    fn explain(&mut self, mut shape: Vec<Vec3A>) -> Vec<f32> {
        const BADLY: f32 = 3.0;
        let mut weights: Vec<_> = self.axes.iter().map(|axis| take_out(axis, &mut shape)).collect();
        if self.axes.len() < self.fit.most_targets && reach(&shape) > BADLY * self.fit.tolerance {
            weights.push(self.add(shape));
        }
        weights
    }

    /// Gives the length that the axis had.
    fn add(&mut self, axis: Vec<Vec3A>) -> f32 {
        let length = dot(&axis, &axis).sqrt();
        self.axes.push(axis.into_iter().map(|point| point / length).collect());
        length
    }

    /// Drops the keys that can be spared, and scales each axis so that its weight keeps within 1.
    fn finish(self, weights: Curve<Vec<f32>>) -> (Vec<Vec<Vec3>>, Curve<Vec<f32>>) {
        let reaches: Vec<_> = self.axes.iter().map(|axis| reach(axis)).collect();
        let in_metres = |weights: Vec<f32>| -> Vec<f32> {
            weights
                .into_iter()
                .chain(std::iter::repeat(0.0))
                .zip(&reaches)
                .map(|(weight, reach)| weight * reach)
                .collect()
        };
        let weights = weights.map(in_metres).thinned(self.fit.tolerance);
        let most = |at: usize| weights.keys().iter().map(|(_, weights)| weights[at].abs()).fold(1e-6, f32::max);
        let most: Vec<_> = (0..reaches.len()).map(most).collect();
        let target =
            |(at, axis): (usize, &Vec<Vec3A>)| axis.iter().map(|&it| (it * most[at] / reaches[at]).into()).collect();
        let targets = self.axes.iter().enumerate().map(target).collect();
        (targets, weights.map(|weights| weights.iter().zip(&most).map(|(weight, most)| weight / most).collect()))
    }
}

/// Takes from `shape` all of it that is along `axis`, and tells how much that was.
fn take_out(axis: &[Vec3A], shape: &mut [Vec3A]) -> f32 {
    let along = dot(axis, shape);
    shape.iter_mut().zip(axis).for_each(|(point, &axis)| *point -= axis * along);
    along
}

fn dot(one: &[Vec3A], other: &[Vec3A]) -> f32 {
    one.iter().zip(other).fold(Vec3A::ZERO, |sum, (&one, &other)| sum + one * other).element_sum()
}

/// The furthest that any point moves along any of the three directions.
fn reach(shape: &[Vec3A]) -> f32 {
    shape.iter().fold(Vec3A::ZERO, |most, point| most.max(point.abs())).max_element()
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;

    #[test]
    fn a_swinging_door_takes_two_targets_and_is_true_at_every_key() {
        let door =
            |&angle: &f32| [Vec3::X, Vec3::new(0.5, 2.0, 0.1)].map(|it| Quat::from_rotation_y(angle) * it).to_vec();
        let angle = |time: f32| (time - 10.0).clamp(0.0, 1.5);
        let states: Vec<_> = (0..480).map(|frame| frame as f32 / 24.0).map(|time| (time, angle(time))).collect();
        let (targets, weights) = Fit { tolerance: 0.001, most_targets: 8 }.learn(&states, door);
        assert_eq!(targets.len(), 2);
        assert!(weights.keys().len() < 50);
        for (time, weights) in weights.keys() {
            let edge = Vec3::X + targets[0][0] * weights[0] + targets[1][0] * weights[1];
            assert!(edge.distance(door(&angle(*time))[0]) < 0.002 && weights.iter().all(|weight| weight.abs() <= 1.0));
        }
    }
}
