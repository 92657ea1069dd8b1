//! `--draw`: lays out the board, its coordinates and its legend on the screen.

use super::downsample::downsample_rows;
use super::legend::Legend;
use super::overlay::draw_overlay;
use super::symbols::write_symbols;
use super::viewport::{BoundingBox, Viewport};
use crate::cli::case::Rows;
use crate::cli::costs::CostResidues;
use crate::cli::route::Waypoint;
use crate::cli::terminal::{Dimensions, OutputStyle};
use crate::header::Header;
use std::io::{self, Write};

/// The answer above the drawing, and the prompt below it.
const RESERVED_LINES: usize = 2;
/// Enough for both endpoints, however small the screen is.
const MIN_SYMBOLS: usize = 2;
const SYMBOLS_PER_COLUMN_NUMBER: usize = 5;

/// Draws the whole board if `style.screen` is `None`.
pub fn write_drawing(
    out: &mut impl Write,
    residues: &CostResidues,
    route: &[Waypoint],
    mut rows: Rows,
    OutputStyle { screen, use_colour }: OutputStyle,
) -> io::Result<()> {
    let header = residues.header;
    let has_route = !route.is_empty();
    let max_width = screen.map_or(usize::MAX, |screen| screen.width);
    let legend = Legend { header, has_route, max_width, use_colour };
    let viewport = match screen {
        Some(screen) => fit_viewport(screen, header, route, &legend),
        None => Viewport::cover_board(header),
    };
    draw_overlay(&mut rows, residues, route, &viewport);

    let scaled_rows =
        viewport.is_scaled().then(|| downsample_rows(&rows, header, &viewport, has_route));
    let has_coordinates = viewport != Viewport::cover_board(header);
    if has_coordinates {
        writeln!(out, "{}", format_column_numbers(header, &viewport, max_width))?;
    }
    for (line_index, row) in viewport.rows.iter_block_starts().enumerate() {
        if has_coordinates {
            write!(out, "{:>1$} ", row + 1, get_gutter_width(header) - 1)?;
        }
        let symbols = match &scaled_rows {
            Some(lines) => &lines[line_index],
            None => &rows[row][viewport.columns.squares.clone()],
        };
        write_symbols(out, symbols, use_colour)?;
        writeln!(out)?;
    }
    legend.format_lines(&viewport).iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// Returns the largest viewport that fits `screen` with its coordinates and `legend`.
fn fit_viewport(
    screen: Dimensions,
    header: Header,
    route: &[Waypoint],
    legend: &Legend,
) -> Viewport {
    let count_lines = |viewport: &Viewport| {
        RESERVED_LINES + viewport.rows.count_symbols() + legend.format_lines(viewport).len()
    };
    // Symbols are separated by one space.
    let count_symbols = |char_count: usize| char_count.div_ceil(2);

    let full = Viewport::cover_board(header);
    if count_lines(&full) <= screen.height && header.width <= count_symbols(screen.width) {
        return full;
    }
    let width =
        count_symbols(screen.width.saturating_sub(get_gutter_width(header))).max(MIN_SYMBOLS);
    let height = screen.height.max(MIN_SYMBOLS);
    let bounds = BoundingBox::new(header, route, Dimensions { height, width });
    let fit_height = |height| Viewport::fit_within(Dimensions { height, width }, header, &bounds);
    // The legend's line count depends on the viewport, so each height is tried, largest first. The
    // comparison is strict to leave a line for the column numbers.
    let mut viewports = (MIN_SYMBOLS..height).rev().map(fit_height);
    let fitting = viewports.find(|viewport| count_lines(viewport) < screen.height);
    fitting.unwrap_or_else(|| fit_height(MIN_SYMBOLS))
}

/// Returns the width of a row number and the space after it.
fn get_gutter_width(header: Header) -> usize {
    header.height.to_string().len() + 1
}

/// Each number is left-aligned with its column.
fn format_column_numbers(header: Header, viewport: &Viewport, max_width: usize) -> String {
    let mut line = String::new();
    let columns = viewport.columns.iter_block_starts().enumerate();
    for (symbol_index, column) in columns.step_by(SYMBOLS_PER_COLUMN_NUMBER) {
        let indent = get_gutter_width(header) + 2 * symbol_index;
        let extended = format!("{line:indent$}{}", column + 1);
        if extended.len() <= max_width {
            line = extended;
        }
    }
    line
}
