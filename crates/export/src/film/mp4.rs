//! The MP4 container (ISO/IEC 14496-12).
//!
//! The number of frames is known ahead, so room is kept for the index at the front of the file. A browser can then play
//! the film before it has all arrived, and yet no frame is held in memory or copied.

use std::io::{self, Read, Seek, SeekFrom, Write};

use super::Reel;
use super::aac::{BITS_A_SECOND, PACKET, RUN, SAMPLES_A_SECOND};
use super::text::Sample;

/// The units of time of the film as a whole, and of its text.
const MILLISECONDS: u32 = 1000;
/// The video's units of time in one frame.
const FRAME_TICKS: u32 = 512;
/// Version 1 of a header has times of 64 bits.
const LONG_TIMES: u32 = 1 << 24;
const NORMAL_SPEED: u32 = 1 << 16;
const FULL_VOLUME: u16 = 1 << 8;
const IDENTITY_MATRIX: [u32; 9] = [1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30];

pub(super) struct Writer<W> {
    out: W,
    reel: Reel,
    text: Vec<Sample>,
    video: Video,
    sound: Sound,
    /// Offsets in the file.
    index_start: u64,
    data_start: u64,
    end: u64,
}

/// What the index says of the frames.
#[derive(Default)]
struct Video {
    sizes: Vec<u32>,
    /// Counted from 1.
    key_frames: Vec<u32>,
    /// Where each second's frames start in the file.
    chunks: Vec<u64>,
}

/// What the index says of the packets of sound.
#[derive(Default)]
struct Sound {
    sizes: Vec<u32>,
    /// Where each run of them starts in the file.
    chunks: Vec<u64>,
}

impl<W: Write + Seek> Writer<W> {
    /// The header of the box that holds the samples.
    const DATA_HEADER: u64 = 16;

    /// `out` is at the start of an empty file.
    pub fn start(mut out: W, reel: Reel, text: Vec<Sample>) -> io::Result<Self> {
        let brands = Fields::new().bytes(b"isom").u32(512).bytes(b"isomiso2avc1mp41").boxed(b"ftyp");
        let seconds = reel.frames.div_ceil(reel.frames_a_second.into());
        let packets = packets_in(reel);
        let for_sound = if reel.has_sound { 1024 + 4 * packets + 8 * packets.div_ceil(RUN as u64) } else { 0 };
        let room = 2048 + 8 * reel.frames + 8 * seconds + 12 * text.len() as u64 + for_sound;
        out.write_all(&brands.0)?;
        io::copy(&mut io::repeat(0).take(room + Self::DATA_HEADER), &mut out)?;
        text.iter().try_for_each(|sample| out.write_all(&sample.bytes))?;
        let (index_start, end) = (brands.0.len() as u64, out.stream_position()?);
        let (video, sound) = Default::default();
        Ok(Self { out, reel, text, video, sound, index_start, data_start: index_start + room, end })
    }

    pub fn add_frame(&mut self, sample: &[u8], key: bool) -> io::Result<()> {
        if self.is_between_chunks() {
            self.video.chunks.push(self.end);
        }
        let video = &mut self.video;
        video.sizes.push(sample.len() as u32);
        video.key_frames.extend(key.then_some(video.sizes.len() as u32));
        self.end += sample.len() as u64;
        self.out.write_all(sample)
    }

    /// The index has each second's frames lying together, so nothing may be put among them.
    pub fn is_between_chunks(&self) -> bool {
        self.video.sizes.len().is_multiple_of(self.reel.frames_a_second as usize)
    }

    /// Every run but the last has [`RUN`] packets, and must come between chunks of frames.
    pub fn add_sound(&mut self, packets: &[Vec<u8>]) -> io::Result<()> {
        self.sound.chunks.push(self.end);
        for packet in packets {
            self.sound.sizes.push(packet.len() as u32);
            self.end += packet.len() as u64;
            self.out.write_all(packet)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        if self.sound.sizes.len() as u64 != packets_in(self.reel) {
            return Err(io::Error::other("the film's sound is not as long as its picture"));
        }
        if self.video.sizes.len() as u64 != self.reel.frames {
            return Err(io::Error::other("the film has not the number of frames that it was started with"));
        }
        let index = self.index();
        let spare = self.data_start - self.index_start - index.0.len() as u64;
        self.out.seek(SeekFrom::Start(self.index_start))?;
        self.out.write_all(&index.u32(spare as u32).bytes(b"free").0)?;
        self.out.seek(SeekFrom::Start(self.data_start))?;
        // A size of 1 says that the true size follows, in 64 bits.
        self.out.write_all(&Fields::new().u32(1).bytes(b"mdat").u64(self.end - self.data_start).0)?;
        self.out.flush()
    }

    fn index(&self) -> Fields {
        let tracks: Vec<Track> =
            [Some(self.video_track()), self.sound_track(), self.text_track()].into_iter().flatten().collect();
        let milliseconds = (self.reel.frames * u64::from(MILLISECONDS)).div_ceil(self.reel.frames_a_second.into());
        let header = Fields::undated(0).u32(MILLISECONDS).u64(milliseconds).u32(NORMAL_SPEED).u16(FULL_VOLUME);
        let header = header.zeros(10).u32s(IDENTITY_MATRIX).zeros(24).u32(tracks.len() as u32 + 1).boxed(b"mvhd");
        (1..).zip(tracks).fold(header, |index, (id, track)| index.then(track.boxed(id, milliseconds))).boxed(b"moov")
    }

    fn video_track(&self) -> Track {
        let (video, rate) = (&self.video, self.reel.frames_a_second);
        let frames = video.sizes.len() as u32;
        let (whole, odd) = (frames / rate, frames % rate);
        // From which chunk, how many samples in each, and by which description.
        let runs = [(whole > 0).then_some([1, rate, 1]), (odd > 0).then_some([whole + 1, odd, 1])];
        let samples = table(b"stts", [[frames, FRAME_TICKS]])
            .then(table(b"stss", video.key_frames.iter().map(|&frame| [frame])))
            .then(table(b"stsc", runs.into_iter().flatten()))
            .then(sizes(video.sizes.iter().copied()))
            .then(offsets(&video.chunks));
        Track {
            handler: b"vide",
            name: "Picture",
            shown: true,
            size: [self.reel.width, self.reel.height].map(|side| side as u32),
            delay: None,
            ticks_a_second: rate * FRAME_TICKS,
            ticks: u64::from(frames) * u64::from(FRAME_TICKS),
            header: Fields::new().u32(1).zeros(8).boxed(b"vmhd"),
            description: self.video_description(),
            samples,
        }
    }

    fn video_description(&self) -> Fields {
        const DOTS_AN_INCH: u32 = 72 << 16;
        const BITS_A_PIXEL: u16 = 24;
        /// The primaries and the curve of sRGB, and the matrix of BT.601.
        const COLOUR: [u16; 3] = [1, 13, 6];
        let format = self.reel.format();
        let (sequence, picture) = (&format.sequence_parameters(), &format.picture_parameters());
        let profile_and_level = sequence.get(1..4).unwrap_or_default();
        // Version 1; units have lengths of four bytes; there is one set of parameters of each sort.
        let codec = Fields::new().bytes(&[1]).bytes(profile_and_level).bytes(&[0xff, 0xe1]);
        let codec =
            codec.u16(sequence.len() as u16).bytes(sequence).bytes(&[1]).u16(picture.len() as u16).bytes(picture);
        let colour = COLOUR.into_iter().fold(Fields::new().bytes(b"nclx"), Fields::u16).zeros(1);
        let size = Fields::sample_entry().zeros(16).u16(self.reel.width as u16).u16(self.reel.height as u16);
        let entry = size.u32s([DOTS_AN_INCH; 2]).zeros(4).u16(1).zeros(32).u16(BITS_A_PIXEL).u16(u16::MAX);
        entry.then(codec.boxed(b"avcC")).then(colour.boxed(b"colr")).boxed(b"avc1")
    }

    fn sound_track(&self) -> Option<Track> {
        let Sound { sizes: packets, chunks } = &self.sound;
        let (count, whole) = (packets.len() as u32, chunks.len().checked_sub(1)? as u32);
        let runs = [(whole > 0).then_some([1, RUN as u32, 1]), Some([whole + 1, count - whole * RUN as u32, 1])];
        // Whatever packet a player starts from, it must decode one more before it.
        let roll = Fields::new().u32(1 << 24).bytes(b"roll").u32s([2, 1]).bytes(&(-1i16).to_be_bytes()).boxed(b"sgpd");
        let samples = table(b"stts", [[count, PACKET as u32]])
            .then(table(b"stsc", runs.into_iter().flatten()))
            .then(sizes(packets.iter().copied()))
            .then(offsets(chunks))
            .then(roll)
            .then(Fields::new().u32(0).bytes(b"roll").u32s([1, count, 1]).boxed(b"sbgp"));
        Some(Track {
            handler: b"soun",
            name: "Sound",
            shown: true,
            size: [0, 0],
            delay: Some(PACKET as u64),
            ticks_a_second: SAMPLES_A_SECOND,
            ticks: u64::from(count) * PACKET as u64,
            header: Fields::new().zeros(8).boxed(b"smhd"),
            description: sound_description(),
            samples,
        })
    }

    fn text_track(&self) -> Option<Track> {
        const CENTRED_AT_THE_FOOT: [u8; 2] = [1, 0xff];
        const FONT: u16 = 1;
        const FONT_NAME: &[u8] = b"\x0aSans-Serif";
        const PLAIN_WHITE_18_POINT: [u8; 6] = [0, 18, 255, 255, 255, 255];
        self.text.first()?;
        let style = Fields::sample_entry().zeros(4).bytes(&CENTRED_AT_THE_FOOT).zeros(16).u16(FONT);
        let fonts = Fields::new().u16(1).u16(FONT).bytes(FONT_NAME).boxed(b"ftab");
        let samples = table(b"stts", self.text.iter().map(|sample| [1, sample.milliseconds]))
            .then(table(b"stsc", [[1, self.text.len() as u32, 1]]))
            .then(sizes(self.text.iter().map(|sample| sample.bytes.len() as u32)))
            .then(offsets(&[self.data_start + Self::DATA_HEADER]));
        Some(Track {
            handler: b"sbtl",
            name: "Subtitles",
            // The picture has the same words burnt into it.
            shown: false,
            size: [0, 0],
            delay: None,
            ticks_a_second: MILLISECONDS,
            ticks: self.text.iter().map(|sample| u64::from(sample.milliseconds)).sum(),
            header: Fields::new().u32(0).boxed(b"nmhd"),
            description: style.bytes(&PLAIN_WHITE_18_POINT).then(fonts).boxed(b"tx3g"),
            samples,
        })
    }
}

/// One more than the sound fills, for the delay.
fn packets_in(reel: Reel) -> u64 {
    if reel.has_sound { reel.samples_before(reel.frames).div_ceil(PACKET as u64) + 1 } else { 0 }
}

/// One channel of AAC, in the descriptors of ISO/IEC 14496-1.
fn sound_description() -> Fields {
    const MPEG_4_SOUND: [u8; 2] = [0x40, 0x15];
    const LARGEST_PACKET: [u8; 3] = [0, 3, 0];
    let descriptor = |tag: u8, body: Fields| Fields::new().bytes(&[tag, body.0.len() as u8]).then(body);
    let codec = descriptor(5, Fields::new().bytes(&rusty_aac::audio_specific_config_bytes(SAMPLES_A_SECOND, 1)));
    let decoder = Fields::new().bytes(&MPEG_4_SOUND).bytes(&LARGEST_PACKET).u32s([BITS_A_SECOND, 0]).then(codec);
    let stream = Fields::new().zeros(3).then(descriptor(4, decoder)).then(descriptor(6, Fields::new().bytes(&[2])));
    let entry = Fields::sample_entry().zeros(8).u16(1).u16(16).zeros(4).u32(SAMPLES_A_SECOND << 16);
    entry.then(Fields::new().u32(0).then(descriptor(3, stream)).boxed(b"esds")).boxed(b"mp4a")
}

struct Track {
    handler: &'static [u8; 4],
    name: &'static str,
    shown: bool,
    size: [u32; 2],
    /// Of sound: how many ticks of it come before the film starts.
    delay: Option<u64>,
    ticks_a_second: u32,
    ticks: u64,
    header: Fields,
    description: Fields,
    samples: Fields,
}

impl Track {
    fn boxed(self, id: u32, milliseconds: u64) -> Fields {
        const IN_THE_FILM: u32 = 2;
        const IN_THIS_FILE: u32 = 1;
        const NO_LANGUAGE: u16 = 0x55c4;
        let header = Fields::undated(IN_THE_FILM | u32::from(self.shown)).u32(id).zeros(4).u64(milliseconds);
        let header = header.zeros(12).u16(self.delay.map_or(0, |_| FULL_VOLUME)).zeros(2).u32s(IDENTITY_MATRIX);
        let edits = self.delay.map_or(Fields::new(), |delay| {
            let edit = Fields::new().u32s([LONG_TIMES, 1]).u64(milliseconds).u64(delay).u32(NORMAL_SPEED);
            edit.boxed(b"elst").boxed(b"edts")
        });
        let header = header.u32s(self.size.map(|side| side << 16)).boxed(b"tkhd").then(edits);
        let clock = Fields::undated(0).u32(self.ticks_a_second).u64(self.ticks).u16(NO_LANGUAGE).u16(0).boxed(b"mdhd");
        let handler = Fields::new().zeros(8).bytes(self.handler).zeros(12).bytes(self.name.as_bytes()).zeros(1);
        let source = Fields::list(1).then(Fields::new().u32(IN_THIS_FILE).boxed(b"url ")).boxed(b"dref").boxed(b"dinf");
        let samples = Fields::list(1).then(self.description).boxed(b"stsd").then(self.samples).boxed(b"stbl");
        let media = clock.then(handler.boxed(b"hdlr")).then(self.header.then(source).then(samples).boxed(b"minf"));
        header.then(media.boxed(b"mdia")).boxed(b"trak")
    }
}

fn table<const COLUMNS: usize>(name: &[u8; 4], rows: impl IntoIterator<Item = [u32; COLUMNS]>) -> Fields {
    let rows: Vec<_> = rows.into_iter().collect();
    Fields::list(rows.len()).u32s(rows.into_iter().flatten()).boxed(name)
}

fn sizes(sizes: impl ExactSizeIterator<Item = u32>) -> Fields {
    Fields::new().zeros(8).u32(sizes.len() as u32).u32s(sizes).boxed(b"stsz")
}

fn offsets(chunks: &[u64]) -> Fields {
    chunks.iter().copied().fold(Fields::list(chunks.len()), Fields::u64).boxed(b"co64")
}

/// The contents of a box, built up field by field. Numbers are big-endian.
struct Fields(Vec<u8>);

impl Fields {
    fn new() -> Self {
        Self(Vec::new())
    }

    /// The opening of a header. Its dates are left blank so that the same film is always the same bytes.
    fn undated(flags: u32) -> Self {
        Self::new().u32(LONG_TIMES | flags).zeros(16)
    }

    fn list(entries: usize) -> Self {
        Self::new().u32(0).u32(entries as u32)
    }

    fn sample_entry() -> Self {
        Self::new().zeros(6).u16(1)
    }

    fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    fn zeros(mut self, count: usize) -> Self {
        self.0.resize(self.0.len() + count, 0);
        self
    }

    fn u16(self, number: u16) -> Self {
        self.bytes(&number.to_be_bytes())
    }

    fn u32(self, number: u32) -> Self {
        self.bytes(&number.to_be_bytes())
    }

    fn u64(self, number: u64) -> Self {
        self.bytes(&number.to_be_bytes())
    }

    fn u32s(self, numbers: impl IntoIterator<Item = u32>) -> Self {
        numbers.into_iter().fold(self, Self::u32)
    }

    fn then(self, more: Self) -> Self {
        self.bytes(&more.0)
    }

    /// Makes a box of all the fields so far.
    fn boxed(self, name: &[u8; 4]) -> Self {
        Self::new().u32(self.0.len() as u32 + 8).bytes(name).then(self)
    }
}
