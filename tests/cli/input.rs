//! Input as users save, paste and mistype it, through the real process.

use crate::support::parse_case;
use crate::support::process::{assert_usage_error, create_bishop2_command, load_samples};
use crate::support::strategy::{create_seeded_config, generate_mutated_input};
use bishop2::cli::case::{TestCase, format_answer};
use bishop2::header::Piece;
use proptest::prelude::*;
use unicode_width::UnicodeWidthChar;

const BISHOP: &str = "3\n1 1\n1 3\n...\n...\n#..\n";
const WIZARD: &str = "2 4\n1 1\n2 4\n.#..\n##..\n";

const EXPECTED_HEADER: &str = "expected a header of 5 or 6 numbers";
const EXPECTED_BISHOP: &str = "expected 5 header numbers (Bishop 2: N, start, goal)";
const EXPECTED_WIZARD: &str = "expected 6 header numbers (Wizard in Maze: H W, start, goal)";
const NOT_UTF8: &str = "the text is not UTF-8; save it as UTF-8";

fn assert_answer(input: impl Into<Vec<u8>>, expected: &str) {
    create_bishop2_command(input).assert().success().stdout(expected.to_owned()).stderr("");
}

fn assert_rejected(input: impl Into<Vec<u8>>, message: &str) {
    assert_usage_error(&mut create_bishop2_command(input), message);
}

#[test]
fn accepts_whitespace_and_title_variants() {
    let transforms: &[fn(&str) -> String] = &[
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| format!("\u{feff}{text}"),
        |text| text.trim_end().into(),
        |text| format!("\n\n{}", text.replace('\n', "\n\n \n")),
        |text| format!("    {}", text.replace('\n', "\n    ")),
        |text| text.replace('\n', "  \n"),
        |text| text.replace(' ', "\t").replace('\n', "\t\n\t"),
        |text| text.replace(' ', "\u{a0}").replace('\n', "\u{a0}\n"),
        |text| text.replace(' ', "\u{3000}").replace('\n', "\n\u{3000}"),
        |text| text.replace('\n', " "),
        |text| text.replacen('\n', " ", 1),
        |text| format!("\u{200b}{}\u{1a}", text.replace('\n', "\u{2060}\n\u{200b}")),
        |text| format!("### Case 1\n// 2 moves\n[3]\n...\n① 4 5\n{text}"),
        |text| format!("Sample Input 1\nCopy\n\n{text}"),
        |text| format!("\u{feff}入力例 1\r  Пример #2.\r{}", text.replace('\n', "\r")),
    ];
    for sample in load_samples() {
        for transform in transforms {
            assert_answer(transform(&sample.input), &sample.output);
        }
    }
}

#[test]
fn answers_0_when_start_equals_goal() {
    assert_answer("1\n1 1\n1 1\n.\n", "0\n");
    assert_answer("2 2\n2 1\n2 1\n##\n.#\n", "0\n");
}

#[test]
fn accepts_max_side() {
    for (height, width) in [(1, 20_000), (20_000, 1)] {
        let alternating =
            TestCase::new(Piece::Wizard, (height, width), |row, column| (row + column) % 2 == 0);
        assert_answer(
            alternating.place_endpoints((0, 0), (height - 1, width - 1)).to_string(),
            "9999\n",
        );
    }
    assert_rejected("20000\n1 1\n20000 20000\n", "line 4: expected 20000 rows, found 0");
}

#[test]
fn limits_token_to_4_mib() {
    let build_input = |length: usize| format!("1 1  1 1  1 1\n{}\n", ".".repeat(length));
    assert_rejected(build_input(4 << 20), "line 2: expected 1 square in row 1, found 4194304");
    assert_rejected(
        build_input((4 << 20) + 1),
        "line 2: expected a token of at most 4 MiB, found a longer one",
    );
}

#[test]
fn limits_titles_and_whitespace_to_4_mib() {
    let too_long = "line 1: expected at most 4 MiB of consecutive titles or whitespace, found more";
    let board = BISHOP.trim().replace('\n', " ");
    let whitespace = " ".repeat(4 << 20);
    assert_answer(format!("{whitespace}{board}{whitespace}"), "2\n");
    assert_rejected(format!("{whitespace} {board}"), too_long);
    assert_rejected(format!("{board}{whitespace} "), too_long);
    let title = "x ".repeat(2 << 20);
    assert_answer(format!("{}\n{board}", title.trim()), "2\n");
    assert_rejected(format!("{title}\n{board}"), too_long);
}

#[test]
fn ignores_zero_width_characters() {
    let characters =
        ('\u{200b}'..='\u{200f}').chain(['\u{ad}', '\u{202c}', '\u{2060}', '\u{fe0f}', '\u{feff}']);
    let text = "1 12\r\n1 1\r\n1 12\r\n.#..#.......\r\n";
    for character in characters {
        let insert_everywhere = |text: &str| text.replace("", &character.to_string());
        assert_answer(insert_everywhere(text), "2\n");
        assert_rejected(
            insert_everywhere(&text.replace(".#.", ".#")),
            "line 4: expected 12 squares in row 1, found 10",
        );
    }
}

#[test]
fn reports_digit_row_as_invalid_row() {
    let format_error =
        |line, token| format!("line {line}: expected a row made of '.' and '#', found {token:?}");
    assert_rejected("3\n1 1\n1 3\n0 1 0\n0 0 0\n0 0 0\n", &format_error(4, "0"));
    assert_rejected("3\n1 1\n1 3\n111\n111\n011\n", &format_error(4, "111"));
    assert_rejected("2 1\n1 1\n2 1\n1\n1\n", &format_error(4, "1"));
    assert_rejected("3 1 1 1 3\n010\n000\n000\n", &format_error(2, "010"));
    assert_rejected("2 4 1 1 2 4 0100 1100", &format_error(1, "0100"));
    // A sixth number may still be on its own line.
    assert_answer("2 12 1 1 2\n12\n............\n............\n", "0\n");
}

#[test]
fn truncates_long_token_in_error() {
    let quoted = "é".repeat(24);
    let message = format!("line 7: expected nothing after row 3, found \"{quoted}\"");
    assert_rejected(format!("{BISHOP}{quoted}x"), &message);
}

#[test]
fn accepts_or_explains_each_fixture() {
    let create_file_command = |name| {
        let mut command = create_bishop2_command("");
        command.arg(format!("tests/fixtures/{name}.in"));
        command
    };
    for name in ["heading", "ctrl-z", "blank-lines"] {
        create_file_command(name).assert().success().stdout("2\n");
    }
    let assert_file_rejected =
        |name, message: &str| assert_usage_error(&mut create_file_command(name), message);
    let title = "line 1 was skipped as a title";
    assert_file_rejected(
        "only-a-word",
        &format!("no header was found: {EXPECTED_HEADER}; {title}"),
    );
    assert_file_rejected(
        "labelled-size",
        &format!("lines 2 to 3: expected 5 or 6 header numbers, found 4; {title}"),
    );
    assert_file_rejected("lost-number", &format!("lines 1 to 3: {EXPECTED_BISHOP}, found 4"));
    assert_file_rejected("shift-jis-title", &format!("line 1: {NOT_UTF8}"));
}

#[test]
fn accepts_full_size_input_on_one_line_or_with_cr() {
    let board =
        TestCase::new(Piece::Bishop, (1500, 1500), |_, _| true).place_endpoints((0, 0), (1499, 1));
    for ending in [" ", "\r"] {
        assert_answer(board.to_string().replace('\n', ending), "2\n");
    }
}

#[test]
fn distinguishes_missing_header_from_empty_input() {
    for input in ["", " \r\n\n", "\u{feff}"] {
        assert_rejected(input, &format!("empty input: {EXPECTED_HEADER}"));
    }
    let titles = "lines 2 to 3 were each skipped as a title";
    assert_rejected("\n..\n..\n", &format!("no header was found: {EXPECTED_HEADER}; {titles}"));
}

#[test]
fn quotes_invalid_number_with_line_number() {
    for token in ["x", "0", "-1", "1.5", "1,", "３", "20001", "99999999999999999999999"] {
        let error = format!("expected a number from 1 to 20000, found {token:?}");
        assert_rejected(BISHOP.replace("1 3", &format!("1 {token}")), &format!("line 3: {error}"));
        assert_rejected(WIZARD.replacen('4', token, 1), &format!("line 1: {error}"));
        if token != "x" {
            assert_rejected(BISHOP.replacen('3', token, 1), &format!("line 1: {error}"));
        }
    }
}

#[test]
fn wrong_number_count_does_not_change_puzzle() {
    let (bishop, wizard) = (EXPECTED_BISHOP, EXPECTED_WIZARD);
    assert_rejected("2\n2 1 1\n2 2\n..\n..\n", &format!("lines 1 to 3: {bishop}, found 6"));
    assert_rejected("2\n1 1\n2 2 2\n..\n..\n", &format!("lines 1 to 3: {bishop}, found 6"));
    assert_rejected("\n2\n1 1\n2\n\n..\n..\n", &format!("lines 2 to 4: {bishop}, found 4"));
    assert_rejected("2 2\n1\n2 2\n..\n..\n", &format!("lines 1 to 3: {wizard}, found 5"));
    assert_rejected(
        "2 2\n1 1\n2 2 2\n..\n..\n",
        &format!("lines 1 to 3: {wizard}, found 7 or more"),
    );
    assert_rejected("2 1 1 2 .. ..", "line 1: expected 5 or 6 header numbers, found 4");
}

#[test]
fn rejects_out_of_bounds_or_blocked_endpoint() {
    assert_rejected(
        BISHOP.replace("1 1", "4 1"),
        "the start (row 4, column 1) is off the 3x3 board",
    );
    assert_rejected(
        WIZARD.replace("\n2 4", "\n2 5"),
        "the goal (row 2, column 5) is off the 2x4 board",
    );
    let format_blocked_error =
        |line, endpoint| format!("line {line}: expected '.' at the {endpoint}, found '#'");
    assert_rejected(
        WIZARD.replace("1 1", "1 2"),
        &format_blocked_error(4, "start (row 1, column 2)"),
    );
    assert_rejected(
        BISHOP.replace("1 3", "3 1"),
        &format_blocked_error(6, "goal (row 3, column 1)"),
    );
}

/// The rows are validated even if the header determines the answer: the other colour, or `start ==
/// goal`.
#[test]
fn reports_position_of_invalid_row() {
    let errors = [
        ("...\n..\n...\n", "line 5: expected 3 squares in row 2, found 2"),
        ("...\n.\n.\n...\n", "line 5: expected 3 squares in row 2, found 1"),
        ("...\n...\n..", "line 6: expected 3 squares in row 3, found 2"),
        ("....\n...\n...\n", "line 4: expected 3 squares in row 1, found 4"),
        ("...\n...\n", "line 6: expected 3 rows, found 2"),
        ("...\n...\n...\n...\n", "line 7: expected nothing after row 3, found \"...\""),
        ("...\n...\n... 2\n", "line 6: expected nothing after row 3, found \"2\""),
        ("...\n...\n...\n\nOutput 1\n", "line 8: expected nothing after row 3, found \"Output\""),
        ("ooo\n...\n...\n", "line 4: expected '.' or '#' at row 1, column 1, found 'o'"),
        ("...\n.x.\n...\n", "line 5: expected '.' or '#' at row 2, column 2, found 'x'"),
        ("...\n…\n...\n", "line 5: expected '.' or '#' at row 2, column 1, found '…'"),
        ("...\n...\n...\0\n", "line 6: expected '.' or '#' at row 3, column 4, found '\\0'"),
    ];
    for header in ["3\n1 1\n1 3\n", "3\n1 1\n1 2\n", "3\n1 1\n1 1\n", "3 3\n1 1\n1 2\n"] {
        for (rows, message) in errors {
            for ending in ["\n", "\r\n", "\r"] {
                assert_rejected(format!("{header}{rows}").replace('\n', ending), message);
            }
        }
    }
}

#[test]
fn uses_singular_for_count_of_one() {
    assert_rejected("1 1 1 1 1 ..", "line 1: expected 1 square in row 1, found 2");
    assert_rejected("1 1 1 1 1", "line 1: expected 1 row, found 0");
}

#[test]
fn rejects_invalid_utf8_with_hint() {
    let utf16: Vec<u8> =
        format!("\u{feff}{BISHOP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_rejected(utf16, &format!("line 1: {NOT_UTF8}"));
    assert_rejected(*b"2\n1 1\n2 2\n..\n..\xa0\n", &format!("line 5: {NOT_UTF8}"));
    assert_rejected(*b"2\n1 1\n2 2\n..\n..\n\xe3\x80", &format!("line 6: {NOT_UTF8}"));
}

/// A direct implementation of the input rules in `src/cli/README.md`. Returns `None` for invalid
/// input.
fn parse_by_specification(bytes: &[u8]) -> Option<TestCase> {
    let mut text = str::from_utf8(bytes).ok()?.replace('\u{1a}', " ");
    text.retain(|character| character.width() != Some(0));
    let starts_number = |first: char| matches!(first, '0'..='9' | '+' | '-');
    let is_title = |line: &&str| !line.trim_start().starts_with(starts_number);
    let lines: Vec<&str> = text.split(['\r', '\n']).skip_while(is_title).collect();
    let tokens: Vec<&str> = lines.iter().flat_map(|line| line.split_whitespace()).collect();
    let numbers: Vec<usize> = tokens.iter().map_while(|token| token.parse().ok()).collect();
    let size = match (lines.first()?.split_whitespace().count(), &numbers[..]) {
        (1 | 3.., &[side, _, _, _, _]) => (side, side),
        (2.., &[height, width, _, _, _, _]) => (height, width),
        _ => return None,
    };
    let rows = &tokens[numbers.len()..];
    let is_row =
        |row: &&str| row.len() == size.1 && row.chars().all(|symbol| matches!(symbol, '.' | '#'));
    let is_complete = !numbers.contains(&0) && rows.len() == size.0 && rows.iter().all(is_row);
    let case = is_complete.then(|| parse_case(&tokens.join(" ")))?;
    (case.is_open(case.start) && case.is_open(case.goal)).then_some(case)
}

proptest! {
    #![proptest_config(create_seeded_config(2000))]

    #[test]
    fn accepts_mutated_input_exactly_when_valid(bytes in generate_mutated_input()) {
        let output = create_bishop2_command(bytes.clone()).output().unwrap();
        let stdout = String::from_utf8(output.stdout)?;
        let stderr = String::from_utf8(output.stderr)?;
        if let Some(case) = parse_by_specification(&bytes) {
            let answer = format_answer(crate::support::reference::solve_with_reference(&case));
            prop_assert_eq!((output.status.code(), stdout, &*stderr), (Some(0), answer, ""));
        } else {
            prop_assert_eq!((output.status.code(), &*stdout), (Some(2), ""));
            prop_assert_eq!(stderr.lines().count(), 1);
            prop_assert!(stderr.starts_with("bishop2: ") && stderr.len() < 200, "{}", stderr);
        }
    }
}
