//! A doubling experiment: measures how time or memory grows with the side of the board.

use super::budget::BudgetedRunner;
use super::clue::{Growth, MAX_LINEAR_FACTOR};
use crate::cli::check::judge::{Run, Status};
use crate::cli::check::suite::CaseSpec;

/// After this many halvings of a contest's side, start-up dominates the cost.
const HALVING_COUNT: u32 = 6;
const BYTES_PER_MIB: f64 = (1 << 20) as f64;

/// `original` is the run on `spec`, which exceeded a limit. Also returns the run on the smallest
/// side that exceeds it too, where the measurements end.
pub fn measure_growth(
    runner: &mut BudgetedRunner,
    spec: CaseSpec,
    original: &Run,
) -> Option<(Option<Run>, Growth)> {
    let is_memory = original.status == Status::MemoryLimitExceeded;
    let measure_run = |run: &Run| {
        let memory_bytes = run.result.memory_bytes.min(run.limits.memory_bytes);
        let usage = if is_memory { memory_bytes as f64 / BYTES_PER_MIB } else { run.get_seconds() };
        (run.case.get_longer_side(), usage)
    };
    let (mut measurements, mut reduced) = (Vec::new(), None);
    for smaller in (1..=HALVING_COUNT).rev().filter_map(|shift| spec.with_side(spec.side >> shift))
    {
        let run = runner.run_case(&smaller.generate_case()).ok()?;
        // A near miss might pass when it is run again, so it is measured but not saved.
        if run.status != Status::Accepted && !run.is_near_miss() {
            // After another kind of failure, the measurements may not cover a whole search.
            reduced = Some((run.status == original.status).then_some(run)?);
            break;
        }
        measurements.push(measure_run(&run));
    }
    let last_run = reduced.as_ref().unwrap_or(original);
    measurements.push(measure_run(last_run));
    let is_last_capped = is_memory || last_run.result.exit_status.is_none();

    let usages = Vec::from_iter(measurements.iter().map(|&(_, usage)| usage));
    let [.., previous, last] = usages[..] else { return None };
    let is_min_factor = is_last_capped && last / previous > MAX_LINEAR_FACTOR;
    let exact_usages = &usages[..usages.len() - usize::from(is_last_capped)];
    let min_noise = if is_memory { 4.0 } else { 0.005 };
    // Where start-up dominates, noise may cause a small decrease.
    let is_increasing = usages.array_windows().all(|[before, after]| before - after <= last / 20.0);
    let min_factor = is_min_factor.then_some(last / previous);
    let factor = min_factor.or_else(|| compute_last_factor(exact_usages, min_noise));
    let factor = factor.filter(|_| is_increasing);
    let family = spec.family.name;
    let growth = Growth { family, is_memory, measurements, is_last_capped, factor, is_min_factor };
    Some((reduced, growth))
}

/// Returns the ratio of the last two `usages`, after subtracting the start-up cost from both.
fn compute_last_factor(usages: &[f64], min_noise: f64) -> Option<f64> {
    let start_up = usages.iter().copied().reduce(f64::min)?;
    let noise = f64::max(start_up / 4.0, min_noise);
    let [previous, last] = usages.last_chunk()?.map(|usage| usage - start_up);
    (previous > noise && last > previous).then(|| last / previous)
}
