//! The submission's modules, and `cli` on top of them. It is a library so that the binary, the
//! tests and the benchmark can share it, and is not meant for other crates.

#[cfg(feature = "cli")]
pub mod cli;
// The judge's version. The attribute stands here because it is unstable as an inner attribute.
#[clippy::msrv = "1.89"]
#[path = "main.rs"]
mod submission;

pub use submission::*;
