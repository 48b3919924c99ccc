//! Pictures of the library's things and places.

use std::sync::Arc;

use footlights_camera::house_view;
use footlights_figure::scenery;
use footlights_library::thing::Thing;
use footlights_mesh::{Image, Lens, Lighting, Model, Scene};
use footlights_motion::Player;
use footlights_world::{Hour, Time};
use glam::{Affine3A, Quat, Vec3, Vec3A};

use super::Strip;
use crate::crew::Easel;
use crate::{Error, Library, Play, Production, ProductionOptions, SetFile, Size};

/// A little play that gives the pictures someone to be measured against.
const SITTERS: &str = "ACT I\n\nADA and BEN are standing.\n\nADA. Here we are.\n\nBEN. So we are.\n";
const MOMENT: Time = Time::millis(500);
/// From the middle of a thing towards the eye. What is flat is seen from higher up.
const ASLANT: Vec3 = Vec3::new(0.0, 0.28, 1.0);
const FROM_ABOVE: Vec3 = Vec3::new(0.0, 0.9, 1.0);
const FIELD: f32 = 0.4;
/// Half the height of the closest picture, so that a coin still looks small.
const CLOSEST: f32 = 0.09;
/// From the side of a thing to the middle of the person beside it.
const ELBOW_ROOM: f32 = 0.5;

/// A thing on a plain floor, with a person beside it unless it is a prop. In full, it is seen being opened if it
/// opens, and otherwise from three sides.
pub(super) fn thing(library: &Library, name: &str, is_full: bool, size: Size) -> Result<Strip, Error> {
    let entry = &library.entries().thing[name];
    let person = if entry.is_prop() { None } else { sitter(library)? };
    // What points at the audience shows nothing of itself from the front.
    let usual = if entry.is_prop() && entry.size.y > 2.0 * entry.size.x { 60.0 } else { 18.0 };
    let views: &[_] = match (is_full, entry.hinges.is_empty()) {
        (false, _) => &[(usual, None, "")],
        (true, true) => &[(usual, None, ""), (0.0, None, ", from the front"), (-70.0, None, ", from the side")],
        (true, false) => {
            &[(usual, Some(0.0), ", shut"), (usual, Some(0.5), ", half open"), (usual, Some(1.0), ", open")]
        }
    };
    let frame = |&(degrees, openness, how): &(f32, _, &str)| {
        (specimen(library, entry, person.clone(), degrees, openness, size), format!("{name}{how}"))
    };
    Ok(views.iter().map(frame).collect())
}

/// A place as its plan furnishes it, from the stalls. In full, it is seen at each hour.
pub(super) fn place(library: &Library, name: &str, is_full: bool, size: Size) -> Result<Strip, Error> {
    let frame = |&hour: &Hour| {
        let production = production_in(name, hour, library)?;
        let scene = production.scene(0);
        let view = (
            Player::new(scene, library.entries()).scene_at(MOMENT),
            house_view(scene, library.entries(), size.aspect()),
        );
        Ok((drawn(&view, size), if is_full { format!("{name}, {}", hour.name()) } else { name.to_owned() }))
    };
    Hour::ALL.iter().take(if is_full { Hour::ALL.len() } else { 1 }).map(frame).collect()
}

pub(crate) fn specimen(
    library: &Library,
    entry: &Thing,
    person: Option<Model>,
    degrees: f32,
    openness: Option<f32>,
    size: Size,
) -> Image {
    let (mut set, thing) = scenery::specimen(entry, openness, library.entries());
    set.append(&thing, Affine3A::IDENTITY);
    let (least, most) = bounds(thing.vertices.iter().map(|vertex| vertex.position));
    let mut models = Vec::from_iter(person);
    models.iter_mut().for_each(|person| person.placement.translation.x += most.x + ELBOW_ROOM);
    let (least, most) = bounds(models.iter().flat_map(corners).chain([least, most]));

    let (extent, focus) = (most - least, least.midpoint(most));
    let tilt = if extent.y < 0.4 * extent.x.max(extent.z) { FROM_ABOVE } else { ASLANT };
    let towards = Quat::from_rotation_y(degrees.to_radians()) * tilt.normalize();
    let (across, up) = (Vec3::Y.cross(towards).normalize(), Vec3::Y.reject_from(towards).normalize());
    let seen = |axis: Vec3| axis.abs().dot(extent) / 2.0;
    let half = seen(up).max(seen(across) / size.aspect()).max(CLOSEST);
    let distance = 1.08 * half / (FIELD / 2.0).tan() + seen(towards) / 2.0;
    let lens = Lens { eye: focus + towards * distance, focus, field: FIELD, roll: 0.0 };
    drawn(&(Scene { set: Arc::new(set), models, lighting: Lighting::default() }, lens), size)
}

/// Someone standing at the origin.
fn sitter(library: &Library) -> Result<Option<Model>, Error> {
    let production = production_in("bare-stage", Hour::Day, library)?;
    let mut person = Player::new(production.scene(0), library.entries()).scene_at(MOMENT).models.into_iter().next();
    if let Some(person) = &mut person {
        let (least, most) = bounds(corners(person));
        person.placement.translation -= Vec3A::from(least.midpoint(most).with_y(0.0));
    }
    Ok(person)
}

fn production_in(place: &str, hour: Hour, library: &Library) -> Result<Production, Error> {
    let set_file = SetFile::parse(&format!("[stage]\nplace = {place:?}\nhour = {:?}", hour.name()))?;
    Production::new(Play::read_with(SITTERS.as_bytes(), library)?, ProductionOptions { set_file, ..Default::default() })
}

fn drawn(view: &(Scene, Lens), size: Size) -> Image {
    let mut easel = Easel::new(size);
    easel.draw(view);
    easel.image
}

fn corners(model: &Model) -> impl Iterator<Item = Vec3> {
    model.mesh.vertices.iter().map(|vertex| model.placement.transform_point3(vertex.position))
}

fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::MAX, Vec3::MIN), |(least, most), point| (least.min(point), most.max(point)))
}
