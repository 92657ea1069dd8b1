//! The result is the same from a file, a pipe or a terminal, whenever the bytes arrive.

use crate::support::process::{
    PROGRAM, assert_usage_error, create_bishop2_command, run_with_open_pipe, run_with_stdin,
};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

const BISHOP: &str = "3\n1 1\n1 3\n...\n...\n#..\n";

/// After the last row, this long without data counts as EOF.
const IDLE_TIMEOUT: Duration = Duration::from_millis(200);

/// The exit code, and stdout followed by stderr.
type Outcome = (Option<i32>, String);

fn expect_answer(answer: u32) -> Outcome {
    (Some(0), format!("{answer}\n"))
}

fn expect_error(message: &str) -> Outcome {
    (Some(2), format!("bishop2: {message}\n"))
}

/// The write end of a new stream, and the read end.
type Stream = (Box<dyn Write>, Stdio);

fn open_pipe() -> Stream {
    let (reader, writer) = io::pipe().unwrap();
    (Box::new(writer), reader.into())
}

#[cfg(unix)]
fn open_keyboard() -> Stream {
    let (keyboard, stdin) = crate::support::process::open_terminal((24, 80));
    (Box::new(keyboard), stdin.into())
}

/// Writes `chunks` with `delay` between them, and leaves the stream open. Every write must succeed.
/// Retries if a busy machine extended a short `delay` past `IDLE_TIMEOUT`.
fn write_in_chunks(open_stream: fn() -> Stream, chunks: &[&str], delay: Duration) -> Outcome {
    for _ in 0..10 {
        let (mut writer, stdin) = open_stream();
        let program = thread::spawn(|| run_with_stdin(PROGRAM, stdin));
        let start_time = Instant::now();
        let mut written = writer.write_all(chunks[0].as_bytes());
        for chunk in &chunks[1..] {
            thread::sleep(delay);
            written = written.and_then(|()| writer.write_all(chunk.as_bytes()));
        }
        let was_delayed = delay < IDLE_TIMEOUT && start_time.elapsed() >= IDLE_TIMEOUT;
        let (status, output) = program.join().unwrap();
        if !was_delayed {
            written.expect("the program should read all of its input");
            return (status, output.replacen(NOTICE, "", 1));
        }
    }
    panic!("the machine is too busy to time a delay");
}

const NOTICE: &str = "bishop2: waiting for a board: type or paste one, or see --help\n";

/// `flush` is the text that makes the stream deliver an incomplete line.
fn verify_late_chunks(open_stream: fn() -> Stream, flush: &str) {
    let squares = format!("{}{flush}", BISHOP.trim());
    let write_late =
        |first: &str, rest: &str| write_in_chunks(open_stream, &[first, rest], IDLE_TIMEOUT / 4);
    assert_eq!(write_late(&squares, "\n"), expect_answer(2));
    assert_eq!(
        write_late(&squares, ".\n"),
        expect_error("line 6: expected 3 squares in row 3, found 4")
    );
    let extra_row = expect_error("line 7: expected nothing after row 3, found \"...\"");
    assert_eq!(write_late(BISHOP, "...\n"), extra_row);

    // Before the last square, there is no idle timeout.
    let middle_chunk = format!(".\n...\n#.{flush}");
    let chunks = [&format!("3\n1 1\n1 3\n..{flush}"), &middle_chunk, ".\n"];
    assert_eq!(write_in_chunks(open_stream, &chunks, 2 * IDLE_TIMEOUT), expect_answer(2));
}

#[test]
fn reads_late_chunks_from_pipe() {
    verify_late_chunks(open_pipe, "");
}

#[test]
#[cfg(unix)]
fn reads_late_chunks_from_terminal() {
    verify_late_chunks(open_keyboard, "\x04");
}

#[test]
fn answers_without_eof_on_pipe() {
    for text in [BISHOP.trim(), &BISHOP.replace('\n', "\r"), "1 5  1 1  1 5  .#.#."] {
        assert_eq!(run_with_open_pipe(PROGRAM, text), expect_answer(2));
    }
    let extra = expect_error("line 7: expected nothing after row 3, found \"x\"");
    assert_eq!(run_with_open_pipe(PROGRAM, &format!("{BISHOP}x")), extra);
}

#[test]
#[cfg(unix)]
fn answers_without_eof_on_pipe_given_as_path() {
    let (mut writer, stdin) = open_pipe();
    writer.write_all(BISHOP.as_bytes()).unwrap();
    let mut command = std::process::Command::new(PROGRAM);
    command.arg("/dev/stdin").stdin(stdin);
    assert_eq!(crate::support::process::run_with_timeout(command), expect_answer(2));
}

#[test]
fn rejects_infinite_input() {
    let infinite_inputs =
        [("", "y\n"), ("", "\n"), ("3 1", "\u{200b}"), ("3 1 1 1 3 ...", " "), (BISHOP, "\n")];
    for (prefix, filler) in infinite_inputs {
        let (stdin, mut writer) = io::pipe().unwrap();
        writer.write_all(prefix.as_bytes()).unwrap();
        // The program exits after about 4 MiB, and the broken pipe then ends this thread.
        let chunk = filler.repeat(1 << 16);
        thread::spawn(move || while writer.write_all(chunk.as_bytes()).is_ok() {});
        let (status, output) = run_with_stdin(PROGRAM, stdin);
        assert_eq!(status, Some(2));
        assert!(
            output.ends_with("4 MiB of consecutive titles or whitespace, found more\n"),
            "{output}"
        );
    }
}

/// Read sizes are powers of two, so one read ends at 2¹⁷ bytes. The last row ends on each side of
/// it.
#[test]
fn validates_file_across_read_boundary() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("checked-to-its-end.in");
    let errors = [
        ("\nx", "line 7: expected nothing after row 3, found \"x\""),
        (".\n", "line 6: expected 3 squares in row 3, found 4"),
    ];
    for end in (1 << 17) - 2..(1 << 17) + 2 {
        for (extra, message) in errors {
            let indent = " ".repeat(end - BISHOP.trim().len());
            fs::write(&path, indent + BISHOP.trim() + extra).unwrap();
            assert_usage_error(create_bishop2_command("").arg(&path), message);
            assert_eq!(run_with_stdin(PROGRAM, File::open(&path).unwrap()), expect_error(message));
        }
    }
}

/// Writes `text` to a terminal that stays open.
#[cfg(unix)]
fn type_at_terminal(text: &str) -> Outcome {
    let (mut keyboard, stdin) = open_keyboard();
    keyboard.write_all(text.as_bytes()).unwrap();
    let (status, output) = run_with_stdin(PROGRAM, stdin);
    assert!(output.contains(NOTICE), "{output}");
    (status, output.replacen(NOTICE, "", 1))
}

#[test]
#[cfg(unix)]
fn single_ctrl_d_ends_input() {
    assert_eq!(
        type_at_terminal("\x04"),
        expect_error("empty input: expected a header of 5 or 6 numbers")
    );
    let short = "lines 1 to 2: expected 5 header numbers (Bishop 2: N, start, goal), found 3";
    assert_eq!(type_at_terminal("2\n1 1\n\x04"), expect_error(short));
    assert_eq!(
        type_at_terminal("2\n1 1\n2 2\n\x04"),
        expect_error("line 4: expected 2 rows, found 0")
    );
    assert_eq!(type_at_terminal("2\n1 1\n2 2\n..\n..\x04"), expect_answer(1));
}

#[test]
#[cfg(unix)]
fn answers_without_eof_on_terminal() {
    assert_eq!(type_at_terminal(BISHOP), expect_answer(2));
    assert_eq!(type_at_terminal("2 4\n1 1\n2 4\n.#..\n##..\n"), expect_answer(1));
    let too_large = "line 1: expected a number from 1 to 20000, found \"20001\"";
    assert_eq!(type_at_terminal("20001\n"), expect_error(too_large));
    let extra = "line 4: expected nothing after row 1, found \"x\"";
    assert_eq!(type_at_terminal("1\n1 1\n1 1\n. x\n"), expect_error(extra));
}
