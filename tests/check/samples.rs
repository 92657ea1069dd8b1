//! The samples expose every known bug.

use crate::support::bugs::{Solution, iter_direction_orders, list_bugs, solve_case};
use crate::support::parse_case;
use crate::support::process::{Sample, load_samples};
use bishop2::cli::case::{TestCase, format_answer};
use bishop2::header::Piece;

#[test]
fn solution_without_bug_passes_every_sample() {
    assert_eq!(iter_direction_orders().count(), 24);
    for sample in load_samples() {
        for order in iter_direction_orders() {
            for uses_sweep in [false, true] {
                let correct = Solution { bug: None, uses_sweep, order };
                let answer = solve_case(&parse_case(&sample.input), correct);
                assert_eq!(format_answer(answer), sample.output, "{}", sample.path.display());
            }
        }
    }
}

#[test]
fn samples_expose_each_bug_in_each_direction_order() {
    let samples: Vec<_> = load_samples()
        .into_iter()
        .map(|sample| (parse_case(&sample.input), sample.output))
        .collect();
    for piece in [Piece::Bishop, Piece::Wizard] {
        for (bug, order) in list_bugs(piece)
            .into_iter()
            .flat_map(|bug| iter_direction_orders().map(move |order| (bug, order)))
        {
            let exposes_bug = |(case, output): &(TestCase, String)| {
                case.piece == piece
                    && format_answer(solve_case(case, Solution::with_bug(bug, order))) != *output
            };
            assert!(
                samples.iter().any(exposes_bug),
                "{piece:?} passes with {bug:?} in order {order:?}"
            );
        }
    }
}

#[test]
fn readme_lists_every_sample() {
    let readme = include_str!("../../samples/README.md");
    let mut listed: Vec<&str> =
        readme.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let mut names: Vec<String> = load_samples().iter().map(Sample::get_name).collect();
    listed.sort_unstable();
    names.sort_unstable();
    assert_eq!(listed, names);
}
