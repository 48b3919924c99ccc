//! Gives the games that people have finished to be analysed.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use footlights_atlas::Shelf;
use footlights_store::rooms::{Listing, Rooms};

use super::keeping::{replay, unread};
use super::work::{Matter, Text, Work};
use crate::Refusal;

/// Adds each finished game of a drama from a store of rooms, which may be in use.
pub fn shelve_games(path: &Path, shelf: &mut Shelf) -> Result<(), String> {
    let (store, mut works) =
        (Rooms::read(path).map_err(|error| error.to_string())?, HashMap::<String, Arc<Work>>::new());
    let mut shelve = |room: &Listing, shelf: &mut Shelf| {
        if !works.contains_key(&room.work) {
            let text = Text::from_bytes(&store.work(&room.work).map_err(unread)?)?;
            works.insert(room.work.clone(), text.mount(path.parent().unwrap_or(path), shelf.library.clone())?.into());
        }
        let work = &works[&room.work];
        let Matter::Drama(drama) = &work.matter else { return Ok(()) };
        let game = replay(&store.histories(room.id).map_err(unread)?, work, room.seed)?;
        game.story()
            .map_or(Ok::<_, Refusal>(()), |story| Ok(shelf.add_game(format!("room-{}", room.id), story, drama)?))
    };
    for room in store.list().map_err(|error| error.to_string())?.iter().filter(|room| room.is_over) {
        let trouble = shelve(room, shelf).err();
        shelf.troubles.extend(trouble.map(|refusal| format!("{}, room {}: {refusal}", path.display(), room.id)));
    }
    Ok(())
}
