//! Reads library files. Any file may hold entries of any catalogue, as tables such as `[action.sit]`.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::Library;

/// The version of the library's file format, which each file states as `format = 1`.
pub const FORMAT: u32 = 1;

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

/// Entries of one sort, by name.
pub type Catalogue<T> = BTreeMap<String, T>;

#[derive(Debug, thiserror::Error)]
pub enum LibraryError {
    #[error("{file}: {source}")]
    Malformed { file: String, source: Box<toml::de::Error> },
    #[error("{file} is in library format {found}, and this version of Footlights reads formats up to {FORMAT}")]
    Newer { file: String, found: u32 },
}

/// Declares [`Library`], with a field for each catalogue.
macro_rules! catalogues {
    ($($name:ident: $entry:ty,)*) => {
        /// Everything that Footlights knows.
        #[derive(Debug, Clone, Default, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Library {
            format: u32,
            $(pub $name: Catalogue<$entry>,)*
        }

        impl Library {
            fn absorb(&mut self, other: Library) {
                self.format = self.format.max(other.format);
                $(self.$name.extend(other.$name);)*
            }
        }
    };
}
pub(crate) use catalogues;

impl Library {
    /// The library that is embedded in the program.
    pub fn builtin() -> &'static Library {
        static BUILTIN: OnceLock<Library> = OnceLock::new();
        BUILTIN.get_or_init(|| {
            let mut library = Library::default();
            for file in DATA.dirs().flat_map(Dir::files) {
                let text = file.contents_utf8().unwrap_or_default();
                if let Err(error) = library.add(&file.path().to_string_lossy(), text) {
                    unreachable!("the tests load the embedded library: {error}");
                }
            }
            library
        })
    }

    /// Adds the entries in `text`, the contents of `file`. They replace any of the same names.
    pub fn add(&mut self, file: &str, text: &str) -> Result<(), LibraryError> {
        #[derive(Deserialize)]
        struct Header {
            #[serde(default)]
            format: u32,
        }
        // A newer file is best reported as that, not by the first key that is unknown here.
        let parsed = toml::from_str::<Library>(text);
        let found = parsed.as_ref().map_or_else(|_| toml::from_str(text).map_or(0, |h: Header| h.format), |l| l.format);
        if found > FORMAT {
            return Err(LibraryError::Newer { file: file.to_owned(), found });
        }
        self.absorb(parsed.map_err(|source| LibraryError::Malformed { file: file.to_owned(), source: source.into() })?);
        Ok(())
    }
}
