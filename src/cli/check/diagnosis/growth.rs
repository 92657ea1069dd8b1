//! A doubling experiment: measures how time or memory grows with the side of the board.

use super::budget::BudgetedRunner;
use super::clue::{Growth, GrowthFactor, MAX_LINEAR_FACTOR, Resource};
use crate::cli::check::suite::CaseSpec;
use crate::cli::check::verdict::{Run, Status};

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
    let resource = if is_memory { Resource::Mebibytes } else { Resource::Seconds };
    let measure_run = |run: &Run| {
        let memory_bytes = run.result.memory_bytes.min(run.limits.memory_bytes);
        let usage = if is_memory { memory_bytes as f64 / BYTES_PER_MIB } else { run.get_seconds() };
        (run.case.get_longer_side(), usage)
    };
    let (mut measurements, mut reduced) = (Vec::new(), None);
    for smaller in (1..=HALVING_COUNT).rev().filter_map(|shift| spec.with_side(spec.side >> shift))
    {
        let run = runner.run_case(&smaller.generate_case()).ok()?;
        if run.status != Status::Accepted {
            // After another kind of failure, the measurements may not cover a whole search.
            reduced = Some((run.status == original.status).then_some(run)?);
            break;
        }
        measurements.push(measure_run(&run));
    }
    let last_run = reduced.as_ref().unwrap_or(original);
    measurements.push(measure_run(last_run));
    let is_last_lower_bound = is_memory || last_run.result.exit_status.is_none();

    let usages = Vec::from_iter(measurements.iter().map(|&(_, usage)| usage));
    let [.., previous, last] = usages[..] else { return None };
    let factor = if is_last_lower_bound && last / previous > MAX_LINEAR_FACTOR {
        Some(GrowthFactor::LowerBound(last / previous))
    } else {
        let exact_count = usages.len() - usize::from(is_last_lower_bound);
        compute_last_factor(&usages[..exact_count], resource).map(GrowthFactor::Approximate)
    };
    let family = spec.family.name;
    let growth = Growth { family, resource, measurements, is_last_lower_bound, factor };
    Some((reduced, growth))
}

/// Returns the ratio of the last two `usages`, after subtracting the start-up cost from both.
fn compute_last_factor(usages: &[f64], resource: Resource) -> Option<f64> {
    let start_up = usages.iter().copied().reduce(f64::min)?;
    let min_noise = match resource {
        Resource::Seconds => 0.005,
        Resource::Mebibytes => 4.0,
    };
    let noise = f64::max(start_up / 4.0, min_noise);
    let [previous, last] = usages.last_chunk()?.map(|usage| usage - start_up);
    (previous > noise).then(|| last / previous)
}
