//! All tests, as one crate. Most run the real process. A few call the library instead.

mod check;
mod cli;
mod solver;
mod support;
