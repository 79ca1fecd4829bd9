//! Many short lists in one allocation.

use std::ops::{Index, Range};

/// A list of lists that grows at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists<T> {
    /// One more than there are lists. Values past the last start belong to the open list.
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy> Lists<T> {
    pub(crate) fn with_capacity(lists: usize, values: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, values: Vec::with_capacity(values) }
    }

    /// Deals `(list, value)` pairs into `count` lists, keeping their order.
    pub(crate) fn deal(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0u32; count + 2];
        pairs.clone().for_each(|(list, _)| starts[list + 2] += 1);
        (2..starts.len()).for_each(|list| starts[list] += starts[list - 1]);
        let filler = pairs.clone().next();
        let mut values =
            filler.map_or_else(Vec::new, |(_, value)| vec![value; starts[count + 1] as usize]);
        // Filling advances each start to the next list's, which shifts the table into place.
        pairs.for_each(|(list, value)| {
            values[starts[list + 1] as usize] = value;
            starts[list + 1] += 1;
        });
        starts.pop();
        Self { starts, values }
    }

    /// Adds a value to the open list.
    pub(crate) fn push(&mut self, value: T) {
        self.values.push(value);
    }

    /// Adds values to the open list.
    pub(crate) fn extend(&mut self, values: impl IntoIterator<Item = T>) {
        self.values.extend(values);
    }

    /// The values pushed since the last list was closed.
    pub(crate) fn open(&mut self) -> &mut [T] {
        &mut self.values[self.starts[self.starts.len() - 1] as usize..]
    }

    pub(crate) fn close(&mut self) {
        self.starts.push(u32::try_from(self.values.len()).expect("fewer than 2^32 values"));
    }

    pub(crate) fn push_list(&mut self, values: impl IntoIterator<Item = T>) {
        self.values.extend(values);
        self.close();
    }

    /// Keeps only the first `lists`, and empties the open one.
    pub(crate) fn truncate(&mut self, lists: usize) {
        self.starts.truncate(lists + 1);
        self.values.truncate(self.starts[self.len()] as usize);
    }

    pub(crate) fn clear(&mut self) {
        self.truncate(0);
    }

    pub(crate) fn reserve(&mut self, lists: usize, values: usize) {
        self.starts.reserve(lists);
        self.values.reserve(values);
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where a list lies in [`values`](Self::values).
    #[inline(always)]
    pub(crate) fn span(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    /// All lists, end to end.
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.starts.windows(2).map(|span| &self.values[span[0] as usize..span[1] as usize])
    }

    /// Every value with the number of its list.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (usize, T)> + Clone {
        self.iter().enumerate().flat_map(|(list, values)| values.iter().map(move |&v| (list, v)))
    }
}

impl<T: Copy> Default for Lists<T> {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl<T: Copy> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: usize) -> &[T] {
        &self.values[self.span(list)]
    }
}
