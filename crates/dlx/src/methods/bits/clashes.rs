//! For each option of a frame, the mask of those that cannot be taken with it.

use fearless_simd::Simd;

use super::demands::Demands;
use super::frame::Frame;
use super::words::unite;

const UNKNOWN: u32 = u32::MAX;

/// Rows are made when they are first needed, and all forgotten when they outgrow their room.
pub(super) struct Clashes {
    /// Whether each demand had room for just one option when the frame was made. A clash over any
    /// other demand depends on the node, and is left out.
    is_single: Vec<bool>,
    starts: Vec<u32>,
    rows: Vec<u64>,
    word_limit: usize,
}

impl Clashes {
    pub(super) fn new(word_limit: usize) -> Self {
        Self { is_single: Vec::new(), starts: Vec::new(), rows: Vec::new(), word_limit }
    }

    pub(super) fn reset(&mut self, frame: &Frame, demands: &Demands) {
        self.is_single.clear();
        self.is_single.extend(demands.demands.iter().map(|demand| demand.room == 1));
        self.forget(frame);
    }

    fn forget(&mut self, frame: &Frame) {
        self.rows.clear();
        self.starts.clear();
        self.starts.resize(frame.options.len(), UNKNOWN);
    }

    #[inline(always)]
    pub(super) fn row<S: Simd>(
        &mut self,
        simd: S,
        bit: usize,
        (frame, demands): (&Frame, &Demands),
        ticks: &mut u64,
    ) -> &[u64] {
        if self.starts[bit] == UNKNOWN {
            if self.rows.len() > self.word_limit {
                *ticks += frame.options.len() as u64 / 8;
                self.forget(frame);
            }
            let (start, own) = (self.rows.len(), demands.of(frame.options[bit]));
            self.starts[bit] = start as u32;
            self.rows.resize(start + frame.words, 0);
            let row = &mut self.rows[start..];
            for &demand in own.iter().filter(|&&demand| self.is_single[demand as usize]) {
                unite(simd, row, frame.mask(demand));
            }
            row[bit / 64] &= !(1 << (bit % 64));
            *ticks += (15 + (2 + own.len()) * (2 + frame.words / 4)) as u64;
        }
        &self.rows[self.starts[bit] as usize..][..frame.words]
    }
}
