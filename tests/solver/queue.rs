//! The solver's queue, compared with a simple model.

use bishop2::bitboard::{Bitboard, TileMask, TiledBitset};
use bishop2::cli::generators::Rng;
use bishop2::queue::Queue;

/// A warp reaches 3×3 tiles.
const MAX_PUSHES_PER_VISIT: usize = 9;

fn create_full_bitset(tile_count: usize) -> TiledBitset {
    let mut tiles = TiledBitset::new(tile_count);
    (0..tile_count).for_each(|index| tiles.set_tile(index, Bitboard::MAX));
    tiles
}

/// Pops two entries at a time, as the search does. Each of the first `pushing_visit_count` visits
/// pushes the maximum to both levels. Asserts that each level pops the cells that were pushed, and
/// returns the number of pops.
fn simulate_level(
    tile_count: usize,
    initial_count: usize,
    pushing_visit_count: usize,
    rng: &mut Rng,
) -> usize {
    let (mut queue, mut unvisited) = (Queue::with_capacity(0), create_full_bitset(tile_count));
    let [mut pushed, mut next_level, mut popped] = [(); 3].map(|()| vec![0; tile_count]);
    let mut sample_mask = |model: &mut Vec<Bitboard>| {
        let mask =
            TileMask { tile_index: rng.sample_below(tile_count), cells: 1 << rng.sample_below(64) };
        model[mask.tile_index] |= mask.cells;
        mask
    };
    // As in the search, visits of the previous level fill this one.
    for _ in 0..initial_count {
        queue.merge_and_resize_if_due(&mut unvisited);
        queue.push_current_level(TileMask { tile_index: 0, cells: 1 });
        queue.pop_entry().unwrap();
        queue.push_next_level(sample_mask(&mut pushed));
    }
    queue.merge_and_resize_if_due(&mut unvisited);
    queue.advance_level();

    let mut pop_count = 0;
    while let Some(first) = queue.pop_entry() {
        for TileMask { tile_index, cells } in [Some(first), queue.pop_entry()].into_iter().flatten()
        {
            popped[tile_index] |= cells;
            pop_count += 1;
            if pop_count <= pushing_visit_count {
                (0..MAX_PUSHES_PER_VISIT)
                    .for_each(|_| queue.push_current_level(sample_mask(&mut pushed)));
                queue.push_next_level(sample_mask(&mut next_level));
            }
        }
        queue.merge_and_resize_if_due(&mut unvisited);
    }
    assert!(popped == pushed);

    queue.advance_level();
    popped.fill(0);
    while let Some(TileMask { tile_index, cells }) = queue.pop_entry() {
        popped[tile_index] |= cells;
    }
    assert!(popped == next_level);
    assert!(
        (0..tile_count).all(|index| unvisited.get_tile(index) == Bitboard::MAX),
        "a merge should restore `unvisited`"
    );
    pop_count
}

#[test]
fn merges_entries_of_same_tile() {
    let pop_count = simulate_level(10, 5, 20_000, &mut Rng(1));
    assert!((20_000..25_000).contains(&pop_count), "{pop_count} pops for 180,000 pushes");
}

#[test]
fn grows_for_entries_of_distinct_tiles() {
    let pop_count = simulate_level(1_000_000, 5, 20_000, &mut Rng(2));
    assert!(pop_count > 150_000, "{pop_count} pops for 180,000 pushes");
}

/// A long level postpones its merge until the array is almost full. Two visits need 18 slots, so 18
/// consecutive lengths cover every count of free slots that could overflow.
#[test]
fn reserves_slots_for_two_largest_visits() {
    for length in 3000..3000 + 2 * MAX_PUSHES_PER_VISIT {
        assert!(simulate_level(100_000, length, length, &mut Rng(3)) > length);
    }
}

#[test]
fn drops_empty_mask() {
    let mut queue = Queue::with_capacity(0);
    queue.merge_and_resize_if_due(&mut create_full_bitset(1));
    queue.push_current_level(TileMask { tile_index: 0, cells: 0 });
    assert_eq!(queue.count_entries(), 0);
}
