//! Truncates a solution's output, and escapes it for a terminal.

const MAX_ANSWER_CHARS: usize = 40;
const MAX_LINE_CHARS: usize = 160;
/// Python prints its error last. Node, Java, Rust and the sanitizers print it first.
const HEAD_AND_TAIL_LINES: usize = 8;
/// The JVM prints this line about the options that `environment` sets.
const JAVA_OPTIONS_NOTICE: &str = "NOTE: Picked up JDK_JAVA_OPTIONS:";

/// Formats `stdout` for the headline. Anything but an integer is quoted.
pub fn quote_answer(stdout: &[u8]) -> String {
    let text = String::from_utf8_lossy(stdout.trim_ascii());
    let (escaped, _) = escape_text(&text, MAX_ANSWER_CHARS);
    match &*text {
        "" => "no output".into(),
        number if number.parse::<i128>().is_ok() => escaped,
        _ => format!("\"{escaped}\""),
    }
}

/// The first and last non-blank lines of a stream.
pub struct Excerpt {
    pub lines: Vec<String>,
    pub is_truncated: bool,
}

impl Excerpt {
    pub fn new(stream: &[u8]) -> Self {
        let text = String::from_utf8_lossy(stream);
        let is_shown =
            |line: &&str| !line.trim().is_empty() && !line.starts_with(JAVA_OPTIONS_NOTICE);
        let mut lines = text.lines().filter(is_shown);
        let head: Vec<_> = lines.by_ref().take(HEAD_AND_TAIL_LINES).collect();
        let tail: Vec<_> = lines.by_ref().rev().take(HEAD_AND_TAIL_LINES).collect();

        let mut excerpt = Self { lines: Vec::new(), is_truncated: false };
        head.into_iter().for_each(|line| excerpt.push_line(line));
        if lines.next().is_some() {
            excerpt.lines.push("...".into());
            excerpt.is_truncated = true;
        }
        tail.into_iter().rev().for_each(|line| excerpt.push_line(line));
        excerpt
    }

    fn push_line(&mut self, line: &str) {
        let (escaped, is_truncated) = escape_text(&strip_colour(line), MAX_LINE_CHARS);
        self.lines.push(format!("| {escaped}"));
        self.is_truncated |= is_truncated;
    }
}

/// `strip_str` would also drop the other control characters, so it gets only the text between them.
fn strip_colour(line: &str) -> String {
    let is_kept_control = |character: char| character.is_control() && character != '\x1b';
    let strip_part = |part: &str| {
        let text = part.trim_end_matches(is_kept_control);
        format!("{}{}", anstream::adapter::strip_str(text), &part[text.len()..])
    };
    line.replace('\t', "    ").split_inclusive(is_kept_control).map(strip_part).collect()
}

/// Escapes non-printable characters, and stops at `max_chars`. Also returns whether it stopped.
fn escape_text(text: &str, max_chars: usize) -> (String, bool) {
    let mut escaped = String::new();
    for character in text.chars() {
        if escaped.chars().count() >= max_chars {
            return (escaped + "...", true);
        }
        match character {
            '"' | '\'' | '\\' => escaped.push(character),
            _ => escaped.extend(character.escape_debug()),
        }
    }
    (escaped, false)
}
