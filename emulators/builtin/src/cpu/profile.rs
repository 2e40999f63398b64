//! Where the cycles go.

use std::collections::BTreeMap;

/// Cycles by address, and by call for chosen functions. Addresses are offsets into `code` 1.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    by_word: Vec<u64>,
    watches: Vec<Watch>,
}

#[derive(Clone, Debug)]
struct Watch {
    offset: u32,
    /// The stack pointer at the entry of the outermost call under way, and its cycles so far.
    open: Option<(u32, u64)>,
    calls: Vec<u64>,
}

impl Profile {
    pub(crate) fn new(functions: &[u32]) -> Self {
        let watch = |&offset| Watch {
            offset,
            open: None,
            calls: Vec::new(),
        };
        Self {
            by_word: Vec::new(),
            watches: functions.iter().map(watch).collect(),
        }
    }

    /// Counts one instruction, given the stack pointer before and after it.
    pub(super) fn count(&mut self, offset: u32, cycles: u32, before: u32, after: u32) {
        let word = offset as usize / 2;
        if self.by_word.len() <= word {
            self.by_word.resize(word + 1, 0);
        }
        self.by_word[word] += u64::from(cycles);
        for watch in &mut self.watches {
            if watch.offset == offset {
                watch.open.get_or_insert((before, 0));
            }
            if let Some((entry, spent)) = &mut watch.open {
                *spent += u64::from(cycles);
                // Only the return pops what lies at the entry's stack pointer, whichever
                // function a tail call has led to.
                if after > *entry {
                    watch.calls.push(*spent);
                    watch.open = None;
                }
            }
        }
    }

    /// The cycles spent on the instruction at each offset that was run.
    pub fn by_offset(&self) -> BTreeMap<u32, u64> {
        let spent = (0..).step_by(2).zip(self.by_word.iter().copied());
        spent.filter(|&(_, cycles)| cycles > 0).collect()
    }

    /// The cycles of each finished call of a watched function, from its first instruction to its
    /// return, with everything that it called.
    pub fn calls(&self, function: u32) -> &[u64] {
        let watch = self.watches.iter().find(|watch| watch.offset == function);
        watch.map_or(&[], |watch| &watch.calls)
    }
}
