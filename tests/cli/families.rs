//! Regression tests for each family's difficulty, and for the case that each seed generates.

use crate::support::reference::compute_reference_costs;
use bishop2::cli::generators::{Family, find_family, get_families};
use bishop2::header::Piece::{self, Bishop, Wizard};
use std::collections::HashSet;

const SIDE: usize = 200;
const NO_ROUTE: Option<u32> = None;

/// A family's name, its minimum answer, the minimum percentage of the piece's squares that cost at
/// most the answer, and its fingerprint. Both minimums are at `SIDE`.
type Expectation = (&'static str, Option<u32>, usize, u32);

const BISHOP: &[Expectation] = &[
    ("open", Some(2), 100, 0xbe37_d1fa),
    ("walled-in", NO_ROUTE, 99, 0x63e3_5661),
    ("random-2", Some(5), 95, 0xe582_6511),
    ("random-10", Some(15), 85, 0xbcca_db64),
    ("random-25", Some(40), 70, 0xbbdc_8eb7),
    ("random-35", Some(75), 55, 0x42cd_bca5),
    ("random-40", Some(120), 20, 0x7fc5_f39d),
    ("thickening", Some(65), 70, 0x7aff_8e2f),
    ("serpentine", Some(190), 45, 0xa2a1_4a28),
    ("comb", Some(3), 45, 0x83e0_5928),
    ("bands", Some(300), 90, 0x8ec4_ff42),
    ("zigzag", Some(13_000), 65, 0x4680_e776),
    ("zigzag-vertical", Some(13_000), 65, 0x30f9_f74c),
    ("zigzag-mirrored", Some(13_000), 65, 0x9532_ce43),
    ("zigzag-middle", Some(6500), 65, 0xdd95_627d),
    ("strips", Some(11_000), 60, 0xc734_4800),
    ("pockets", Some(8500), 48, 0x3dd4_0d2c),
    ("random-pockets", Some(6500), 50, 0x07e1_9874),
    ("corridors", NO_ROUTE, 65, 0xefee_fc6b),
    ("corridors-staggered", NO_ROUTE, 65, 0x1f8d_1df6),
    ("maze", Some(800), 45, 0x2066_ce02),
    ("maze-middle", Some(350), 30, 0x6231_f0e2),
    ("wander", Some(2000), 55, 0xad5a_9ca8),
];

const WIZARD: &[Expectation] = &[
    ("open", Some(0), 100, 0x8f19_ef90),
    ("random-30", Some(2), 65, 0x966f_d75a),
    ("random-45", Some(14), 50, 0xedac_dd6d),
    ("random-48", Some(20), 48, 0xcf40_d3b3),
    ("random-60", Some(45), 35, 0x31a9_8cad),
    ("random-75", Some(100), 20, 0xa9a7_61ac),
    ("random-82", Some(130), 7, 0x8c72_2844),
    ("thickening", Some(60), 50, 0x0e53_f50d),
    ("checkerboard", Some(100), 50, 0x00f2_0e59),
    ("stripes", Some(99), 50, 0x842f_e42d),
    ("chain", Some(6900), 17, 0x1fc6_bd53),
    ("chain-middle", Some(3400), 17, 0x2605_c60a),
    ("chain-rows", Some(6600), 16, 0x0455_6e93),
    ("pockets", Some(3300), 8, 0xcce2_ee26),
    ("random-pockets", Some(3300), 9, 0x70d3_d52f),
    ("serpentine", Some(0), 33, 0x3088_944a),
    ("maze", NO_ROUTE, 45, 0x8111_d3bf),
    ("wander", Some(2000), 14, 0xb2af_1d03),
    ("thin-row", Some(66), 65, 0x95df_8c5c),
    ("thin-column", Some(66), 65, 0x47d0_0958),
];

/// These families are varied and not hard, so they have only a fingerprint.
const VARIED: [(Piece, &str, u32); 3] =
    [(Bishop, "mixed", 0x424e_a2d6), (Wizard, "mixed", 0x30bf_4c1a), (Wizard, "room", 0x3407_2f10)];

fn iter_hard_families() -> impl Iterator<Item = (Piece, Expectation)> {
    let add_piece =
        |piece, entries: &'static [Expectation]| entries.iter().map(move |&entry| (piece, entry));
    add_piece(Bishop, BISHOP).chain(add_piece(Wizard, WIZARD))
}

#[test]
fn hard_families_need_large_search() {
    for (piece, (name, min_answer, min_percentage, _)) in iter_hard_families() {
        let family = find_family(piece, name).unwrap();
        for seed in 1..=3 {
            let case = family.generate_case(SIDE, seed);
            let costs = compute_reference_costs(&case, case.start, None);
            let answer = costs.get_cost(case.goal);
            assert_eq!(answer.is_none(), min_answer.is_none(), "{piece:?} {name}");
            assert!(answer >= min_answer, "{piece:?} {name}: {answer:?}");

            let reached = case.iter_open_squares().filter_map(|square| costs.get_cost(square));
            let visited_count = reached.filter(|&cost| cost <= answer.unwrap_or(u32::MAX)).count();
            let (height, width) = case.get_size();
            let square_count = height * width / if piece == Bishop { 2 } else { 1 };
            assert!(
                100 * visited_count / square_count >= min_percentage,
                "{piece:?} {name}: {visited_count}"
            );
        }
    }
}

#[test]
fn no_route_families_are_unreachable_at_every_side() {
    let all = [Bishop, Wizard].into_iter().flat_map(get_families);
    let listed: Vec<_> = all.filter(|family| family.description.contains("no route")).collect();
    assert_eq!(listed.len(), 4);
    for family in listed {
        for side in family.min_side..50 {
            assert_eq!(
                family.generate_case(side, side as u64).compute_answer(),
                None,
                "{} {side}",
                family.name
            );
        }
    }
}

/// Returns the high half of the FNV-1a hash of three cases. The sides are even, odd, and large
/// enough for `strips` to differ from `zigzag`.
fn compute_fingerprint(family: &Family) -> u32 {
    let text = [40, 41, 110].map(|side| family.generate_case(side, 7).to_string()).concat();
    let hash_byte = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    (text.bytes().fold(0xcbf2_9ce4_8422_2325, hash_byte) >> 32) as u32
}

/// Users record a case as its `--board` arguments, so a released family must not change.
#[test]
fn seeds_generate_released_cases() {
    let hard = iter_hard_families().map(|(piece, (name, _, _, expected))| (piece, name, expected));
    let pinned: Vec<_> = hard.chain(VARIED).collect();
    assert_eq!(pinned.len(), get_families(Bishop).len() + get_families(Wizard).len());
    let fingerprints = HashSet::<_>::from_iter(pinned.iter().map(|&(.., expected)| expected));
    assert_eq!(fingerprints.len(), pinned.len(), "fingerprints should be distinct");
    for (piece, name, expected) in pinned {
        assert_eq!(
            compute_fingerprint(find_family(piece, name).unwrap()),
            expected,
            "{piece:?} {name}"
        );
    }
}
