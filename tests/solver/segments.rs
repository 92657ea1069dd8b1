//! Compares segment skipping with the reference solutions, on corridors with irregularities.

use crate::support::reference::{ReferenceCosts, compute_reference_costs, get_move_cost};
use bishop2::cli::case::{
    DIAGONAL_OFFSETS, ORTHOGONAL_OFFSETS, Offset, Puzzle, TestCase, iter_offsets_within,
};
use bishop2::cli::generators::{Rng, find_family, patterns};
use bishop2::header::Piece::{self, Bishop, Wizard};
use bishop2::header::Square;
use bishop2::search;
use std::collections::BTreeMap;
use std::iter::repeat_n;

fn list_moves(piece: Piece) -> Vec<Offset> {
    if piece == Bishop { DIAGONAL_OFFSETS.to_vec() } else { iter_offsets_within(2).collect() }
}

/// A *step pattern* is the sequence of offsets that a corridor repeats. Lists every pattern of two
/// moves that each cost 1, and that gives each square exactly one successor.
fn list_regular_patterns(piece: Piece) -> Vec<[Offset; 2]> {
    let open = TestCase::new(piece, (9, 9), |_, _| true);
    let get_cost =
        |step| open.get_neighbour((4, 4), step).and_then(|to| get_move_cost(&open, (4, 4), to));
    let is_regular = |&[first, second]: &[Offset; 2]| {
        let sum = (first.0 + second.0, first.1 + second.1);
        get_cost(first) == Some(1)
            && get_cost(second) == Some(1)
            && sum != (0, 0)
            && get_cost(sum).is_none()
    };
    let steps = list_moves(piece);
    steps
        .iter()
        .flat_map(|&first| steps.iter().map(move |&second| [first, second]))
        .filter(is_regular)
        .collect()
}

fn sample_item<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.sample_below(items.len())]
}

fn create_blocked_board(piece: Piece, side: usize) -> TestCase {
    TestCase::new(piece, (side, side), |_, _| false)
}

/// Opens a corridor of `step_count` steps, or up to an edge. Returns its squares.
fn carve_corridor(
    case: &mut TestCase,
    from: Square,
    pattern: &[Offset],
    step_count: usize,
) -> Vec<Square> {
    let mut path = vec![from];
    for &step in pattern.iter().cycle().take(step_count) {
        let Some(to) = case.get_neighbour(path[path.len() - 1], step) else { break };
        path.push(to);
    }
    path.iter().for_each(|&square| case.set_symbol(square, b'.'));
    path
}

/// Returns a square within `radius` rows and columns. At an edge, that may be `square` itself.
fn sample_nearby_square(case: &TestCase, square: Square, radius: isize, rng: &mut Rng) -> Square {
    case.get_neighbour(square, sample_item(&Vec::from_iter(iter_offsets_within(radius)), rng))
        .unwrap_or(square)
}

/// Asserts the answer for each of `goals`, which must be open. Returns the reference costs.
fn verify_goals(
    case: &TestCase,
    start: Square,
    goals: impl IntoIterator<Item = Square>,
) -> ReferenceCosts {
    let costs = compute_reference_costs(case, start, None);
    for goal in goals {
        let case = TestCase { start, goal, ..case.clone() };
        assert_eq!(case.compute_answer(), costs.get_cost(goal), "{case:?}");
    }
    costs
}

/// Counts the squares that `find_min_cost` visits at each cost.
fn count_visits_by_cost(case: &TestCase) -> BTreeMap<u32, usize> {
    let mut visit_counts = BTreeMap::new();
    search::profile_min_cost(case.pack_board(), |cost, square_count| {
        *visit_counts.entry(cost).or_default() += square_count as usize;
    });
    visit_counts
}

fn count_visited_squares(case: &TestCase) -> usize {
    count_visits_by_cost(case).values().sum()
}

/// From the centre, every pattern reaches an edge, and every edge is reached.
#[test]
fn skips_every_pattern_and_stops_at_goal() {
    for piece in [Bishop, Wizard] {
        let step_patterns = list_regular_patterns(piece);
        assert_eq!(step_patterns.len(), if piece == Bishop { 8 } else { 224 });
        for (pattern, index) in step_patterns.into_iter().zip(0..) {
            let mut case = create_blocked_board(piece, 330);
            let start = (160 + index % 8, 160 + index / 8 % 8);
            let path = carve_corridor(&mut case, start, &pattern, usize::MAX);
            let end = path[path.len() - 1];
            verify_goals(
                &case,
                start,
                path.iter().copied().skip(index % 9).step_by(9).chain([end]),
            );
            // The levels before the first lookup, and the segment that contains the goal, are not
            // skipped.
            let max_visit_count = 55.min(path.len() / 2);
            assert!(
                count_visited_squares(&case.place_endpoints(start, end)) < max_visit_count,
                "{pattern:?}"
            );
        }
    }
}

#[test]
fn skips_most_of_long_families() {
    let bishop_families = ["zigzag", "strips", "pockets"].map(|name| (Bishop, name));
    let wizard_families = ["chain", "chain-rows", "pockets"].map(|name| (Wizard, name));
    for (piece, name) in bishop_families.into_iter().chain(wizard_families) {
        let case =
            find_family(piece, name).unwrap().generate_case(Puzzle::from_piece(piece).max_side, 1);
        assert!(
            count_visited_squares(&case) < case.compute_answer().unwrap() as usize / 20,
            "{piece:?} {name}"
        );
    }
}

/// At most costs, some frontier entry is at a bend or a fork. That must not block the others.
#[test]
fn skips_unaligned_corridors() {
    let case = patterns::generate_corridors(1500, 11, &mut Rng(1));
    assert!(count_visited_squares(&case) < 1500 * 1500 / 3 / 20);
}

fn negate_offset((row_delta, column_delta): Offset) -> Offset {
    (-row_delta, -column_delta)
}

/// Returns up to five pairs of moves, so the period varies. Some moves are long slides or walks,
/// and some are followed by a dead end: a step to the side, and back.
fn sample_irregular_pattern(piece: Piece, regular: &[[Offset; 2]], rng: &mut Rng) -> Vec<Offset> {
    let mut pattern = Vec::new();
    for step in sample_item(regular, rng).repeat(1 + rng.sample_below(5)) {
        let extra_count = if rng.sample_bool(15) { 1 + rng.sample_below(6) } else { 0 };
        pattern.push(step);
        match piece {
            Bishop => pattern.extend(repeat_n(step, extra_count)),
            Wizard => {
                pattern.extend(repeat_n(sample_item(&ORTHOGONAL_OFFSETS, rng), extra_count / 2))
            }
        }
        if rng.sample_bool(15) {
            let side_step = sample_item(&list_moves(piece), rng);
            pattern.extend([side_step, negate_offset(side_step)]);
        }
    }
    pattern
}

/// Generates corridors that bend, fork, cross and merge, with gaps and isolated squares. Each
/// starts on or near an earlier one. Also returns the squares that were opened.
fn generate_network(
    piece: Piece,
    regular: &[[Offset; 2]],
    rng: &mut Rng,
) -> (TestCase, Vec<Square>) {
    let side = 150 + rng.sample_below(120);
    let mut case = create_blocked_board(piece, side);
    // With few patterns, a segment that was traced in one corridor is often tested on another.
    let step_patterns = [(); 3].map(|()| sample_irregular_pattern(piece, regular, rng));
    let mut opened = vec![(rng.sample_below(side), rng.sample_below(side))];
    for _ in 0..2 + rng.sample_below(6) {
        // Starting from the previous corridor's end makes a bend.
        let parent =
            if rng.sample_bool(40) { opened[opened.len() - 1] } else { sample_item(&opened, rng) };
        let from =
            if rng.sample_bool(80) { parent } else { sample_nearby_square(&case, parent, 2, rng) };
        let forward = step_patterns[rng.sample_below(step_patterns.len())].clone();
        let backward = forward.iter().copied().rev().map(negate_offset).collect();
        for pattern in [forward, backward] {
            opened.extend(carve_corridor(&mut case, from, &pattern, rng.sample_below(2 * side)));
        }
    }
    for _ in 0..rng.sample_below(4) {
        let isolated = sample_nearby_square(&case, sample_item(&opened, rng), 3, rng);
        case.set_symbol(isolated, b'.');
        opened.extend([isolated; 20]);
    }
    for _ in 0..rng.sample_below(3) {
        case.set_symbol(sample_item(&opened, rng), b'#');
    }
    (case, opened)
}

fn verify_networks(piece: Piece) {
    const CASE_COUNT: u64 = 1000;
    let regular = list_regular_patterns(piece);
    let mut skipping_case_count = 0;
    for seed in 0..CASE_COUNT {
        let rng = &mut Rng(seed);
        let (mut case, opened) = generate_network(piece, &regular, rng);
        let [start, goals @ ..] = [(); 9].map(|()| sample_item(&opened, rng));
        goals.iter().chain([&start]).for_each(|&endpoint| case.set_symbol(endpoint, b'.'));
        let costs = verify_goals(&case, start, goals);

        // Without skipping, the search would visit every square that costs less than the goal.
        let goal = goals.into_iter().max_by_key(|&goal| costs.get_cost(goal)).unwrap();
        let has_lower_cost = |&square: &Square| {
            costs.get_cost(square).is_some_and(|cost| Some(cost) < costs.get_cost(goal))
        };
        let lower_cost_count = case.iter_open_squares().filter(has_lower_cost).count();
        skipping_case_count +=
            u64::from(count_visited_squares(&case.place_endpoints(start, goal)) < lower_cost_count);
    }
    assert!(skipping_case_count > CASE_COUNT / 2, "{skipping_case_count}");
}

#[test]
fn solves_and_skips_irregular_bishop_corridors() {
    verify_networks(Bishop);
}

#[test]
fn solves_and_skips_irregular_wizard_corridors() {
    verify_networks(Wizard);
}

/// Each group of chains starts `DELAY_LEVELS` later than the group above, and is that much shorter.
/// So the queue holds one group at a time, until all resume at the column on the right.
///
/// ```text
/// S o o o o o o o o .
/// . o o o o o o o o .      a group, whose first squares are connected by steps
///   o
///     o . o o o o o .      the next
///       . o o o o o .
/// ```
#[test]
fn resumes_more_entries_than_queue_capacity() {
    const GROUP_COUNT: usize = 16;
    const CHAINS_PER_GROUP: usize = 200;
    const DELAY_LEVELS: usize = 24;
    const GROUP_HEIGHT: usize = 8 * CHAINS_PER_GROUP + 2 * DELAY_LEVELS;
    const WIDTH: usize = 2 * DELAY_LEVELS * GROUP_COUNT + 200;

    let mut case = TestCase::new(Wizard, (GROUP_COUNT * GROUP_HEIGHT + 1, WIDTH), |_, column| {
        column == WIDTH - 2
    });
    for group in 0..GROUP_COUNT {
        let (top, left) = (group * GROUP_HEIGHT, 2 * DELAY_LEVELS * group);
        carve_corridor(&mut case, (top, left), &[(1, 0)], 8 * CHAINS_PER_GROUP);
        carve_corridor(&mut case, (top + 8 * CHAINS_PER_GROUP, left), &[(2, 2)], DELAY_LEVELS);
        for chain in 0..CHAINS_PER_GROUP {
            carve_corridor(&mut case, (top + 8 * chain, left), &[(0, 2)], usize::MAX);
        }
    }
    let case = case.place_endpoints((0, 0), (0, WIDTH - 2));
    assert_eq!(case.compute_answer(), Some(WIDTH as u32 / 2 - 1));

    // A queue that has held one group has about 2,500 slots.
    let visit_counts = Vec::from_iter(count_visits_by_cost(&case).into_values());
    assert!(
        visit_counts
            .array_windows()
            .any(|&[previous, next]| previous <= 2 * CHAINS_PER_GROUP && next >= 3000),
        "{visit_counts:?}"
    );
}

/// A branch of warps joins a zigzag from the side, and walking along two edges is free. Their
/// lengths vary, so the branch reaches the junction before, when or after the zigzag's entry is
/// scheduled, with or without being scheduled itself.
///
/// ```text
/// S . . . . . . . . . . . .
/// .             o
/// .             o             the branch
/// . o   o   o   o   o   G
/// .   o   o   o   o   o       the zigzag, which may be disconnected from the walk
/// .
/// . o   o   o   o   o   o     another, whose segment is cached
/// .   o   o   o   o   o
/// ```
#[test]
fn adjacent_frontier_entry_can_enter_corridor() {
    const ZIGZAG: &[Offset] = &[(2, 2), (-2, 2)];
    const BRANCH: &[Offset] = &[(2, 0)];
    for branch_length in 15..45 {
        for junction_index in (50..66).step_by(2) {
            for (first_column, is_disconnected) in [(2, false), (4, false), (2, true), (4, true)] {
                let mut case =
                    TestCase::new(Wizard, (110, 240), |row, column| row == 0 || column == 0);
                let top = 2 * branch_length;
                let zigzag = carve_corridor(&mut case, (top, first_column), ZIGZAG, usize::MAX);
                carve_corridor(&mut case, (0, zigzag[junction_index].1), BRANCH, branch_length);
                carve_corridor(&mut case, (top + 8, first_column), ZIGZAG, usize::MAX);
                for row in [top, top + 8] {
                    case.set_symbol((row + 2, first_column - 2), b'.');
                }
                if is_disconnected {
                    case.set_symbol(zigzag[1], b'#');
                }
                verify_goals(&case, (0, 0), [zigzag[2], zigzag[zigzag.len() - 1]]);
            }
        }
    }
}
