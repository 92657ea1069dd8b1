//! Named, seeded families of test cases, for `--board`, `--check`, the tests and the benchmark.
//!
//! Unless a family says otherwise, its endpoints are far apart in a large component, so that an
//! early exit at the goal saves almost nothing.

mod endpoints;
pub mod patterns;

use super::case::{PUZZLES, TestCase};
use crate::header::Piece::{self, Bishop, Wizard};
use endpoints::{move_start_to_median, place_distant_endpoints, separate_endpoints};
use patterns::*;

/// SplitMix64. It is written out so that a seed gives the same case in every version.
pub struct Rng(pub u64);

impl Rng {
    /// Returns a value in `0..bound`.
    pub fn sample_below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((mixed >> 32) * bound as u64) >> 32) as usize
    }

    /// Returns `true` with probability `percent / 100`.
    pub fn sample_bool(&mut self, percent: usize) -> bool {
        self.sample_below(100) < percent
    }
}

/// Takes the side.
type Generator = fn(usize, &mut Rng) -> TestCase;

pub struct Family {
    pub name: &'static str,
    pub min_side: usize,
    pub description: &'static str,
    generator: Generator,
}

impl Family {
    /// The case satisfies the statement if `side` does. It depends only on `side` and `seed`.
    pub fn generate_case(&self, side: usize, seed: u64) -> TestCase {
        (self.generator)(side, &mut Rng(seed))
    }
}

pub fn get_families(piece: Piece) -> &'static [Family] {
    match piece {
        Bishop => BISHOP_FAMILIES,
        Wizard => WIZARD_FAMILIES,
    }
}

pub fn find_family(piece: Piece, name: &str) -> Option<&'static Family> {
    get_families(piece).iter().find(|family| family.name == name)
}

pub fn format_family_list() -> String {
    let mut list = format!("{:28}{:10}DESCRIPTION\n", "PUZZLE FAMILY", "MIN SIDE");
    for puzzle in PUZZLES {
        for Family { name, min_side, description, .. } in get_families(puzzle.piece) {
            list += &format!("{} {name:21}{min_side:<10}{description}\n", puzzle.name);
        }
    }
    list
}

const fn define_family(
    name: &'static str,
    min_side: usize,
    description: &'static str,
    generator: Generator,
) -> Family {
    Family { name, min_side, description, generator }
}

const BISHOP_FAMILIES: &[Family] = &[
    define_family("mixed", 2, "random density and endpoints", |side, rng| {
        separate_endpoints(generate_mixed(Bishop, (side, side), rng), rng)
    }),
    define_family("open", 2, "no pawns", generate_random_bishop::<0>),
    define_family("walled-in", 3, "one pawn blocks the goal; no route", generate_walled_in),
    define_family("random-2", 2, "2% pawns", generate_random_bishop::<2>),
    define_family("random-10", 2, "10% pawns", generate_random_bishop::<10>),
    define_family("random-25", 2, "25% pawns", generate_random_bishop::<25>),
    define_family("random-35", 2, "35% pawns", generate_random_bishop::<35>),
    define_family("random-40", 2, "40% pawns: barely connected", generate_random_bishop::<40>),
    define_family("thickening", 2, "pawn density rises from left to right", |side, rng| {
        generate_gradient(Bishop, side, 45, rng)
    }),
    define_family(
        "serpentine",
        16,
        "long diagonals, joined end to end",
        generate_bishop_serpentine,
    ),
    define_family("comb", 16, "long diagonals that branch off one", generate_comb),
    define_family("bands", 16, "wide horizontal bands, joined end to end", |side, rng| {
        place_distant_endpoints(build_bands(side, 12, rng), rng)
    }),
    define_family("zigzag", 16, "a turn on nearly every square", generate_zigzag),
    define_family("zigzag-vertical", 16, "a zigzag that runs up and down", |side, rng| {
        transpose_case(&generate_zigzag(side, rng))
    }),
    define_family("zigzag-mirrored", 16, "a zigzag from right to left", |side, rng| {
        mirror_case(&generate_zigzag(side, rng))
    }),
    define_family("zigzag-middle", 16, "a zigzag, started halfway along", |side, rng| {
        move_start_to_median(generate_zigzag(side, rng))
    }),
    define_family("strips", 16, "a zigzag that bends every 50 moves", generate_strips),
    define_family("pockets", 16, "a zigzag with regular dead ends", |side, rng| {
        generate_bishop_pockets(side, rng, has_regular_pocket)
    }),
    define_family("random-pockets", 16, "a zigzag with random dead ends", |side, rng| {
        generate_bishop_pockets(side, rng, has_random_pocket)
    }),
    define_family("corridors", 16, "many parallel zigzags; no route", |side, rng| {
        generate_corridors(side, 1, rng)
    }),
    define_family("corridors-staggered", 16, "many unaligned zigzags; no route", |side, rng| {
        generate_corridors(side, 11, rng)
    }),
    define_family("maze", 2, "one long route and many dead ends", generate_bishop_maze),
    define_family("maze-middle", 16, "a maze, started halfway along", |side, rng| {
        mirror_case(&move_start_to_median(generate_bishop_maze(side, rng)))
    }),
    define_family("wander", 2, "corridors that turn at random", generate_bishop_tree),
];

const WIZARD_FAMILIES: &[Family] = &[
    define_family("mixed", 2, "random shape, density and endpoints", |side, rng| {
        separate_endpoints(generate_mixed(Wizard, sample_size(side, rng), rng), rng)
    }),
    define_family("room", 4, "one room, with the goal in its wall", generate_room),
    define_family("open", 2, "no walls", generate_random_wizard::<0>),
    define_family("random-30", 2, "30% walls", generate_random_wizard::<30>),
    define_family(
        "random-45",
        2,
        "45% walls: too many to walk across",
        generate_random_wizard::<45>,
    ),
    define_family("random-48", 2, "48% walls, as on the judge", generate_random_wizard::<48>),
    define_family("random-60", 2, "60% walls", generate_random_wizard::<60>),
    define_family("random-75", 2, "75% walls", generate_random_wizard::<75>),
    define_family("random-82", 2, "82% walls: barely connected", generate_random_wizard::<82>),
    define_family("thickening", 2, "wall density rises from left to right", |side, rng| {
        generate_gradient(Wizard, side, 90, rng)
    }),
    define_family("checkerboard", 2, "every move is a warp", |side, rng| {
        generate_periodic_maze((side, side), rng, |row, column| (row + column) % 2 == 0)
    }),
    define_family("stripes", 2, "every other column is a wall", |side, rng| {
        generate_periodic_maze((side, side), rng, |_, column| column % 2 == 0)
    }),
    define_family("chain", 16, "one chain of warps, tightly packed", generate_chain),
    define_family("chain-middle", 16, "a chain, started halfway along", |side, rng| {
        mirror_case(&move_start_to_median(generate_chain(side, rng)))
    }),
    define_family("chain-rows", 16, "one chain of warps, along the rows", generate_row_chain),
    define_family("pockets", 16, "a chain with regular dead ends", |side, rng| {
        generate_wizard_pockets(side, rng, has_regular_pocket)
    }),
    define_family("random-pockets", 16, "a chain with random dead ends", |side, rng| {
        generate_wizard_pockets(side, rng, has_random_pocket)
    }),
    define_family("serpentine", 16, "one long walk, with no warp", generate_wizard_serpentine),
    define_family("maze", 4, "a maze with thin walls; no route", generate_wizard_maze),
    define_family("wander", 2, "chains of warps that turn at random", generate_wizard_tree),
    define_family("thin-row", 2, "a single row", |side, rng| {
        generate_periodic_maze((1, side), rng, |_, column| column % 3 != 1)
    }),
    define_family("thin-column", 2, "a single column", |side, rng| {
        generate_periodic_maze((side, 1), rng, |row, _| row % 3 != 1)
    }),
];
