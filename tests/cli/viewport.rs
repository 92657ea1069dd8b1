//! Cropping and scaling a drawing to fit the screen.

use super::terminal::draw_on_terminal;
use crate::support::iter_all_families;
use crate::support::process::get_stdout;
use crate::support::reference::solve_with_reference;
use crate::support::strategy::{create_seeded_config, generate_cases};
use bishop2::cli::case::{Size, TestCase};
use bishop2::header::{Piece, Square};
use proptest::prelude::*;
use std::ops::Range;

#[derive(Debug, PartialEq)]
enum Viewport {
    Full,
    /// The visible rows and columns.
    Cropped([Range<usize>; 2]),
    /// The rows and columns of one block.
    Scaled([usize; 2]),
}

/// Removes the spaces between the symbols of `lines`.
fn parse_symbols<'first>(lines: impl IntoIterator<Item = &'first str>) -> Vec<Vec<u8>> {
    lines.into_iter().map(|line| line.bytes().step_by(2).collect()).collect()
}

/// Asserts that the drawing fits the screen, and agrees with the piped drawing, its note and its
/// coordinates.
fn verify_viewport(case: &TestCase, size @ (height, width): (u16, u16)) -> Viewport {
    let actual = draw_on_terminal(&case.to_string(), size, &[]);
    let lines: Vec<&str> = actual.lines().collect();
    assert!(lines.len() < height.into(), "no line for the prompt:\n{actual}");
    assert!(lines.iter().all(|line| line.len() <= width.into()), "a line wraps:\n{actual}");

    let piped = get_stdout(&case.to_string(), &["--draw"]);
    let normalize_whitespace = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let legend = lines.iter().position(|line| line.starts_with("S start")).unwrap();
    let caption = normalize_whitespace(&lines[legend..].join(" "));
    let Some(note) = caption.strip_suffix("; redirect or pipe to see all.") else {
        assert_eq!(lines[..legend], piped.lines().take(legend).collect::<Vec<_>>());
        assert_eq!(normalize_whitespace(&actual), normalize_whitespace(&piped));
        return Viewport::Full;
    };
    let numbers: Vec<usize> = note
        .split(|character: char| !character.is_ascii_digit())
        .filter_map(|token| token.parse().ok())
        .collect();
    let (spans, scales) = match numbers[..] {
        [top, bottom, left, right] => ([top - 1..bottom, left - 1..right], [1, 1]),
        [rows, columns] => ([0..case.get_size().0, 0..case.get_size().1], [rows, columns]),
        _ => panic!("{note}"),
    };
    assert_eq!(lines[0], piped.lines().next().unwrap());
    let drawing = strip_coordinates(&lines[1..legend], &spans, scales);
    let full_drawing = parse_symbols(piped.lines().skip(1).take(case.get_size().0));
    assert!(drawing.concat().contains(&b'S'), "{actual}");
    assert!(drawing.concat().contains(&b'G') || case.start == case.goal, "{actual}");
    if scales == [1, 1] {
        let cropped: Vec<_> =
            full_drawing[spans[0].clone()].iter().map(|row| &row[spans[1].clone()]).collect();
        assert_eq!(drawing, cropped);
        assert!(note.starts_with(&normalize_whitespace(piped.lines().last().unwrap())));
        return Viewport::Cropped(spans);
    }
    verify_blocks(case, &drawing, &full_drawing, scales);
    Viewport::Scaled(scales)
}

/// Verifies the column numbers and the row numbers, and returns the symbols.
fn strip_coordinates(
    lines: &[&str],
    [rows, columns]: &[Range<usize>; 2],
    scales: [usize; 2],
) -> Vec<Vec<u8>> {
    let gutter = lines[0].find(|character| character != ' ').unwrap();
    for (index, _) in
        lines[0].match_indices(' ').filter(|&(index, _)| !lines[0][index + 1..].starts_with(' '))
    {
        let number = lines[0][index + 1..].split(' ').next().unwrap();
        assert_eq!(number.parse(), Ok(columns.start + (index + 1 - gutter) / 2 * scales[1] + 1));
    }
    let numbers = lines[1..].iter().map(|line| line[..gutter].trim().parse::<usize>().unwrap() - 1);
    assert!(numbers.eq(rows.clone().step_by(scales[0])));
    let drawing = parse_symbols(lines[1..].iter().map(|line| &line[gutter..]));
    assert!(drawing.iter().all(|row| row.len() == columns.len().div_ceil(scales[1])));
    drawing
}

fn verify_blocks(
    case: &TestCase,
    drawing: &[Vec<u8>],
    full_drawing: &[Vec<u8>],
    [height, width]: [usize; 2],
) {
    let get_block = |(row, column): Square| (row / height, column / width);
    let overlay_symbol = if solve_with_reference(case).is_some() { b'*' } else { b'+' };
    for (block_row, symbols_row) in drawing.iter().enumerate() {
        for (block_column, &symbol) in symbols_row.iter().enumerate() {
            let rows = full_drawing.iter().skip(block_row * height).take(height);
            let block: Vec<u8> = rows
                .flat_map(|row| row.chunks(width).nth(block_column).unwrap())
                .copied()
                .collect();
            let wall_count = block.iter().filter(|&&symbol| symbol == b'#').count();
            let is_correct = match symbol {
                // If the endpoints share a block, one is drawn in an adjacent block.
                b'S' | b'G' if get_block(case.start) == get_block(case.goal) => {
                    block_row.abs_diff(get_block(case.start).0)
                        + block_column.abs_diff(get_block(case.start).1)
                        <= 1
                }
                b'S' | b'G' => block.contains(&symbol),
                _ if block.iter().any(|symbol| !b".#".contains(symbol)) => symbol == overlay_symbol,
                _ => symbol == if 2 * wall_count > block.len() { b'#' } else { b'.' },
            };
            assert!(is_correct, "block {block_row} {block_column} of{case:?}");
        }
    }
}

fn create_open_case(piece: Piece, size: Size, start: Square, goal: Square) -> TestCase {
    TestCase::new(piece, size, |_, _| true).place_endpoints(start, goal)
}

#[test]
fn crops_only_when_drawing_does_not_fit() {
    let create_maze = |size| create_open_case(Piece::Wizard, size, (0, 0), (0, 1));
    assert_eq!(verify_viewport(&create_maze((21, 40)), (24, 80)), Viewport::Full);
    assert_eq!(verify_viewport(&create_maze((22, 41)), (25, 81)), Viewport::Full);
    assert_eq!(verify_viewport(&create_maze((22, 39)), (24, 80)), Viewport::Cropped([0..4, 0..39]));
    assert_eq!(verify_viewport(&create_maze((19, 41)), (24, 80)), Viewport::Cropped([0..19, 0..5]));
    // Here the legend takes two lines.
    assert_eq!(verify_viewport(&create_maze((16, 25)), (20, 50)), Viewport::Full);
    assert_eq!(verify_viewport(&create_maze((17, 24)), (20, 50)), Viewport::Cropped([0..4, 0..24]));
}

#[test]
fn unknown_screen_size_defaults_to_24_by_80() {
    let input = create_open_case(Piece::Wizard, (99, 99), (0, 0), (98, 98)).to_string();
    assert_eq!(draw_on_terminal(&input, (0, 0), &[]), draw_on_terminal(&input, (24, 80), &[]));
}

#[test]
fn crops_to_route_or_scales_large_board() {
    let fit_route = |start, goal| {
        verify_viewport(&create_open_case(Piece::Bishop, (1000, 1000), start, goal), (24, 80))
    };
    assert_eq!(fit_route((500, 600), (505, 595)), Viewport::Cropped([497..509, 592..604]));
    assert_eq!(fit_route((500, 600), (512, 612)), Viewport::Cropped([497..516, 597..616]));
    assert_eq!(fit_route((500, 600), (513, 613)), Viewport::Scaled([53, 53]));
    // With no route, nearby endpoints are centred in a full screen.
    assert_eq!(fit_route((500, 600), (500, 601)), Viewport::Cropped([491..510, 582..620]));
    assert_eq!(fit_route((500, 600), (0, 1)), Viewport::Scaled([53, 53]));
}

#[test]
fn scaling_keeps_aspect_ratio_unless_board_is_thin() {
    let fit_size = |(height, width)| {
        verify_viewport(
            &create_open_case(Piece::Wizard, (height, width), (0, 0), (height - 1, width - 1)),
            (24, 80),
        )
    };
    assert_eq!(fit_size((100, 400)), Viewport::Scaled([11, 11]));
    assert_eq!(fit_size((1000, 10)), Viewport::Scaled([53, 2]));
    assert_eq!(fit_size((1, 1000)), Viewport::Scaled([1, 26]));
    assert_eq!(fit_size((1000, 1)), Viewport::Scaled([53, 1]));
}

/// The route goes to the far side of the maze and back.
#[test]
fn shows_endpoints_of_one_block_in_board_order() {
    for position in [0, 101] {
        let is_open = |along, across| across == position || across == position + 3 || along == 199;
        let wide = TestCase::new(Piece::Wizard, (200, 200), |row, column| is_open(column, row));
        let tall = TestCase::new(Piece::Wizard, (200, 200), is_open);
        for (board, first, second) in
            [(wide, (position, 0), (position + 3, 0)), (tall, (0, position), (0, position + 3))]
        {
            for (start, goal) in [(first, second), (second, first)] {
                let case = board.clone().place_endpoints(start, goal);
                assert_eq!(verify_viewport(&case, (24, 80)), Viewport::Scaled([11, 11]));
                let actual = draw_on_terminal(&case.to_string(), (24, 80), &[]);
                assert_eq!(actual.find('S') < actual.find('G'), start < goal, "{actual}");
            }
        }
    }
}

#[test]
fn colour_does_not_change_layout() {
    let input = create_open_case(Piece::Wizard, (99, 99), (0, 0), (5, 5)).to_string();
    let coloured = draw_on_terminal(&input, (20, 50), &[("TERM", "xterm")]);
    assert_eq!(
        anstream::adapter::strip_str(&coloured).to_string(),
        draw_on_terminal(&input, (20, 50), &[])
    );
}

#[test]
fn every_family_fits() {
    for (family, seed) in iter_all_families().zip(0..) {
        for size in [(20, 50), (24, 80), (50, 200)] {
            assert_ne!(
                verify_viewport(&family.generate_case(200, seed), size),
                Viewport::Full,
                "{}",
                family.name
            );
        }
    }
}

proptest! {
    #![proptest_config(create_seeded_config(300))]

    #[test]
    fn random_cases_fit_common_screens(
        case in generate_cases(150),
        size in (20..=50u16, 50..=200u16),
    ) {
        verify_viewport(&case, size);
    }

    #[test]
    fn tiny_screen_shows_both_endpoints(case in generate_cases(40), size in (1..12u16, 1..24u16)) {
        let actual = draw_on_terminal(&case.to_string(), size, &[]);
        let (drawing, _) = actual.split_once("S start").unwrap();
        prop_assert!(drawing.contains('S') && (drawing.contains('G') || case.start == case.goal));
    }
}
