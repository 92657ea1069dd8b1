//! Splits UTF-8 text at whitespace. It holds one token at a time, however long the line is.

use super::source::Input;
use std::fmt::Display;
use std::io::{BufRead, ErrorKind};
use unicode_width::UnicodeWidthChar;
use utf8_chars::BufReadCharsExt;

/// Limits a token, and the text skipped between two tokens, so that infinite input is rejected.
const MAX_RUN_BYTES: usize = 4 << 20;

/// Whitespace, or the DOS end-of-file character.
fn is_separator(character: char) -> bool {
    const CTRL_Z: char = '\u{1a}';
    character.is_whitespace() || character == CTRL_Z
}

pub struct Tokenizer<'a> {
    input: Input<'a>,
    source_name: String,
    lookahead: Option<char>,
    token: Vec<u8>,
    /// The count since the last `take_bytes`.
    skipped_bytes: usize,
    /// The 1-based line number of the current token. LF, CRLF and CR each end a line.
    pub line: usize,
}

impl<'a> Tokenizer<'a> {
    pub fn new(input: Input<'a>, source_name: String) -> Self {
        Self { input, source_name, lookahead: None, token: Vec::new(), skipped_bytes: 0, line: 1 }
    }

    /// Advances to the next token and returns its first character, or `None` at EOF.
    pub fn peek_token(&mut self) -> Result<Option<char>, String> {
        while self.lookahead.is_none_or(is_separator) {
            let separator = self.lookahead.take();
            self.add_skipped_bytes(separator.map_or(0, char::len_utf8))?;
            self.line += usize::from(matches!(separator, Some('\r' | '\n')));
            self.lookahead = self.read_char()?;
            match (separator, self.lookahead) {
                (_, None) => break,
                // CRLF ends one line, and the next iteration counts the LF.
                (Some('\r'), Some('\n')) => self.line -= 1,
                _ => {}
            }
        }
        Ok(self.lookahead)
    }

    /// Consumes the peeked token. The idle timeout starts when it has `final_length` bytes.
    pub fn take_bytes(&mut self, final_length: Option<usize>) -> Result<&[u8], String> {
        self.skipped_bytes = 0;
        self.read_token(final_length)?;
        Ok(&self.token)
    }

    pub fn take_string(&mut self) -> Result<String, String> {
        self.take_bytes(None)?;
        Ok(self.get_last_token())
    }

    /// Discards the peeked token.
    pub fn skip_token(&mut self) -> Result<(), String> {
        self.read_token(None)?;
        self.add_skipped_bytes(self.token.len())
    }

    pub fn get_last_token(&self) -> String {
        String::from_utf8_lossy(&self.token).into_owned()
    }

    pub fn format_mismatch(&self, expected: impl Display, actual: impl Display) -> String {
        format!("line {}: expected {expected}, found {actual}", self.line)
    }

    fn read_token(&mut self, final_length: Option<usize>) -> Result<(), String> {
        self.token.clear();
        while let Some(character) = self.lookahead.filter(|&character| !is_separator(character)) {
            self.token.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
            let prefix = get_graphic_ascii_prefix(self.input.get_buffer());
            self.token.extend(prefix);
            self.input.consume(prefix.len());
            if self.token.len() > MAX_RUN_BYTES {
                return Err(self.format_mismatch("a token of at most 4 MiB", "a longer one"));
            }
            if final_length.is_some_and(|length| self.token.len() >= length) {
                self.input.is_idle_timeout_enabled = true;
            }
            self.lookahead = self.read_char()?;
        }
        Ok(())
    }

    fn add_skipped_bytes(&mut self, byte_count: usize) -> Result<(), String> {
        self.skipped_bytes += byte_count;
        if self.skipped_bytes > MAX_RUN_BYTES {
            let expected = "at most 4 MiB of consecutive titles or whitespace";
            return Err(self.format_mismatch(expected, "more"));
        }
        Ok(())
    }

    /// Skips zero-width characters, such as a byte order mark or a zero-width space. Editors and
    /// web pages insert them, and users cannot see them.
    fn read_char(&mut self) -> Result<Option<char>, String> {
        loop {
            let next = self.input.read_char().map_err(|error| match error.kind() {
                ErrorKind::InvalidData | ErrorKind::UnexpectedEof => {
                    format!("line {}: the text is not UTF-8; save it as UTF-8", self.line)
                }
                _ => format!("cannot read {}: {error}", self.source_name),
            })?;
            match next {
                Some(character) if character.width() == Some(0) => {
                    self.add_skipped_bytes(character.len_utf8())?;
                }
                _ => return Ok(next),
            }
        }
    }
}

/// The fast path: these bytes need no decoding, and are usually the rest of a row.
fn get_graphic_ascii_prefix(bytes: &[u8]) -> &[u8] {
    // A `fold` has no early exit, so it is auto-vectorized.
    let is_graphic =
        |chunk: &&[u8; 32]| chunk.iter().fold(true, |all, byte| all & byte.is_ascii_graphic());
    let chunk_bytes = 32 * bytes.as_chunks().0.iter().take_while(is_graphic).count();
    let tail_bytes = bytes[chunk_bytes..].iter().take_while(|byte| byte.is_ascii_graphic()).count();
    &bytes[..chunk_bytes + tail_bytes]
}
