//! Reads library files. Any file may hold entries of any catalogue, as tables such as `[action.sit]`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::Library;

/// The version of the library's file format, which each file states as `format = 1`.
pub const FORMAT: u32 = 1;

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

/// Entries of one sort, by name.
pub type Catalogue<T> = BTreeMap<String, T>;

/// A mistake in a library file.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct LibraryError {
    pub message: String,
    /// The bytes of the file that are at fault.
    pub span: Range<usize>,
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
                if let Err(error) = library.add(text) {
                    let line = text[..error.span.start].lines().count();
                    unreachable!("the tests load the embedded library: {}:{line}: {error}", file.path().display());
                }
            }
            library
        })
    }

    /// Adds the entries in the `text` of a file. They replace any of the same names.
    pub fn add(&mut self, text: &str) -> Result<(), LibraryError> {
        #[derive(Deserialize)]
        struct Header {
            #[serde(default)]
            format: u32,
        }
        // A newer file is best reported as that, not by the first key that is unknown here.
        let parsed = toml::from_str::<Library>(text);
        let found = parsed.as_ref().map_or_else(|_| toml::from_str(text).map_or(0, |h: Header| h.format), |l| l.format);
        if found > FORMAT {
            let message =
                format!("this is in library format {found}, and this Footlights reads formats up to {FORMAT}");
            let start = text.find("format").unwrap_or_default();
            return Err(LibraryError { message, span: start..start + "format".len() });
        }
        let mistake = |error: toml::de::Error| LibraryError {
            message: error.message().to_owned(),
            span: error.span().unwrap_or_default(),
        };
        self.absorb(parsed.map_err(mistake)?);
        Ok(())
    }
}
