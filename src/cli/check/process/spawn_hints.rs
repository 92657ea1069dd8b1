//! Explains why a command does not start, and how to fix it.

use super::CheckError;
use super::environment::read_shebang;
use std::ffi::OsStr;
use std::io;
use std::path::Path;

const CRLF_HINT: &str = "its #! line ends in CR, so save it with LF line endings";

pub fn explain_error(program: &OsStr, error: io::Error) -> CheckError {
    let hint = find_hint(Path::new(program)).map_or_default(|hint| format!("; {hint}"));
    CheckError::CannotRun(format!("cannot run {program:?}: {error}{hint}"))
}

pub fn reject_crlf_shebang(program: &OsStr) -> Result<(), CheckError> {
    if has_crlf_shebang(Path::new(program)) {
        return Err(CheckError::CannotRun(format!("cannot run {program:?}: {CRLF_HINT}")));
    }
    Ok(())
}

fn find_hint(program: &Path) -> Option<String> {
    if !program.is_file() {
        let text = program.to_string_lossy();
        if text.contains(['&', '|', ';', '<', '>']) {
            return Some("no shell runs the command, so build first, or use sh -c".into());
        }
        let hint = "if that is several arguments in one string, remove the quotes";
        return find_missing_extension(program).or(text.contains(' ').then(|| hint.into()));
    }
    let suggest_interpreter = |name| format!("it is a source file, so put {name} before it");
    Some(match program.extension().and_then(OsStr::to_str).unwrap_or_default() {
        _ if has_crlf_shebang(program) => CRLF_HINT.into(),
        "py" => suggest_interpreter(if cfg!(windows) { "py or python" } else { "python3" }),
        "js" => suggest_interpreter("node"),
        "rb" => suggest_interpreter("ruby"),
        "sh" => suggest_interpreter("sh"),
        "c" | "cc" | "cpp" | "cs" | "cxx" | "go" | "hs" | "java" | "kt" | "nim" | "rs" | "ts" => {
            "it is a source file, so compile it and give the command that runs the result".into()
        }
        _ if is_bare_name(program) => "for the file in this directory, put ./ before it".into(),
        _ => "if it is a script, put its interpreter before it".into(),
    })
}

/// `cmd.exe` tries these extensions, and searches the current directory. `Command` does neither.
fn find_missing_extension(program: &Path) -> Option<String> {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    ["exe", "bat", "cmd"].into_iter().find_map(|extension| {
        let file = program.with_added_extension(extension);
        if file.is_file() {
            let prefix = if is_bare_name(program) { "./ before it and " } else { "" };
            return Some(format!("for the file here, put {prefix}.{extension} after it"));
        }
        let is_on_path = std::env::split_paths(&search_path).any(|path| path.join(&file).is_file());
        is_on_path.then(|| format!("for the file on the PATH, put .{extension} after it"))
    })
}

fn is_bare_name(program: &Path) -> bool {
    program.parent() == Some(Path::new(""))
}

fn has_crlf_shebang(program: &Path) -> bool {
    read_shebang(program).is_some_and(|line| line.ends_with("\r\n"))
}
