//! A test case as plain data, and the limits that each problem statement sets on it.

use crate::board::Board;
use crate::header::{Header, Piece, Square};
use crate::search;
use std::fmt;
use std::time::Duration;

/// The local program's limit on the height and the width, far above the statements'.
pub const MAX_SIDE: usize = 20_000;

/// Height and width.
pub type Size = (usize, usize);
/// A board's symbols: `.` for an open square and `#` for a blocked one.
pub type Rows = Vec<Vec<u8>>;
/// Rows down and columns right.
pub type Offset = (isize, isize);

pub const DIAGONAL_OFFSETS: [Offset; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
pub const ORTHOGONAL_OFFSETS: [Offset; 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];

/// Yields the non-zero offsets of at most `radius` rows and columns, in row-major order.
pub fn iter_offsets_within(radius: isize) -> impl Iterator<Item = Offset> {
    let iter_row = move |rows| (-radius..=radius).map(move |columns| (rows, columns));
    (-radius..=radius).flat_map(iter_row).filter(|&offset| offset != (0, 0))
}

/// A negative coordinate wraps to a value that is out of bounds on any board.
pub fn add_wrapping_offset((row, column): Square, (rows, columns): Offset) -> Square {
    (row.wrapping_add_signed(rows), column.wrapping_add_signed(columns))
}

/// Returns the sign of each component of `to - from`.
pub fn get_direction(from: Square, to: Square) -> Offset {
    (to.0.cmp(&from.0) as isize, to.1.cmp(&from.1) as isize)
}

/// Returns the judge's expected output for `answer`, with its newline.
pub fn format_answer(answer: Option<u32>) -> String {
    format!("{}\n", answer.map_or(-1, i64::from))
}

#[derive(Clone, PartialEq)]
pub struct TestCase {
    pub piece: Piece,
    pub rows: Rows,
    pub start: Square,
    pub goal: Square,
}

impl TestCase {
    /// Calls `is_open(row, column)` in row-major order. `place_endpoints` completes the case.
    pub fn new(
        piece: Piece,
        (height, width): Size,
        mut is_open: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut get_symbol = |row, column| if is_open(row, column) { b'.' } else { b'#' };
        let build_row = |row| (0..width).map(|column| get_symbol(row, column)).collect();
        Self { piece, rows: (0..height).map(build_row).collect(), start: (0, 0), goal: (0, 0) }
    }

    /// Sets `start` and `goal`, and opens their squares.
    pub fn place_endpoints(mut self, start: Square, goal: Square) -> Self {
        self.set_symbol(start, b'.');
        self.set_symbol(goal, b'.');
        Self { start, goal, ..self }
    }

    pub fn set_symbol(&mut self, (row, column): Square, symbol: u8) {
        self.rows[row][column] = symbol;
    }

    /// Converts to the solver's representation. Both endpoints must be open.
    pub fn pack_board(&self) -> Board {
        let (height, width) = self.get_size();
        let Self { piece, start, goal, .. } = *self;
        let mut board = Board::new(Header { piece, height, width, start, goal });
        for (row, symbols) in self.rows.iter().enumerate() {
            board.add_row(row, symbols).expect("a test case should have valid rows");
        }
        board
    }

    pub fn compute_answer(&self) -> Option<u32> {
        search::find_min_cost(self.pack_board())
    }

    pub fn get_size(&self) -> Size {
        (self.rows.len(), self.rows[0].len())
    }

    pub fn get_area(&self) -> usize {
        let (height, width) = self.get_size();
        height * width
    }

    pub fn get_longer_side(&self) -> usize {
        let (height, width) = self.get_size();
        height.max(width)
    }

    /// Returns `false` for a square that is out of bounds.
    pub fn is_open(&self, (row, column): Square) -> bool {
        self.rows.get(row).and_then(|symbols| symbols.get(column)) == Some(&b'.')
    }

    pub fn iter_open_squares(&self) -> impl Iterator<Item = Square> {
        let (height, width) = self.get_size();
        let squares = (0..height).flat_map(move |row| (0..width).map(move |column| (row, column)));
        squares.filter(|&square| self.is_open(square))
    }

    /// Returns `square + offset`, if that is in bounds.
    pub fn get_neighbour(&self, square: Square, offset: Offset) -> Option<Square> {
        let (row, column) = add_wrapping_offset(square, offset);
        let (height, width) = self.get_size();
        (row < height && column < width).then_some((row, column))
    }

    pub fn get_open_neighbour(&self, square: Square, offset: Offset) -> Option<Square> {
        self.get_neighbour(square, offset).filter(|&neighbour| self.is_open(neighbour))
    }

    pub fn get_blocked_neighbour(&self, square: Square, offset: Offset) -> Option<Square> {
        self.get_neighbour(square, offset).filter(|&neighbour| !self.is_open(neighbour))
    }
}

/// The judge's input format.
impl fmt::Display for TestCase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (height, width) = self.get_size();
        match self.piece {
            Piece::Bishop => writeln!(f, "{height}")?,
            Piece::Wizard => writeln!(f, "{height} {width}")?,
        }
        for (row, column) in [self.start, self.goal] {
            writeln!(f, "{} {}", row + 1, column + 1)?;
        }
        self.rows.iter().try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))
    }
}

/// A failed assertion prints the case as an input, ready to be saved as a sample.
impl fmt::Debug for TestCase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

/// A problem's name on the command line, and the limits in its statement.
#[derive(Clone, Copy)]
pub struct Puzzle {
    pub piece: Piece,
    pub name: &'static str,
    pub max_side: usize,
    pub time_limit: Duration,
    pub memory_limit_bytes: u64,
}

pub const PUZZLES: [Puzzle; 2] = [
    Puzzle {
        piece: Piece::Bishop,
        name: "bishop",
        max_side: 1500,
        time_limit: Duration::from_secs(6),
        memory_limit_bytes: 2048 << 20,
    },
    Puzzle {
        piece: Piece::Wizard,
        name: "wizard",
        max_side: 1000,
        time_limit: Duration::from_secs(2),
        memory_limit_bytes: 1024 << 20,
    },
];

impl Puzzle {
    pub fn from_piece(piece: Piece) -> Self {
        let puzzle = PUZZLES.into_iter().find(|puzzle| puzzle.piece == piece);
        puzzle.expect("`PUZZLES` should list every piece")
    }

    pub fn allows_size(self, (height, width): Size) -> bool {
        height.max(width) <= self.max_side && (self.piece == Piece::Wizard || height == width)
    }

    /// Returns whether `case` satisfies this statement's constraints.
    pub fn allows_case(self, case: &TestCase) -> bool {
        case.piece == self.piece && self.allows_size(case.get_size()) && case.start != case.goal
    }
}
