//! Whatever loads is also staged and shown, since a wild number does its harm long after it is read.

use std::time::Duration;
use std::{fs, io};

use footlights::{BookOptions, Drama, Library, Play, Production, ProductionOptions, Report, SetFile, Size};

const SCENE: &[u8] = b"INT. STUDY - DAY\n\nBen enters. Ada picks up the key and juggles.\n\nADA\nWhere is it?\n";
/// Work grows with the length of a performance, which is no fault.
const LONGEST: Duration = Duration::from_secs(120);

pub fn set_file(text: &str) {
    let Ok(set_file) = SetFile::parse(text) else { return };
    let mut options = ProductionOptions::default();
    options.set_file = set_file;
    produce(Play::read(SCENE).unwrap(), options);
}

pub fn library(text: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("library.toml"), text).unwrap();
    let Ok(library) = Library::open(folder.path()) else { return };
    let Ok(play) = Play::read_with(SCENE, &library) else { return };
    produce(play, ProductionOptions::default());
}

pub fn drama(text: &str) {
    let Ok(drama) = Drama::parse(text) else { return };
    let mut story = drama.begin(0);
    story.advance(Duration::from_secs(10));
    drama.resume(&story.save()).unwrap();
    produce(story.to_play(), ProductionOptions::default());
}

pub fn bml(text: &str) {
    let Ok(play) = Play::read(format!("<scene width=\"8\" depth=\"5\">{text}<bml/></scene>").as_bytes()) else {
        return;
    };
    produce(play, ProductionOptions::default());
}

pub fn performance(text: &str) {
    let Some(play) = Play::read(text.as_bytes()).ok().filter(Play::is_performed) else { return };
    produce(play, ProductionOptions::default());
}

/// An error is a fair answer, except that what Footlights saves it must open.
fn produce(play: Play, options: ProductionOptions) {
    let Ok(production) = Production::new(play, options) else { return };
    assert!(production.check().iter().all(|it| it.excerpt.get(it.highlight.clone()).is_some()));
    let mut saved = Vec::new();
    production.write(Report::PerformanceJson, &mut saved).unwrap();
    Play::read(&saved).unwrap();
    if production.length() > LONGEST {
        return;
    }
    for report in [Report::StepsJson, Report::TraceCsv, Report::Bml, Report::Fountain, Report::StorySvg] {
        _ = production.write(report, io::sink());
    }
    _ = production.book(&BookOptions::default());
    _ = production.still(production.length() / 2, Size::new(32, 18).unwrap()).map(|still| still.picture());
}
