//! The views that follow the answer: `--route`, `--draw` and `--dist`.

mod downsample;
mod drawing;
mod legend;
mod overlay;
mod symbols;
mod table;
mod viewport;

use super::case::{Rows, TestCase, format_answer};
use super::costs::{CostResidues, CostTable};
use super::route::{Waypoint, reconstruct_route};
use super::terminal::OutputStyle;
use crate::board::Board;
use crate::header::{Header, Piece};
use core::fmt::NumBuffer;
use drawing::write_drawing;
use std::io::{self, Write};
use table::write_table;

#[derive(Clone, Copy, Default)]
pub struct Views {
    pub route: bool,
    pub draw: bool,
    pub dist: bool,
}

impl Views {
    pub fn is_any_set(self) -> bool {
        self.route || self.draw || self.dist
    }

    /// A `Board` lacks the bishop's other colour, so a view of every square needs the rows.
    pub fn needs_rows(self) -> bool {
        self.draw || self.dist
    }
}

/// Writes the answer, then `views`. `rows` may be empty unless `views.needs_rows()`.
pub fn write_views(
    out: &mut impl Write,
    views: Views,
    board: Board,
    rows: Rows,
    style: OutputStyle,
) -> io::Result<()> {
    if !views.route && !views.draw {
        let goal = board.header.goal;
        let costs = CostTable::new(board);
        out.write_all(format_answer(costs.get_cost(goal)).as_bytes())?;
        return write_table(out, &costs, &rows);
    }
    // The table needs its own copies: the route's BFS stops at the goal, and drawing edits `rows`.
    let table_input = views.dist.then(|| (board.clone(), rows.clone()));
    let residues = CostResidues::new(board);
    let route = reconstruct_route(&residues);
    out.write_all(format_answer(residues.answer).as_bytes())?;
    if views.route {
        write_route(out, residues.header, &route)?;
    }
    if views.draw {
        write_drawing(out, &residues, &route, rows, style)?;
    }
    table_input.map_or(Ok(()), |(board, rows)| write_table(out, &CostTable::new(board), &rows))
}

/// Writes the drawing of `--draw`, without the answer.
pub fn draw_case(out: &mut impl Write, case: &TestCase, style: OutputStyle) -> io::Result<()> {
    let residues = CostResidues::new(case.pack_board());
    write_drawing(out, &residues, &reconstruct_route(&residues), case.rows.clone(), style)
}

/// Writes one 1-based `row column` on each line.
fn write_route(out: &mut impl Write, header: Header, route: &[Waypoint]) -> io::Result<()> {
    // A long route repeats each coordinate many times, so each is formatted once.
    let format_numbers = |count: usize, suffix: &str| -> Vec<String> {
        let format_number =
            |number: usize| [number.format_into(&mut NumBuffer::new()), suffix].concat();
        (1..=count).map(format_number).collect()
    };
    let row_texts = format_numbers(header.height, " ");
    let column_texts = format_numbers(header.width, "\n");
    let warp_column_texts = match header.piece {
        Piece::Bishop => Vec::new(),
        Piece::Wizard => format_numbers(header.width, " warp\n"),
    };
    for waypoint in route {
        let (row, column) = waypoint.get_square();
        let texts = if waypoint.is_warp_target { &warp_column_texts } else { &column_texts };
        out.write_all(row_texts[row].as_bytes())?;
        out.write_all(texts[column].as_bytes())?;
    }
    Ok(())
}
