//! Builds the page in `web/` and gathers the examples, for the crate to embed. Without Node.js the crate still builds,
//! and says why it has no page.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const SOURCES: [&str; 7] =
    ["index.html", "room.html", "package.json", "package-lock.json", "tsconfig.json", "vite.config.ts", "src"];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo names a folder for the build"));
    let (workshop, page) = (out.join("web"), out.join("page"));
    SOURCES.iter().for_each(|source| println!("cargo::rerun-if-changed=web/{source}"));
    fs::remove_dir_all(&page).ok();
    fs::create_dir_all(&page)?;
    let excuse = build(&workshop, &page).err().unwrap_or_default();
    if !excuse.is_empty() {
        // A file that is never there has the next build try again.
        println!("cargo::rerun-if-changed={}", out.join("never").display());
        println!("cargo::warning=the studio's page is left out: {excuse}");
    }
    println!("cargo::rustc-env=WHY_NO_PAGE={excuse}");
    gather_examples(&out.join("examples"))
}

/// `plays` is a link to the repository's examples, which `cargo package` follows. Where Git cannot make links, as on
/// Windows, it is a file with their path in it.
fn gather_examples(to: &Path) -> io::Result<()> {
    let examples = fs::read_to_string("plays").map_or_else(|_| "plays".into(), |path| PathBuf::from(path.trim()));
    println!("cargo::rerun-if-changed={}", examples.display());
    fs::remove_dir_all(to).ok();
    // Whoever has tried them may have left films beside them.
    let is_text =
        |file: &Path| file.extension().is_some_and(|it| ["fountain", "txt", "toml"].iter().any(|own| it == *own));
    copy(&examples, to, &is_text)
}

/// It works on a copy, since a build must leave its source as it found it.
fn build(workshop: &Path, page: &Path) -> Result<(), String> {
    let version = Command::new("node").arg("--version").output().map_err(|_| "Node.js was not installed")?;
    let version = String::from_utf8_lossy(&version.stdout);
    let numbers: Vec<u32> = version.trim().trim_start_matches('v').split('.').map_while(|it| it.parse().ok()).collect();
    if numbers < vec![20, 19] {
        return Err(format!("Node.js {} was too old", version.trim()));
    }

    let failure = |error: io::Error| format!("its files could not be copied ({error})");
    fs::remove_dir_all(workshop.join("src")).ok();
    fs::create_dir_all(workshop).map_err(failure)?;
    SOURCES
        .iter()
        .try_for_each(|it| copy(&Path::new("web").join(it), &workshop.join(it), &|_| true))
        .map_err(failure)?;
    let (wanted, installed) = (workshop.join("package-lock.json"), workshop.join("installed.json"));
    if fs::read(&wanted).ok() != fs::read(&installed).ok() {
        let install = ["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"];
        run("npm could not fetch its packages", Command::new(NPM).args(install).current_dir(workshop))?;
        fs::copy(wanted, installed).map_err(failure)?;
    }
    let bundle = ["node_modules/vite/bin/vite.js", "build", "--emptyOutDir", "--outDir"];
    run("it did not build", Command::new("node").args(bundle).arg(page).current_dir(workshop))
}

fn run(failure: &str, command: &mut Command) -> Result<(), String> {
    let output = command.output().map_err(|error| format!("{failure} ({error})"))?;
    if output.status.success() {
        return Ok(());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    let lines: Vec<_> = complaint.lines().map(str::trim).filter(|line| !line.is_empty()).take(4).collect();
    Err(format!("{failure} ({})", lines.join(" ")))
}

fn copy(from: &Path, to: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> io::Result<()> {
    if from.is_file() {
        return if is_wanted(from) { fs::write(to, fs::read(from)?) } else { Ok(()) };
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| entry.and_then(|it| copy(&it.path(), &to.join(it.file_name()), is_wanted)))
}
