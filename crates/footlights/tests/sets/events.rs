//! What is seen of events, and of the things that move by themselves.

use std::time::Duration;

use footlights::{Library, Production, Report, Size};
use glam::Vec3;
use serde_json::{Value, json};

use crate::production_of;

/// Ada and Ben under a heading, for forty seconds, with an event from the fifth to the twentieth.
fn befallen(heading: &str, setting: &str, event: Option<&str>) -> Production {
    let script = format!("{heading}\n\n{setting} Ada and Ben are standing.\n\nADA\nWell.\n");
    let mut json = Vec::new();
    production_of(&script, &Library::default()).write(Report::PerformanceJson, &mut json).unwrap();
    let mut saved: Value = serde_json::from_slice(&json).unwrap();
    let scene = &mut saved["scenes"][0];
    let origin = scene["lines"][0]["origin"].clone();
    let incident =
        |event| json!({ "event": event, "at": [2, 0], "timing": "after", "start": 5, "end": 20, "origin": origin });
    (scene["length"], scene["incidents"]) = (40.into(), event.into_iter().map(incident).collect());
    production_of(&saved.to_string(), &Library::default())
}

fn pixels(production: &Production, seconds: f64) -> Vec<Vec3> {
    let still = production.still(Duration::from_secs_f64(seconds), Size::new(160, 90).unwrap()).unwrap();
    let picture = still.whole_stage().clean_picture();
    picture.rgba().chunks(4).map(|pixel| Vec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into())).collect()
}

fn mean(pixels: &[Vec3]) -> Vec3 {
    pixels.iter().sum::<Vec3>() / pixels.len() as f32
}

/// Each model of a name at a time: how far across the stage it is, and its highest point.
fn models(production: &Production, name: &str, seconds: f64) -> Vec<(f32, f32)> {
    let glb = production.still(Duration::from_secs_f64(seconds), Size::default()).unwrap().to_glb();
    let document = gltf::Gltf::from_slice(&glb).unwrap();
    let measure = |node: gltf::Node| {
        let top = node.mesh().unwrap().primitives().map(|it| it.bounding_box().max[1]).fold(0.0, f32::max);
        (node.transform().decomposed().0[0], top)
    };
    let json: Value = serde_json::from_slice(&gltf::Glb::from_slice(&glb).unwrap().json).unwrap();
    document.nodes().filter(|node| json["nodes"][node.index()]["name"] == name).map(measure).collect()
}

#[test]
fn a_train_slows_to_a_stand_at_the_platform_and_goes_on_the_same_way() {
    let station = befallen("EXT. STATION - DAY", "", Some("train"));
    let middle = |seconds| {
        let vehicles = models(&station, "train", seconds);
        vehicles.iter().map(|(across, _)| across).sum::<f32>() / vehicles.len() as f32
    };
    let [far, near, stopped, standing, leaving] = [5.0, 8.5, 12.0, 20.0, 25.0].map(middle);
    assert!(far.abs() > 18.0 && (near / far - 0.25).abs() < 0.01, "{far} {near}");
    assert!(stopped.abs() < 0.01 && standing.abs() < 0.01 && leaving * far < -100.0, "{stopped} {standing} {leaving}");
    assert_eq!(models(&station, "train", 39.5), []);
    assert_eq!(models(&befallen("EXT. PARK - DAY", "", Some("train")), "train", 15.0), [], "it has no track");
}

#[test]
fn rain_greys_the_sky_and_falls_only_out_of_doors() {
    let (beach, study) =
        (befallen("EXT. BEACH - DAY", "", Some("rain")), befallen("INT. STUDY - DAY", "", Some("rain")));
    let sky = |production, seconds| pixels(production, seconds)[..160 * 8].to_vec();
    let (fair, wet) = (mean(&sky(&beach, 4.0)), mean(&sky(&beach, 10.0)));
    assert!(wet.z < fair.z - 40.0 && wet.z - wet.x < 30.0, "{fair} {wet}");
    assert_ne!(sky(&beach, 10.0), sky(&beach, 10.1));
    assert_eq!(sky(&beach, 4.0), sky(&beach, 24.0));
    assert_eq!(sky(&study, 10.0), sky(&study, 10.1));
}

#[test]
fn an_alarm_pulses_red() {
    let study = befallen("INT. STUDY - DAY", "", Some("alarm"));
    let [before, pulse, between] = [4.0, 6.8, 7.4].map(|seconds| mean(&pixels(&study, seconds))).map(|it| it.x - it.y);
    assert!(pulse > before + 25.0 && (between - before).abs() < 1.0, "{before} {pulse} {between}");
}

#[test]
fn a_fire_grows_where_it_is_and_dies_away() {
    let wood = befallen("EXT. FOREST - NIGHT", "", Some("fire"));
    let [before, catching, blazing, after] = [4.0, 5.6, 12.0, 24.0].map(|seconds| models(&wood, "fire", seconds));
    assert!(before.is_empty() && after.is_empty() && blazing[0].0 == 2.0);
    assert!(blazing[0].1 > 4.0 && blazing[0].1 > 2.0 * catching[0].1, "{catching:?} {blazing:?}");
    assert!(mean(&pixels(&wood, 12.0)).x > mean(&pixels(&wood, 4.0)).x + 10.0);
}

#[test]
fn a_campfire_flickers_and_any_moment_of_it_is_the_same_each_time() {
    let camp = || befallen("EXT. CLEARING - NIGHT", "There is a campfire.", None);
    let (one, other) = (camp(), camp());
    let (early, late) = (models(&one, "campfire", 3.0), models(&one, "campfire", 3.2));
    assert!(early.len() == 1 && early != late);
    assert_eq!(models(&other, "campfire", 3.2), late);
}
