//! Times the whole job of making the example's comic as a PDF: reading, staging, layout, drawing and writing.
//!
//! `cargo bench --bench comic -- SCRIPT` does the same for another script.

use std::error::Error;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Instant;

use footlights::{ComicOptions, Play, Production, ProductionOptions};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/the-reading-of-the-will.fountain");

fn main() -> Result<(), Box<dyn Error>> {
    let script = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    for (name, threads) in [("every core", None), ("one thread", Some(NonZeroUsize::MIN))] {
        let mut options = ComicOptions::default();
        options.threads = threads;
        let (mut file, started) = (tempfile::tempfile()?, Instant::now());
        let production =
            Production::new(Play::open(script.as_deref().unwrap_or(EXAMPLE))?, ProductionOptions::default())?;
        let comic = production.comic(&options)?;
        let laid_out = started.elapsed().as_secs_f64();
        comic.write_pdf(&mut file, |_| ControlFlow::Continue(()))?;

        let (spent, pages) = (started.elapsed().as_secs_f64(), comic.pages().count() as f64);
        println!("On {name}: {pages} pages in {spent:.1} s, of which staging and layout took {laid_out:.2} s");
        println!("{:8.3} s a page", spent / pages);
        println!("{:8.0} KB of file a page", file.metadata()?.len() as f64 / 1e3 / pages);
    }
    Ok(())
}
