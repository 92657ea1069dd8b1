//! The lines below a drawing: its legend, and a note if it is cropped or scaled.

use super::symbols::write_symbols;
use super::viewport::{Span, Viewport};
use crate::header::{Header, Piece};
use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;

/// Pairs of symbols and their meaning.
type Entries = &'static [(&'static str, &'static str)];

const ENDPOINTS: Entries = &[("S", "start"), ("G", "goal")];
const BISHOP: Entries = &[("o", "turn"), ("\\/", "move"), ("#", "pawn")];
const WIZARD: Entries =
    &[("<>^v", "walk"), ("o", "warp from"), ("*", "warp to"), ("@", "both"), ("#", "wall")];
const NO_ROUTE: Entries = &[("+", "reachable"), (".", "out of reach"), ("#", "blocked")];
const SCALED: Entries = &[("*", "route"), ("#", "mostly blocked")];
const SCALED_NO_ROUTE: Entries =
    &[("+", "reachable"), (".", "out of reach"), ("#", "mostly blocked")];

pub struct Legend {
    pub header: Header,
    pub has_route: bool,
    /// In characters.
    pub max_width: usize,
    pub use_colour: bool,
}

impl Legend {
    pub fn format_lines(&self, viewport: &Viewport) -> Vec<String> {
        let entries = match (viewport.is_scaled(), self.has_route, self.header.piece) {
            (true, true, _) => SCALED,
            (true, false, _) => SCALED_NO_ROUTE,
            (false, true, Piece::Bishop) => BISHOP,
            (false, true, Piece::Wizard) => WIZARD,
            (false, false, _) => NO_ROUTE,
        };
        let entries: Vec<String> =
            ENDPOINTS.iter().chain(entries).map(|entry| self.format_entry(entry)).collect();
        let mut lines = self.wrap_fragments(entries.iter().map(String::as_str));
        if *viewport != Viewport::cover_board(self.header) {
            lines.extend(self.wrap_fragments(format_viewport_note(viewport).split_inclusive(' ')));
        }
        lines
    }

    /// Includes the trailing separator.
    fn format_entry(&self, (symbols, meaning): &(&str, &str)) -> String {
        let mut styled = Vec::new();
        write_symbols(&mut styled, symbols.as_bytes(), self.use_colour)
            .expect("writing to a Vec should succeed");
        format!("{} {meaning}   ", String::from_utf8_lossy(&styled))
    }

    /// Breaks lines only between `fragments`.
    fn wrap_fragments<'a>(&self, fragments: impl Iterator<Item = &'a str>) -> Vec<String> {
        let words: Vec<Word> = fragments.map(Word::from).collect();
        let join_line = |line: &[Word]| {
            let text: String = line.iter().flat_map(|word| [word.word, word.whitespace]).collect();
            text.trim_end().to_owned()
        };
        wrap_first_fit(&words, &[self.max_width as f64]).into_iter().map(join_line).collect()
    }
}

fn format_viewport_note(viewport: &Viewport) -> String {
    let Viewport { rows, columns } = viewport;
    let format_span =
        |Span { squares, .. }: &Span| format!("{}-{}", squares.start + 1, squares.end);
    let description = if viewport.is_scaled() {
        format!("Each symbol stands for {}x{} squares", rows.scale, columns.scale)
    } else {
        format!("Showing rows {} and columns {}", format_span(rows), format_span(columns))
    };
    format!("{description}; redirect or pipe to see all.")
}
