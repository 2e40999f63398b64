//! What a tap does, in a maze of any playable size.

/// The yang places of the largest ring.
const YANG: u32 = 0x0055_5555;

/// A maze of 5, 9, 13, 17, 21 or 25 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(super) ring: u8,
}

impl Maze {
    /// Cartan's own maze.
    pub const NINE: Self = Self { ring: 8 };

    /// The maze of so many cells, if it is a playable size.
    pub const fn new(cells: u8) -> Option<Self> {
        match cells {
            5..=25 if cells & 3 == 1 => Some(Self { ring: cells - 1 }),
            _ => None,
        }
    }

    /// How many cells there are, the centre included.
    pub const fn cells(self) -> u8 {
        self.ring + 1
    }

    /// The centre cell. It is also the number of places in the ring.
    pub const fn centre(self) -> u8 {
        self.ring
    }

    /// The centre alone.
    pub const fn start(self) -> u32 {
        1 << self.ring
    }

    /// All but the centre.
    pub const fn finish(self) -> u32 {
        self.start() - 1
    }

    /// Every cell black. A tap leaves its own cell white, so no move leads here.
    pub const fn womb(self) -> u32 {
        (2 << self.ring) - 1
    }

    /// The cells that change when `cell` is tapped, itself included.
    #[inline(never)]
    pub fn flips(self, cell: u8) -> u32 {
        self.flips_of(1 << cell)
    }

    /// The same for a cell given as its bit.
    #[inline(never)]
    pub(super) const fn flips_of(self, cell: u32) -> u32 {
        let centre = self.start();
        if cell == centre {
            return centre | YANG & (centre - 1);
        }
        let mut run = cell << 1 | cell | cell >> 1;
        if cell == 1 {
            run |= centre >> 1;
        }
        // For the last place the run spills into the centre's bit, and belongs at place 0.
        run |= (run > centre) as u32;
        if cell & YANG == 0 { run | centre } else { run }
    }

    /// The pattern after tapping `cell`, or `None` if that is not a black cell.
    pub fn tap(self, pattern: u32, cell: u8) -> Option<u32> {
        (cell <= self.ring && pattern >> cell & 1 == 1).then(|| pattern ^ self.flips(cell))
    }

    /// The pattern from which tapping `cell` leads to `pattern`, or `None` if there is none.
    pub fn untap(self, pattern: u32, cell: u8) -> Option<u32> {
        (cell <= self.ring && pattern >> cell & 1 == 0).then(|| pattern ^ self.flips(cell))
    }

    /// Whether a pattern is of the start's kind. Every move flips an odd number of the centre
    /// and the yang, so sun and moon alternate.
    pub fn is_sun(self, pattern: u32) -> bool {
        // The centre's bit is an even one too.
        let (mut rest, mut odd) = (pattern & self.womb(), 0);
        while rest != 0 {
            odd ^= rest as u8;
            rest >>= 2;
        }
        odd & 1 == 1
    }

    /// The length of a shortest path from start to finish. Searching 2²⁵ patterns is beyond a
    /// handheld, so the tests search and this remembers.
    pub const fn shortest(self) -> u8 {
        static SHORTEST: [u8; 8] = [0, 7, 11, 9, 19, 23, 15, 0];
        SHORTEST[(self.ring / 4 % 8) as usize]
    }
}
