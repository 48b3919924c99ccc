//! Draws the animation graph: time nodes down the page, each with a card for every situation that starts at it.

use footlights_library::Library;
use footlights_world::{Graph, NodeSort, PlayedScene, SituationNode, Time, TimeNode, Timing};
use glam::Vec2;

use crate::drawing::{BLACK, Canvas, DIM, Drawing, Grey, Pen, RULE, Rect, TINT, Type, WHITE};
use crate::fonts::Fonts;
use crate::wording::capitalised;

const MARGIN: f32 = 24.0;
/// Where the time nodes are, and where the first card starts.
const SPINE: f32 = MARGIN + DIAL;
const CARDS: f32 = SPINE + 54.0;
const DIAL: f32 = 21.0;
const COLUMNS: usize = 3;
const CARD: f32 = 204.0;
const GAP: f32 = 14.0;
const PAD: f32 = 9.0;
const BADGE: f32 = 11.0;
/// The room above a row of cards for the line that leads to them, and below it for the cue of the next.
const BUS: f32 = 12.0;
const CUE: f32 = 26.0;
const WIDTH: f32 = CARDS + COLUMNS as f32 * (CARD + GAP) - GAP + MARGIN;

const TITLE: Type = Type::bold(14.0);
const NAME: Type = Type::bold(10.5);
const DOING: Type = Type::regular(9.5);
const WORDS: Type = Type::italic(8.5).in_grey(DIM);
const SMALL: Type = Type::regular(7.5).in_grey(DIM);
const LINK: Pen = Pen::new(0.9, RULE);

/// The graphs of some scenes, one under another. Each scene comes with the moment at which it opens.
pub fn graphs(scenes: &[(Time, &PlayedScene)], library: &Library, fonts: &Fonts) -> Drawing {
    let mut canvas = Canvas::new(fonts, Vec2::new(WIDTH, 0.0));
    let mut top = legend(&mut canvas, MARGIN);
    for &(opens, scene) in scenes {
        top = Sheet { graph: Graph::of(scene, library), scene, opens }.draw(&mut canvas, top) + MARGIN;
    }
    Drawing { size: Vec2::new(WIDTH, top), ..canvas.drawing }
}

/// Returns where the first scene may start.
fn legend(canvas: &mut Canvas, top: f32) -> f32 {
    let mut left = MARGIN;
    for (sort, meaning) in
        NodeSort::ALL.into_iter().zip(["A new group", "A group, redirected", "Individuals", "An event"])
    {
        badge(canvas, sort, Vec2::new(left + BADGE, top + BADGE));
        left = canvas.text(meaning, left + 2.0 * BADGE + 6.0, top + BADGE + 3.0, DOING) + 20.0;
    }
    canvas.text_to("A bar is the scene: grey on the way, black in place", WIDTH - MARGIN, top + BADGE + 3.0, SMALL);
    top + 2.0 * BADGE + 18.0
}

struct Sheet<'a> {
    graph: Graph,
    scene: &'a PlayedScene,
    opens: Time,
}

/// The lettering of a card, under its heading.
struct Card {
    doing: Vec<String>,
    words: Vec<String>,
}

impl Sheet<'_> {
    /// Returns where it ends.
    fn draw(&self, canvas: &mut Canvas, top: f32) -> f32 {
        canvas.rule(MARGIN, WIDTH - MARGIN, top, Pen::new(1.2, BLACK));
        let title = format!("Scene {}  {}", self.scene.number, self.scene.heading);
        canvas.text(&canvas.fonts.shorten(&title, TITLE, WIDTH - 2.0 * MARGIN), MARGIN, top + 8.0 + TITLE.size, TITLE);
        let (mut top, mut last) = (top + TITLE.leading() + 20.0, None);
        for moment in &self.graph.moments {
            let centre = Vec2::new(SPINE, top + DIAL);
            if let Some(last) = last.replace(centre) {
                arrow(canvas, last.y + DIAL, top, &cue(moment));
            }
            top = self.cards(canvas, moment, centre) + CUE;
            canvas.circle(centre, DIAL, Some(WHITE), Some(Pen::new(1.6, BLACK)));
            canvas.centred(&clock(self.opens + moment.start), centre, Type::bold(9.5));
        }
        let end = Vec2::new(SPINE, top + 5.0);
        last.inspect(|last| arrow(canvas, last.y + DIAL, top, ""));
        canvas.circle(end, 5.0, Some(BLACK), None);
        let ending = format!("The scene ends at {}", clock(self.opens + self.scene.length));
        canvas.text(&ending, SPINE + 12.0, end.y + 3.0, WORDS);
        end.y + 5.0
    }

    /// Hangs a moment's cards from lines that run out from its `dial`. Returns where they end.
    fn cards(&self, canvas: &mut Canvas, moment: &TimeNode, dial: Vec2) -> f32 {
        let indices: Vec<usize> = moment.situations.clone().collect();
        let (mut bus, fork) = (dial.y, CARDS - GAP);
        for row in indices.chunks(COLUMNS) {
            let cards: Vec<_> =
                row.iter().map(|&index| Card::of(&self.graph.situations[index], canvas.fonts)).collect();
            let height = cards.iter().map(Card::height).fold(0.0, f32::max);
            for (column, (&index, card)) in row.iter().zip(&cards).enumerate() {
                let paper = Rect::new(CARDS + column as f32 * (CARD + GAP), bus + BUS, CARD, height);
                let hook = paper.min.x + PAD + BADGE;
                let way = [dial, Vec2::new(fork, dial.y), Vec2::new(fork, bus), Vec2::new(hook, bus)];
                canvas.line([&way[..], &[Vec2::new(hook, paper.min.y)]].concat(), LINK);
                self.card(canvas, index, card, paper);
            }
            bus += BUS + height + BUS;
        }
        bus - BUS - DIAL / 2.0
    }

    fn card(&self, canvas: &mut Canvas, index: usize, card: &Card, paper: Rect) {
        let node = &self.graph.situations[index];
        let pen = if node.reacts_to.is_some() { Pen::new(0.8, DIM).dashed(&[3.0, 2.0]) } else { Pen::new(0.8, DIM) };
        canvas.polygon(rounded(paper, 6.0), Some(if node.sort == NodeSort::Event { 240 } else { WHITE }), Some(pen));
        let inner = paper.grown(-PAD);
        badge(canvas, node.sort, inner.min + BADGE);
        let (left, number) = (inner.min.x + 2.0 * BADGE + 7.0, format!("{}", index + 1));
        canvas.text_to(&number, inner.max.x, inner.min.y + 8.0, Type::bold(8.0).in_grey(DIM));
        let room = inner.max.x - left - 18.0;
        canvas.text(&canvas.fonts.shorten(&capitalised(&node.subject), NAME, room), left, inner.min.y + 9.5, NAME);
        canvas.text(&canvas.fonts.shorten(&lineage(node), SMALL, room + 18.0), left, inner.min.y + 20.0, SMALL);

        let baseline = inner.min.y + 2.0 * BADGE + DOING.leading() + 1.0;
        canvas.lines(&card.doing, inner.min.x, baseline, DOING);
        canvas.lines(&card.words, inner.min.x, baseline + card.doing.len() as f32 * DOING.leading(), WORDS);

        let across =
            |time: Time| inner.min.x + inner.size().x * time.share_of(Time::ZERO, self.scene.length).clamp(0.0, 1.0);
        let (start, arrived) = (node.start, node.arrived.unwrap_or(node.start));
        for (from, to, grey) in
            [(Time::ZERO, self.scene.length, TINT), (start, arrived, RULE), (arrived, node.end, BLACK)]
        {
            let bar = Rect::new(across(from), inner.max.y - 3.0, (across(to) - across(from)).max(1.0), 3.0);
            canvas.polygon(bar.corners(), Some(grey), None);
        }
    }
}

impl Card {
    fn of(node: &SituationNode, fonts: &Fonts) -> Self {
        let doing = capitalised(&node.telling);
        let room = CARD - 2.0 * PAD;
        Self { doing: fonts.wrap_within(&doing, DOING, room, 2), words: fonts.wrap_within(&node.words, WORDS, room, 3) }
    }

    fn height(&self) -> f32 {
        let lettering = self.doing.len() as f32 * DOING.leading() + self.words.len() as f32 * WORDS.leading();
        2.0 * PAD + 2.0 * BADGE + lettering + 13.0
    }
}

/// "7 people, after 2", "reacts to 4".
fn lineage(node: &SituationNode) -> String {
    let numbers: Vec<_> = node.follows.iter().map(|index| (index + 1).to_string()).collect();
    let parts = [
        (node.people.len() > 1).then(|| format!("{} people", node.people.len())),
        (node.sort == NodeSort::Event).then(|| "event".to_owned()),
        (!numbers.is_empty()).then(|| format!("last in {}", numbers.join(", "))),
        node.reacts_to.map(|event| format!("reacting to {}", event + 1)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn cue(moment: &TimeNode) -> String {
    match moment.timing {
        Timing::Later(wait) => format!("{} seconds later", (wait.seconds() * 10.0).round() / 10.0),
        Timing::OnArrival => "when they arrive".to_owned(),
        Timing::After | Timing::With | Timing::Already => "then".to_owned(),
    }
}

/// Down the spine, with its `label` beside its head.
fn arrow(canvas: &mut Canvas, top: f32, bottom: f32, label: &str) {
    let tip = Vec2::new(SPINE, bottom - 1.0);
    canvas.line([Vec2::new(SPINE, top), tip - Vec2::Y * 6.0], Pen::new(1.6, BLACK));
    canvas.polygon([tip, tip + Vec2::new(-4.0, -8.0), tip + Vec2::new(4.0, -8.0)], Some(BLACK), None);
    canvas.text(label, SPINE + 9.0, bottom - 4.0, Type::italic(9.0));
}

/// The sign of a sort of situation: a plus, an arrow, a figure or a flash.
fn badge(canvas: &mut Canvas, sort: NodeSort, centre: Vec2) {
    let (ground, ink): (Grey, Grey) = if sort == NodeSort::Individual { (TINT, BLACK) } else { (45, WHITE) };
    let at = |points: &[(f32, f32)]| points.iter().map(|&point| centre + Vec2::from(point)).collect::<Vec<_>>();
    let figure = |canvas: &mut Canvas, x: f32, size: f32| {
        canvas.circle(centre + Vec2::new(x, -3.2 * size), 2.5 * size, Some(ink), None);
        let body = [(-4.2, 5.6), (-3.8, 2.0), (-2.0, 0.4), (2.0, 0.4), (3.8, 2.0), (4.2, 5.6)];
        canvas.polygon(at(&body.map(|(across, down)| (x + across * size, down * size))), Some(ink), None);
    };
    canvas.circle(centre, BADGE, Some(ground), None);
    match sort {
        NodeSort::Creation => {
            figure(canvas, -3.0, 0.85);
            canvas.line(at(&[(1.8, -1.0), (7.8, -1.0)]), Pen::new(1.6, ink));
            canvas.line(at(&[(4.8, -4.0), (4.8, 2.0)]), Pen::new(1.6, ink));
        }
        NodeSort::Control => {
            let shape = [(-6.0, -1.6), (0.5, -1.6), (0.5, -5.0), (6.8, 0.0), (0.5, 5.0), (0.5, 1.6), (-6.0, 1.6)];
            canvas.polygon(at(&shape), Some(ink), None);
        }
        NodeSort::Individual => figure(canvas, 0.0, 1.1),
        NodeSort::Event => {
            let shape = [(2.0, -7.5), (-4.5, 1.2), (-0.6, 1.2), (-2.0, 7.5), (4.5, -1.4), (0.6, -1.4)];
            canvas.polygon(at(&shape), Some(ink), None);
        }
    }
}

fn rounded(paper: Rect, radius: f32) -> Vec<Vec2> {
    const STEPS: u8 = 4;
    let corners = paper.grown(-radius).corners().into_iter().zip([180.0f32, 270.0, 0.0, 90.0]);
    let arc = |(hub, start): (Vec2, f32)| {
        (0..=STEPS).map(move |step| {
            hub + Vec2::from_angle((start + 90.0 * f32::from(step) / f32::from(STEPS)).to_radians()) * radius
        })
    };
    corners.flat_map(arc).collect()
}

/// "1:04.5".
fn clock(time: Time) -> String {
    let tenths = (time.seconds() * 10.0).round() as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
