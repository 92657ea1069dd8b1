//! The local program: dispatches the command line. The judge never sees this module.
//!
//! A module imports only from groups to its right:
//!
//! ```text
//! cli → args → check → render → generators, input, route → case, costs, terminal → the solver
//! ```

mod args;
pub mod case;
pub mod check;
mod costs;
pub mod generators;
pub mod input;
mod render;
mod route;
mod terminal;

use crate::search;
use args::Command;
use check::process::{CheckError, signals};
use check::{CheckOptions, Verdict, report, saved_case};
use render::Views;
use std::ffi::OsStr;
use std::io::Write;
use std::process::ExitCode;
use terminal::{print_error, print_styled, print_text, print_with};

const EXIT_CHECK_FAILED: u8 = 1;
const EXIT_USAGE_ERROR: u8 = 2;

pub fn main() -> ExitCode {
    args::parse_command().and_then(run_command).unwrap_or_else(|message| {
        print_error(&message);
        ExitCode::from(EXIT_USAGE_ERROR)
    })
}

fn run_command(command: Command) -> Result<ExitCode, String> {
    match command {
        Command::PrintText(text) => print_text(text)?,
        Command::Solve { views, path } if views.is_any_set() => {
            print_views(views, path.as_deref())?;
        }
        Command::Solve { path, .. } => {
            let board = input::read_board(path.as_deref(), |_| {})?;
            print_text(&case::format_answer(search::find_min_cost(board)))?;
        }
        Command::Check(options) => {
            let outcome = check_solution(&options);
            signals::reraise_signal();
            return outcome;
        }
        Command::ListFamilies => print_text(&generators::format_family_list())?,
        Command::Generate { family, side, seed } => {
            print_with(std::io::stdout(), |out| {
                write!(out, "{}", family.generate_case(side, seed))
            })?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn print_views(views: Views, path: Option<&OsStr>) -> Result<(), String> {
    let mut rows = Vec::new();
    let board = input::read_board(path, |row| {
        if views.needs_rows() {
            rows.push(row.to_vec());
        }
    })?;
    print_styled(views.draw, |out, style| render::write_views(out, views, board, rows, style))
}

fn check_solution(options: &CheckOptions) -> Result<ExitCode, String> {
    let verdict = match check::run_suite(options, || drop(print_text(report::SAVED_CASE_PASSES))) {
        Ok(verdict) => verdict,
        Err(CheckError::Interrupted) => return Ok(ExitCode::from(EXIT_USAGE_ERROR)),
        Err(CheckError::CannotRun(message)) => return Err(message),
    };
    match verdict {
        Verdict::Passed(pass) => {
            print_styled(true, |out, style| report::write_pass(out, style, &pass))?;
            Ok(ExitCode::SUCCESS)
        }
        Verdict::Failed(failure) => {
            // Saving comes first, because a reader such as `head` may close stdout early.
            let saved = saved_case::save_failure(&failure.diagnosis);
            print_styled(true, |out, style| report::write_failure(out, style, &failure, &saved))?;
            Ok(ExitCode::from(EXIT_CHECK_FAILED))
        }
    }
}
