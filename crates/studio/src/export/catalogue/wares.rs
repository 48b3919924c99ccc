//! All that can be exported, grouped by what it is for.

use footlights::{Export, Layout, Markup, Report};

use super::Making::*;
use super::{Binding, Format, Making, Ware};

pub const GROUPS: &[(&str, &[Ware])] = &[
    ("To watch", TO_WATCH),
    ("To read", TO_READ),
    ("For rehearsal", FOR_REHEARSAL),
    ("For the edit", FOR_THE_EDIT),
    ("For other programs", FOR_PROGRAMS),
    ("Reports", REPORTS),
];

const TO_WATCH: &[Ware] = &[
    Ware {
        title: "Everything",
        about: "The film, the comic, the prompt book and a page that plays the film beside the script, in one zip.",
        formats: &[format("package.zip", "Zip", Package, "stage -o DIR")],
    },
    Ware {
        title: "Film",
        about: "The play as it is staged, with voices, sound and subtitles.",
        formats: &[format("film.mp4", "MP4", Film, "film -o FILE")],
    },
    Ware {
        title: "GIF",
        about: "A silent loop, for a message or a web page. It is best kept to a few seconds.",
        formats: &[format("loop.gif", "GIF", Cut(Export::Gif), "export -o FILE")],
    },
    Ware {
        title: "Still",
        about: "The frame at the playhead, as the film has it.",
        formats: &[format("still.png", "PNG", Still, "still -o FILE")],
    },
    Ware {
        title: "Contact sheet",
        about: "Frames in rows, each with its time, its shot and its words.",
        formats: &[format("sheet.png", "PNG", Sheet, "sheet -o FILE")],
    },
    Ware {
        title: "Web page",
        about: "The script, lit line by line as the film plays. Export the film too, and keep the two together.",
        formats: &[format("page.html", "HTML", Cut(Export::Html), "export -o FILE")],
    },
];

const TO_READ: &[Ware] = &[
    Ware {
        title: "Comic",
        about: "The play in panels and balloons.",
        formats: &[
            format("comic.pdf", "PDF", Pages(Layout::Comic, Binding::Pdf), "comic -o FILE"),
            format("comic.cbz", "CBZ", Pages(Layout::Comic, Binding::Cbz), "comic -o FILE"),
            format("comic.zip", "PNG pages", Pages(Layout::Comic, Binding::Loose), "comic -o DIR.png"),
        ],
    },
    Ware {
        title: "Storyboard",
        about: "A frame for each shot, with its lens, action, dialogue and an overhead plan.",
        formats: &[
            format(
                "storyboard.pdf",
                "PDF",
                Pages(Layout::Storyboard, Binding::Pdf),
                "comic --layout storyboard -o FILE",
            ),
            format(
                "storyboard.cbz",
                "CBZ",
                Pages(Layout::Storyboard, Binding::Cbz),
                "comic --layout storyboard -o FILE",
            ),
            format(
                "storyboard.zip",
                "PNG pages",
                Pages(Layout::Storyboard, Binding::Loose),
                "comic --layout storyboard -o DIR.png",
            ),
        ],
    },
    Ware {
        title: "Prose",
        about: "The play told as a story.",
        formats: &[
            format("prose.txt", "Text", Prose(Markup::Text), "export -o FILE"),
            format("prose.md", "Markdown", Prose(Markup::Markdown), "export -o FILE"),
        ],
    },
    Ware {
        title: "Screenplay",
        about: "What was played, written out as a script that can be staged again.",
        formats: &[format("as-played.fountain", "Fountain", Data(Report::Fountain), "export -o FILE")],
    },
];

const FOR_REHEARSAL: &[Ware] = &[
    Ware {
        title: "Prompt book",
        about: "The script with every move numbered, beside its ground plans and cues.",
        formats: &[format("prompt-book.pdf", "PDF", Book, "book -o FILE")],
    },
    Ware {
        title: "Sides",
        about: "One actor's lines, with their cues and their track through the play.",
        formats: &[format("sides.pdf", "PDF", Sides, "book -o FILE")],
    },
    Ware {
        title: "Ground plans",
        about: "Each plan of the prompt book as a drawing to scale, in one zip.",
        formats: &[format("plans.zip", "SVG", Plans, "book --plans DIR")],
    },
    Ware {
        title: "Tables",
        about: "The cast, running times, French scenes, props, cues and moves for a spreadsheet, in one zip.",
        formats: &[format("tables.zip", "CSV", Tables, "book --charts DIR")],
    },
];

const FOR_THE_EDIT: &[Ware] = &[
    Ware {
        title: "Timeline",
        about: "A clip for each shot of the film, for a video editor. Export the film too, with the same settings.",
        formats: &[
            format("timeline.otio", "OpenTimelineIO", Cut(Export::Otio), "export -o FILE"),
            format("timeline.edl", "EDL", Cut(Export::Edl), "export -o FILE"),
            format("timeline.csv", "CSV", Cut(Export::ShotsCsv), "export -o FILE"),
        ],
    },
    Ware {
        title: "Sound",
        about: "The film's voices and effects by themselves.",
        formats: &[format("sound.wav", "WAV", Cut(Export::Wav), "export -o FILE")],
    },
    Ware {
        title: "Subtitles",
        about: "The lines and captions, timed to the film.",
        formats: &[
            format("subtitles.srt", "SubRip", Cut(Export::Srt), "export -o FILE"),
            format("subtitles.vtt", "WebVTT", Cut(Export::Vtt), "export -o FILE"),
        ],
    },
    Ware {
        title: "Frames",
        about: "Every frame of the film as a numbered picture, in one zip. It is large.",
        formats: &[format("frames.zip", "PNG", Frames, "export -o DIR/frame.png")],
    },
];

const FOR_PROGRAMS: &[Ware] = &[
    Ware {
        title: "3D animation",
        about: "The people, set, props and cameras in motion, for Blender or a game engine.",
        formats: &[format("animation.glb", "glTF", Cut(Export::Glb), "export -o FILE")],
    },
    Ware {
        title: "3D still",
        about: "The moment at the playhead as a model, with its camera.",
        formats: &[format("still.glb", "glTF", Tableau, "still -o FILE")],
    },
    Ware {
        title: "Performance",
        about: "All that was played, kept exactly. Footlights opens it in place of a script.",
        formats: &[format("performance.json", "JSON", Data(Report::PerformanceJson), "export -o FILE")],
    },
    Ware {
        title: "Behaviour",
        about: "What everyone says and does, in the Behavior Markup Language.",
        formats: &[format("behaviour.bml", "BML", Data(Report::Bml), "export -o FILE")],
    },
];

const REPORTS: &[Ware] = &[
    Ware {
        title: "Reading",
        about: "The cast, scenes, speeches and directions, as they were understood.",
        formats: &[
            format("reading.txt", "Text", Data(Report::ReadingText), "read -o FILE"),
            format("reading.json", "JSON", Data(Report::ReadingJson), "read --json -o FILE"),
        ],
    },
    Ware {
        title: "Steps",
        about: "Every step of every actor, with its time and its reason.",
        formats: &[
            format("steps.txt", "Text", Data(Report::StepsText), "steps -o FILE"),
            format("steps.json", "JSON", Data(Report::StepsJson), "steps --json -o FILE"),
        ],
    },
    Ware {
        title: "Shot list",
        about: "Each shot of the film, and why it was chosen.",
        formats: &[
            format("shots.txt", "Text", Data(Report::ShotsText), "shots -o FILE"),
            format("shots.json", "JSON", Data(Report::ShotsJson), "shots --json -o FILE"),
        ],
    },
    Ware {
        title: "Shot audit",
        about: "Hidden faces, jump cuts and other faults that are found by drawing each shot.",
        formats: &[
            format("shot-audit.txt", "Text", Data(Report::ShotAuditText), "shots --audit -o FILE"),
            format("shot-audit.json", "JSON", Data(Report::ShotAuditJson), "shots --audit --json -o FILE"),
        ],
    },
    Ware {
        title: "Measures",
        about: "How well the play is blocked, and its faults.",
        formats: &[
            format("measures.txt", "Text", MeasuresText, "measure -o FILE"),
            format("measures.json", "JSON", MeasuresJson, "measure --json -o FILE"),
        ],
    },
    Ware {
        title: "Trace",
        about: "Where everyone goes.",
        formats: &[
            format("trace.svg", "Drawing", Data(Report::TraceSvg), "trace -o FILE"),
            format("trace.csv", "CSV", Data(Report::TraceCsv), "trace -o FILE"),
        ],
    },
    Ware {
        title: "Animation graph",
        about: "The moments of each scene, and what its groups start to do at each.",
        formats: &[
            format("graph.svg", "Drawing", Data(Report::GraphSvg), "graph -o FILE"),
            format("graph.json", "JSON", Data(Report::GraphJson), "graph -o FILE"),
        ],
    },
    Ware {
        title: "Story",
        about: "Who decided what and why, how they felt, and how it ended.",
        formats: &[
            format("story.txt", "Text", Story(Report::StoryText), "story -o FILE"),
            format("story.svg", "Plots", Story(Report::StorySvg), "story -o FILE"),
            format("story.json", "JSON", Story(Report::StoryJson), "story -o FILE"),
        ],
    },
];

const fn format(name: &'static str, label: &'static str, making: Making, command: &'static str) -> Format {
    Format { name, label, making, command }
}
