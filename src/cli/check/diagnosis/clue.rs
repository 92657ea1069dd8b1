//! The results of experiments. Each variant of `Clue` is named after its kind in the report.

use crate::cli::case::Offset;
use crate::cli::check::judge::Status;

/// The number of cases on which a solution must match an `EndpointBug`.
pub const ENDPOINT_PROBE_COUNT: usize = 5;
/// The number of further cases on which a solution must print the same number.
pub const CONSTANT_PROBE_COUNT: usize = 8;
/// Doubling the side multiplies a linear cost by 2 to 5, as measured, and a cubic one by 8.
pub const MAX_LINEAR_FACTOR: f64 = 5.5;

pub enum Clue {
    /// Another run on the same case had this status.
    Unsteady(Status),
    Output(OutputKind),
    /// The solution printed this number on every probe.
    Constant(i128),
    /// There is no route, and the solution printed this number.
    Infinity(i128),
    Ends(EndpointBug),
    /// One move in the bottom right corner fails at this side, and passes at one less.
    Size(usize),
    /// On the isolated route, the solution is correct up to this cost, and wrong one move later.
    Cost(u32),
    Shape,
    /// The solution passes when the board is padded with walls, and fails against each of these
    /// edges. If the list is empty, the failure needs more edges at once than were tried.
    Edge(Vec<&'static str>),
    /// The solution printed this number, which is below the minimum cost.
    Rules(i128),
    Move(MoveResults),
    /// Each move passes in isolation, but the solution printed this number for the whole board.
    Search(i128),
    /// The solution wrote this many bytes to stderr.
    Stderr(usize),
    /// The solution exceeds a limit on a small board.
    Runaway {
        has_answered: bool,
    },
    Growth(Growth),
}

/// The results of testing each kind of move in isolation.
pub struct MoveResults {
    pub correct: Vec<Offset>,
    pub wrong: Vec<Offset>,
    /// `actual - expected`, if that is the same for every wrong move.
    pub common_error: Option<i128>,
}

/// What was printed instead of one integer.
pub enum OutputKind {
    EndsWithAnswer,
    /// Such as `inf` or `3.0`.
    Float,
    Other,
}

#[derive(Clone, Copy)]
pub enum EndpointBug {
    Transposed,
    ZeroBased,
}

pub struct Growth {
    pub family: &'static str,
    pub is_memory: bool,
    /// Pairs of a side and its seconds or MiB. Each side is twice the previous one.
    pub measurements: Vec<(usize, f64)>,
    /// Whether the last measurement is only a lower bound, because that run reached a limit.
    pub is_last_capped: bool,
    /// The effect of doubling the side, if the measurements increase by more than the noise.
    pub factor: Option<f64>,
    /// Whether `factor` is only a lower bound.
    pub is_min_factor: bool,
}
