//! The validating parser. It accepts a board however it was saved or pasted, and reports the line
//! and the cause of any error.

pub mod source;
mod tokenizer;

use super::case::{MAX_SIDE, TestCase};
use super::terminal::print_error;
use crate::board::{Board, RowError, is_board_symbol};
use crate::header::{Header, HeaderError, Square};
use source::Input;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use tokenizer::Tokenizer;

/// Small enough to stay in cache, and large enough to empty a pipe in one read.
const BUFFER_BYTES: usize = 1 << 16;
const MAX_QUOTED_CHARS: usize = 24;

/// Parses the file at `path`, or stdin if `path` is `None` or `-`. Calls `on_row` with each row.
pub fn read_board(path: Option<&OsStr>, on_row: impl FnMut(&[u8])) -> Result<Board, String> {
    let (input, source_name) = match path.filter(|&path| path != "-") {
        Some(path) => {
            let file =
                File::open(path).map_err(|error| format!("cannot open {path:?}: {error}"))?;
            (Input::new(file, BUFFER_BYTES), format!("{path:?}"))
        }
        None => {
            if io::stdin().is_terminal() {
                print_error("waiting for a board: type or paste one, or see --help");
            }
            (Input::new(io::stdin(), BUFFER_BYTES), "stdin".into())
        }
    };
    parse_board(input, source_name, on_row)
}

pub fn parse_case(text: &[u8]) -> Result<TestCase, String> {
    let mut rows = Vec::new();
    let input = Input::new(text, text.len());
    let board = parse_board(input, "the board".into(), |row| rows.push(row.to_vec()))?;
    let Header { piece, start, goal, .. } = board.header;
    Ok(TestCase { piece, rows, start, goal })
}

/// Parses one board, and calls `on_row` with each row. A token after the last row is an error.
pub fn parse_board(
    input: Input,
    source_name: String,
    mut on_row: impl FnMut(&[u8]),
) -> Result<Board, String> {
    let mut tokens = Tokenizer::new(input, source_name);
    let header @ Header { height, width, .. } = parse_header(&mut tokens)?;
    let mut board = Board::new(header);
    for row in 0..height {
        if tokens.peek_token()?.is_none() {
            return Err(tokens.format_mismatch(format_count(height, "row"), row));
        }
        let symbols = tokens.take_bytes((row + 1 == height).then_some(width))?;
        match board.add_row(row, symbols) {
            Ok(()) => on_row(symbols),
            Err(error) => return Err(format_row_error(error, row, &tokens)),
        }
    }
    if tokens.peek_token()?.is_some() {
        let actual = quote_token(&tokens.take_string()?);
        return Err(tokens.format_mismatch(format!("nothing after row {height}"), actual));
    }
    Ok(board)
}

fn parse_header(tokens: &mut Tokenizer) -> Result<Header, String> {
    let title_note = skip_titles(tokens)?.map_or_default(|lines| {
        let verb = if lines.start() == lines.end() { "was" } else { "were each" };
        format!("; {} {verb} skipped as a title", format_line_range(lines))
    });
    if tokens.peek_token()?.is_none() {
        let cause = if title_note.is_empty() { "empty input" } else { "no header was found" };
        return Err(format!("{cause}: expected a header of 5 or 6 numbers{title_note}"));
    }

    let mut numbers = HeaderNumbers::new(tokens.line);
    while !numbers.has_too_many()
        && let Some(first_char) = tokens.peek_token()?
        && !numbers.ends_before_token(first_char, tokens.line)
    {
        let token = tokens.take_string()?;
        if numbers.is_digit_row(&token, tokens.line) {
            return Err(tokens.format_mismatch("a row made of '.' and '#'", quote_token(&token)));
        }
        numbers.push_value(parse_number(&token, tokens)?, tokens.line);
    }
    numbers.validate_count().map_err(|error| error + &title_note)?;
    build_header(&numbers.values)
}

/// The header's numbers so far, and the lines that they are on.
struct HeaderNumbers {
    values: Vec<usize>,
    first_line_count: usize,
    first_line: usize,
    last_line: usize,
}

impl HeaderNumbers {
    fn new(first_line: usize) -> Self {
        Self { values: Vec::new(), first_line_count: 0, first_line, last_line: first_line }
    }

    fn push_value(&mut self, value: usize, line: usize) {
        self.values.push(value);
        self.first_line_count += usize::from(line == self.first_line);
        self.last_line = line;
    }

    /// A first line of `H W` requires six numbers. After any other, five may be a full header.
    fn is_complete(&self) -> bool {
        self.values.len() >= if self.first_line_count == 2 { 6 } else { 5 }
    }

    fn has_too_many(&self) -> bool {
        self.values.len() > 6
    }

    fn is_complete_before_line(&self, line: usize) -> bool {
        self.is_complete() && self.last_line < line
    }

    /// Returns whether the token that starts with `first_char` is the first row. After a complete
    /// header, any non-digit starts a row, so that the error can point to the invalid symbol.
    fn ends_before_token(&self, first_char: char, line: usize) -> bool {
        u8::try_from(first_char).is_ok_and(is_board_symbol)
            || (self.is_complete_before_line(line) && !first_char.is_ascii_digit())
    }

    /// Returns whether `token` is a row written with digits, such as `0010`, and not a number.
    fn is_digit_row(&self, token: &str, line: usize) -> bool {
        // Three or more numbers on the first line fit either puzzle, so a sixth may be on any line.
        let may_be_sixth_number = self.first_line_count > 2 && self.values.len() == 5;
        if self.is_complete_before_line(line) && !may_be_sixth_number {
            return true;
        }
        // No coordinate has `width` digits, unless `width` is 1.
        let has_row_length = |header: Header| token.len() > 1 && token.len() == header.width;
        self.is_complete() && build_header(&self.values).is_ok_and(has_row_length)
    }

    fn validate_count(&self) -> Result<(), String> {
        // One or two numbers on the first line select the puzzle, whatever the total count is.
        let expected = match (self.first_line_count, self.values.len()) {
            (1 | 3.., 5) | (2.., 6) => return Ok(()),
            (1, _) => "5 header numbers (Bishop 2: N, start, goal)",
            // With only four, the size may be missing, and the first line may be the start.
            (2, 5..) => "6 header numbers (Wizard in Maze: H W, start, goal)",
            _ => "5 or 6 header numbers",
        };
        let lines = format_line_range(self.first_line..=self.last_line);
        let suffix = if self.has_too_many() { " or more" } else { "" };
        Err(format!("{lines}: expected {expected}, found {}{suffix}", self.values.len()))
    }
}

/// Skips the lines that do not start with a digit or a sign. Returns their line numbers.
fn skip_titles(tokens: &mut Tokenizer) -> Result<Option<RangeInclusive<usize>>, String> {
    let mut lines: Option<RangeInclusive<usize>> = None;
    while let Some(first_char) = tokens.peek_token()? {
        // A full-width digit must reach `parse_number`, whose error quotes it.
        let starts_number = matches!(first_char, '0'..='9' | '０'..='９' | '+' | '-');
        if starts_number && lines.as_ref().is_none_or(|lines| *lines.end() < tokens.line) {
            break;
        }
        lines = Some(lines.map_or(tokens.line, |lines| *lines.start())..=tokens.line);
        tokens.skip_token()?;
    }
    Ok(lines)
}

fn parse_number(token: &str, tokens: &Tokenizer) -> Result<usize, String> {
    let number = token.parse().ok().filter(|number| (1..=MAX_SIDE).contains(number));
    number.ok_or_else(|| {
        tokens.format_mismatch(format!("a number from 1 to {MAX_SIDE}"), quote_token(token))
    })
}

/// `numbers` has five or six elements, each at least 1.
fn build_header(numbers: &[usize]) -> Result<Header, String> {
    let (sizes, &[start_row, start_column, goal_row, goal_column]) =
        numbers.split_last_chunk().expect("a header should have five or six numbers");
    let (start, goal) = ((start_row - 1, start_column - 1), (goal_row - 1, goal_column - 1));
    Header::new(sizes, start, goal).map_err(|error| match error {
        HeaderError::OutOfBounds { endpoint, square, height, width } => {
            format!("the {endpoint} ({}) is off the {height}x{width} board", format_square(square))
        }
        HeaderError::InvalidSizeCount => unreachable!("`sizes` has one or two elements"),
    })
}

/// The last token in `tokens` must be the row with index `row`.
fn format_row_error(error: RowError, row: usize, tokens: &Tokenizer) -> String {
    match error {
        RowError::InvalidSymbol { column } => {
            // The preceding symbols are ASCII, so `column` is a character boundary.
            let symbol = tokens.get_last_token()[column..].chars().next();
            let symbol = symbol.expect("`column` should be inside the row");
            let expected = format!("'.' or '#' at {}", format_square((row, column)));
            tokens.format_mismatch(expected, format!("{symbol:?}"))
        }
        RowError::WrongLength { expected, actual } => {
            let expected = format!("{} in row {}", format_count(expected, "square"), row + 1);
            tokens.format_mismatch(expected, actual)
        }
        RowError::BlockedEndpoint { endpoint, column } => {
            let expected = format!("'.' at the {endpoint} ({})", format_square((row, column)));
            tokens.format_mismatch(expected, "'#'")
        }
    }
}

fn format_square((row, column): Square) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}

fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn format_line_range(lines: RangeInclusive<usize>) -> String {
    match lines.into_inner() {
        (first, last) if first == last => format!("line {first}"),
        (first, last) => format!("lines {first} to {last}"),
    }
}

/// Truncates and escapes `token` for a one-line message.
fn quote_token(token: &str) -> String {
    format!("{:?}", token.chars().take(MAX_QUOTED_CHARS).collect::<String>())
}
