//! How a paragraph or run looks, from its style, the styles behind that and its own settings.

use std::collections::HashMap;

use crate::transcript::Kind;
use crate::xml::Element;

/// Word measures in twentieths of a point.
const TWIPS: f32 = 20.0;

/// How many styles back one may be based on another, which also ends a circle of them.
const LONGEST_CHAIN: usize = 8;

/// Lengths are in points from the left margin.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub kind: Option<Kind>,
    pub indent: f32,
    /// Added to the indent; negative where it hangs.
    pub first_line: f32,
    pub tab_stop: Option<f32>,
    pub is_centred: bool,
    pub has_space_above: bool,
    pub starts_page: bool,
    pub is_italic: bool,
    pub is_capitals: bool,
    pub is_hidden: bool,
}

/// By the id of the style.
pub struct Styles(HashMap<String, Look>);

impl Styles {
    pub fn of(root: Option<&Element>) -> Self {
        let styles = root.iter().flat_map(|root| root.all("style"));
        let by_id: Vec<_> =
            styles.filter_map(|style| Some((style.attribute("styleId")?.into_owned(), style))).collect();
        let mut looks: HashMap<String, Look> = HashMap::new();
        // A style may come before the one that it is based on, so each round settles one more link.
        for _ in 0..LONGEST_CHAIN {
            for (id, style) in &by_id {
                let base = value(style, "basedOn").and_then(|base| looks.get(&base));
                let mut look = base.copied().unwrap_or_default();
                look.kind = Kind::of_style(&value(style, "name").unwrap_or_else(|| id.clone())).or(look.kind);
                style.all("pPr").for_each(|properties| look.set_paragraph(properties));
                style.all("rPr").for_each(|properties| look.set_letters(properties));
                looks.insert(id.clone(), look);
            }
        }
        Self(looks)
    }

    pub fn paragraph(&self, properties: Option<&Element>) -> Look {
        let Some(properties) = properties else { return Look::default() };
        let undefined = |id: &str| Look { kind: Kind::of_style(id), ..Look::default() };
        let style = value(properties, "pStyle").map(|id| self.0.get(&id).copied().unwrap_or_else(|| undefined(&id)));
        let mut look = style.unwrap_or_default();
        look.set_paragraph(properties);
        look
    }

    pub fn run(&self, properties: Option<&Element>, paragraph: &Look) -> Look {
        let mut look = *paragraph;
        let Some(properties) = properties else { return look };
        if let Some(style) = value(properties, "rStyle").and_then(|id| self.0.get(&id)) {
            look.is_italic |= style.is_italic;
            look.is_capitals |= style.is_capitals;
        }
        look.set_letters(properties);
        look
    }
}

impl Look {
    fn set_paragraph(&mut self, properties: &Element) {
        for setting in properties.elements() {
            let points = |name: &str| points(setting, name);
            match setting.name {
                "ind" => {
                    self.indent = points("left").or(points("start")).unwrap_or(self.indent);
                    let hanging = points("hanging").map(|hanging| -hanging);
                    self.first_line = hanging.or(points("firstLine")).unwrap_or(self.first_line);
                }
                "tabs" => self.tab_stop = setting.all("tab").find_map(|tab| self::points(tab, "pos")),
                "jc" => self.is_centred = setting.attribute("val").is_some_and(|alignment| alignment == "center"),
                "spacing" => self.has_space_above = points("before").map_or(self.has_space_above, |gap| gap >= 6.0),
                "pageBreakBefore" => self.starts_page = is_on(setting),
                _ => {}
            }
        }
    }

    fn set_letters(&mut self, properties: &Element) {
        for setting in properties.elements() {
            match setting.name {
                "i" => self.is_italic = is_on(setting),
                "caps" | "smallCaps" => self.is_capitals = is_on(setting),
                "vanish" => self.is_hidden = is_on(setting),
                _ => {}
            }
        }
    }
}

fn value(parent: &Element, name: &'static str) -> Option<String> {
    Some(parent.child(name)?.attribute("val")?.into_owned())
}

fn points(setting: &Element, name: &str) -> Option<f32> {
    let length = setting.attribute(name)?;
    let units = [("pt", 1.0), ("in", 72.0), ("cm", 72.0 / 2.54), ("mm", 7.2 / 2.54), ("", 1.0 / TWIPS)];
    let points = units.iter().find_map(|(unit, size)| Some(length.strip_suffix(unit)?.parse::<f32>().ok()? * size));
    points.filter(|points| points.is_finite())
}

fn is_on(setting: &Element) -> bool {
    setting.attribute("val").is_none_or(|value| !matches!(&*value, "0" | "false" | "off"))
}
