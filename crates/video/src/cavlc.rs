//! Writes the levels of a block (H.264, 9.2).

use crate::bits::Bits;
use crate::tables::{CHROMA_TOKENS, CHROMA_ZEROS, Code, RUNS, TOKENS, ZEROS};

/// What chooses the table for a block's count of levels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Context {
    /// The mean count of the blocks to the left and above.
    Nearby(u8),
    ChromaMeans,
}

pub fn write_all<const N: usize>(bits: &mut Bits, context: Context, levels: [i32; N]) {
    let present = (0..N).map(|at| u32::from(levels[at] != 0) << at).sum();
    write(bits, context, N as u32, present, |at| levels[at]);
}

/// Of a block's `length` levels, those with a bit in `present` are not zero.
#[inline(always)]
pub fn write(bits: &mut Bits, context: Context, length: u32, present: u32, level: impl Fn(usize) -> i32) {
    let count = present.count_ones();
    let levels = || highest_first(present).map(|at| level(at as usize));
    let ones = levels().take(3).take_while(|level| level.abs() == 1).count();
    put(bits, token(context, count as usize, ones));
    if count == 0 {
        return;
    }

    let mut suffix_length = u32::from(count > 10 && ones < 3);
    for (place, level) in levels().enumerate() {
        if place < ones {
            bits.flag(level < 0);
            continue;
        }
        // After fewer than three ones, the next cannot be another.
        let known = if place == ones && ones < 3 { 2 } else { 0 };
        write_level(bits, 2 * level.unsigned_abs() - 2 + u32::from(level < 0) - known, suffix_length);
        suffix_length = suffix_length.max(1);
        suffix_length += u32::from(level.unsigned_abs() > 3 << (suffix_length - 1) && suffix_length < 6);
    }

    let mut zeros = present.ilog2() + 1 - count;
    if count < length {
        let table = if context == Context::ChromaMeans { &CHROMA_ZEROS[..] } else { &ZEROS[..] };
        put(bits, table[count as usize - 1][zeros as usize]);
    }
    for (at, next) in highest_first(present).zip(highest_first(present).skip(1)) {
        if zeros == 0 {
            break;
        }
        put(bits, RUNS[zeros.min(7) as usize - 1][(at - next - 1) as usize]);
        zeros -= at - next - 1;
    }
}

#[inline(always)]
fn token(context: Context, count: usize, ones: usize) -> Code {
    match context {
        Context::ChromaMeans => CHROMA_TOKENS[count][ones],
        Context::Nearby(nearby @ ..8) => TOKENS[nearby.max(1).ilog2() as usize][count][ones],
        Context::Nearby(_) if count == 0 => (3, 6),
        Context::Nearby(_) => (((count - 1) << 2 | ones) as u8, 6),
    }
}

/// So many zeros and a one, and then a suffix.
#[inline(always)]
fn write_level(bits: &mut Bits, code: u32, suffix_length: u32) {
    let (zeros, suffix, length) = match (suffix_length, code >> suffix_length) {
        (0, 14..30) => (14, code - 14, 4),
        (0, 30..) => (15, code - 30, 12),
        (_, 15..) => (15, code - (15 << suffix_length), 12),
        (_, zeros) => (zeros, code & ((1 << suffix_length) - 1), suffix_length),
    };
    bits.put(1 << length | suffix, zeros + 1 + length);
}

#[inline(always)]
fn put(bits: &mut Bits, (value, length): Code) {
    bits.put(value.into(), length.into());
}

#[inline(always)]
fn highest_first(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let highest = bits.checked_ilog2()?;
        bits ^= 1 << highest;
        Some(highest)
    })
}
