//! The local program, except `--check`.

mod arguments;
mod families;
mod generators;
mod input;
mod short_reads;
mod streaming;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod viewport;
mod views;
