//! Writes the bits of a NAL unit.

pub struct Bits {
    bytes: Vec<u8>,
    /// The lowest `count` bits are still to be written.
    waiting: u64,
    count: u32,
}

impl Bits {
    /// For a unit of this `nal_unit_type`, which later pictures may refer to.
    pub fn unit(kind: u8) -> Self {
        Self { bytes: vec![0x60 | kind], waiting: 0, count: 0 }
    }

    /// `value` fits in `length` bits, which is 32 at most.
    #[inline(always)]
    pub fn put(&mut self, value: u32, length: u32) {
        self.waiting = self.waiting << length | u64::from(value);
        self.count += length;
        if self.count >= 32 {
            self.count -= 32;
            self.bytes.extend(((self.waiting >> self.count) as u32).to_be_bytes());
        }
    }

    pub fn flag(&mut self, is_set: bool) {
        self.put(is_set.into(), 1);
    }

    /// In the Exp-Golomb code.
    #[inline(always)]
    pub fn unsigned(&mut self, value: u32) {
        let digits = (value + 1).ilog2();
        self.put(0, digits);
        self.put(value + 1, digits + 1);
    }

    #[inline(always)]
    pub fn signed(&mut self, value: i32) {
        self.unsigned(2 * value.unsigned_abs() - u32::from(value > 0));
    }

    /// The whole unit, escaped so that nothing in it looks like a start code.
    pub fn finish(mut self) -> Vec<u8> {
        self.flag(true);
        self.put(0, self.count.wrapping_neg() % 8);
        self.bytes.extend(&self.waiting.to_be_bytes()[8 - self.count as usize / 8..]);

        let (mut escaped, mut zeros) = (Vec::with_capacity(self.bytes.len() + 16), 0);
        for byte in self.bytes {
            if zeros == 2 && byte <= 3 {
                escaped.push(3);
                zeros = 0;
            }
            escaped.push(byte);
            zeros = if byte == 0 { zeros + 1 } else { 0 };
        }
        escaped
    }
}

/// How many bits [`Bits::signed`] takes.
#[inline(always)]
pub fn signed_length(value: i32) -> u32 {
    2 * (2 * value.unsigned_abs() + 1).ilog2() + 1
}
