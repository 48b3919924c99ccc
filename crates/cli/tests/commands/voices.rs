//! How voices are cast, found, downloaded and cached.

use std::fs;

use expect_test::expect;

use crate::hub::{CONFIG, Conduct, Hub, toy_model};
use crate::{Desk, Outcome, PLAY, column};

const FILM: &str = "film play.fountain -o film.mp4 --size 32x18 --fps 1";
const TOYS: &str = "\
[[character]]\nname = 'ADA'\nvoice = 'en_GB-toy-low'\n\n[[character]]\nname = 'BEN'\nvoice = 'en_GB-toy-low'\nspeaker = 'bob'\n";

impl Desk {
    fn online(&self, hub: &Hub, proxy: Option<&Hub>, arguments: &str) -> Outcome {
        let mut command = self.footlights(arguments);
        for name in ["ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "HF_HUB_OFFLINE"] {
            command.env_remove(name).env_remove(name.to_lowercase());
        }
        command.env("HF_ENDPOINT", &hub.address).envs(proxy.map(|proxy| ("HTTP_PROXY", &proxy.address)));
        command.output().unwrap().into()
    }

    fn cached(&self, folder: &str) -> Vec<std::path::PathBuf> {
        fs::read_dir(self.1.path().join(folder)).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
    }
}

fn warnings(outcome: &Outcome) -> Vec<&str> {
    outcome.stderr.lines().filter(|line| line.starts_with("warning") || line.starts_with("error")).collect()
}

#[test]
fn each_role_has_a_voice_of_their_own_that_suits_their_age_and_outlasts_a_rewrite() {
    let desk = Desk::new();
    let cast = [
        ("ADA", "female", 35),
        ("EVE", "female", 35),
        ("BEN", "male", 35),
        ("TOM", "male", 35),
        ("KIT", "male", 7),
        ("ABE", "male", 85),
    ];
    let pins =
        cast.map(|(name, gender, age)| format!("[[character]]\nname = '{name}'\ngender = '{gender}'\nage = {age}\n"));
    desk.write("set.toml", pins.concat());
    let voices = |more: &str| {
        desk.write(
            "play.fountain",
            format!("INT. HALL - DAY\n\n{}{more}", cast.map(|it| format!("{}\nYes.\n\n", it.0)).concat()),
        );
        desk.run("export play.fountain --set set.toml -o saved.json");
        let saved: serde_json::Value = serde_json::from_slice(&desk.read("saved.json")).unwrap();
        let (names, voices) = (column(&saved["scenes"][0]["company"], "name"), &saved["scenes"][0]["voices"]);
        cast.map(|(name, ..)| voices[names.iter().position(|it| it == name).unwrap()].clone())
    };
    let [ada, eve, ben, tom, kit, abe] = voices("");
    let number = |voice: &serde_json::Value, key: &str| voice[key].as_f64().unwrap();
    for (one, other) in [(&ada, &eve), (&ben, &tom), (&ben, &abe), (&tom, &abe)] {
        let apart = |key| (number(one, key) - number(other, key)).abs();
        assert!(apart("pitch") > 2.0 || apart("timbre") > 0.06, "{one} {other}");
    }
    assert!(ben["model"] == "en_US-john-medium" && ada["model"] != ben["model"] && kit["model"] != ben["model"]);
    assert!(number(&kit, "timbre") > 1.08 && number(&abe, "tremor") > 0.3 && number(&abe, "rate") < 0.95);
    assert_eq!(voices("ABE\nNo.\n\nZOE\nWhat?\n\nABE\nNo!\n"), [ada, eve, ben, tom, kit, abe]);
}

#[test]
fn a_named_voice_is_downloaded_once_and_again_if_it_is_damaged() {
    let (desk, hub) = (Desk::new(), Hub::start(Conduct::Honest));
    desk.write("set.toml", TOYS);
    let film = || {
        let outcome = desk.online(&hub, None, &format!("{FILM} --set set.toml --no-cache"));
        assert!(outcome.status == Some(0) && warnings(&outcome).is_empty(), "{}", outcome.stderr);
        (outcome.stderr.contains("Downloading the voice en_GB-toy-low"), desk.read("film.mp4"))
    };
    let (is_told, first) = film();
    let requests = hub.requests();
    expect![[r#"
        GET /rhasspy/piper-voices/resolve/main/en/en_GB/toy/low/en_GB-toy-low.onnx.json
        HEAD /rhasspy/piper-voices/resolve/main/en/en_GB/toy/low/en_GB-toy-low.onnx
        GET /rhasspy/piper-voices/resolve/main/en/en_GB/toy/low/en_GB-toy-low.onnx
        GET /store
    "#]]
    .assert_eq(&(requests.join("\n") + "\n"));
    assert!(is_told && film() == (false, first.clone()) && hub.requests().is_empty());
    for file in desk.cached("voices") {
        fs::write(&file, [fs::read(&file).unwrap(), vec![b' ']].concat()).unwrap();
        assert!(film() == (true, first.clone()) && hub.requests() == requests, "{file:?}");
    }
}

#[test]
fn the_embedded_voice_stands_in_for_one_that_cannot_be_had_and_one_line_says_so() {
    let desk = Desk::new();
    desk.run(&format!("{FILM} --voices embedded"));
    let embedded = desk.read("film.mp4");
    for (conduct, reason) in [
        (Conduct::Down, "the hub cannot be reached"),
        (Conduct::Flaky, "the download broke off"),
        (Conduct::Empty, "no voice of that name"),
        // The toy is not what the library's checksums are of.
        (Conduct::Honest, "did not match its checksum"),
    ] {
        let hub = Hub::start(conduct);
        let outcome = desk.online(&hub, None, FILM);
        let [line] = warnings(&outcome)[..] else { panic!("{}", outcome.stderr) };
        assert!(line.starts_with("warning: the embedded voice stands in for en_") && line.contains(reason), "{line}");
        assert!(desk.read("film.mp4") == embedded && desk.cached("voices").is_empty());
        assert!(conduct != Conduct::Down || hub.requests().len() == 1, "a hub that is down is asked only once");
    }
    desk.write("set.toml", TOYS);
    let outcome = desk.online(&Hub::start(Conduct::Corrupting), None, &format!("{FILM} --set set.toml"));
    assert!(outcome.stderr.contains("did not match its checksum") && desk.cached("voices").is_empty());
}

#[test]
fn a_download_goes_through_the_proxy() {
    let (desk, hub, proxy) = (Desk::new(), Hub::start(Conduct::Honest), Hub::start(Conduct::Down));
    assert_eq!(desk.online(&hub, Some(&proxy), FILM).status, Some(0));
    assert!(hub.requests().is_empty() && proxy.requests()[0].contains(hub.address.trim_start_matches("http://")));
}

#[test]
fn voices_come_from_a_folder_and_never_change_the_performance() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("mine/deeper")).unwrap();
    desk.write("mine/deeper/en_GB-toy-low.onnx", toy_model());
    desk.write("mine/deeper/en_GB-toy-low.onnx.json", CONFIG);
    let films = ["'bob'", "1", "'ann'"].map(|speaker| {
        desk.write("set.toml", TOYS.replace("'bob'", speaker));
        let outcome = desk.attempt(&format!("{FILM} --set set.toml --voice-folder mine"));
        assert!(outcome.status == Some(0) && warnings(&outcome).is_empty(), "{}", outcome.stderr);
        desk.read("film.mp4")
    });
    assert!(films[0] == films[1] && films[1] != films[2]);
    for report in ["trace", "steps", "shots"] {
        assert_eq!(
            desk.run(&format!("{report} play.fountain --set set.toml")),
            desk.run(&format!("{report} play.fountain"))
        );
    }
}

#[test]
fn a_voice_that_cannot_be_right_is_refused_with_the_cause() {
    let (desk, hub) = (Desk::new(), Hub::start(Conduct::Empty));
    fs::create_dir(desk.path("mine")).unwrap();
    for (name, model) in [("toy", &toy_model()[..]), ("torn", &toy_model()[..90]), ("lone", b"")] {
        desk.write(&format!("mine/{name}.onnx"), model);
        desk.write(&format!("mine/{}.onnx.json", name.replace("lone", "other")), CONFIG);
    }
    let keys = [
        "voice = 'toy'\nspeaker = 2",
        "voice = 'torn'",
        "voice = 'lone'",
        "voice = 'alice'",
        "voice = 'en_GB-alice-low'",
        "voice = '../toy'",
        "speaker = 1",
        "pitch = 40",
    ];
    let errors = keys.map(|keys| {
        desk.write("set.toml", format!("[[character]]\nname = 'ADA'\n{keys}\n"));
        let outcome = desk.online(&hub, None, &format!("{FILM} --set set.toml --voice-folder mine"));
        assert!(outcome.status == Some(1) && !desk.path("film.mp4").exists(), "{keys}");
        let error = warnings(&outcome).last().unwrap().replace('\\', "/");
        error.replace("The system cannot find the file specified.", "No such file or directory") + "\n"
    });
    expect![[r#"
        error: the voice toy cannot be used: it has no speaker "2": try "ann", "bob", or a number up to 1
        error: the voice mine/torn.onnx cannot be used: its model is damaged or is not ONNX: error in message  field 0: io error: failed to fill whole buffer
        error: the voice lone cannot be used: mine/lone.onnx: its .onnx.json cannot be read: No such file or directory (os error 2)
        error: the voice alice cannot be used: it is in no folder of voices, and Piper's own have names like en_US-john-medium
        error: the voice en_GB-alice-low cannot be used: Piper's collection has no voice of that name
        error: `voice` cannot be '../toy'
        error: `speaker` chooses among the speakers of a voice, and no voice is named
        error: `pitch` cannot be 40
    "#]].assert_eq(&errors.concat());
}

#[test]
fn only_a_changed_line_is_spoken_again_and_the_cache_changes_nothing() {
    let desk = Desk::new();
    let film = |flags: &str| {
        let said = desk.attempt(&format!("{FILM} --voices embedded {flags}")).stderr;
        (said.lines().find(|line| line.starts_with("Spoke")).unwrap_or_default().to_owned(), desk.read("film.mp4"))
    };
    let (_, cold) = film("--no-cache");
    assert!(desk.cached("speech").is_empty() && film("").1 == cold);
    assert_eq!(film(""), ("Spoke 0 lines, and had 3 from before.".to_owned(), cold.clone()));

    let kept = desk.cached("speech");
    fs::write(&kept[0], b"").unwrap();
    let mut bytes = fs::read(&kept[1]).unwrap();
    bytes[5000] ^= 0x40;
    fs::write(&kept[1], bytes).unwrap();
    assert_eq!(film(""), ("Spoke 2 lines, and had 1 from before.".to_owned(), cold));

    desk.write("play.fountain", PLAY.replace("the key?", "the key of the garden door?"));
    let (said, warm) = film("");
    assert_eq!((said.as_str(), film("--no-cache")), ("Spoke 1 line, and had 2 from before.", (String::new(), warm)));
}

#[test]
fn nothing_but_a_film_with_neural_voices_asks_for_them_or_speaks() {
    let (desk, hub) = (Desk::new(), Hub::start(Conduct::Honest));
    for command in
        ["trace", "steps", "shots", "check", "book -o book.pdf", "film -o film.mp4 --size 32x18 --fps 1 --voices none"]
    {
        assert_eq!(desk.online(&hub, None, &format!("{command} play.fountain")).status, Some(0), "{command}");
    }
    assert!(hub.requests().is_empty() && desk.cached("") == [desk.1.path().join("shots")]);
}
