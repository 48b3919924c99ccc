//! The parameter sets and the header of a slice (H.264, 7.3.2 and 7.3.3). Comments give the standard's names.

use glam::IVec2;

use crate::bits::Bits;

const LATER_SLICE: u8 = 1;
const KEY_SLICE: u8 = 5;
const SEQUENCE_PARAMETERS: u8 = 7;
const PICTURE_PARAMETERS: u8 = 8;
/// Frames are numbered in this many bits, round and round.
const NUMBER_BITS: u32 = 4;
/// The sides of an edge are judged as if the quantiser were this much coarser, since colour here is flat.
const EXTRA_SMOOTHING: i32 = 6;
const USUAL_QUANTISER: i32 = 26;

/// Each level, with the most macroblocks that it allows in a frame and in a second. The lower ones allow too few bits.
const LEVELS: [(u32, u32, u32); 7] = [
    (31, 3_600, 108_000),
    (32, 5_120, 216_000),
    (41, 8_192, 245_760),
    (42, 8_704, 522_240),
    (51, 36_864, 983_040),
    (52, 36_864, 2_073_600),
    (60, 139_264, 4_177_920),
];

/// What all the frames of a film have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Format {
    /// Even numbers of pixels.
    pub width: usize,
    pub height: usize,
    pub frames_a_second: u32,
}

impl Format {
    /// Across and down.
    pub(crate) fn macroblocks(self) -> IVec2 {
        Self::macroblocks_in(self.width, self.height)
    }

    pub(crate) fn macroblocks_in(width: usize, height: usize) -> IVec2 {
        IVec2::new(width.div_ceil(16) as i32, height.div_ceil(16) as i32)
    }

    /// A NAL unit.
    pub fn sequence_parameters(self) -> Vec<u8> {
        let size = self.macroblocks().as_uvec2();
        let count = size.element_product();
        let suffices = |&(_, most, rate): &(u32, u32, u32)| {
            count <= most && count * self.frames_a_second <= rate && size.max_element().pow(2) <= 8 * most
        };
        let mut bits = Bits::unit(SEQUENCE_PARAMETERS);
        bits.put(66, 8); // profile_idc
        bits.put(0b1100_0000, 8); // constraint flags
        bits.put(LEVELS.into_iter().find(suffices).map_or(62, |(level, ..)| level), 8);
        bits.unsigned(0); // seq_parameter_set_id
        bits.unsigned(NUMBER_BITS - 4);
        bits.unsigned(2); // pic_order_cnt_type: frames are shown as they come
        bits.unsigned(1); // max_num_ref_frames
        bits.flag(false); // gaps_in_frame_num_value_allowed_flag
        bits.unsigned(size.x - 1);
        bits.unsigned(size.y - 1);
        bits.flag(true); // frame_mbs_only_flag
        bits.flag(true); // direct_8x8_inference_flag
        let crop = [0, size.x * 16 - self.width as u32, 0, size.y * 16 - self.height as u32];
        bits.flag(crop != [0; 4]);
        if crop != [0; 4] {
            crop.into_iter().for_each(|pixels| bits.unsigned(pixels / 2));
        }
        bits.flag(true); // vui_parameters_present_flag
        usability(&mut bits);
        bits.finish()
    }

    /// A NAL unit.
    pub fn picture_parameters(self) -> Vec<u8> {
        let mut bits = Bits::unit(PICTURE_PARAMETERS);
        bits.unsigned(0); // pic_parameter_set_id
        bits.unsigned(0); // seq_parameter_set_id
        bits.put(0, 2); // CAVLC; no fields
        (0..3).for_each(|_| bits.unsigned(0)); // one slice group; one reference in each list
        bits.put(0, 3); // no weighted prediction
        (0..3).for_each(|_| bits.signed(0)); // the usual quantisers, for chroma too
        bits.flag(true); // deblocking_filter_control_present_flag
        bits.put(0, 2); // intra prediction is not constrained; no redundant pictures
        bits.finish()
    }
}

/// Says what the colours are, and that no frame need wait to be shown.
fn usability(bits: &mut Bits) {
    bits.put(0, 2); // no aspect ratio or overscan
    bits.flag(true); // video_signal_type_present_flag
    bits.put(5, 3); // video_format: unspecified
    bits.flag(false); // video_full_range_flag
    bits.flag(true); // colour_description_present_flag
    bits.put(1, 8); // the primaries of BT.709
    bits.put(13, 8); // the transfer of sRGB
    bits.put(6, 8); // the matrix of BT.601
    bits.put(0, 5); // no chroma location, timing, buffer models or picture structure
    bits.flag(true); // bitstream_restriction_flag
    bits.flag(true); // motion_vectors_over_pic_boundaries_flag
    [0, 0, 15, 15].into_iter().for_each(|it| bits.unsigned(it)); // no limits on bits or vectors
    bits.unsigned(0); // max_num_reorder_frames
    bits.unsigned(1); // max_dec_frame_buffering
}

pub fn is_key_frame(unit: &[u8]) -> bool {
    unit.first().is_some_and(|header| header & 0x1f == KEY_SLICE)
}

/// Where a frame comes in its run.
#[derive(Debug, Clone, Copy)]
pub enum Place {
    Key { id: u8 },
    Later { number: u32 },
}

impl Place {
    pub fn next(self) -> Self {
        match self {
            Self::Key { .. } => Self::Later { number: 1 },
            Self::Later { number } => Self::Later { number: (number + 1) % (1 << NUMBER_BITS) },
        }
    }

    /// That of a slice which is the whole frame.
    pub fn slice_header(self, quantiser: u8) -> Bits {
        let (unit, slice_type, number) = match self {
            Self::Key { .. } => (KEY_SLICE, 7, 0),
            Self::Later { number } => (LATER_SLICE, 5, number),
        };
        let mut bits = Bits::unit(unit);
        bits.unsigned(0); // first_mb_in_slice
        bits.unsigned(slice_type);
        bits.unsigned(0); // pic_parameter_set_id
        bits.put(number, NUMBER_BITS);
        match self {
            Self::Key { id } => {
                bits.unsigned(id.into());
                bits.put(0, 2); // earlier pictures are still shown; this is no long-term reference
            }
            Self::Later { .. } => bits.put(0, 3), // the one reference is the frame before
        }
        bits.signed(i32::from(quantiser) - USUAL_QUANTISER);
        bits.unsigned(0); // disable_deblocking_filter_idc
        [0, EXTRA_SMOOTHING / 2].into_iter().for_each(|it| bits.signed(it));
        bits
    }
}
