//! The cameras of an animated model: one for each shot, and two that cut from shot to shot.
//!
//! Core glTF cannot change a camera's lens. So "Film" keeps a wide one, and comes nearer to see as much of the
//! subject as each shot does. "Film (zoom)" stands just where the shots do, for programs that can change its lens.

use footlights_camera::shoot;
use footlights_mesh::{Curve, Lens, Node, Role, Travel};
use footlights_motion::Cheat;
use glam::Affine3A;

use crate::projection::Projection;

/// Radians by which a field may be out.
const TOLERANCE: f32 = 0.001;

/// A shot, with its lens at the seconds of each of its frames.
pub struct Take {
    /// The number of its scene.
    pub scene: usize,
    pub cheat: Cheat,
    name: String,
    lenses: Vec<(f32, Lens)>,
}

pub fn all(takes: &[Take], aspect: f32) -> Vec<Node> {
    let mut fields: Vec<_> = takes.iter().flat_map(|take| &take.lenses).map(|(_, lens)| lens.field).collect();
    fields.sort_by(f32::total_cmp);
    let Some(&usual) = fields.get(fields.len() * 9 / 10) else { return Vec::new() };
    let with_usual_field = |lens: Lens| {
        // It never backs off for the few shots that are wider still, since there may be a wall behind it.
        let distance = ((lens.field / 2.0).tan() / (usual / 2.0).tan()).min(1.0);
        Lens { eye: lens.focus.lerp(lens.eye, distance), field: usual, ..lens }
    };
    let shots = takes.chunks(1).map(|take| camera(&take[0].name, take, aspect, |lens| lens));
    vec![
        camera("Film", takes, aspect, with_usual_field),
        camera("Film (zoom)", takes, aspect, |lens| lens),
        Node { name: "Shots".into(), children: shots.collect(), ..Node::default() },
    ]
}

/// Those that have any frames.
pub fn takes(Projection { production, options, scenes, clock }: &Projection) -> Vec<Take> {
    let takes = scenes.iter().flat_map(|&(opens, scene)| {
        shoot(scene, production.library(), options.size.aspect()).into_iter().zip(1..).map(move |(shot, number)| {
            let frames = clock.frames_before(opens + shot.start)..clock.frames_before(opens + shot.end);
            let seconds = clock.seconds_at(frames.start)..clock.seconds_at(frames.end);
            Take {
                name: format!("Shot {}.{number} {}", scene.number, shot.size),
                scene: scene.number,
                cheat: Cheat { seconds, cleared: shot.cleared.clone(), struck: shot.struck.clone() },
                lenses: frames
                    .map(|frame| (clock.seconds_at(frame), shot.lens(clock.time_of(frame) - opens)))
                    .collect(),
            }
        })
    });
    takes.filter(|take| !take.lenses.is_empty()).collect()
}

/// There must be a take.
fn camera(name: &str, takes: &[Take], aspect: f32, adapt: impl Fn(Lens) -> Lens) -> Node {
    let (mut travel, mut field) = (Travel::default(), Curve::default());
    for (frame, &(time, lens)) in takes.iter().flat_map(|take| take.lenses.iter().enumerate()) {
        let lens = adapt(lens);
        let placement = Affine3A::from_rotation_translation(lens.rotation(), lens.eye);
        if frame == 0 {
            travel.cut(time, placement);
            field.jump(time, lens.field);
        } else {
            travel.go(time, placement);
            field.push(time, lens.field);
        }
    }
    let live = takes[0].cheat.seconds.start..takes[takes.len() - 1].cheat.seconds.end;
    Node::new(name, travel, Role::Camera { field: field.thinned(TOLERANCE), aspect, live })
}
