//! A comic as PDF: its pictures are JPEGs, its balloons are shapes and its lettering is text.
//!
//! The prompt book's writer keeps a whole document until it is finished, which would be hundreds of megabytes here. This
//! one sends each page on as it comes.

mod file;
mod page;
mod typefaces;

use std::io::{self, Write};

use footlights_page::Fonts;
use footlights_page::book::Bookmark;
use footlights_page::comic::Page;
use pdf_writer::{Filter, Finish, Name, Rect, Ref, TextStr};

use self::file::File;
use self::typefaces::Typefaces;

pub struct ComicPdf<'a, W> {
    file: File<W>,
    typefaces: Typefaces<'a>,
    /// Pixels to the point.
    scale: f32,
    tree: Ref,
    /// The list of fonts, which every page shares.
    fonts: Ref,
    pages: Vec<Ref>,
}

impl<'a, W: Write> ComicPdf<'a, W> {
    pub fn new(out: W, fonts: &'a Fonts, scale: f32) -> io::Result<Self> {
        let (mut file, typefaces) = (File::new(out)?, Typefaces::new(fonts));
        Ok(Self { tree: file.reserve(), fonts: file.reserve(), file, typefaces, scale, pages: Vec::new() })
    }

    /// There is one of `jpegs` for each of the page's exposures, in order.
    pub fn add(&mut self, page: &Page, jpegs: &[Vec<u8>]) -> io::Result<()> {
        let mut pictures = Vec::new();
        for (exposure, jpeg) in page.exposures().zip(jpegs) {
            let size = exposure.pixels(self.scale).1.as_ivec2();
            pictures.push(self.file.add(|chunk, id| {
                let mut image = chunk.image_xobject(id, jpeg);
                image.filter(Filter::DctDecode);
                image.width(size.x).height(size.y).bits_per_component(8).interpolate(true).color_space().device_rgb();
            })?);
        }
        let content = self.file.add_stream(&page::content(page, self.scale, &mut self.typefaces), None)?;
        self.pages.push(self.file.add(|chunk, id| {
            let mut sheet = chunk.page(id);
            sheet.parent(self.tree).media_box(Rect::new(0.0, 0.0, page.size.x, page.size.y)).contents(content);
            let mut resources = sheet.resources();
            resources.pair(Name(b"Font"), self.fonts);
            let mut named = resources.x_objects();
            for (at, picture) in pictures.into_iter().enumerate() {
                named.pair(Name(page::picture_name(at).as_bytes()), picture);
            }
        })?);
        Ok(())
    }

    pub fn finish(mut self, title: Option<&str>, author: Option<&str>, bookmarks: &[Bookmark]) -> io::Result<()> {
        self.typefaces.embed(self.fonts, &mut self.file)?;
        self.file.put(self.tree, |chunk, id| {
            chunk.pages(id).kids(self.pages.iter().copied()).count(self.pages.len() as i32);
        })?;
        let outline = self.outline(bookmarks)?;
        let catalogue = self.file.add(|chunk, id| {
            let mut catalogue = chunk.indirect(id).dict();
            catalogue
                .pair(Name(b"Type"), Name(b"Catalog"))
                .pair(Name(b"Pages"), self.tree)
                .pair(Name(b"Outlines"), outline);
        })?;
        let about = self.file.add(|chunk, id| {
            let fields = [(Name(b"Title"), title), (Name(b"Author"), author), (Name(b"Creator"), Some("Footlights"))];
            chunk.indirect(id).dict().pairs(fields.into_iter().filter_map(|(name, text)| Some((name, TextStr(text?)))));
        })?;
        self.file.finish(catalogue, about)
    }

    fn outline(&mut self, bookmarks: &[Bookmark]) -> io::Result<Ref> {
        let (root, items): (_, Vec<_>) = (self.file.reserve(), bookmarks.iter().map(|_| self.file.reserve()).collect());
        for (at, bookmark) in bookmarks.iter().enumerate() {
            self.file.put(items[at], |chunk, id| {
                let mut item = chunk.outline_item(id);
                item.title(TextStr(&bookmark.title)).parent(root);
                items[..at].last().map(|&before| item.prev(before));
                items.get(at + 1).map(|&after| item.next(after));
                item.dest().page(self.pages[bookmark.page]).fit();
            })?;
        }
        self.file.put(root, |chunk, id| {
            let mut outline = chunk.outline(id);
            if let Some((&first, &last)) = items.first().zip(items.last()) {
                outline.first(first).last(last).count(items.len() as i32);
            }
            outline.finish();
        })?;
        Ok(root)
    }
}
