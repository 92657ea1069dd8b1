//! The symbols of a drawing, and their colours.

use anstyle::{AnsiColor, Style};
use std::io::{self, Write};

pub const START: u8 = b'S';
pub const GOAL: u8 = b'G';
pub const TURN: u8 = b'o';
pub const WARP_SOURCE: u8 = TURN;
pub const WARP_TARGET: u8 = b'*';
pub const WARP_BOTH: u8 = b'@';
pub const REACHABLE: u8 = b'+';
/// In a scaled drawing, a block that the route passes through.
pub const ROUTE: u8 = WARP_TARGET;

/// Separates `symbols` with spaces, because a terminal's cells are twice as tall as wide.
pub fn write_symbols(out: &mut impl Write, symbols: &[u8], use_colour: bool) -> io::Result<()> {
    let spaced: Vec<[u8; 2]> = symbols.iter().map(|&symbol| [b' ', symbol]).collect();
    if !use_colour {
        return out.write_all(&spaced.as_flattened()[1..]);
    }
    let get_style = |[_, symbol]: [u8; 2]| SymbolStyle::from_symbol(symbol);
    let runs = spaced.chunk_by(|&left, &right| get_style(left) == get_style(right));
    for (index, run) in runs.enumerate() {
        let style = get_style(run[0]).to_ansi();
        write!(out, "{}{style}", if index == 0 { "" } else { " " })?;
        out.write_all(&run.as_flattened()[1..])?;
        write!(out, "{style:#}")?;
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum SymbolStyle {
    Start,
    Goal,
    Waypoint,
    Path,
    Background,
}

impl SymbolStyle {
    fn from_symbol(symbol: u8) -> Self {
        match symbol {
            START => Self::Start,
            GOAL => Self::Goal,
            TURN | WARP_TARGET | WARP_BOTH => Self::Waypoint,
            b'.' | b'#' => Self::Background,
            _ => Self::Path,
        }
    }

    /// Each style is legible on both dark and light backgrounds.
    fn to_ansi(self) -> Style {
        match self {
            Self::Start => AnsiColor::Black.on(AnsiColor::Green),
            Self::Goal => AnsiColor::BrightWhite.on(AnsiColor::Red).bold(),
            Self::Waypoint => AnsiColor::Magenta.on_default().bold(),
            Self::Path => AnsiColor::Blue.on_default().bold(),
            Self::Background => Style::new().dimmed(),
        }
    }
}
