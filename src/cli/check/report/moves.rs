//! Names the moves that a solution gets wrong, grouped into the largest categories.

use crate::cli::case::Offset;
use crate::cli::check::diagnosis::clue::MoveResults;
use crate::header::Piece;

/// Enough for one side of the 5×5 block, which an off-by-one loop omits.
const MAX_LISTED_MOVES: usize = 5;

pub fn list_wrong_moves(results: &MoveResults, piece: Piece) -> Vec<String> {
    let includes_no_correct_move = |name: &String| {
        results.correct.iter().all(|&offset| !list_move_names(piece, offset).contains(name))
    };
    let find_general_name = |&offset: &Offset| {
        let name = list_move_names(piece, offset).into_iter().find(includes_no_correct_move);
        name.expect("the last name should be unique to `offset`")
    };
    let mut names = Vec::from_iter(results.wrong.iter().map(find_general_name));
    names.sort();
    names.dedup();
    if names.len() > MAX_LISTED_MOVES {
        let omitted_count = names.split_off(MAX_LISTED_MOVES - 1).len();
        names.push(format!("{omitted_count} more"));
    }
    names
}

/// Lists the categories that contain a move, from the most general to the move itself.
fn list_move_names(piece: Piece, (rows, columns): Offset) -> Vec<String> {
    let vertical = if rows < 0 { "up" } else { "down" };
    let horizontal = if columns < 0 { "left" } else { "right" };
    let (categories, name) = match (piece, rows.abs(), columns.abs()) {
        (Piece::Bishop, length, _) => {
            let length = if length == 1 { "1 square".into() } else { format!("{length} squares") };
            let direction = format!("{vertical} and {horizontal}");
            let categories = [format!("each slide {direction}"), format!("each slide of {length}")];
            (categories.to_vec(), format!("a slide of {length} {direction}"))
        }
        (_, 1, 0) => (vec!["every step".into()], format!("a step {vertical}")),
        (_, 0, 1) => (vec!["every step".into()], format!("a step {horizontal}")),
        (_, rows, 0) => (vec!["every warp".into()], format!("a warp {rows} {vertical}")),
        (_, 0, columns) => (vec!["every warp".into()], format!("a warp {columns} {horizontal}")),
        (_, rows, columns) => {
            let name = format!("a warp {rows} {vertical} and {columns} {horizontal}");
            (vec!["every warp".into()], name)
        }
    };
    [vec!["every move".into()], categories, vec![name]].concat()
}
