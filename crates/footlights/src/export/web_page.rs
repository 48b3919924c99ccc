//! What goes on the page that plays the film.

use footlights_export::html::WebPage;
use footlights_page::book::Libretto;

use super::{ExportOptions, url_of};
use crate::production::duration;
use crate::projection::Projection;
use crate::{Error, Size};

pub fn of<'a>(projection: &Projection<'a>, options: &'a ExportOptions) -> Result<WebPage<'a>, Error> {
    /// The longer side of the poster, in pixels.
    const POSTER: u32 = 960;
    let Projection { production, scenes, clock, .. } = projection;
    let (passage, size) = (&clock.passage, options.film.size);

    // A film opens in darkness, so its poster is of the first line.
    let mut lines = scenes.iter().flat_map(|&(opens, scene)| scene.lines.iter().map(move |line| opens + line.start));
    let middle = passage.start + (passage.end - passage.start).scaled(0.4);
    let moment = lines.find(|start| passage.contains(start)).unwrap_or(middle);
    let longer = size.width().max(size.height()).max(POSTER);
    let small = Size::new(size.width() * POSTER / longer, size.height() * POSTER / longer).unwrap_or(size);

    Ok(WebPage {
        title: production.play.title().unwrap_or("Untitled"),
        author: production.play.author(),
        film: url_of(&options.film_file),
        size: size.pixels(),
        length: passage.end - passage.start,
        poster: production.still(duration(moment), small)?.clean_picture().0,
        links: options.links.iter().map(|(label, file)| (label.as_str(), url_of(file))).collect(),
        scenes: scenes.iter().map(|&(opens, scene)| (opens - passage.start, Libretto::of(scene))).collect(),
    })
}
