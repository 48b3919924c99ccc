fn main() {
    // The data is embedded, so a new or changed file there must rebuild the crate.
    println!("cargo::rerun-if-changed=data");
}
