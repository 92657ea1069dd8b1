//! Output to stdout and stderr: terminal size, colour, line wrapping and progress.

use anstream::{AutoStream, ColorChoice};
use console::Term;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use textwrap::{Options, WordSplitter};

/// Small enough to stay in cache, and large enough to fill a pipe in one write.
const BUFFER_BYTES: usize = 1 << 16;
/// Lines and columns, for a terminal that does not report its size.
const DEFAULT_SCREEN_SIZE: (u16, u16) = (24, 80);

#[derive(Clone, Copy)]
pub struct Dimensions {
    pub height: usize,
    pub width: usize,
}

#[derive(Clone, Copy)]
pub struct OutputStyle {
    /// In characters. `None` if stdout is not a terminal.
    pub screen: Option<Dimensions>,
    pub use_colour: bool,
}

impl OutputStyle {
    /// Wraps `text` to the screen. Without one, a paragraph stays on one line, for `grep`.
    pub fn wrap_text(self, text: &str) -> String {
        let Some(screen) = self.screen else { return text.into() };
        // A file name is never split.
        let options = Options::new(screen.width).word_splitter(WordSplitter::NoHyphenation);
        textwrap::fill(text, options.break_words(false))
    }
}

pub fn print_error(message: &str) {
    let _ = writeln!(io::stderr(), "bishop2: {message}");
}

pub fn print_text(text: &str) -> Result<(), String> {
    print_with(io::stdout(), |out| out.write_all(text.as_bytes()))
}

/// Calls `write` with stdout and its style. Colour is off unless `allow_colour` is set.
pub fn print_styled(
    allow_colour: bool,
    write: impl FnOnce(&mut BufWriter<AutoStream<Stdout>>, OutputStyle) -> io::Result<()>,
) -> Result<(), String> {
    let choice = AutoStream::choice(&io::stdout());
    let use_colour = allow_colour && choice != ColorChoice::Never;
    // `AlwaysAnsi` passes bytes through. `Never` would scan them for escape sequences to strip.
    let choice = if use_colour { choice } else { ColorChoice::AlwaysAnsi };
    let style = OutputStyle { screen: get_screen_size(), use_colour };
    print_with(AutoStream::new(io::stdout(), choice), |out| write(out, style))
}

/// Calls `write` with `stdout`, buffered. A broken pipe, as `head` causes, is not an error.
pub fn print_with<W: Write>(
    stdout: W,
    write: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>,
) -> Result<(), String> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, stdout);
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write: {error}"))
        }
        _ => Ok(()),
    }
}

fn get_screen_size() -> Option<Dimensions> {
    let (height, width) = Term::stdout().size_checked().unwrap_or(DEFAULT_SCREEN_SIZE);
    io::stdout().is_terminal().then_some(Dimensions { height: height.into(), width: width.into() })
}

/// A status line on stderr, if that is a terminal with escape sequences. Dropping it clears it.
///
/// `indicatif` would link libm, and loading that slows every plain solve.
pub struct ProgressLine(Option<Term>);

impl ProgressLine {
    pub fn open_stderr() -> Self {
        let terminal = Term::buffered_stderr();
        Self((terminal.is_term() && !console::is_dumb()).then_some(terminal))
    }

    /// `text` is truncated to the screen's width, because a wrapped line cannot be cleared.
    pub fn set_text(&self, text: &str) {
        let Some(terminal) = &self.0 else { return };
        let (_, width) = terminal.size();
        let line: String = text.chars().take(usize::from(width).saturating_sub(1)).collect();
        let _ = terminal.clear_line().and(terminal.write_str(&line)).and(terminal.flush());
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.set_text("");
    }
}
