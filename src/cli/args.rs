//! Parses the command line.

use super::case::{MAX_SIDE, PUZZLES, Puzzle};
use super::check::CheckOptions;
use super::generators::{self, Family};
use super::render::Views;
use lexopt::Arg::{Long, Short, Value};
use std::ffi::{OsStr, OsString};
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;
use std::time::Duration;

const HELP: &str = include_str!("help.txt");
const VERSION: &str = concat!("bishop2 ", env!("CARGO_PKG_VERSION"), "\n");

const CHECK_USAGE: &str = "usage: bishop2 --check PUZZLE [--time-limit SECONDS] -- COMMAND...";
const BOARD_USAGE: &str = "usage: bishop2 --board [PUZZLE FAMILY SIDE [SEED]]";

pub enum Command {
    PrintText(&'static str),
    Solve { views: Views, path: Option<OsString> },
    Check(CheckOptions),
    ListFamilies,
    Generate { family: &'static Family, side: usize, seed: u64 },
}

/// The arguments before validation.
#[derive(Default)]
struct RawArgs {
    views: Views,
    has_check_flag: bool,
    has_board_flag: bool,
    time_limit: Option<OsString>,
    positionals: Vec<OsString>,
    /// The arguments after `--`.
    trailing: Vec<OsString>,
}

pub fn parse_command() -> Result<Command, String> {
    let mut parser = lexopt::Parser::from_env();
    let mut args = RawArgs::default();
    let format_error = |error: lexopt::Error| format!("{error}; see --help");
    let reject_flag = |flag: String| Err(format!("unknown flag {flag:?}; see --help"));
    loop {
        if let Some(mut remaining) = parser.try_raw_args()
            && remaining.next_if(|arg| arg == "--").is_some()
        {
            args.trailing.extend(remaining);
        }
        // `lexopt` would parse a negative number as a flag.
        if args.has_board_flag
            && let Some(mut remaining) = parser.try_raw_args()
            && let Some(arg) = remaining.next_if(is_negative_number)
        {
            args.positionals.push(arg);
            continue;
        }
        let Some(arg) = parser.next().map_err(format_error)? else { break };
        match arg {
            // Most likely the flag belongs to the solution, and `--` is missing.
            Short(_) | Long(_) if args.has_check_flag && args.positionals.len() > 1 => {
                return Err(format_missing_separator());
            }
            Short('h') | Long("help") => return Ok(Command::PrintText(HELP)),
            Short('V') | Long("version") => return Ok(Command::PrintText(VERSION)),
            Long("route") => args.views.route = true,
            Long("draw") => args.views.draw = true,
            Long("dist") => args.views.dist = true,
            Long("check") => args.has_check_flag = true,
            Long("board") => args.has_board_flag = true,
            Long("time-limit") => args.time_limit = Some(parser.value().map_err(format_error)?),
            Short(letter) => return reject_flag(format!("-{letter}")),
            Long(name) => return reject_flag(format!("--{name}")),
            Value(value) => args.positionals.push(value),
        }
    }
    if args.has_check_flag {
        return parse_check_command(args);
    } else if args.time_limit.is_some() {
        return Err("--time-limit requires --check; see --help".into());
    }
    args.positionals.append(&mut args.trailing);
    if args.has_board_flag { parse_board_command(args) } else { parse_solve_command(args) }
}

fn is_negative_number(arg: &OsStr) -> bool {
    matches!(arg.as_encoded_bytes(), [b'-', b'0'..=b'9', ..])
}

fn parse_solve_command(RawArgs { views, mut positionals, .. }: RawArgs) -> Result<Command, String> {
    match positionals.get(1) {
        Some(path) => Err(format!("expected at most one file, found a second: {path:?}")),
        None => Ok(Command::Solve { views, path: positionals.pop() }),
    }
}

fn parse_check_command(args: RawArgs) -> Result<Command, String> {
    if args.positionals.len() > 1 && args.trailing.is_empty() {
        return Err(format_missing_separator());
    }
    let has_other_flags = args.has_board_flag || args.views.is_any_set();
    if has_other_flags || args.positionals.len() != 1 || args.trailing.is_empty() {
        return Err(CHECK_USAGE.into());
    }
    let puzzle = parse_puzzle(&args.positionals[0])?;
    let time_limit = match args.time_limit {
        None => puzzle.time_limit,
        Some(arg) => parse_number(&arg)
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
            .filter(|limit| !limit.is_zero())
            .ok_or(format!("the time limit must be a number of seconds above 0, not {arg:?}"))?,
    };
    Ok(Command::Check(CheckOptions { puzzle, time_limit, argv: args.trailing }))
}

fn format_missing_separator() -> String {
    format!("-- is missing before the command; {CHECK_USAGE}")
}

fn parse_board_command(args: RawArgs) -> Result<Command, String> {
    let (puzzle, family, side, seed) = match &args.positionals[..] {
        _ if args.views.is_any_set() => return Err(BOARD_USAGE.into()),
        [] => return Ok(Command::ListFamilies),
        [puzzle, family, side] => (puzzle, family, side, None),
        [puzzle, family, side, seed] => (puzzle, family, side, Some(seed)),
        _ => return Err(BOARD_USAGE.into()),
    };
    let Puzzle { piece, name, .. } = parse_puzzle(puzzle)?;
    let family = generators::find_family(piece, &family.to_string_lossy())
        .ok_or(format!("unknown {name} family {family:?}; --board alone lists the families"))?;
    let min_side = family.min_side;
    let side = parse_number(side).filter(|side| (min_side..=MAX_SIDE).contains(side)).ok_or(
        format!("{name} {} needs a side from {min_side} to {MAX_SIDE}, not {side:?}", family.name),
    )?;
    let seed = match seed {
        None => RandomState::new().hash_one(()),
        Some(arg) => parse_number(arg)
            .ok_or(format!("the seed must be an integer from 0 to 2^64 - 1, not {arg:?}"))?,
    };
    Ok(Command::Generate { family, side, seed })
}

fn parse_puzzle(name: &OsStr) -> Result<Puzzle, String> {
    let puzzle = PUZZLES.into_iter().find(|puzzle| puzzle.name == name);
    puzzle.ok_or(format!("unknown puzzle {name:?}: expected bishop or wizard"))
}

fn parse_number<N: FromStr>(arg: &OsStr) -> Option<N> {
    arg.to_str()?.parse().ok()
}
