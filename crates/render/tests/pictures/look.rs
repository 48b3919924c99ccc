//! Light, shadow, patterns and drawings.

use footlights_mesh::{Finish, Lamp, Lens, Mark, Material, Mesh, Pattern, Shape, Veil};
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::props::*;

#[test]
fn a_wall_is_seen_through_from_behind_unless_it_has_two_sides() {
    let behind = Lens { eye: -front().eye, ..front() };
    let seen = |two_sided| {
        let image = draw(&scene(card(Material { two_sided, ..flat(RED) }), []), behind, 32, 32);
        green_at(&image, behind, Vec3::ZERO)
    };
    assert_eq!((seen(false), seen(true)), (255, 51));
}

#[test]
fn the_set_hides_only_the_models_behind_it() {
    let seen = |z| {
        let scene = scene(card(flat(RED)), [model(ball(Vec3::Z * z, 0.2, flat(Vec3::ZERO)))]);
        green_at(&draw(&scene, front(), 64, 64), front(), Vec3::ZERO)
    };
    assert_eq!((seen(-0.5), seen(0.5)), (51, 0));
}

#[test]
fn set_and_models_cast_the_same_shadow_and_do_not_double_it() {
    let cloud = ball(Vec3::Y, 0.3, Material::new(RED, Finish::Scenery));
    let mut floor_and_cloud = floor(3.0);
    floor_and_cloud.append(&cloud, Affine3A::IDENTITY);
    let sun = room(0.0).lighting.sun;
    let under = |scene| green_at(&draw(&scene, from_above(), 160, 90), from_above(), Vec3::Y - sun / sun.y);

    let of_set = under(scene(floor_and_cloud.clone(), []));
    assert!(of_set < under(scene(floor(3.0), [])) - 30);
    assert_eq!(under(scene(floor(3.0), [model(cloud.clone())])), of_set);
    assert_eq!(under(scene(floor_and_cloud, [model(cloud.clone())])), of_set);
    assert_eq!(under(scene(Mesh::default(), [model(floor(3.0)), model(cloud)])), of_set);
}

#[test]
fn someone_out_of_the_picture_still_casts_a_shadow_into_it() {
    let sun = room(0.0).lighting.sun;
    let middle = |models| green_at(&draw(&scene(floor(3.0), models), from_above(), 64, 36), from_above(), Vec3::ZERO);
    assert!(middle(Some(model(ball(sun * 8.0, 0.5, flat(RED))))) < middle(None) - 30);
}

#[test]
fn a_lamp_brightens_the_scenery_near_it() {
    let mut scene = scene(floor(3.0), []);
    let unlit = draw(&scene, from_above(), 160, 90);
    scene.lighting.lamps.push(Lamp { position: Vec3::NEG_X, colour: Vec3::splat(0.15), reach: 0.3 });
    let lit = draw(&scene, from_above(), 160, 90);
    let gain = |point| green_at(&lit, from_above(), point) - green_at(&unlit, from_above(), point);
    assert!(gain(Vec3::NEG_X) > 25 && gain(Vec3::X) < 3);
}

#[test]
fn people_are_lit_from_the_left_of_the_lens_wherever_it_is() {
    let scene = scene(Mesh::default(), [model(ball(Vec3::ZERO, 0.9, Material::new(Vec3::splat(0.7), Finish::Cloth)))]);
    for (eye, right) in [(Vec3::Z, Vec3::X), (Vec3::NEG_Z, Vec3::NEG_X), (Vec3::X, Vec3::NEG_Z)] {
        let lens = Lens { eye: eye * 4.0, ..front() };
        let (image, aside) = (draw(&scene, lens, 64, 64), right * 0.5 - Vec3::Y * 0.3);
        assert!(green_at(&image, lens, -aside) > green_at(&image, lens, aside) + 25);
    }
}

#[test]
fn a_pattern_is_bold_when_coarse_and_even_when_too_fine() {
    let colour = Vec3::ZERO;
    let patterns = |pitch| {
        [
            Pattern::Stripes { colour, pitch, share: 0.3 },
            Pattern::Checks { colour, pitch },
            Pattern::Dots { colour, pitch },
        ]
    };
    let levels = |pattern| {
        let image = draw(&scene(card(Material { pattern, ..flat(Vec3::ONE) }), []), front(), 64, 64);
        let levels = || image.pixels.iter().map(|pixel| f32::from(pixel[1]));
        (range(levels()), levels().sum::<f32>() / (64.0 * 64.0))
    };
    for (coarse, fine) in patterns(0.5).into_iter().zip(patterns(0.011)) {
        let ((coarse_range, coarse_mean), ((least, most), fine_mean)) = (levels(coarse), levels(fine));
        assert_eq!(coarse_range, (0.0, 255.0));
        assert!(most - least <= 1.0 && (coarse_mean - fine_mean).abs() < 3.0, "{fine:?}");
    }
}

/// The area that black marks cover on a card, in square metres.
fn painted(marks: &[Mark], size: usize) -> f32 {
    let mut model = model(card(Material { pattern: Pattern::Drawing, ..flat(Vec3::ONE) }));
    model.drawing.marks = marks.to_vec();
    let image = draw(&scene(Mesh::default(), [model]), front(), size, size);
    black_by_row(&image).iter().sum::<f32>() * (2.0 / size as f32).powi(2)
}

#[test]
fn marks_cover_their_true_area_at_any_size() {
    let mark = |shape| Mark { shape, colour: Vec3::ZERO, opacity: 1.0, feather: 0.0, within: None };
    let ellipse = mark(Shape::Ellipse { centre: Vec2::ZERO, radii: vec2(0.8, 0.4) });
    let arrow = mark(Shape::Polygon(vec![vec2(-0.8, -0.8), Vec2::ZERO, vec2(0.8, -0.8), vec2(0.0, 0.8)]));
    let stroke = mark(Shape::Stroke(vec![(vec2(-0.5, 0.1), 0.1), (vec2(0.0, 0.1), 0.1), (vec2(0.5, 0.1), 0.1)]));
    let window = mark(Shape::Polygon(vec![Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]));
    let clipped = vec![Mark { opacity: 0.0, ..window }, Mark { within: Some(0), ..ellipse.clone() }];
    for (marks, area) in [(vec![ellipse.clone()], 1.005), (vec![arrow], 0.64), (vec![stroke], 0.231), (clipped, 0.251)]
    {
        for size in [40, 400] {
            let painted = painted(&marks, size);
            assert!((painted / area - 1.0).abs() < 0.03, "{painted} for {area} at {size}");
        }
    }
    assert!((0.4..0.8).contains(&painted(&[Mark { feather: 0.2, ..ellipse }], 100)));
}

#[test]
fn hair_shades_the_skin_beneath_it() {
    let forehead = |finish| {
        let mut head = card(Material::new(Vec3::splat(0.9), Finish::Skin));
        head.append(&ball(vec3(-0.26, 0.25, 0.35), 0.15, Material::new(RED, finish)), Affine3A::IDENTITY);
        green_at(&draw(&scene(Mesh::default(), [model(head)]), front(), 128, 128), front(), Vec3::ZERO)
    };
    assert!(forehead(Finish::Hair) < forehead(Finish::Cloth) - 30);
}

#[test]
fn models_show_through_a_veiled_one_and_hide_it_when_they_are_in_front() {
    let veil = Some(Veil { from: Vec3::NEG_Y * 0.5, to: Vec3::ZERO, opacity: 0.5 });
    let seen = |z: f32, height: f32| {
        let black = model(ball(vec3(0.0, height, z), 0.2, flat(Vec3::ZERO)));
        let scene = scene(Mesh::default(), [model(Mesh { veil, ..card(flat(Vec3::ONE)) }), black]);
        green_at(&draw(&scene, front(), 64, 64), front(), vec3(0.0, height, z))
    };
    assert!((110..140).contains(&seen(-0.5, 0.3)));
    assert_eq!((seen(0.5, 0.3), seen(-0.5, -0.8)), (0, 0));
}
