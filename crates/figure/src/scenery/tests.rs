use footlights_library::Library;

#[test]
fn the_library_loads() {
    assert!(Library::builtin().place.contains_key("drawing-room"));
}
