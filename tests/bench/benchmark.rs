//! Times the submission and the local program against the read-only baseline and the reference
//! solution, and verifies their answers.
//!
//! Each measurement is the median wall time of a whole process. The programs are interleaved, so
//! that other load slows them equally.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../support/mod.rs"]
mod support;

use bishop2::cli::case::{PUZZLES, TestCase, format_answer};
use bishop2::cli::check::suite::{CaseSource, build_suite};
use bishop2::cli::generators::get_families;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use support::process::PROGRAM;
use support::submission::{JUDGE_CRATE, SUBMISSION, get_binary_path, list_reference_solutions};

const USAGE: &str = "usage: cargo bench -- [--pipe] [--crlf] [--seed N] [PART OF A BOARD'S NAME]";
const ROUND_COUNT: usize = 11;
/// On a smaller input, process start-up dominates, so it is excluded from the means.
const MIN_MEAN_INPUT_BYTES: usize = 500_000;

/// The programs that are compared with the baseline. `local` is `bishop2` with no flag.
const TITLES: [&str; 6] = ["reference", "submission", "local", "--route", "--draw", "--dist"];

/// Each program's time, divided by the baseline's.
type Ratios = [f64; TITLES.len()];

#[derive(Default)]
struct Options {
    use_pipe: bool,
    use_crlf: bool,
    seed: u64,
    name_filter: String,
}

fn parse_options() -> Option<Options> {
    let mut options = Options::default();
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => {} // Cargo adds it.
            "--pipe" => options.use_pipe = true,
            "--crlf" => options.use_crlf = true,
            "--seed" => options.seed = arguments.next()?.parse().ok()?,
            flag if flag.starts_with('-') => return None,
            _ => options.name_filter = argument,
        }
    }
    Some(options)
}

fn get_scratch_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Returns the milliseconds of one run. Its output is left in the scratch file `out`.
fn time_command(command: &[&str], input: &str, use_pipe: bool) -> f64 {
    let stdin =
        if use_pipe { Stdio::piped() } else { File::open(get_scratch_path("in")).unwrap().into() };
    let mut process = Command::new(command[0]);
    process.args(&command[1..]).stdin(stdin).stdout(File::create(get_scratch_path("out")).unwrap());
    // Cargo's library path would slow the dynamic loader in every process.
    process.env_remove("LD_LIBRARY_PATH");
    let start = Instant::now();
    let mut child = process.spawn().unwrap();
    if let Some(mut stdin) = child.stdin.take() {
        stdin.write_all(input.as_bytes()).unwrap();
    }
    assert!(child.wait().unwrap().success(), "{command:?} failed");
    start.elapsed().as_secs_f64() * 1000.0
}

/// Returns the baseline's milliseconds, and the ratios.
fn measure_case(case: &TestCase, input: &str, use_pipe: bool) -> (f64, Ratios) {
    let baseline = get_binary_path(&JUDGE_CRATE, "read_only").display().to_string();
    let reference = get_binary_path(&JUDGE_CRATE, list_reference_solutions(case.piece)[0])
        .display()
        .to_string();
    let commands: [&[&str]; _] = [
        &[&baseline],
        &[&reference],
        &[SUBMISSION.to_str().unwrap()],
        &[PROGRAM],
        &[PROGRAM, "--route"],
        &[PROGRAM, "--draw"],
        &[PROGRAM, "--dist"],
    ];
    let answer = format_answer(support::reference::solve_with_reference(case));
    fs::write(get_scratch_path("in"), input).unwrap();
    let mut times = commands.map(|_| Vec::new());
    for _ in 0..ROUND_COUNT {
        for (command, times) in commands.iter().zip(&mut times) {
            // A warm-up run, so that no program pays for the cache misses that the previous one
            // caused.
            time_command(command, input, use_pipe);
            let is_correct =
                fs::read(get_scratch_path("out")).unwrap().starts_with(answer.as_bytes());
            assert!(
                is_correct || command[0] == baseline,
                "{command:?} is wrong on {:?}",
                get_scratch_path("in")
            );
            times.push(time_command(command, input, use_pipe));
        }
    }
    let [baseline, others @ ..] =
        times.map(|mut times| *times.select_nth_unstable_by(ROUND_COUNT / 2, f64::total_cmp).1);
    (baseline, others.map(|time| time / baseline))
}

fn print_row(label: &str, baseline: &str, ratios: Ratios) {
    println!("{label:28}{baseline:>9}{}", ratios.map(|ratio| format!("{ratio:12.2}")).concat());
}

fn print_summary(group: &str, results: &[Ratios]) {
    if results.is_empty() {
        return;
    }
    let iter_column = |index: usize| results.iter().map(move |ratios| ratios[index]);
    let compute_mean =
        |index| (iter_column(index).map(f64::ln).sum::<f64>() / results.len() as f64).exp();
    let compute_max = |index| iter_column(index).fold(0.0, f64::max);
    print_row(&format!("mean, {group}"), "", std::array::from_fn(compute_mean));
    print_row(&format!("worst, {group}"), "", std::array::from_fn(compute_max));
    println!();
}

fn main() -> Result<(), &'static str> {
    let options = parse_options().ok_or(USAGE)?;
    let titles = TITLES.map(|title| format!("{title:>12}")).concat();
    println!("{:28}{:>9}{titles}", "time / read-only baseline", "base, ms");
    for puzzle in PUZZLES {
        let suite = build_suite(puzzle);
        let specs = suite.iter().filter_map(CaseSource::get_full_size_spec);
        let judge_families =
            Vec::from_iter(specs.filter(|spec| !spec.is_adversarial).map(|spec| spec.family.name));
        let (mut results, mut judge_results) = (Vec::new(), Vec::new());
        for family in get_families(puzzle.piece) {
            let label = format!("{} {}", puzzle.name, family.name);
            // These families are varied, but seldom hard.
            if ["mixed", "room"].contains(&family.name) || !label.contains(&options.name_filter) {
                continue;
            }
            let case = family.generate_case(puzzle.max_side, options.seed);
            let input =
                case.to_string().replace('\n', if options.use_crlf { "\r\n" } else { "\n" });
            let (baseline, ratios) = measure_case(&case, &input, options.use_pipe);
            print_row(&label, &format!("{baseline:.2}"), ratios);
            if input.len() >= MIN_MEAN_INPUT_BYTES {
                results.push(ratios);
                judge_results.extend(judge_families.contains(&family.name).then_some(ratios));
            }
        }
        print_summary(puzzle.name, &results);
        print_summary("judge's kinds", &judge_results);
    }
    Ok(())
}
