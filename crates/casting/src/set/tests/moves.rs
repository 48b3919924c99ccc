use super::*;

fn scene(heading: &str, set_file: &str) -> Set {
    let things = vec![mention("table"), placed("letter", Side::On, 0)];
    build(&SceneBrief { heading: heading.into(), things, ..SceneBrief::default() }, set_file, 1)
}

#[test]
fn a_piece_is_moved_with_what_is_on_it_and_the_rest_stays() {
    let before = scene("INT. PARLOUR - DAY", "");
    let table = named(&before, "table");
    let [x, y, _] = table.at.to_array();
    let entry = format!("mark = [{{ name = 'table', from = [{x}, {y}], at = [0.5, -1], facing = 30 }}]");
    let after = scene("INT. PARLOUR - DAY", &entry);
    let (moved, letter) = (named(&after, "table"), named(&after, "letter"));
    assert_eq!((moved.at, moved.facing.0), (Vec3::new(0.5, -1.0, 0.0), 30.0));
    assert!(moved.footprint().distance(letter.at.truncate()) < 0.0 && letter.at.z > 0.3);
    assert_eq!(before.things.len(), after.things.len());
    let is_elsewhere = |(thing, _): &(&Thing, &Thing)| table.footprint().distance(thing.at.truncate()) > 0.0;
    before.things.iter().zip(&after.things).filter(is_elsewhere).for_each(|(one, other)| assert_eq!(one, other));
}

#[test]
fn an_entry_for_a_scene_holds_wherever_the_play_is_in_that_place() {
    let file = "[[mark]]\nname = 'spot'\nat = [0, 0]\n\
                [[mark]]\nname = 'spot'\nat = [1, 1]\nscene = 'INT. PARLOUR - DAY'";
    let spots = |heading| scene(heading, file).marks.iter().filter(|it| it.name == "spot").map(|it| it.at).collect();
    let spots: [Vec<_>; 2] = ["INT. PARLOUR - NIGHT", "INT. KITCHEN - DAY"].map(spots);
    assert_eq!(spots, [[Vec2::ONE], [Vec2::ZERO]]);
    let homeless = SetFile::parse(file).unwrap().homeless(&["INT. KITCHEN - DAY"], Library::builtin());
    assert_eq!(homeless.iter().map(|remark| remark.line).collect::<Vec<_>>(), [7]);
}
