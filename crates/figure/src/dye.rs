//! The colours of a garment or of an animal's coat, and the materials that are made from them.

use footlights_library::wardrobe::{Paint, Print};
use footlights_mesh::{Finish, Material, Pattern};
use glam::Vec3;

#[derive(Debug, Clone, Copy)]
pub struct Dye {
    pub main: Vec3,
    pub trim: Vec3,
}

impl Dye {
    pub fn material(self, paint: Paint) -> Material {
        let colour = match paint {
            Paint::Main => self.main,
            Paint::Shade => self.main * 0.86,
            Paint::Dark => self.main * 0.45,
            Paint::Trim => self.trim,
            Paint::Fixed(colour) => colour.rgb(),
        };
        Material { two_sided: true, ..Material::new(colour, Finish::Cloth) }
    }

    pub fn printed(self, print: Print) -> Material {
        let colour = self.trim;
        let pattern = match print {
            Print::Plain => Pattern::Plain,
            Print::Hoops => Pattern::Stripes { colour, pitch: 0.062, share: 0.42 },
            Print::Stripes => Pattern::Stripes { colour, pitch: 0.042, share: 0.3 },
            Print::Dots => Pattern::Dots { colour, pitch: 0.062 },
            Print::Mail => Pattern::Dots { colour, pitch: 0.016 },
            Print::Checks => Pattern::Checks { colour, pitch: 0.05 },
        };
        Material { pattern, ..self.material(Paint::Main) }
    }
}
