//! The cost of each square, recorded from the solver's BFS: in full, or modulo 3.

use crate::bitboard::{Bitboard, LAYER_COUNT, TileMask};
use crate::board::Board;
use crate::header::{Header, Square};
use crate::layout::Layout;
use crate::search;

/// `cost + 1` for each cell. 0 means unreached, so zeroed pages need no initialization.
type TileCosts = [u32; Bitboard::BITS as usize];

pub struct CostTable {
    layout: Layout,
    tiles: Vec<TileCosts>,
    pub max_cost: u32,
}

impl CostTable {
    /// Runs the BFS to completion, past the goal.
    pub fn new(board: Board) -> Self {
        let layout = board.layout;
        let mut tiles = vec![[0; _]; layout.tile_count.div_ceil(LAYER_COUNT)];
        let mut max_cost = 0;
        let tile_slice = &mut tiles[..];
        search::run_bfs(board, |cost, TileMask { tile_index, mut cells }| {
            while cells != 0 {
                tile_slice[tile_index / LAYER_COUNT][cells.trailing_zeros() as usize] = cost + 1;
                cells &= cells - 1;
                max_cost = cost;
            }
            false
        });
        Self { layout, tiles, max_cost }
    }

    /// Returns `None` if `square` is blocked or unreachable.
    #[inline]
    pub fn get_cost(&self, square: Square) -> Option<u32> {
        let TileMask { tile_index, cells } = self.layout.locate_square(square)?;
        self.tiles[tile_index / LAYER_COUNT][cells.trailing_zeros() as usize].checked_sub(1)
    }
}

const MODULUS: usize = 3;

/// A cost modulo 3, one-hot encoded so that one word can test eight squares.
pub type Residue = u8;
pub const UNREACHED: Residue = 0;

pub fn encode_residue(cost: u32) -> Residue {
    1 << (cost as usize % MODULUS)
}

/// Enough to reconstruct a route, because squares one move apart differ in cost by at most 1.
/// Unlike a `CostTable`, it records a whole tile mask with one OR.
pub struct CostResidues {
    pub header: Header,
    pub answer: Option<u32>,
    layout: Layout,
    /// For each tile, the cells with each residue. The BFS stops at the goal, so a square whose
    /// cost is `answer` or more may be missing.
    tiles: Vec<[Bitboard; MODULUS]>,
}

impl CostResidues {
    pub fn new(board: Board) -> Self {
        let Board { header, layout, .. } = board;
        let goal = layout.locate_square(header.goal);
        let mut tiles = vec![[0; MODULUS]; layout.tile_count.div_ceil(LAYER_COUNT)];
        let tile_slice = &mut tiles[..];
        let answer = search::run_bfs(board, move |cost, reached| {
            tile_slice[reached.tile_index / LAYER_COUNT][cost as usize % MODULUS] |= reached.cells;
            goal.is_some_and(|goal| reached.intersects_mask(goal))
        });
        Self { header, answer, layout, tiles }
    }

    /// `square` may be out of bounds.
    #[inline]
    pub fn get_residue(&self, square: Square) -> Residue {
        let is_in_bounds = self.header.contains_square(square);
        let mask = is_in_bounds.then(|| self.layout.locate_square(square)).flatten();
        mask.map_or(UNREACHED, |TileMask { tile_index, cells }| {
            let get_bit = |index: usize| {
                Residue::from(self.tiles[tile_index / LAYER_COUNT][index] & cells != 0)
            };
            (0..MODULUS).map(|index| get_bit(index) << index).sum()
        })
    }

    /// Returns the residues of a maze's squares `column..column + 8`. `column` is a multiple of 8.
    pub fn get_tile_row(&self, (row, column): Square) -> [Residue; 8] {
        // A tile's columns are its bytes, so a row is the same bit of each byte.
        const TOP_ROW: Bitboard = Bitboard::from_le_bytes([1; 8]);
        let tile_index = self.layout.locate_cell(column as isize, row as isize).tile_index;
        let bitboards = self.tiles[tile_index / LAYER_COUNT];
        let get_row_bits = |index: usize| (bitboards[index] >> (row % 8)) & TOP_ROW;
        (0..MODULUS).map(|index| get_row_bits(index) << index).sum::<Bitboard>().to_le_bytes()
    }
}
