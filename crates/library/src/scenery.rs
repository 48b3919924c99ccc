//! The words with which a set is described, beyond the nouns, colours and areas that any direction has.

use serde::Deserialize;

use crate::words::List;

/// Words and phrases that do the same work in a description.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phrasing {
    pub means: Locution,
    pub list: List,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Locution {
    Article(Article),
    /// How many things there are. Unlike a number, "a pair of" may follow an article.
    Count(usize),
    /// How many times its usual size a thing is.
    Size(f32),

    /// A noun for a part of a thing that stands for the whole, so that it asks for no second one: "hearth".
    Fitting,
    /// A noun whose plural is one thing: "double doors".
    Pair,

    Side(Side),
    Between,
    Facing,
    /// Brings in what goes with a thing, or is on it.
    With,
    Of,

    /// From -1 at stage right to 1 at stage left.
    Across(f32),
    /// From -1 downstage to 1 upstage.
    Up(f32),
    /// Both at once.
    Area(f32, f32),
    Wall,
    Corner,
    /// A noun for the stage or a part of it, or for a part of a thing: "the side of the room".
    Part,
    /// The side that was last spoken of.
    Same,
    /// Both sides: "on either side".
    Either,

    /// Says that something new is coming: "there is".
    There,
    /// A verb that says no more than where a thing is.
    Stands,
    /// A verb after which comes something off stage: "leads to the hall".
    Leads,
    Which,
    /// A noun for what is being described: "the scene is a kitchen".
    Scene,
    /// Says nothing that can be built.
    Filler,
}

/// How a noun phrase picks out its thing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Article {
    /// No article, as in "Door left".
    #[default]
    Bare,
    New,
    /// A new one, like one that has been spoken of.
    Another,
    Known,
    /// A known one, but not the one last spoken of.
    Other,
    It,
    They,
}

/// Where one thing is from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    On,
    In,
    Under,
    /// Drawn up to it, as chairs are to a table.
    At,
    Beside,
    /// Towards stage left.
    Left,
    Right,
    /// Upstage of it; or higher, for what hangs on a wall.
    Above,
    /// Downstage of it.
    Below,
    Behind,
    InFront,
    /// Across the stage from it.
    Opposite,
}
