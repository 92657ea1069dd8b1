//! The submission and the reference solutions.

mod queue;
mod samples;
mod segments;
mod stress;
mod submission;
