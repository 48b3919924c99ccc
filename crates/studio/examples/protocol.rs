//! Prints the TypeScript for all that the page and the server say to each other.

fn main() {
    print!("{}", footlights_studio::protocol());
}
