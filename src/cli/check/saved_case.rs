//! Loads and saves `bishop2-failed.*` in the current directory.

use super::diagnosis::Diagnosis;
use super::excerpt::Excerpt;
use crate::cli::case::{Puzzle, TestCase, format_answer};
use crate::cli::input::parse_case;
use std::fs::{self, File};
use std::io::{self, Write};
use tempfile::NamedTempFile;

pub const INPUT_PATH: &str = "bishop2-failed.in";
pub const ANSWER_PATH: &str = "bishop2-failed.out";
pub const STDERR_PATH: &str = "bishop2-failed.err";

/// Several times the largest contest input.
const MAX_INPUT_BYTES: u64 = 16 << 20;

/// Returns the saved case, if it is a valid input for `puzzle`.
pub fn load_case(puzzle: Puzzle) -> Option<TestCase> {
    fs::metadata(INPUT_PATH).ok().filter(|file| file.is_file() && file.len() <= MAX_INPUT_BYTES)?;
    parse_case(&fs::read(INPUT_PATH).ok()?).ok().filter(|case| puzzle.allows_case(case))
}

/// The result of each write, or `None` if it was skipped.
pub struct SaveOutcome {
    pub case: Option<io::Result<()>>,
    pub stderr: Option<io::Result<()>>,
}

/// Saves the failing case, and its stderr if the report cannot show all of it.
pub fn save_failure(diagnosis: &Diagnosis) -> SaveOutcome {
    let run = diagnosis.get_run();
    // A syntax error made while fixing a bug must not overwrite the case that exposed the bug.
    let replaces_case = diagnosis.is_case_specific || fs::symlink_metadata(INPUT_PATH).is_err();
    let case = replaces_case.then(|| save_case(&run.case));
    let stderr_bytes = &run.result.stderr.bytes;
    let save_stderr =
        || Ok(write_temporary_file(stderr_bytes)?.into_temp_path().persist(STDERR_PATH)?);
    let stderr = Excerpt::new(stderr_bytes).is_truncated.then(save_stderr);
    if stderr.is_none() {
        // An old file would be mistaken for this failure's.
        let _ = fs::remove_file(STDERR_PATH);
    }
    SaveOutcome { case, stderr }
}

/// Writes both files before it renames either, so a full disk leaves the old pair intact.
fn save_case(case: &TestCase) -> io::Result<()> {
    let text = case.to_string();
    loop {
        let input = write_temporary_file(text.as_bytes())?;
        let answer = write_temporary_file(format_answer(case.compute_answer()).as_bytes())?;
        input.persist(INPUT_PATH)?;
        answer.persist(ANSWER_PATH)?;
        // Optimistic concurrency: retry if another check has replaced `INPUT_PATH` meanwhile.
        if !fs::read(INPUT_PATH).is_ok_and(|bytes| bytes != text.as_bytes()) {
            return Ok(());
        }
    }
}

/// Renaming this file replaces a symlink or a FIFO, where opening the path would write through it.
/// `File::create_new` gives it the default permissions.
fn write_temporary_file(bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = tempfile::Builder::new().make_in(".", |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}
