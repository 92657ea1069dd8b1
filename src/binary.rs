//! The crate root of `bishop2`: the local program or, without the `cli` feature, the submission.

#[cfg(feature = "cli")]
use bishop2::cli::main;
#[cfg(not(feature = "cli"))]
use bishop2::main;
