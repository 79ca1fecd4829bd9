//! A binary heap of options, the most active on top.

const OUTSIDE: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct Heap {
    options: Vec<u32>,
    /// Where each option is. Empty while the heap is not in use.
    places: Vec<u32>,
}

impl Heap {
    /// A heap of all options.
    pub(crate) fn fill(&mut self, scores: &[f32]) {
        self.places.resize(scores.len(), OUTSIDE);
        (0..scores.len() as u32).for_each(|option| self.push(option, scores));
    }

    pub(crate) fn push(&mut self, option: u32, scores: &[f32]) {
        self.places[option as usize] = self.options.len() as u32;
        self.options.push(option);
        self.raise(option, scores);
    }

    /// Notes that an option's score has risen.
    #[inline]
    pub(super) fn raise(&mut self, option: u32, scores: &[f32]) {
        let Some(&place) = self.places.get(option as usize).filter(|&&p| p != OUTSIDE) else {
            return;
        };
        let mut place = place as usize;
        while place > 0 && scores[self.options[(place - 1) / 2] as usize] < scores[option as usize]
        {
            self.put(self.options[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(option, place);
    }

    pub(crate) fn pop(&mut self, scores: &[f32]) -> Option<u32> {
        let last = self.options.pop()?;
        let top = self.options.first().copied().unwrap_or(last);
        let score =
            |options: &[u32], at: usize| options.get(at).map_or(-1.0, |&o| scores[o as usize]);
        let mut place = 0;
        while place < self.options.len() {
            let (left, right) =
                (score(&self.options, 2 * place + 1), score(&self.options, 2 * place + 2));
            if left.max(right) <= scores[last as usize] {
                self.put(last, place);
                break;
            }
            let child = 2 * place + 1 + usize::from(right > left);
            self.put(self.options[child], place);
            place = child;
        }
        self.places[top as usize] = OUTSIDE;
        Some(top)
    }

    #[inline]
    fn put(&mut self, option: u32, place: usize) {
        (self.options[place], self.places[option as usize]) = (option, place as u32);
    }
}
