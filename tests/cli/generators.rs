//! The generators, and `--board`.

use crate::support::process::{assert_usage_error, create_bishop2_command, get_stdout};
use crate::support::reference::solve_with_reference;
use crate::support::{assert_valid_case, iter_all_families, parse_case};
use bishop2::cli::generators::find_family;
use bishop2::header::Piece;

fn run_board_command(arguments: &str) -> String {
    get_stdout("", &Vec::from_iter(["--board"].into_iter().chain(arguments.split_whitespace())))
}

#[test]
fn families_generate_valid_cases_from_min_side() {
    for family in iter_all_families() {
        for side in family.min_side..family.min_side + 25 {
            for seed in 0..20 {
                let case = family.generate_case(side, seed);
                let (height, width) = case.get_size();
                assert_eq!(height.max(width), side, "{}", family.name);
                assert_valid_case(&case);
            }
        }
    }
}

#[test]
fn mixed_cases_have_varied_answers() {
    for piece in [Piece::Bishop, Piece::Wizard] {
        let mixed = find_family(piece, "mixed").unwrap();
        let answers: Vec<_> =
            (0..200).map(|seed| solve_with_reference(&mixed.generate_case(8, seed))).collect();
        assert!([None, Some(1), Some(2), Some(3)].iter().all(|answer| answers.contains(answer)));
    }
}

#[test]
fn lists_families_within_80_columns() {
    let list = run_board_command("");
    assert_eq!(list.lines().count(), 1 + iter_all_families().count());
    assert!(list.lines().all(|line| line.len() < 80), "{list}");
    assert!(list.contains("\nwizard thin-row             2         a single row\n"), "{list}");
}

#[test]
fn prints_seeded_case() {
    assert_eq!(run_board_command("bishop walled-in 4"), "4\n1 1\n4 4\n....\n....\n..#.\n....\n");
    let seeded = run_board_command("bishop random-25 30 7");
    assert_eq!(parse_case(&seeded).get_size(), (30, 30));
    assert_eq!(run_board_command("bishop random-25 30 7"), seeded);
    assert_ne!(run_board_command("bishop random-25 30 8"), seeded);
    assert_ne!(run_board_command("wizard random-45 30"), run_board_command("wizard random-45 30"));
}

#[test]
fn rejects_invalid_arguments() {
    let usage = "usage: bishop2 --board [PUZZLE FAMILY SIDE [SEED]]";
    let seed = "the seed must be an integer from 0 to 2^64 - 1";
    for (arguments, message) in [
        ("bishop zigzag 5", "bishop zigzag needs a side from 16 to 20000, not \"5\""),
        ("wizard open x", "wizard open needs a side from 2 to 20000, not \"x\""),
        ("wizard open 20001", "wizard open needs a side from 2 to 20000, not \"20001\""),
        ("rook open 5", "unknown puzzle \"rook\": expected bishop or wizard"),
        ("bishop chain 50", "unknown bishop family \"chain\"; --board alone lists the families"),
        ("bishop open -5", "bishop open needs a side from 2 to 20000, not \"-5\""),
        ("bishop open 5 1.5", &format!("{seed}, not \"1.5\"")),
        ("bishop open 5 -1", &format!("{seed}, not \"-1\"")),
        ("bishop open 5 -x", "unknown flag \"-x\"; see --help"),
        ("bishop open", usage),
        ("bishop open 5 --draw", usage),
    ] {
        assert_usage_error(
            create_bishop2_command("").arg("--board").args(arguments.split(' ')),
            message,
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn uses_at_most_7_bytes_per_square() {
    const SIDE: usize = 2500;
    let script = format!(r#"ulimit -d {}; "$0" --board $1 {SIDE} 1"#, 7 * SIDE * SIDE / 1024);
    for family in ["bishop zigzag-middle", "wizard chain-middle"] {
        let mut shell = crate::support::process::create_command("sh", "");
        let output = shell.args(["-c", &script, crate::support::process::PROGRAM, family]).output();
        assert!(output.unwrap().status.success(), "{family}");
    }
}
