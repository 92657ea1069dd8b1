//! Selects the region of a board to draw, and its scale. `Dimensions` here count symbols.

use crate::cli::route::Waypoint;
use crate::cli::terminal::Dimensions;
use crate::header::Header;
use std::ops::Range;

/// On each side of a route.
const MARGIN_SQUARES: usize = 3;
/// Scaling changes the aspect ratio rather than make a side shorter than this.
const MIN_SCALED_SYMBOLS: usize = 5;

/// The region that must be visible: the route, or else both endpoints, with a margin.
pub struct BoundingBox {
    rows: Range<usize>,
    columns: Range<usize>,
    has_route: bool,
}

impl BoundingBox {
    /// Stops scanning `route` as soon as the box exceeds `limit`.
    pub fn new(header: Header, route: &[Waypoint], limit: Dimensions) -> Self {
        let (mut min, mut max) = (header.start, header.start);
        let squares = route.iter().map(|waypoint| waypoint.get_square());
        for (row, column) in squares.chain([header.goal]) {
            min = (min.0.min(row), min.1.min(column));
            max = (max.0.max(row), max.1.max(column));
            if max.0 - min.0 >= limit.height || max.1 - min.1 >= limit.width {
                break;
            }
        }
        let add_margin = |min: usize, max: usize, side: usize| {
            min.saturating_sub(MARGIN_SQUARES)..side.min(max + 1 + MARGIN_SQUARES)
        };
        let rows = add_margin(min.0, max.0, header.height);
        let columns = add_margin(min.1, max.1, header.width);
        Self { rows, columns, has_route: !route.is_empty() }
    }
}

/// One axis of a viewport.
#[derive(PartialEq)]
pub struct Span {
    pub squares: Range<usize>,
    /// Squares per symbol.
    pub scale: usize,
}

impl Span {
    fn from_range(squares: Range<usize>) -> Self {
        Self { squares, scale: 1 }
    }

    pub fn count_symbols(&self) -> usize {
        self.squares.len().div_ceil(self.scale)
    }

    /// Yields the first coordinate that each symbol represents.
    pub fn iter_block_starts(&self) -> impl Iterator<Item = usize> {
        self.squares.clone().step_by(self.scale)
    }
}

#[derive(PartialEq)]
pub struct Viewport {
    pub rows: Span,
    pub columns: Span,
}

impl Viewport {
    pub fn cover_board(Header { height, width, .. }: Header) -> Self {
        Self { rows: Span::from_range(0..height), columns: Span::from_range(0..width) }
    }

    /// Crops to `bounds` if that fits in `limit`. Otherwise scales the whole board down.
    pub fn fit_within(limit: Dimensions, header: Header, bounds: &BoundingBox) -> Self {
        let Header { height, width, .. } = header;
        if bounds.rows.len() <= limit.height && bounds.columns.len() <= limit.width {
            let rows = crop_axis(height, limit.height, &bounds.rows, bounds.has_route);
            let columns = crop_axis(width, limit.width, &bounds.columns, bounds.has_route);
            return Self { rows, columns };
        }
        let uniform_scale = height.div_ceil(limit.height).max(width.div_ceil(limit.width));
        let scale_axis = |side: usize, limit: usize| {
            let scale = uniform_scale.min(side / MIN_SCALED_SYMBOLS).max(side.div_ceil(limit));
            Span { squares: 0..side, scale }
        };
        Self { rows: scale_axis(height, limit.height), columns: scale_axis(width, limit.width) }
    }

    pub fn is_scaled(&self) -> bool {
        self.rows.scale > 1 || self.columns.scale > 1
    }
}

/// A `side` that fits is not cropped. With no route, all of `limit` is used, to show the obstacles.
fn crop_axis(side: usize, limit: usize, bounds: &Range<usize>, has_route: bool) -> Span {
    let length = if has_route && side > limit { bounds.len() } else { side.min(limit) };
    let start = bounds.start.saturating_sub((length - bounds.len()) / 2).min(side - length);
    Span::from_range(start..start + length)
}
