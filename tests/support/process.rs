//! Runs real processes.

use assert_cmd::Command;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_bishop2");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const SAMPLE: &str = "samples/bishop/sample-1.in";
/// Only a hung process reaches this, even on a busy machine.
pub const TEST_TIMEOUT: Duration = Duration::from_secs(300);

pub fn create_command(program: impl AsRef<Path>, input: impl Into<Vec<u8>>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(ROOT).write_stdin(input).timeout(TEST_TIMEOUT).env_remove("CLICOLOR_FORCE");
    command
}

pub fn create_bishop2_command(input: impl Into<Vec<u8>>) -> Command {
    create_command(PROGRAM, input)
}

/// Asserts that `bishop2` succeeds, and returns its stdout.
pub fn get_stdout(input: &str, arguments: &[&str]) -> String {
    let result = create_bishop2_command(input).args(arguments).assert().success().stderr("");
    String::from_utf8(result.get_output().stdout.clone()).unwrap()
}

/// Returns the exit code, and stdout followed by stderr. The caller keeps `stdin`'s writer open.
pub fn run_with_stdin(program: impl AsRef<Path>, stdin: impl Into<Stdio>) -> (Option<i32>, String) {
    let mut command = std::process::Command::new(program.as_ref());
    command.stdin(stdin);
    run_with_timeout(command)
}

/// Returns the exit code of `command`, and stdout followed by stderr.
pub fn run_with_timeout(mut command: std::process::Command) -> (Option<i32>, String) {
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(command.output()));
    let output = receiver
        .recv_timeout(TEST_TIMEOUT)
        .expect("the program should exit without more input")
        .unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Runs `program` on a pipe that is never closed. `text` must fit in the pipe's buffer.
pub fn run_with_open_pipe(program: impl AsRef<Path>, text: &str) -> (Option<i32>, String) {
    let (stdin, mut pipe) = std::io::pipe().unwrap();
    pipe.write_all(text.as_bytes()).unwrap();
    run_with_stdin(program, stdin)
}

/// Asserts exit status 2, an empty stdout, and `message` as the only line of stderr.
pub fn assert_usage_error(command: &mut Command, message: &str) {
    command.assert().code(2).stdout("").stderr(format!("bishop2: {message}\n"));
}

pub struct Sample {
    pub path: PathBuf,
    pub input: String,
    pub output: String,
}

impl Sample {
    /// Such as `bishop/sample-1`.
    pub fn get_name(&self) -> String {
        let puzzle = self.path.parent().unwrap().file_name().unwrap();
        format!("{}/{}", puzzle.display(), self.path.file_stem().unwrap().display())
    }
}

/// Loads every pair of files in `samples/bishop` and `samples/wizard`.
pub fn load_samples() -> Vec<Sample> {
    let mut samples = Vec::new();
    for puzzle in ["bishop", "wizard"] {
        let directory = fs::read_dir(Path::new(ROOT).join("samples").join(puzzle)).unwrap();
        let mut files: Vec<PathBuf> = directory.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        assert!(!files.is_empty(), "no samples for {puzzle}");
        for pair in files.chunks(2) {
            let path = pair[0].with_extension("in");
            assert_eq!(pair, [path.clone(), path.with_extension("out")], "samples come in pairs");
            let [input, output] = [0, 1].map(|index| fs::read_to_string(&pair[index]).unwrap());
            samples.push(Sample { path, input, output });
        }
    }
    samples
}

/// Creates an empty directory. Dropping it also deletes its parent, where scripts keep their state.
pub fn create_directory() -> TestDirectory {
    let parent = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let path = parent.path().join("work");
    fs::create_dir(&path).unwrap();
    TestDirectory { path, _parent: parent }
}

pub struct TestDirectory {
    path: PathBuf,
    _parent: tempfile::TempDir,
}

impl TestDirectory {
    pub fn get_path(&self) -> &Path {
        &self.path
    }
}

impl AsRef<Path> for TestDirectory {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

/// Returns a program of `tests/programs`. Cargo builds those only for an unfiltered `cargo test`.
pub fn get_test_program(name: &str) -> String {
    let examples = Path::new(PROGRAM).with_file_name("examples");
    let path = examples.join(name).with_extension(std::env::consts::EXE_EXTENSION);
    assert!(path.exists(), "run `cargo test --no-run` first, to build {path:?}");
    path.display().to_string()
}

/// Writes an executable file through a shell. A descriptor opened by this process could leak into
/// another test's child, and cause ETXTBSY.
#[cfg(unix)]
pub fn write_program(path: &Path, text: &str) {
    let script = r#"printf %s "$0" > "$1" && chmod +x "$1""#;
    Command::new("sh").args(["-c", script, text]).arg(path).assert().success();
}

/// Returns what `command` writes to a terminal. `connect` attaches the terminal to one of its
/// streams.
#[cfg(unix)]
pub fn capture_terminal(
    mut command: std::process::Command,
    size: (u16, u16),
    connect: impl FnOnce(&mut std::process::Command, fs::File) -> &mut std::process::Command,
) -> String {
    let (mut master, slave) = open_terminal(size);
    let mut child = connect(&mut command, slave).spawn().unwrap();
    drop(command);
    let mut captured = Vec::new();
    // Linux reports a closed terminal as an error.
    let _ = std::io::Read::read_to_end(&mut master, &mut captured);
    assert!(child.wait().unwrap().success());
    String::from_utf8(captured).unwrap().replace("\r\n", "\n")
}

/// Opens a pseudo-terminal with that many rows and columns. Returns the master and the slave.
#[cfg(unix)]
pub fn open_terminal((ws_row, ws_col): (u16, u16)) -> (fs::File, fs::File) {
    let size = nix::pty::Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 };
    let pty = nix::pty::openpty(&size, None).unwrap();
    (pty.master.into(), pty.slave.into())
}
