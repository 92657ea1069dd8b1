//! Builds `src/main.rs` and the reference solutions, each alone, with the judge's settings.
//!
//! `JUDGE_TOOLCHAIN` names the directory that contains the judge's `bin/cargo` and `bin/rustc`.
//! If it is unset, the toolchain that built the tests is used.

use assert_cmd::Command;
use bishop2::header::Piece;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Each program's name and source.
const PROGRAMS: [(&str, &str); 5] = [
    ("read_only", include_str!("../bench/read_only.rs")),
    ("main", include_str!("../../src/main.rs")),
    ("bishop_directions", include_str!("../../samples/solutions/bishop_directions.rs")),
    ("bishop_sweep", include_str!("../../samples/solutions/bishop_sweep.rs")),
    ("wizard", include_str!("../../samples/solutions/wizard.rs")),
];

const JUDGE_MANIFEST: &str = r#"
[package]
name = "main"
edition = "EDITION"

[dependencies]
proconio = "=0.5.0"

[profile.release]
lto = true

[workspace]
"#;

fn create_cargo_command() -> Command {
    let Some(toolchain) = std::env::var_os("JUDGE_TOOLCHAIN") else {
        return Command::new(env!("CARGO"));
    };
    let bin_directory = std::path::absolute(toolchain).unwrap().join("bin");
    let mut cargo = Command::new(bin_directory.join("cargo"));
    cargo.env("RUSTC", bin_directory.join("rustc"));
    cargo
}

/// Builds a crate that contains only `PROGRAMS`, and returns its directory. A warning fails the
/// build.
pub fn build_judge_crate(edition: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("judge-{edition}"));
    fs::create_dir_all(root.join("src/bin")).unwrap();
    let manifest = JUDGE_MANIFEST.replace("EDITION", edition);
    let sources = PROGRAMS.map(|(name, text)| (format!("src/bin/{name}.rs"), text));
    for (name, text) in sources.into_iter().chain([("Cargo.toml".into(), &*manifest)]) {
        // Rewriting the same text would make Cargo rebuild a binary that another test is running.
        if fs::read_to_string(root.join(&name)).ok().as_deref() != Some(text) {
            fs::write(root.join(name), text).unwrap();
        }
    }
    create_cargo_command()
        .args(["build", "--release", "--offline", "--target-dir", "target"])
        .env("RUSTFLAGS", "--deny warnings --cfg atcoder")
        .current_dir(&root)
        .assert()
        .success();
    root
}

pub fn get_binary_path(root: &Path, name: &str) -> PathBuf {
    root.join("target/release").join(name)
}

/// Built with the judge's edition.
pub static JUDGE_CRATE: LazyLock<PathBuf> = LazyLock::new(|| build_judge_crate("2024"));
pub static SUBMISSION: LazyLock<PathBuf> = LazyLock::new(|| get_binary_path(&JUDGE_CRATE, "main"));

/// Returns the names of the reference solutions, fastest first.
pub fn list_reference_solutions(piece: Piece) -> &'static [&'static str] {
    match piece {
        Piece::Bishop => &["bishop_sweep", "bishop_directions"],
        Piece::Wizard => &["wizard"],
    }
}
