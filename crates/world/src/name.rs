//! Names are the same whatever their case, spaces and punctuation: "Miss Grey" is MISSGREY.

pub fn same_name(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

/// A key that is equal for names that are the same.
pub fn name_key(name: &str) -> String {
    letters(name).collect()
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}
