//! A stand-in for Hugging Face on the loopback address, and a toy voice for it to serve.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use ring::digest::{SHA256, digest};

pub const CONFIG: &str = r#"{
    "audio": {"sample_rate": 16000}, "num_speakers": 2, "speaker_id_map": {"ann": 0, "bob": 1},
    "phoneme_id_map": {"_": [0], "^": [1], "$": [2], " ": [3], "k": [4], "n": [5]}
}"#;

#[derive(Clone, Copy, PartialEq)]
pub enum Conduct {
    Honest,
    /// It changes a byte of the model.
    Corrupting,
    /// It hangs up half way through the model.
    Flaky,
    /// It hangs up on every request.
    Down,
    /// It has no voices.
    Empty,
}

pub struct Hub {
    pub address: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Hub {
    pub fn start(conduct: Conduct) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let hub = Self { address: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
        let requests = Arc::clone(&hub.requests);
        thread::spawn(move || {
            for mut client in listener.incoming().map(Result::unwrap) {
                let lines = BufReader::new(&client).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let Some(request) = lines.collect::<Vec<_>>().into_iter().next() else { continue };
                let request = request.trim_end_matches(" HTTP/1.1");
                requests.lock().unwrap().push(request.to_owned());
                _ = client.write_all(&reply(request, conduct));
            }
        });
        hub
    }

    /// Those since this was last asked.
    pub fn requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}

fn reply(request: &str, conduct: Conduct) -> Vec<u8> {
    let head = |status: &str, length: usize| {
        format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n").into_bytes()
    };
    let mut model = toy_model();
    match conduct {
        Conduct::Down => Vec::new(),
        Conduct::Empty => head("404 Not Found", 0),
        _ if request.ends_with(".json") => [head("200 OK", CONFIG.len()), CONFIG.into()].concat(),
        _ if request.ends_with(".onnx") => {
            let sum: String = digest(&SHA256, &model).as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
            head(&format!("302 Found\r\nLocation: /store\r\nX-Linked-Etag: \"{sum}\""), 0)
        }
        _ => {
            let head = head("200 OK", model.len());
            model[40] ^= u8::from(conduct == Conduct::Corrupting);
            model.truncate(if conduct == Conduct::Flaky { 100 } else { usize::MAX });
            [head, model].concat()
        }
    }
}

/// An ONNX model with the inputs and the inner nodes of Piper's, which buzzes in a different way for each speaker.
pub fn toy_model() -> Vec<u8> {
    const FLOAT: u8 = 1;
    const INTEGER: u8 = 7;
    let to_float = part(5, &[part(1, b"to"), vec![3 << 3, FLOAT, 0xa0, 1, 2]].concat());
    let over_channels = part(5, &[part(1, b"axes"), vec![8 << 3, 1, 0xa0, 1, 7]].concat());
    let node = |operator: &str, inputs: &str, output: &str, attribute: &[u8]| {
        let inputs: Vec<u8> = inputs.split(' ').flat_map(|input| part(1, input.as_bytes())).collect();
        part(1, &[&inputs, &part(2, output.as_bytes()), &part(4, operator.as_bytes()), attribute].concat())
    };
    let constant = |name: &str, shape: &[u8], sort: u8, bytes: &[u8]| {
        let shape = shape.iter().flat_map(|&length| [1 << 3, length]).collect();
        part(5, &[shape, vec![2 << 3, sort], part(8, name.as_bytes()), part(9, bytes)].concat())
    };
    let graph = [
        node("Cast", "input", "symbols", &to_float),
        node("Mul", "symbols two", "encoded", &[]),
        node("RandomNormalLike", "encoded", "timing", &[]),
        node("ReduceMean", "timing", "mean", &over_channels),
        node("Exp", "mean", "exact", &[]),
        node("Ceil", "exact", "lengths", &[]),
        node("RandomNormalLike", "lengths", "hiss", &[]),
        node("Tile", "hiss hop", "buzz", &[]),
        node("Cast", "sid", "speaker", &to_float),
        node("Add", "buzz speaker", "phase", &[]),
        node("Sin", "phase", "output", &[]),
        constant("two", &[1, 1, 1], FLOAT, &2f32.to_le_bytes()),
        constant("hop", &[3], INTEGER, [1i64, 1, 256].map(i64::to_le_bytes).as_flattened()),
        ["input", "input_lengths", "scales", "sid"].map(|name| part(11, &part(1, name.as_bytes()))).concat(),
        part(12, &part(1, b"output")),
    ];
    [vec![1 << 3, 8], part(7, &graph.concat()), part(8, &[2 << 3, 15])].concat()
}

/// A field of a Protocol Buffer that has a length.
fn part(field: u8, bytes: &[u8]) -> Vec<u8> {
    [&[field << 3 | 2, bytes.len() as u8 | 0x80, (bytes.len() >> 7) as u8], bytes].concat()
}
