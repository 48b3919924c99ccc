use std::fs;
use std::time::Duration;

use base64::Engine;
use expect_test::expect;
use footlights::{Error, Library, Size};
use serde_json::{Value, json};

use crate::{list, produce};

const ENTRY: &str = "[thing.tetra]\nclass = 'prop'\nsize = [0, 0, 0.3]\nmodel = 'tetra.gltf'\n";

/// A red tetrahedron, two units tall and one wide, a long way from the origin.
fn tetrahedron() -> Value {
    let corners = [[0.0_f32, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 1.0]];
    let mut data: Vec<u8> = corners.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    data.extend([0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]);
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "translation": [50, 50, 50]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 2, 1]},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 12, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 60}],
        "buffers": [{"byteLength": 60, "uri": spelt_out(&data)}],
    })
}

fn spelt_out(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

fn open(entry: &str, model: &[u8]) -> Result<Library, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("things.toml"), entry).unwrap();
    fs::write(folder.path().join("tetra.gltf"), model).unwrap();
    Library::open(folder.path())
}

fn frame(library: &Library) -> Vec<u8> {
    let production = produce("DAY", "Ada takes the tetra.", library);
    production.still(Duration::ZERO, Size::default()).unwrap().to_glb()
}

/// The colour of the model as it is exported, and the corners of its box.
fn exported(model: &Value) -> [Vec<f32>; 3] {
    let glb = frame(&open(ENTRY, model.to_string().as_bytes()).unwrap());
    let file: Value = serde_json::from_slice(&gltf::Glb::from_slice(&glb).unwrap().json).unwrap();
    let primitive = &list(&file["meshes"]).iter().find(|mesh| mesh["name"] == "tetra").unwrap()["primitives"][0];
    let entry = |sort: &str, index: &Value| &file[sort][index.as_u64().unwrap() as usize];
    let colour = &entry("materials", &primitive["material"])["pbrMetallicRoughness"]["baseColorFactor"];
    let positions = entry("accessors", &primitive["attributes"]["POSITION"]);
    [colour, &positions["min"], &positions["max"]].map(|it| serde_json::from_value(it.clone()).unwrap())
}

#[test]
fn a_model_stands_on_its_base_at_its_stated_size_in_its_own_colour() {
    assert_eq!(
        exported(&tetrahedron()),
        [vec![1.0, 0.0, 0.0, 1.0], vec![-0.075, 0.0, -0.075], vec![0.075, 0.3, 0.075]]
    );
}

#[test]
fn a_texture_gives_each_triangle_its_colour() {
    let blue = footlights_export::png(&footlights_mesh::Image::filled(2, 2, [0, 0, 255, 255]));
    let mut model = tetrahedron();
    model["materials"][0]["pbrMetallicRoughness"] = json!({"baseColorTexture": {"index": 0}});
    (model["textures"], model["images"]) = (json!([{"source": 0}]), json!([{"uri": spelt_out(&blue)}]));
    assert_eq!(exported(&model)[0], [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn a_frame_that_was_exported_can_be_read_as_a_model() {
    let entry = ENTRY.replace("[0, 0, 0.3]", "[0.4, 0.3, 0.2]");
    let plain = frame(&Library::default());
    assert!(frame(&open(&entry, &plain).unwrap()).len() > plain.len() * 3 / 2);
}

#[test]
fn faults_are_named() {
    let fault = |entry: &str, model: &[u8]| match open(entry, model).unwrap_err() {
        Error::Library { mistake, .. } => format!("{}\n", mistake.message.split(" /").next().unwrap()),
        other => panic!("{other}"),
    };
    let changed = |pointer: &str, value: Value| {
        let mut model = tetrahedron();
        model["extensionsRequired"] = json!([]);
        model["nodes"][0]["children"] = json!([]);
        *model.pointer_mut(pointer).unwrap() = value;
        fault(ENTRY, model.to_string().as_bytes())
    };
    let shapes = |rest: &str| fault(&format!("[thing.tetra]\nclass = 'prop'\n{rest}"), b"");
    let faults = [
        fault(ENTRY, b"solid cube"),
        fault(ENTRY, b"glTF\x02\0\0\0\x04\0\0\0"),
        fault(&ENTRY.replace("tetra.gltf", "../tetra.gltf"), b""),
        changed("/buffers/0/uri", "lost.bin".into()),
        changed("/accessors/0/count", 6.into()),
        changed("/accessors/0/count", 3.into()),
        changed("/accessors/1/count", 900_000.into()),
        changed("/accessors/1/componentType", 5126.into()),
        changed("/meshes/0/primitives/0/attributes/POSITION", 7.into()),
        changed("/nodes/0/children", json!([0])),
        changed("/scenes/0/nodes", json!([])),
        changed("/extensionsRequired", json!(["KHR_draco_mesh_compression"])),
        shapes("size = [1, 1, 1]"),
        shapes("size = [1, 0, 1]\nparts = [{ block = [1, 1, 1] }]"),
        shapes("size = [1, 1, 1]\nparts = [{ block = [1, 1, 1], paint = 'bras' }]"),
        shapes("size = [1, 1, 1]\nparts = [{ thing = 'tetra' }]"),
        shapes("size = [1, 1, 1]\nparts = [{ thing = 'bookcase', ring = 200 }]"),
    ];
    expect![[r##"
        cannot use the model tetra.gltf: it is damaged, or is not glTF 2.0: expected value at line 1 column 1
        cannot use the model tetra.gltf: it is damaged: its header is wrong
        cannot use the model ../tetra.gltf: it must be in the folder of the file that names it, or below
        cannot use the model tetra.gltf: it needs lost.bin, but there is no file
        cannot use the model tetra.gltf: it is damaged: accessor 0 does not fit its data
        cannot use the model tetra.gltf: a triangle has a corner that is not in its mesh
        cannot use the model tetra.gltf: it has more than 200000 triangles; simplify it
        cannot use the model tetra.gltf: it is damaged: accessor 1 does not fit its data
        cannot use the model tetra.gltf: it is damaged: it names data that it does not have
        cannot use the model tetra.gltf: it has more than 20000 nodes, or one that is inside itself
        cannot use the model tetra.gltf: it has no triangles to draw
        cannot use the model tetra.gltf: it needs KHR_draco_mesh_compression; export it without compression or extensions
        cannot build the tetra: it needs either `parts` or a `model`
        cannot build the tetra: its size must be a width, a depth and a height of 0.001 to 100 metres
        cannot build the tetra: "bras" is neither a paint nor a colour such as "#a9744f"
        cannot build the tetra: it is made of itself, or of things more than 4 deep
        cannot build the tetra: it has more than 1500 shapes, counting every copy
    "##]].assert_eq(&faults.concat());
}
