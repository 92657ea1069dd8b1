//! The test cases of a check: small ones in order of size, then full-size ones of the kinds that
//! the judge has, then adversarial ones. They are the same every time.

use super::saved_case;
use crate::cli::case::{Puzzle, TestCase};
use crate::cli::generators::{self, Family};
use crate::cli::input::parse_case;
use crate::header::Piece;
use include_dir::{Dir, include_dir};
use std::fmt;
use std::ops::Range;

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/samples");

/// Up to this side, a search that terminates should be far below every limit.
pub const MAX_SMALL_SIDE: usize = 150;

/// A family, a side and its seeds. `tests/README.md` explains how they were selected. A seed gives
/// a similar density at every side, so no seed is used twice.
type SmallCases = &'static [(&'static str, usize, Range<u64>)];

#[rustfmt::skip]
const BISHOP_SMALL_CASES: SmallCases = &[
    ("mixed", 5, 13..14), ("random-25", 10, 22..27), ("mixed", 20, 28..31), ("mixed", 60, 31..35),
    ("random-10", 100, 35..37), ("bands", 100, 37..39), ("random-25", 150, 39..41),
];
#[rustfmt::skip]
const WIZARD_SMALL_CASES: SmallCases = &[
    ("mixed", 10, 19..22), ("random-60", 10, 25..28), ("random-75", 20, 30..32),
    ("room", 60, 33..35), ("random-82", 100, 38..42), ("thickening", 150, 42..43),
];

/// The full-size families of the judge's kinds, then the adversarial ones. `tests/README.md` lists
/// the bug that each exposes.
type FullSizeFamilies = [&'static [&'static str]; 2];

const BISHOP_FULL_SIZE_FAMILIES: FullSizeFamilies =
    [&["open", "random-2", "random-40", "zigzag"], &["walled-in", "serpentine"]];
const WIZARD_FULL_SIZE_FAMILIES: FullSizeFamilies = [
    &["thin-row", "thin-column", "random-48", "random-82", "chain"],
    &["open", "thickening", "stripes", "serpentine", "checkerboard"],
];

/// The arguments of `--board`. Cases are generated lazily, because most checks stop early.
#[derive(Clone, Copy)]
pub struct CaseSpec {
    puzzle: Puzzle,
    pub family: &'static Family,
    pub side: usize,
    seed: u64,
    /// Whether the judge has no full-size case of this kind.
    pub is_adversarial: bool,
}

impl CaseSpec {
    fn new(puzzle: Puzzle, family: &str, side: usize, seed: u64) -> Self {
        let family = generators::find_family(puzzle.piece, family).expect("a family should exist");
        Self { puzzle, family, side, seed, is_adversarial: false }
    }

    /// Returns `None` if `side` is below the family's minimum.
    pub fn with_side(self, side: usize) -> Option<Self> {
        (side >= self.family.min_side).then_some(Self { side, ..self })
    }

    pub fn generate_case(self) -> TestCase {
        self.family.generate_case(self.side, self.seed)
    }
}

#[derive(Clone)]
pub enum CaseSource {
    Sample { name: String, case: TestCase },
    Generated(CaseSpec),
    Saved(TestCase),
}

impl CaseSource {
    pub fn build_case(&self) -> TestCase {
        match self {
            Self::Sample { case, .. } | Self::Saved(case) => case.clone(),
            Self::Generated(spec) => spec.generate_case(),
        }
    }

    pub fn get_full_size_spec(&self) -> Option<CaseSpec> {
        match self {
            Self::Generated(spec) if spec.side > MAX_SMALL_SIDE => Some(*spec),
            _ => None,
        }
    }
}

/// A generated case displays as the arguments that print it.
impl fmt::Display for CaseSource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sample { name, .. } => write!(f, "sample {name}"),
            Self::Saved(_) => f.write_str(saved_case::INPUT_PATH),
            Self::Generated(CaseSpec { puzzle, family, side, seed, .. }) => {
                write!(f, "--board {} {} {side} {seed}", puzzle.name, family.name)
            }
        }
    }
}

pub fn build_suite(puzzle: Puzzle) -> Vec<CaseSource> {
    let is_bishop = puzzle.piece == Piece::Bishop;
    let mut suite = load_samples(puzzle);
    for (family, side, seeds) in if is_bishop { BISHOP_SMALL_CASES } else { WIZARD_SMALL_CASES } {
        let specs = seeds.clone().map(|seed| CaseSpec::new(puzzle, family, *side, seed));
        suite.extend(specs.map(CaseSource::Generated));
    }
    // The scaled copies expose a runaway before it can time out at full size too.
    let scaled = iter_full_size_specs(puzzle).filter_map(|spec| spec.with_side(spec.side / 16));
    suite.extend(scaled.chain(iter_full_size_specs(puzzle)).map(CaseSource::Generated));
    suite.sort_by_key(|source| match source {
        CaseSource::Generated(spec) => spec.side,
        _ => source.build_case().get_longer_side(),
    });
    suite
}

fn iter_full_size_specs(puzzle: Puzzle) -> impl Iterator<Item = CaseSpec> {
    let is_bishop = puzzle.piece == Piece::Bishop;
    let [judge_families, adversarial_families] =
        if is_bishop { BISHOP_FULL_SIZE_FAMILIES } else { WIZARD_FULL_SIZE_FAMILIES };
    judge_families.iter().chain(adversarial_families).map(move |family| CaseSpec {
        is_adversarial: adversarial_families.contains(family),
        ..CaseSpec::new(puzzle, family, puzzle.max_side, 1)
    })
}

/// Ignores any other file that was in the directory at build time.
fn load_samples(puzzle: Puzzle) -> Vec<CaseSource> {
    let directory = SAMPLES.get_dir(puzzle.name).expect("each puzzle should have samples");
    let mut files: Vec<_> = directory.files().collect();
    files.sort_by_key(|file| (file.contents().len(), file.path().file_stem()));
    let load_sample = |file: &include_dir::File| {
        let name = file.path().file_name()?.to_str()?.strip_suffix(".in")?;
        let case = parse_case(file.contents()).ok().filter(|case| puzzle.allows_case(case))?;
        Some(CaseSource::Sample { name: format!("{}/{name}", puzzle.name), case })
    };
    files.into_iter().filter_map(load_sample).collect()
}
