//! Drawings on a pseudo-terminal, and their colour.

use crate::support::process::{PROGRAM, capture_terminal, create_bishop2_command, get_stdout};
use std::io::{Seek, Write};
use std::process::Command;

const SMALL: &str = "3  1 1  1 3  ... ... #..";

/// Returns the output of `--draw` on a terminal of `size` rows and columns, with only `variables`
/// set.
pub fn draw_on_terminal(input: &str, size: (u16, u16), variables: &[(&str, &str)]) -> String {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    stdin.rewind().unwrap();
    let mut command = Command::new(PROGRAM);
    command.arg("--draw").env_clear().envs(variables.iter().copied()).stdin(stdin);
    capture_terminal(command, size, Command::stdout)
}

#[test]
fn colour_follows_environment_variables() {
    let (plain, xterm) = (get_stdout(SMALL, &["--draw"]), ("TERM", "xterm"));
    let coloured = draw_on_terminal(SMALL, (24, 80), &[xterm]);
    assert_ne!(coloured, plain);
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
    assert_eq!(draw_on_terminal(SMALL, (24, 80), &[xterm, ("NO_COLOR", "")]), coloured);
    assert_eq!(draw_on_terminal(SMALL, (24, 80), &[xterm, ("NO_COLOR", "1")]), plain);
    assert_eq!(draw_on_terminal(SMALL, (24, 80), &[("TERM", "dumb")]), plain);
    create_bishop2_command(SMALL)
        .arg("--draw")
        .env_clear()
        .env("CLICOLOR_FORCE", "1")
        .assert()
        .stdout(coloured);
}

#[test]
fn each_symbol_kind_has_distinct_style() {
    let (start, goal, waypoint, path, background) =
        ("30m\x1b[42", "1m\x1b[97m\x1b[41", "1m\x1b[35", "1m\x1b[34", "2");
    let apply_style = |style: &str, symbols: &str| format!("\x1b[{style}m{symbols}\x1b[0m");
    let assert_styles = |input: &str, runs: &[(&str, &str)]| {
        let styled: Vec<String> =
            runs.iter().map(|(style, symbols)| apply_style(style, symbols)).collect();
        let actual = draw_on_terminal(input, (24, 80), &[("TERM", "xterm")]);
        assert!(actual.contains(&styled.join(" ")), "{actual:?}");
    };
    assert_styles(
        "1 7  1 1  1 7  ...#.#.",
        &[(start, "S"), (path, ">"), (waypoint, "o"), (background, "#"), (waypoint, "@")],
    );
    assert_styles("1 5  1 1  1 5  .#...", &[(waypoint, "*"), (path, ">"), (goal, "G")]);
    assert_styles("1 6  1 1  1 6  ..##..", &[(path, "+"), (background, "# # .")]);
}
