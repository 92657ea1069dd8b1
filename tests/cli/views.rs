//! `--route`, `--draw` and `--dist`, through the real process.

use crate::support::process::{SAMPLE, get_stdout, load_samples};
use crate::support::reference::{compute_reference_costs, get_move_cost, solve_with_reference};
use crate::support::strategy::{create_seeded_config, generate_cases};
use crate::support::{iter_all_families, parse_case};
use bishop2::cli::case::{TestCase, format_answer};
use bishop2::cli::generators::{Rng, patterns};
use bishop2::header::{Piece, Square};
use proptest::prelude::*;

/// Validates a route against the rules, and returns its cost or the first error.
fn replay_route(case: &TestCase, lines: &[&str]) -> Result<u32, String> {
    let (mut current, mut total_cost) = (None, 0);
    for line in lines {
        let (to, is_warp) = parse_waypoint(line);
        let cost = match current {
            None => (to == case.start).then_some(0),
            Some(from) => get_move_cost(case, from, to),
        };
        let cost = cost.ok_or(format!("illegal move to {line}"))?;
        if is_warp != (case.piece == Piece::Wizard && cost == 1) {
            return Err(format!("mislabelled move to {line}"));
        }
        (current, total_cost) = (Some(to), total_cost + cost);
    }
    if current == Some(case.goal) { Ok(total_cost) } else { Err("ends before the goal".into()) }
}

fn parse_waypoint(line: &str) -> (Square, bool) {
    let square = line.strip_suffix(" warp").unwrap_or(line);
    let (row, column) = square.split_once(' ').unwrap();
    ((row.parse::<usize>().unwrap() - 1, column.parse::<usize>().unwrap() - 1), square != line)
}

/// Returns the expected table of `--dist`, from the reference solution.
fn format_expected_table(case: &TestCase) -> String {
    let (costs, (height, width)) =
        (compute_reference_costs(case, case.start, None), case.get_size());
    let format_field = |square @ (row, column): Square| {
        costs
            .get_cost(square)
            .map_or(char::from(case.rows[row][column]).into(), |cost| cost.to_string())
    };
    let field_width =
        case.iter_open_squares().map(|square| format_field(square).len()).max().unwrap();
    let format_row = |row| {
        (0..width)
            .map(|column| format!("{:>field_width$}", format_field((row, column))))
            .collect::<Vec<_>>()
    };
    (0..height).map(|row| format_row(row).join(" ") + "\n").collect()
}

/// Verifies the answer, the route, every symbol of the drawing, and the table.
fn verify_views(case: &TestCase) {
    let text = get_stdout(&case.to_string(), &["--route", "--draw"]);
    let with_table = get_stdout(&case.to_string(), &["--dist", "--draw", "--route"]);
    assert!(with_table == text.clone() + &format_expected_table(case), "{case:?}");
    let answer = solve_with_reference(case);
    let rest = text.strip_prefix(&format_answer(answer)).unwrap_or_else(|| panic!("{case:?}"));
    let lines: Vec<&str> = rest.lines().collect();
    let (route, drawing) = lines.split_at(lines.len() - case.rows.len() - 1);

    let mut expected = case.rows.clone();
    if let Some(answer) = answer {
        assert_eq!(replay_route(case, route), Ok(answer), "{case:?}");
        let waypoints: Vec<_> = route.iter().map(|line| parse_waypoint(line)).collect();
        waypoints
            .array_windows()
            .for_each(|&[from, to]| draw_move(&mut expected, case.piece, from, to));
    } else {
        assert!(route.is_empty(), "{case:?}");
        let costs = compute_reference_costs(case, case.start, None);
        let reached = case.iter_open_squares().filter(|&square| costs.get_cost(square).is_some());
        reached.for_each(|(row, column)| expected[row][column] = b'+');
    }
    expected[case.goal.0][case.goal.1] = b'G';
    expected[case.start.0][case.start.1] = b'S';
    let actual: Vec<Vec<u8>> =
        drawing[..case.rows.len()].iter().map(|line| line.bytes().step_by(2).collect()).collect();
    assert!(actual == expected, "{case:?}");
}

/// Draws one move as the legend specifies.
fn draw_move(rows: &mut [Vec<u8>], piece: Piece, from: (Square, bool), to: (Square, bool)) {
    let (((row, column), is_warp_target), ((to_row, to_column), is_warp_source)) = (from, to);
    rows[row][column] = match piece {
        Piece::Bishop => b'o',
        _ if is_warp_target && is_warp_source => b'@',
        _ if is_warp_target => b'*',
        _ if is_warp_source => b'o',
        _ if row == to_row => {
            if column < to_column {
                b'>'
            } else {
                b'<'
            }
        }
        _ => {
            if row < to_row {
                b'v'
            } else {
                b'^'
            }
        }
    };
    for distance in (1..row.abs_diff(to_row)).filter(|_| piece == Piece::Bishop) {
        let advance_toward =
            |from: usize, to| if from < to { from + distance } else { from - distance };
        rows[advance_toward(row, to_row)][advance_toward(column, to_column)] =
            if row + column == to_row + to_column { b'/' } else { b'\\' };
    }
}

#[test]
fn replay_rejects_invalid_routes() {
    let bishop = parse_case("3  1 1  3 3  ... .#. ...");
    assert_eq!(replay_route(&bishop, &["1 1", "3 3"]), Err("illegal move to 3 3".into()));
    assert_eq!(replay_route(&bishop, &["3 3"]), Err("illegal move to 3 3".into()));
    assert_eq!(replay_route(&bishop, &["1 1"]), Err("ends before the goal".into()));
    let wizard = parse_case("1 4  1 1  1 4  .#..");
    assert_eq!(replay_route(&wizard, &["1 1", "1 4 warp"]), Err("illegal move to 1 4 warp".into()));
    assert_eq!(
        replay_route(&wizard, &["1 1", "1 3", "1 4"]),
        Err("mislabelled move to 1 3".into())
    );
    assert_eq!(replay_route(&wizard, &["1 1", "1 3 warp", "1 4"]), Ok(1));
}

#[test]
fn views_match_reference_on_samples() {
    load_samples().iter().for_each(|sample| verify_views(&parse_case(&sample.input)));
}

#[test]
fn views_match_reference_on_families() {
    for family in iter_all_families() {
        verify_views(&family.generate_case(150, 7));
    }
}

proptest! {
    #![proptest_config(create_seeded_config(1000))]

    #[test]
    fn views_match_reference_on_random_cases(case in generate_cases(60)) {
        verify_views(&case);
    }
}

#[test]
fn views_support_costs_above_u16_max() {
    for case in
        [patterns::generate_zigzag(460, &mut Rng(1)), patterns::generate_chain(620, &mut Rng(1))]
    {
        assert!(solve_with_reference(&case) > Some(65_535));
        verify_views(&case);
    }
}

#[test]
fn table_continues_past_goal() {
    let run_dist = |input| get_stdout(input, &["--dist"]);
    assert_eq!(run_dist("3  1 1  1 1  ... ... #.."), "0\n0 . 2\n. 1 .\n# . 1\n");
    assert_eq!(run_dist("3  1 1  1 2  ... ... #.."), "-1\n0 . 2\n. 1 .\n# . 1\n");
    assert_eq!(run_dist("1 7  1 1  1 2  ..#.##."), "0\n0 0 # 1 # # .\n");
    let alternating = format!("1 21  1 1  1 3  {}.", ".#".repeat(10));
    assert!(
        run_dist(&alternating).starts_with("1\n 0  #  1  #")
            && run_dist(&alternating).ends_with(" 9  # 10\n")
    );
}

#[test]
fn route_lists_one_waypoint_per_line() {
    assert_eq!(get_stdout("", &["--route", SAMPLE]), "3\n1 3\n2 2\n4 4\n3 5\n");
    assert_eq!(get_stdout("1 5  1 1  1 5  ..#..", &["--route"]), "1\n1 1\n1 2\n1 4 warp\n1 5\n");
    assert_eq!(get_stdout("1  1 1  1 1  .", &["--route"]), "0\n1 1\n");
    assert_eq!(get_stdout("2  1 1  1 2  .. ..", &["--route"]), "-1\n");
}

#[test]
fn drawing_uses_symbols_and_legend_of_puzzle() {
    let bishop = r"3
. . S . #
. o . # .
. . \ . G
. # . o .
# . . . .
S start   G goal   o turn   \ / move   # pawn
";
    let other_colour = "-1
. + . +
+ . + .
. S . +
+ G + .
S start   G goal   + reachable   . out of reach   # blocked
";
    let wizard = "0
S # G < < <
v # # # # ^
v # > > > ^
v # ^ # # #
> > ^ # # #
S start   G goal   < > ^ v walk   o warp from   * warp to   @ both   # wall
";
    assert_eq!(get_stdout("", &["--draw", SAMPLE]), bishop);
    assert_eq!(get_stdout("", &["--draw", "samples/bishop/sample-2.in"]), other_colour);
    assert_eq!(get_stdout("", &["--draw", "samples/wizard/long-way-round.in"]), wizard);
    assert!(get_stdout("1 7  1 1  1 7  ..#.#..", &["--draw"]).starts_with("2\nS o # @ # * G\n"));
}
